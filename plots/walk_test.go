package plots

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/automaton"
)

func TestAWalkSaysWhatHappened(t *testing.T) {
	backwards := Remainders(7)
	backwards.LowFirst, backwards.Digits = true, automaton.Fibonacci
	for want, f := range map[string]*Figure{
		"The numbers are n = 6. It starts in state 0":         Walk(Remainders(3), -5, 6),
		"Step 2 of 7: it reads 1, and goes to state 3":        Walk(Remainders(7), 2, 100),
		"The states so far are 0; 1; 3; 6.":                   Walk(Remainders(7), 3, 100),
		"Accepted: it ends in state 0, which accepts":         Walk(Remainders(7), math.MaxInt, 98),
		"Rejected: it ends in state 2, which does not accept": Walk(Remainders(7), 7, 100),
		"Rejected: state 0 has no arrow for 010":              Walk(evenColumns(3), 9, 4, 6, 1),
		"Accepted: there are no digits to read":               Walk(evenColumns(2), 1, 0, 0),
		"in Fibonacci digits, from the right":                 Walk(backwards, 0, 3),
		"Step 1 of 3: it reads 0, and stays in state 0":       Walk(backwards, 1, 3),
		"From state 2: 0 to 1, 1 to 2":                        Automaton(Remainders(3)),
	} {
		if _, err := f.Render(); err != nil || !strings.Contains(f.Description(), want) {
			t.Errorf("got %q, %v; want %q in it", f.Description(), err, want)
		}
	}
}

func TestEveryStepOfAWalkDiffersButHasOneSize(t *testing.T) {
	for _, a := range []automaton.Automaton{Remainders(3), Remainders(40)} {
		last, _ := Walk(a, 0, 21).Render()
		for step := 1; step <= 6; step++ {
			frame, _ := Walk(a, step, 21).Render()
			if frame.Rect != last.Rect || slices.Equal(frame.Pix, last.Pix) != (step == 6) {
				t.Errorf("with %d states, step %d is %v after %v, or the wrong one is a repeat", len(a.States), step, frame.Rect, last.Rect)
			}
			last = frame
		}
	}
}

func TestAutomataAreRefusedWithTheCause(t *testing.T) {
	astray, long := Remainders(2), evenColumns(8)
	astray.States[1].Next["1"] = 2
	long.Digits, long.States[0].Name = automaton.Fibonacci, "a state with a long name"
	for want, f := range map[string]*Figure{
		"needs a state to start in":          Automaton(automaton.Automaton{}),
		"from state 1 to state 2":            Automaton(astray),
		"from 1 to 60, not 61":               Walk(Remainders(61), 0, 1),
		"from 1 to 12, not 13":               Automaton(evenColumns(13)),
		"from 0 to 256, not 512":             Automaton(evenColumns(10)),
		"even as a table":                    Automaton(seeded(1, 60, 6, 50)),
		"reads 1 number at once, not 2":      Walk(Remainders(3), 0, 1, 2),
		"-1 is negative":                     Walk(Remainders(3), 0, -1),
		"no room for 8 numbers of 91 digits": Walk(long, 0, slices.Repeat([]int{math.MaxInt}, 8)...),
	} {
		if _, err := f.Render(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}
