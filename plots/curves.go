package plots

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A scale is one axis of a chart. A log scale is drawn as a linear axis of
// exponents, which has room for any *big.Int and never meets gonum's panics.
type scale struct {
	name string
	log  bool
}

func (s scale) title() string {
	if s.log {
		return s.name + " (log scale)"
	}
	return s.name
}

func (s scale) place(q quantity) float64 {
	if s.log {
		return q.log10
	}
	return q.value
}

// fit gives axis a range and ticks that suit the placed values.
func (s scale) fit(axis *plot.Axis, values []float64, most int) {
	low, high := slices.Min(values), slices.Max(values)
	ticks := roundTicks{most: most, whole: !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })}
	if s.log {
		ticks.whole, ticks.label = true, powerOfTen
		if high-low < 2 {
			low, high = math.Floor(low), math.Ceil(high)
		}
	} else if low > 0 && low < high/4 {
		low = 0
	}
	low, high = spread(low, high)
	room := (high - low) / 40
	axis.Min, axis.Max, axis.Tick.Marker = low-room, high+room, ticks
}

// flat reports whether a range is too narrow for its ticks to differ.
func flat(low, high float64) bool { return high-low <= 1e-9*math.Abs(high) }

// spread widens a flat range.
func spread(low, high float64) (float64, float64) {
	if !flat(low, high) {
		return low, high
	}
	room := max(1, math.Abs(high)/10)
	return low - room, high + room
}

// A curve is a series whose points have been placed on their scales.
type curve struct {
	label  string
	guide  bool
	xs, ys []float64
	colour color.RGBA
	glyph  draw.GlyphDrawer
	dashes []vg.Length
}

// Lines differ in marker as well as colour, and each is labelled in place. When the colours come round again, the lines are dotted.
var (
	lineColours = []color.RGBA{blue, rust, green, plum, ink, hex(0x8a7000), hex(0x0a7ea8), hex(0xcc2a6c)}
	lineGlyphs  = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.RingGlyph{}}
)

// markedUpTo is the most points that a joined line marks one by one.
const markedUpTo = 65

func drawCurves(curves []curve, x, y scale, dots bool) *Figure {
	var xs, ys []float64
	solid := 0
	for i := range curves {
		c := &curves[i]
		xs, ys, c.colour = append(xs, c.xs...), append(ys, c.ys...), slate
		if !c.guide {
			c.colour, c.glyph = lineColours[solid%len(lineColours)], lineGlyphs[(solid+2*(solid/len(lineColours)))%len(lineGlyphs)]
			c.dashes = pick(solid < len(lineColours), nil, []vg.Length{2, 2.5})
			solid++
		}
	}
	p := axes(x.title(), y.title())
	x.fit(&p.X, xs, 8)
	y.fit(&p.Y, ys, 7)
	p.Add(sketch(func(pen *Pen) {
		for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
			pen.line(mist, 1, p.X.Min, tick.Value, p.X.Max, tick.Value)
		}
		for _, c := range curves {
			c.draw(pen, dots)
		}
	}))
	if len(curves) > 1 {
		p.Add(endLabels(curves))
	}
	return &Figure{width: fullWidth, height: max(chartHeight, vg.Length(labelLeading*len(curves)+130)), panels: []*plot.Plot{p}}
}

func (c curve) draw(p *Pen, dots bool) {
	points := make([]vg.Point, len(c.xs))
	for i := range points {
		points[i] = p.at(c.xs[i], c.ys[i])
	}
	if c.guide {
		p.canvas.StrokeLines(draw.LineStyle{Color: c.colour, Width: 1.25, Dashes: []vg.Length{5, 4}}, points)
		return
	}
	if !dots {
		p.canvas.StrokeLines(draw.LineStyle{Color: c.colour, Width: 2, Dashes: c.dashes}, points)
	}
	for i, point := range points {
		switch {
		case len(points) <= markedUpTo:
			p.canvas.DrawGlyphNoClip(draw.GlyphStyle{Color: c.colour, Radius: 3.25, Shape: c.glyph}, point)
		case dots:
			p.disc(c.colour, c.xs[i], c.ys[i], 1.75)
		}
	}
}

// endLabels names each curve to the right of the plot, level with its last point.
type endLabels []curve

const (
	labelGap     = 6
	labelLeading = 16
	labelWidth   = 190
)

// sample is the room for a piece of each line before its label, once there are too many to tell by colour.
func (curves endLabels) sample() vg.Length { return pick[vg.Length](len(curves) > 5, 36, 0) }

func (c curve) name() string { return noteFont.shorten(c.label, labelWidth) }

// GlyphBoxes asks gonum to leave room for the labels.
func (curves endLabels) GlyphBoxes(*plot.Plot) []plot.GlyphBox {
	var boxes []plot.GlyphBox
	for _, c := range curves {
		boxes = append(boxes, plot.GlyphBox{X: 1, Y: 0.5, Rectangle: vg.Rectangle{Max: vg.Point{X: labelGap + curves.sample() + noteFont.width(c.name()), Y: 1}}})
	}
	return boxes
}

func (curves endLabels) Plot(canvas draw.Canvas, p *plot.Plot) {
	_, y := p.Transforms(&canvas)
	last := func(c curve) float64 { return c.ys[len(c.ys)-1] }
	sorted := slices.SortedStableFunc(slices.Values(curves), func(a, b curve) int { return cmp.Compare(last(b), last(a)) })
	ceiling := canvas.Max.Y
	for i, c := range sorted {
		floor := canvas.Min.Y + vg.Length(len(sorted)-1-i)*labelLeading
		height := max(min(y(last(c)), ceiling), floor)
		left := canvas.Max.X + labelGap
		if curves.sample() > 0 && !c.guide {
			canvas.StrokeLine2(draw.LineStyle{Color: c.colour, Width: 2, Dashes: c.dashes}, left, height, left+30, height)
			canvas.DrawGlyphNoClip(draw.GlyphStyle{Color: c.colour, Radius: 3.25, Shape: c.glyph}, vg.Point{X: left + 15, Y: height})
		}
		noteFont.in(c.colour).write(canvas, vg.Point{X: left + curves.sample(), Y: height}, c.name())
		ceiling = height - labelLeading
	}
}
