package plots

import (
	"slices"

	"github.com/invariants/invariants/solvers/beans"
)

// A shelf is a line of bowls, numbered from first, from x = left to the edge.
type shelf struct {
	first, bowls int
	left, pitch  float64
}

func newShelf(first, bowls int, left float64) shelf {
	return shelf{first, bowls, left, min(58, (fullWidth-left)/float64(max(bowls, 1)))}
}

func (s shelf) x(position int) float64 { return s.left + s.pitch*(float64(position-s.first)+0.5) }

// number writes the bowls' positions at height y, as many as fit.
func (s shelf) number(p *Pen, y float64) {
	every := pick(s.pitch >= 24, 1, 5)
	p.text(smallFont.left(), 0, y, "bowl")
	for position := s.first; position < s.first+s.bowls; position++ {
		if position%every == 0 {
			p.text(smallFont, s.x(position), y, whole(position))
		}
	}
}

// fill draws the bowls with their rims at height y, and those that fire in
// amber. Beans too many to draw are written as a number.
func (s shelf) fill(p *Pen, y float64, state beans.State, firing ...int) {
	for position := s.first; position < s.first+s.bowls; position++ {
		p.Bowl(pick(slices.Contains(firing, position), amber, silver), s.x(position), y, s.pitch, 22, beansAt(state, position))
	}
}

func beansAt(state beans.State, position int) int {
	if i := position - state.First; i >= 0 && i < len(state.Counts) {
		return state.Counts[i]
	}
	return 0
}
