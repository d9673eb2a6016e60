package exercise

import (
	"fmt"
	"slices"
)

// A process is one whose invariant the student must find. Any function will do
// that no move changes, and that tells the start from each goal.
type process struct {
	name   string // of the student's function
	moves  func(state []int) [][]int
	states [][]int // to try every move from, smallest first
	start  []int
	goals  [][]int

	words func(state []int) string // a state, in a sentence; nil means as a list
	args  func(state []int) string // and as the function's arguments; nil means as a slice
}

// A pair is two states that a move joins, or else the start and a goal.
type pair struct {
	from, to []int
	apart    bool
}

// nearby is how many states round the start and each goal are tried as well.
const nearby = 150

func (p process) pairs() (all []pair) {
	states, seen := slices.Clone(p.states), map[string]bool{}
	for _, seed := range append([][]int{p.start}, p.goals...) {
		around := [][]int{seed}
		for i := 0; i < min(len(around), nearby); i++ {
			for _, next := range p.moves(around[i]) {
				if key := fmt.Sprint(next); !seen[key] {
					seen[key], around = true, append(around, next)
				}
			}
		}
		states = append(states, around[:min(len(around), nearby)]...)
	}
	for _, state := range states {
		for _, next := range p.moves(state) {
			all = append(all, pair{state, next, false})
		}
	}
	for _, goal := range p.goals {
		all = append(all, pair{p.start, goal, true})
	}
	return all
}

func (p process) check(candidate func(state []int) int) {
	words, args := p.words, p.args
	if words == nil {
		words = func(state []int) string { return "(" + asArgs(state) + ")" }
	}
	if args == nil {
		args = asSlice
	}
	problem[pair, [2]int]{
		name: p.name, inputs: p.pairs(), args: func(c pair) string { return args(c.from) },
		accepts: func(c pair, values [2]int) bool { return (values[0] != values[1]) == c.apart },
		explain: func(c pair, values [2]int) string {
			if c.apart {
				return fmt.Sprintf("No move that was tried changes your value. But it is %d both at the start, %s, and at the goal, %s, so it does not rule that goal out.",
					values[0], words(c.from), words(c.to))
			}
			why := fmt.Sprintf("The move from %s to %s changes your value from %d to %d. No smaller move that was tried does.", words(c.from), words(c.to), values[0], values[1])
			if min(values[0], values[1]) < 0 && max(values[0], values[1]) > 0 {
				why += "\nIf it is a remainder, mind that Go's % can be negative: use (x%m + m) % m."
			}
			return why
		},
	}.check(func(c pair) [2]int { return [2]int{onCopy(candidate)(c.from), onCopy(candidate)(c.to)} })
}

// adding returns the moves that add one of some lists to a state, and leave no count negative.
func adding(changes ...[]int) func([]int) [][]int {
	return func(state []int) (all [][]int) {
		for _, change := range changes {
			next := slices.Clone(state)
			for i, by := range change {
				next[i] += by
			}
			if slices.Min(next) >= 0 {
				all = append(all, next)
			}
		}
		return all
	}
}

// replaced returns a copy of a list with some items in the place of list[i:j].
func replaced(list []int, i, j int, items ...int) []int {
	return slices.Concat(list[:i], items, list[j:])
}

// joining returns the states in which two items of a list, from index first on, have become one at its end.
func joining(list []int, first int, join func(rest []int, a, b int) []int) (all [][]int) {
	for j := first; j < len(list); j++ {
		for i := first; i < j; i++ {
			all = append(all, join(replaced(replaced(list, j, j+1), i, i+1), list[i], list[j]))
		}
	}
	return all
}
