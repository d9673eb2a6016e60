package exercise

import (
	"slices"

	"github.com/invariants/invariants/solvers/puzzle"
)

// A process is a [Process] on lists of numbers, as the lessons have them.
type process struct {
	name   string // of the student's function
	moves  func(state []int) [][]int
	states [][]int // to try every move from, smallest first
	start  []int
	goals  [][]int

	words func(state []int) string // a state, in a sentence; nil means as a list
	args  func(state []int) string // and as the function's arguments; nil means as a slice
}

func (p process) check(candidate func(state []int) int) {
	e := Invariant(p.name, puzzle.New(p.moves), p.start, p.goals...).Try(p.states...)
	if e.vetted, e.words = true, p.words; p.words == nil {
		e.words = func(state []int) string { return "(" + asArgs(state) + ")" }
	}
	if p.args != nil {
		e.args = p.args
	}
	e.Check(candidate)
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
