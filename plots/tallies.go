package plots

import (
	"image"
	"math"
)

const (
	grain     = 2 // pixels to the side of a tally
	clearance = 6 // round a state, for all but its own arrows
)

// A tally counts what lies on one small square of the page.
type tally struct {
	state  int8 // one more than its index, or 0
	solids int8 // labels and heads
	lines  int8
	nearby int8 // lines that pass within 4 pixels or so
	loops  int8 // those of them that are loops or the start's arrow, which nothing may cross
}

// A router finds routes among some discs.
type router struct {
	at      []image.Point
	radius  int
	page    image.Rectangle
	tallies []tally
	track   []image.Point // a buffer
	dice
}

func newRouter(at []image.Point, radius, height int) *router {
	r := &router{dice: firstThrow, at: at, radius: radius, page: image.Rect(0, 0, fullWidth, height), tallies: make([]tally, fullWidth/grain*(height/grain+1))}
	for v, centre := range at {
		reach := radius + clearance
		r.each(around(centre, image.Pt(2*reach, 2*reach)), func(at image.Point, t *tally) {
			if norm(at.Sub(centre)) < reach {
				t.state = int8(v + 1)
			}
		})
	}
	return r
}

func around(at, size image.Point) image.Rectangle {
	at = at.Sub(size.Div(2))
	return image.Rectangle{at, at.Add(size)}
}

// norm is exact, since a square root is rounded alike everywhere.
func norm(d image.Point) int { return int(math.Sqrt(float64(inner(d, d)))) }

func (r *router) tally(p image.Point) *tally {
	return &r.tallies[p.Y/grain*(fullWidth/grain)+p.X/grain]
}

// each visits the tallies under the part of a box that is on the page.
func (r *router) each(box image.Rectangle, visit func(at image.Point, t *tally)) {
	box = box.Intersect(r.page)
	for y := box.Min.Y - box.Min.Y%grain; y < box.Max.Y; y += grain {
		for x := box.Min.X - box.Min.X%grain; x < box.Max.X; x += grain {
			visit(image.Pt(x, y), r.tally(image.Pt(x, y)))
		}
	}
}

// lay puts a link on the page if count is 1, and lifts it if count is −1.
func (r *router) lay(l *link, count int8) {
	loops := pick(l.local(), count, 0)
	for _, at := range l.track {
		r.tally(at).lines += count
		r.each(around(at, image.Pt(7, 7)), func(_ image.Point, t *tally) { t.nearby, t.loops = t.nearby+count, t.loops+loops })
	}
	r.each(l.head, func(_ image.Point, t *tally) { t.solids += count })
	r.each(l.label.Inset(-2), func(_ image.Point, t *tally) { t.solids += count })
}

// blocked reports whether a label, or else a head, would lie on something.
func (r *router) blocked(box image.Rectangle, label bool) bool {
	if !box.In(r.page) {
		return true
	}
	for y := box.Min.Y - box.Min.Y%grain; y < box.Max.Y; y += grain {
		for x := box.Min.X - box.Min.X%grain; x < box.Max.X; x += grain {
			if t := r.tally(image.Pt(x, y)); t.solids != 0 || t.lines != 0 || label && t.state != 0 {
				return true
			}
		}
	}
	return false
}
