package plots

import (
	"fmt"
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The course's colours. Blue and Amber carry every contrast that matters, and
// stay apart in greyscale. Ink and Slate are for words, Silver and Mist for what is idle.
var (
	Paper, Ink, Slate, Silver, Mist = paper, ink, slate, silver, mist
	Blue, PaleBlue                  = blue, paleBlue
	Amber, PaleAmber                = amber, paleAmber
	Rust, Green, Plum               = rust, green, plum
)

// The limits of a drawing.
const (
	maxStrokes = 50_000
	maxReach   = 10_000     // of any coordinate or size
	maxLetters = 1000       // in one text
	maxAiming  = 50_000_000 // arrows times the discs and cards that they might stop at
)

// A Pen draws in a figure made by [Draw]. Its places are in screen pixels, right
// and down from the top left corner, and a shape's place is that of its centre.
// A label is anything that fmt.Print takes, or "" for none, and shrinks to fit.
type Pen struct {
	// Once a figure is being painted there is a canvas, and a shape goes straight on it.
	canvas draw.Canvas
	x, y   func(float64) vg.Length

	// Until then the shapes are kept, so that a reader's function is called only once.
	strokes []sketch
	words   []string
	shapes  []shape
	arrows  []*pointer
	targets map[string]image.Rectangle
	err     error
}

// Draw makes a figure of your own, width by height pixels, each up to 2000,
// under a title that may be "". It calls draw once, before it returns.
//
//	show.Plot(plots.Draw("Three counters", 150, 50, func(pen *plots.Pen) {
//		for i := range 3 {
//			pen.Disc(plots.Blue, 25+50*float64(i), 25, 20, i+1)
//		}
//	}))
//
// Its description lists the words on it, until [Figure.Described] gives a better
// one. A drawing holds 50,000 shapes.
func Draw(title string, width, height float64, draw func(pen *Pen)) *Figure {
	if err := checkSize(width, height, 1); err != nil {
		return failed(err)
	}
	if draw == nil {
		return noFunction("Draw")
	}
	p := &Pen{targets: map[string]image.Rectangle{}}
	if draw(p); p.err != nil {
		return failed(p.err)
	}
	if len(p.arrows)*len(p.shapes) > maxAiming {
		return refuse("%d arrows among %d discs and cards would take too long to aim; the two numbers multiplied must be at most %d million", len(p.arrows), len(p.shapes), maxAiming/1_000_000)
	}
	p.aim(width, height)
	description := "A drawing"
	if len(p.words) > 0 {
		description += " that reads: " + listed(p.words, ", ")
	}
	f := sheet(width, height, func(pen *Pen) {
		for _, stroke := range p.strokes {
			stroke(pen)
		}
	})
	f.title, f.description, f.targets = title, description, p.targets
	return f
}

// takes reports whether the numbers can be drawn, and keeps the reason if not.
func (p *Pen) takes(numbers ...float64) bool {
	for _, n := range numbers {
		if !(math.Abs(n) <= maxReach) && p.err == nil {
			p.err = fmt.Errorf("a pen takes places and sizes up to %d pixels, and was given %v", maxReach, n)
		}
	}
	if len(p.strokes) == maxStrokes && p.err == nil {
		p.err = fmt.Errorf("a drawing holds at most %d shapes", maxStrokes)
	}
	return p.err == nil
}

func (p *Pen) add(stroke sketch, numbers ...float64) {
	if p.x != nil {
		stroke(p)
	} else if p.takes(numbers...) {
		p.strokes = append(p.strokes, stroke)
	}
}

// spell returns a label's text, and keeps it for the description.
func (p *Pen) spell(label any) string {
	s := []rune(fmt.Sprint(label))
	if n, ok := label.(int); ok {
		s = []rune(whole(n))
	}
	text := string(s[:min(len(s), maxLetters)])
	if text != "" && p.err == nil {
		p.words = append(p.words, text)
	}
	return text
}

// write adds a label no wider than room.
func (p *Pen) write(f face, x, y, room float64, label any) {
	if !(f.size > 0 && room > 0) {
		return
	}
	if text := p.spell(label); text != "" {
		p.add(func(pen *Pen) { pen.text(f.fit(text, room), x, y, text) }, x, y, float64(f.size))
	}
}

// stop keeps a shape for arrows to stop at.
func (p *Pen) stop(s shape) {
	if p.x == nil && p.err == nil {
		p.shapes = append(p.shapes, s)
	}
}

func solid(c color.Color) color.RGBA {
	if c == nil {
		return ink
	}
	return color.RGBAModel.Convert(c).(color.RGBA)
}

// Card draws a rounded rectangle, w wide and h high.
func (p *Pen) Card(c color.Color, x, y, w, h float64, label any) {
	fill := solid(c)
	p.add(func(pen *Pen) { pen.card(fill, x, y, math.Abs(w), math.Abs(h)) }, x, y, w, h)
	p.stop(shape{at: complex(x, y), w: math.Abs(w) / 2, h: math.Abs(h) / 2})
	p.write(labelFont.strong().sized(min(18, 0.55*h)).in(inkOn(fill)), x, y, 0.86*w, label)
}

// Disc draws a filled circle.
func (p *Pen) Disc(c color.Color, x, y, radius float64, label any) {
	fill := solid(c)
	p.add(func(pen *Pen) { pen.disc(fill, x, y, math.Abs(radius)) }, x, y, radius)
	p.stop(discAt(complex(x, y), math.Abs(radius)))
	p.write(labelFont.strong().sized(min(18, 1.15*radius)).in(inkOn(fill)), x, y, 1.6*radius, label)
}

// points copies the list x0, y0, x1, y1, …, if it has enough.
func (p *Pen) points(shape string, least int, xys []float64) []float64 {
	if (len(xys) < 2*least || len(xys)%2 == 1) && p.err == nil {
		p.err = fmt.Errorf("a %s needs an x and a y for each of %d or more points, and was given %d numbers", shape, least, len(xys))
	}
	return append([]float64(nil), xys...)
}

// Polygon fills the shape whose corners are x0, y0, x1, y1, ….
func (p *Pen) Polygon(c color.Color, xys ...float64) {
	fill, corners := solid(c), p.points("polygon", 3, xys)
	p.add(func(pen *Pen) {
		outline := pen.through(corners...)
		outline.Close()
		pen.fill(fill, outline)
	}, corners...)
}

// Line joins the points x0, y0, x1, y1, ….
func (p *Pen) Line(c color.Color, width float64, xys ...float64) {
	colour, points := solid(c), p.points("line", 2, xys)
	p.add(func(pen *Pen) { pen.line(colour, width, points...) }, append([]float64{width}, points...)...)
}

// Text writes one line, centred on (x, y). The course's size for labels is 14.
func (p *Pen) Text(c color.Color, x, y, size float64, text any) {
	p.write(labelFont.sized(size).in(solid(c)), x, y, maxReach, text)
}

// TextFrom is Text for a line that starts at (x, y).
func (p *Pen) TextFrom(c color.Color, x, y, size float64, text any) {
	p.write(labelFont.sized(size).in(solid(c)).left(), x, y, maxReach, text)
}

// Target says where to click, in show.Play, for the move of that name. It draws
// nothing, and is ignored while the move is not on offer.
func (p *Pen) Target(move string, x, y, w, h float64) {
	if p.takes(x, y, w, h) {
		at := func(v float64) int { return int(math.Round(density * v)) }
		p.targets[move] = image.Rect(at(x-w/2), at(y-h/2), at(x+w/2), at(y+h/2))
	}
}

// Targets returns where each [Pen.Target] lies in the picture that Render last gave.
func (f *Figure) Targets() map[string]image.Rectangle {
	header, _ := f.header()
	placed := map[string]image.Rectangle{}
	for move, area := range f.targets {
		placed[move] = area.Add(image.Pt(density*margin, density*int(margin+header)))
	}
	return placed
}
