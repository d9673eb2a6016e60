package puzzle

import (
	"errors"
	"slices"
)

// ErrEndless is in the error of a question that has no answer because a position can come back.
var ErrEndless = errors.New("play can go on for ever")

// spread goes breadth first from a position, until it meets a goal. It returns the positions
// in the order met, and for each one more than the id of the one that it was reached from.
func (r *Rules[P]) spread(from id, goal func(id) bool) (order []id, parents marks, found bool) {
	order, *parents.at(from) = []id{from}, from+1
	if goal(from) {
		return order, parents, true
	}
	for i := 0; i < len(order); i++ {
		for _, q := range r.next(order[i]) {
			if parent := parents.at(q); *parent == 0 {
				if order, *parent = append(roomy(order, 1), q), order[i]+1; goal(q) {
					return order, parents, true
				}
			}
		}
	}
	return order, parents, false
}

func (r *Rules[P]) path(from P, goal func(id) bool) []P {
	order, parents, found := r.spread(r.id(&from), goal)
	if !found {
		return nil
	}
	way := []id{order[len(order)-1]}
	for at := way[0]; at != order[0]; way = append(way, at) {
		at = parents[at] - 1
	}
	slices.Reverse(way)
	return r.follow(from, way)
}

// Path returns a shortest play from one position to another, with both ends. It is empty if there is none.
// After [Rules.Same], it may end at a position that counts as the same as the goal.
func (r *Rules[P]) Path(from, to P) ([]P, error) {
	return search(r, func() []P {
		goal := r.id(&to)
		return r.path(from, func(p id) bool { return p == goal })
	})
}

// PathTo is [Rules.Path] to any position for which goal is true.
func (r *Rules[P]) PathTo(from P, goal func(P) bool) ([]P, error) {
	if goal == nil {
		return nil, errors.New("the function that knows the goal is missing")
	}
	return search(r, func() []P { return r.path(from, func(p id) bool { return goal(r.position(p)) }) })
}

func (r *Rules[P]) reach(from P) []id {
	order, _, _ := r.spread(r.id(&from), func(id) bool { return false })
	return order
}

// Reachable returns a position and all that can follow it, the nearest first.
// After [Rules.Same], each is in its simplest form, here and in [Rules.Endings] and [Rules.Cycles].
func (r *Rules[P]) Reachable(from P) ([]P, error) {
	return search(r, func() []P { return r.positions(r.reach(from)) })
}

// Endings returns those of the reachable positions that have no move.
func (r *Rules[P]) Endings(from P) ([]P, error) {
	return search(r, func() []P {
		return r.positions(slices.DeleteFunc(r.reach(from), func(p id) bool { return len(r.next(p)) > 0 }))
	})
}

// Longest returns a longest play from a position, with both ends. If there is no longest, the error is [ErrEndless].
func (r *Rules[P]) Longest(from P) ([]P, error) {
	return search(r, func() []P {
		var lengths marks // in positions, or -1 on the way down
		way := []id{r.id(&from)}
		r.walk(way[0], func(p id, _ []step) bool {
			if length := lengths.at(p); *length < 0 {
				refuse("%w, as it can return to %s", ErrEndless, brief(r.position(p)))
			} else if *length == 0 {
				*length = -1
				return true
			}
			return false
		}, nil, func(p id, options []id) {
			lengths[p] = 1
			for _, q := range options {
				lengths[p] = max(lengths[p], lengths[q]+1)
			}
		})
		for at := way[0]; lengths[at] > 1; way = append(way, at) {
			options := r.next(at)
			at = options[slices.IndexFunc(options, func(q id) bool { return lengths[q] == lengths[at]-1 })]
		}
		return r.follow(from, way)
	})
}

// Cycles returns plays that lead back to their own first position, and that can be reached from any of some
// positions. No two share a position. If no position has a choice of moves, as in Bulgarian solitaire, these
// are all the cycles. Otherwise there is at least one if play can return to a position at all.
func (r *Rules[P]) Cycles(from ...P) ([][]P, error) {
	return search(r, func() (cycles [][]P) {
		var depths marks // from 1 on the way down, and -1 afterwards
		var ids []id
		var lengths []int
		taken := int32(0) // how much of the way down ends in a cycle
		for i := range from {
			r.walk(r.id(&from[i]), func(p id, way []step) bool {
				depth := depths.at(p)
				if *depth == 0 {
					*depth = int32(len(way) + 1)
					return true
				} else if *depth > taken {
					for _, s := range way[*depth-1:] {
						ids = append(ids, s.at)
					}
					lengths, taken = append(lengths, len(way[*depth-1:])), int32(len(way))
				}
				return false
			}, nil, func(p id, _ []id) { taken, depths[p] = min(taken, depths[p]-1), -1 })
		}
		all := r.positions(ids)
		for _, n := range lengths {
			cycles, all = append(cycles, all[:n:n]), all[n:]
		}
		return cycles
	})
}

// Slides returns the moves of a sliding puzzle, such as the 15 puzzle, whose
// tiles are listed in rows of some width, with 0 for the gap.
func Slides(width int) func(tiles []int) [][]int {
	return func(tiles []int) (next [][]int) {
		gap := slices.Index(tiles, 0)
		for _, at := range []int{gap - width, gap - 1, gap + 1, gap + width} {
			if gap >= 0 && width > 0 && at >= 0 && at < len(tiles) && (at/width == gap/width || at%width == gap%width) {
				after := slices.Clone(tiles)
				after[gap], after[at] = tiles[at], 0
				next = append(next, after)
			}
		}
		return next
	}
}
