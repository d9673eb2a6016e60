package plots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/invariants/invariants/solvers/num"
)

// maxPositions is how many positions fit in a line.
const maxPositions = 16

// Positions draws every Nim position that can follow heaps, at most 16, from
// the start on the left to the end on the right. The function loses labels
// them. Arrows show the moves into and out of the losing ones.
func Positions(heaps []int, loses func(heaps []int) bool) *Figure {
	if err := checkHeaps(heaps, maxCounters); err != nil {
		return failed(err)
	}
	if loses == nil {
		return noFunction("Positions")
	}
	positions := [][]int{slices.Sorted(slices.Values(heaps))}
	for i := 0; i < len(positions); i++ {
		for _, next := range following(positions[i]) {
			if indexOf(positions, next) < 0 {
				positions = append(positions, next)
			}
		}
		if len(positions) > maxPositions {
			return refuse("this picture has room for %d positions, and (%s) leads to more", maxPositions, listed(heaps, ", "))
		}
	}
	slices.SortFunc(positions, func(a, b []int) int { return cmp.Or(total(b)-total(a), slices.Compare(b, a)) })
	losing := make([]bool, len(positions))
	var named []string
	for i, position := range positions {
		if losing[i] = loses(slices.Clone(position)); losing[i] {
			named = append(named, "("+listed(position, ", ")+")")
		}
	}

	const middle = 122.0
	title := fmt.Sprintf("Of the %s from (%s), the player to move loses in %d", num.Counted(len(positions), "position"), listed(heaps, ", "), len(named))
	return diagram(title, "", "The losing ones are "+listed(named, ", "), 2*middle, func(p *Pen) {
		pitch := fullWidth / float64(len(positions))
		x := func(i int) float64 { return pitch * (float64(i) + 0.5) }
		p.text(noteFont.in(rust), 0, 8, "every winning position has a move to a losing one")
		p.text(noteFont.in(blue), 0, 2*middle-8, "every move from a losing position leads to a winning one")
		for i, position := range positions {
			p.badge(pick(losing[i], blue, paleAmber), labelFont, x(i), middle, min(pitch-4, 70), 30, listed(position, ","))
			for _, next := range following(position) {
				j := indexOf(positions, next)
				if !losing[i] && !losing[j] {
					continue
				}
				side, spread := pick(losing[i], 1.0, -1), min(20, 2.2*float64(j-i))
				edge, reach := middle+side*17, side*(10+170*math.Pow((x(j)-x(i))/fullWidth, 0.7))
				p.arrow(pick(losing[i], blue, rust), x(i), edge, (x(i)+x(j))/2, edge+reach, x(j)-16+1.6*spread, edge)
			}
		}
	}).keyed(swatch{blue, "losing"}, swatch{paleAmber, "winning"})
}

// following returns the distinct positions one move away, each sorted.
func following(heaps []int) (next [][]int) {
	for i, heap := range heaps {
		for left := range heap {
			after := slices.Clone(heaps)
			after[i] = left
			if slices.Sort(after); indexOf(next, after) < 0 {
				next = append(next, after)
			}
		}
	}
	return next
}

func indexOf(positions [][]int, position []int) int {
	return slices.IndexFunc(positions, func(p []int) bool { return slices.Equal(p, position) })
}

func total(values []int) (sum int) {
	for _, v := range values {
		sum += v
	}
	return sum
}
