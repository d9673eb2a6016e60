package plots

import (
	"image/color"
	"math"
	"math/cmplx"
)

// A shape is a disc or a card, at whose edge an arrow stops. The zero shape holds no place.
type shape struct {
	at    complex128
	w, h  float64 // from the centre to the edge
	round bool
}

func discAt(z complex128, radius float64) shape { return shape{z, radius, radius, true} }

func (s shape) holds(z complex128) bool {
	x, y := real(z-s.at), imag(z-s.at)
	return math.Abs(x) < s.w && math.Abs(y) < s.h && (!s.round || x*x+y*y < s.w*s.w)
}

// edge follows a Bézier curve from t, forwards or back as step says, until it leaves the shape.
func (s shape) edge(hull []complex128, t, step float64) float64 {
	for math.Abs(step) > 1e-5 {
		if next := t + step; next >= 0 && next <= 1 && s.holds(bezier(hull, next)) {
			t = next
		} else {
			step /= 2
		}
	}
	return t
}

// curve draws an arrow along a Bézier curve, from the edge of one shape to the
// edge of another, unless they overlap. It returns the middle of what it drew.
func (p *Pen) curve(c color.Color, width float64, hull []complex128, from, to shape) complex128 {
	const step, pieces = 1.0 / 16, 40
	first, last := from.edge(hull, 0, step), to.edge(hull, 1, -step)
	if first >= last {
		first, last = 0, 1
	}
	tip, length := bezier(hull, last), 6+2*width
	neck := discAt(tip, length).edge(hull, last, -step)
	var xys []float64
	for i := range pieces + 1 {
		z := bezier(hull, min(first, neck)+max(neck-first, 0)*float64(i)/pieces)
		xys = append(xys, real(z), imag(z))
	}
	p.line(c, width, xys...)
	base := bezier(hull, neck)
	side := (tip - base) * 0.42i
	p.Polygon(c, real(tip), imag(tip), real(base+side), imag(base+side), real(base-side), imag(base-side))
	return bezier(hull, (first+neck)/2)
}

// A loop's hull starts a little inside its shape, and goes out and to each side. The loop itself reaches 3/4 as far out.
const loopInset, loopOut, loopAside = 12, 52, 44

// A pointer is a reader's arrow. Its course is settled once the drawing has all its shapes.
type pointer struct {
	hull     []complex128
	from, to shape
	outward  complex128 // the direction of a loop, or 0
}

// Arrow points from (x0, y0) at (x1, y1). If an end lies in a [Pen.Disc] or a
// [Pen.Card] and the other end does not, the arrow stops at that shape's edge,
// whichever was drawn first. Opposite arrows between two shapes bend apart. An
// arrow from a point to itself is a loop, on the disc there or on the card centred
// there, if any. A loop needs 30 pixels beside its shape, and takes a side that is free.
func (p *Pen) Arrow(c color.Color, x0, y0, x1, y1 float64) { p.LabelledArrow(c, x0, y0, x1, y1, "") }

// LabelledArrow is [Pen.Arrow] with a label, up to 200 pixels wide, on its middle or beyond its loop.
func (p *Pen) LabelledArrow(c color.Color, x0, y0, x1, y1 float64, label any) {
	colour, text := solid(c), p.spell(label)
	a := &pointer{hull: []complex128{complex(x0, y0), complex(x1, y1)}}
	p.add(func(pen *Pen) {
		middle := complex(x0+x1, y0+y1) / 2
		if a.outward == 0 && a.from == a.to {
			pen.arrow(colour, x0, y0, real(middle), imag(middle), x1, y1)
		} else {
			middle = pen.curve(colour, 1.5, a.hull, a.from, a.to)
		}
		if text != "" {
			f := labelFont.fit(text, 200)
			w, h := float64(f.width(text))+6, 17.0
			if a.outward != 0 {
				middle = bezier(a.hull, 0.5) + complex(real(a.outward)*(w/2+2), imag(a.outward)*(h/2+2))
			}
			pen.card(paper, real(middle), imag(middle), w, h)
			pen.text(f, real(middle), imag(middle), text)
		}
	}, x0, y0, x1, y1)
	if p.err == nil {
		p.arrows = append(p.arrows, a)
	}
}

// shapeAt returns the shape that one end of an arrow belongs to. Of several, it is
// the one whose centre is nearest, then a disc before a card, and then the largest.
func (p *Pen) shapeAt(end, other complex128) (best shape) {
	least := math.Inf(1)
	for _, s := range p.shapes {
		if !s.holds(end) || end != other && s.holds(other) {
			continue
		}
		away := math.Abs(real(end-s.at)) + math.Abs(imag(end-s.at))
		if end == other && !s.round && away > 1 {
			continue
		}
		if away < least || away == least && pick(s.round == best.round, s.w > best.w, s.round) {
			best, least = s, away
		}
	}
	return best
}

// aim settles the course of every arrow in a drawing of some size.
func (p *Pen) aim(width, height float64) {
	joined := map[[2]complex128]bool{}
	busy := map[[2]complex128]bool{} // a shape's centre, and a direction in which an arrow meets it
	sides := []complex128{-1i, 1i, 1, -1}
	for _, a := range p.arrows {
		start, end := a.hull[0], a.hull[1]
		a.from, a.to = p.shapeAt(start, end), p.shapeAt(end, start)
		if a.from.w > 0 && a.to.w > 0 {
			joined[[2]complex128{a.from.at, a.to.at}] = true
		}
		for _, side := range sides {
			if along := (end - start) * cmplx.Conj(side); real(along) > 0.8*math.Abs(imag(along)) {
				busy[[2]complex128{a.from.at, side}], busy[[2]complex128{a.to.at, -side}] = true, true
			}
		}
	}
	page := shape{at: complex(width, height) / 2, w: width / 2, h: height / 2}
	for _, a := range p.arrows {
		start, end := a.hull[0], a.hull[1]
		if start != end {
			if a.from.w > 0 && a.to.w > 0 && joined[[2]complex128{a.to.at, a.from.at}] {
				aside := times(12+cmplx.Abs(end-start)/8, (start-end)*1i) / complex(cmplx.Abs(end-start), 0)
				a.hull = []complex128{start, (start+end)/2 + aside, end}
			}
			continue
		}
		centre, least := pick(a.from.w > 0, a.from.at, start), 4
		for _, side := range sides {
			foot := centre + times(max(0, pick(real(side) == 0, a.from.h, a.from.w)-loopInset), side)
			faults := pick(page.holds(foot+side*loopOut*3/4), 0, 2) + pick(busy[[2]complex128{centre, side}], 1, 0)
			if faults < least {
				a.hull = []complex128{foot, foot + side*complex(loopOut, -loopAside), foot + side*complex(loopOut, loopAside), foot}
				a.outward, least = side, faults
			}
		}
		busy[[2]complex128{centre, a.outward}] = true
	}
}
