package exercise

import (
	"cmp"
	"reflect"
	"slices"
)

// A problem is an exercise whose function takes something other than its inputs,
// such as the two states of a move. Files that teachers have added to this
// package use it too, with numbers, lists and the helpers here, so these must keep compiling.
type problem[I, O any] struct {
	name     string         // of the student's function
	inputs   []I            // smallest first
	args     func(I) string // writes an input as Go arguments
	want     func(I) O
	accepts  func(I, O) bool   // set if want's is only one of the right answers
	explain  func(I, O) string // set, with accepts and in place of want, to say why an answer is wrong
	mistakes []mistake[I, O]
	given    reflect.Value // as in a suite
}

// A mistake is a usual wrong answer, and what to tell a student who makes it.
type mistake[I, O any] struct {
	like   func(I) O
	advice string
}

// A numbered stands for one of a problem's inputs.
type numbered struct {
	index int
	args  func(int) string
}

func (n numbered) GoString() string { return n.args(n.index) }

func (p problem[I, O]) check(answer func(I) O) {
	on := func(f func(I) O) func(numbered) O { return func(n numbered) O { return f(p.inputs[n.index]) } }
	e, args := New(p.name, on(p.want)), func(i int) string { return p.args(p.inputs[i]) }
	for i := range p.inputs {
		e.Try(numbered{i, args})
	}
	for _, m := range p.mistakes {
		e.Mistake(on(m.like), m.advice)
	}
	if p.explain != nil {
		e.Accept(func(n numbered, got O) string {
			if p.accepts(p.inputs[n.index], got) {
				return ""
			}
			return p.explain(p.inputs[n.index], got)
		})
	} else if p.accepts != nil {
		e.Accept(func(n numbered, got O) bool { return p.accepts(p.inputs[n.index], got) })
	}
	e.s.given = cmp.Or(p.given, reflect.ValueOf(answer))
	e.Check(on(answer))
}

// onCopy lets a student's function change the slice that it is given.
//
//nolint:unused // a teacher's file may use it
func onCopy[O any](f func([]int) O) func([]int) O {
	return func(list []int) O { return f(slices.Clone(list)) }
}

// spread2 and spread3 hand a list to a function of two or three numbers.
func spread2[O any](f func(a, b int) O) func([]int) O {
	return func(v []int) O { return f(v[0], v[1]) }
}

func spread3[O any](f func(a, b, c int) O) func([]int) O {
	return func(v []int) O { return f(v[0], v[1], v[2]) }
}
