package plots

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A sketch is a gonum plotter that draws with a pen.
type sketch func(*Pen)

func (s sketch) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	s(&Pen{canvas: c, x: x, y: y})
}

// diagram returns a figure with no axes. Its coordinates are screen pixels,
// right from 0 to fullWidth and down from 0 to height. Width that it leaves
// blank is cut off, so that a narrow screen shrinks it less.
func diagram(title, note, description string, height float64, s sketch) *Figure {
	f := sheet(fullWidth, height, s)
	f.title, f.note, f.description, f.trim = title, note, description, true
	return f
}

// sheet returns an untitled figure whose coordinates are screen pixels.
func sheet(width, height float64, s sketch) *Figure {
	width, height = math.Ceil(width), math.Ceil(height)
	p := axes("", "")
	p.HideAxes()
	p.X.Padding, p.Y.Padding = 0, 0
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, width, 0, height
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Add(s)
	return &Figure{width: vg.Length(width), height: vg.Length(height), panels: []*plot.Plot{p}, rigid: true}
}

// The methods here need a canvas, and check nothing. Their places are a plot's coordinates, and their radii and widths are pixels.

func (p *Pen) at(x, y float64) vg.Point { return vg.Point{X: p.x(x), Y: p.y(y)} }

// moved returns a pen whose origin is at (dx, dy).
func (p *Pen) moved(dx, dy float64) *Pen {
	return &Pen{canvas: p.canvas, x: func(x float64) vg.Length { return p.x(x + dx) }, y: func(y float64) vg.Length { return p.y(y + dy) }}
}

func (p *Pen) fill(c color.Color, path vg.Path) {
	p.canvas.SetColor(c)
	p.canvas.Fill(path)
}

func (p *Pen) stroke(c color.Color, width float64, path vg.Path) {
	p.canvas.SetLineStyle(draw.LineStyle{Color: c, Width: vg.Length(width)})
	p.canvas.Stroke(path)
}

func (p *Pen) text(f face, x, y float64, s string) { f.write(p.canvas, p.at(x, y), s) }

// box fills the rectangle with corners (x0, y0) and (x1, y1).
func (p *Pen) box(c color.Color, x0, y0, x1, y1 float64) {
	// This is vg.Rectangle's Path in one allocation. A figure can have thousands.
	p.fill(c, vg.Path{
		{Type: vg.MoveComp, Pos: p.at(x0, y0)}, {Type: vg.LineComp, Pos: p.at(x1, y0)},
		{Type: vg.LineComp, Pos: p.at(x1, y1)}, {Type: vg.LineComp, Pos: p.at(x0, y1)}, {Type: vg.CloseComp},
	})
}

// card fills a rounded rectangle, w by h pixels, centred on (x, y).
func (p *Pen) card(c color.Color, x, y, w, h float64) {
	centre, r := p.at(x, y), vg.Length(min(6, w/4, h/4))
	dx, dy := vg.Length(w/2)-r, vg.Length(h/2)-r
	var path vg.Path
	path.Move(centre.Add(vg.Point{X: dx + r, Y: dy}))
	for quarter, corner := range []vg.Point{{X: dx, Y: dy}, {X: -dx, Y: dy}, {X: -dx, Y: -dy}, {X: dx, Y: -dy}} {
		path.Arc(centre.Add(corner), r, float64(quarter)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	p.fill(c, path)
}

// badge is a card with s written on it, as large as fits.
func (p *Pen) badge(c color.RGBA, f face, x, y, w, h float64, s string) {
	p.card(c, x, y, w, h)
	p.text(f.in(inkOn(c)).fit(s, 0.86*w), x, y, s)
}

// circle is a polygon with enough sides to pass for one: the rasteriser spends
// far longer on a true arc.
func (p *Pen) circle(x, y, radius float64) vg.Path {
	centre, sides := p.at(x, y), 8+2*int(radius)
	var path vg.Path
	path.Move(centre.Add(vg.Point{X: vg.Length(radius)}))
	for i := 1; i < sides; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		path.Line(centre.Add(vg.Point{X: vg.Length(radius * cos), Y: vg.Length(radius * sin)}))
	}
	path.Close()
	return path
}

func (p *Pen) disc(c color.Color, x, y, radius float64) { p.fill(c, p.circle(x, y, radius)) }

func (p *Pen) ring(c color.Color, x, y, radius float64) {
	p.stroke(c, 1.5, p.circle(x, y, radius-0.75))
}

// through returns the path through the points x0, y0, x1, y1, ….
func (p *Pen) through(xys ...float64) vg.Path {
	var path vg.Path
	path.Move(p.at(xys[0], xys[1]))
	for i := 2; i < len(xys); i += 2 {
		path.Line(p.at(xys[i], xys[i+1]))
	}
	return path
}

func (p *Pen) line(c color.Color, width float64, xys ...float64) {
	p.stroke(c, width, p.through(xys...))
}

// arrow bends from (x0, y0) towards (viaX, viaY) and points at (x1, y1).
func (p *Pen) arrow(c color.Color, x0, y0, viaX, viaY, x1, y1 float64) {
	via, tip := p.at(viaX, viaY), p.at(x1, y1)
	sin, cos := math.Sincos(math.Atan2(float64(via.Y-tip.Y), float64(via.X-tip.X)))
	back, side := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}, vg.Point{X: vg.Length(-sin), Y: vg.Length(cos)}
	base := tip.Add(back.Scale(8))
	var shaft, head vg.Path
	shaft.Move(p.at(x0, y0))
	shaft.QuadTo(via, base)
	p.stroke(c, 1.5, shaft)
	head.Move(tip)
	head.Line(base.Add(side.Scale(3.5)))
	head.Line(base.Sub(side.Scale(3.5)))
	head.Close()
	p.fill(c, head)
}
