// Package automaton describes machines that read numbers a column of digits at a time, and
// remember only which of a few states they are in. Packages prove and nim make them, package
// plots draws them, and you can write one out. This one accepts the numbers with no two adjacent ones:
//
//	automaton.Automaton{States: []automaton.State{
//		{Accepts: true, Next: map[string]int{"0": 0, "1": 1}},
//		{Accepts: true, Next: map[string]int{"0": 0}},
//	}}
package automaton

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// An Automaton reads some numbers that are written one above the other. A column
// is a string with a digit of each, so 6 over 3 in binary is "10", "11", "01".
type Automaton struct {
	States   []State  // it starts in the first
	Names    []string // of the numbers, if they have any
	Digits   Digits
	LowFirst bool // it reads from the right, where others read from the left
}

// A State says what an automaton does next.
type State struct {
	Name    string         // shown in place of its index, if there is one
	Accepts bool           // whether the answer is yes if the numbers end here
	Next    map[string]int // the index of the state that each column leads to; after any other column the answer is no
}

// Width returns how many numbers the automaton reads, or else what is wrong with it.
func (a Automaton) Width() (int, error) {
	if len(a.States) == 0 {
		return 0, errors.New("an automaton needs a state to start in")
	}
	width := len(a.Names)
	for i, s := range a.States {
		for _, column := range slices.Sorted(maps.Keys(s.Next)) {
			if width == 0 {
				width = len(column)
			}
			if column == "" || len(column) != width || strings.Trim(column, "01") != "" {
				return 0, fmt.Errorf("state %d has the column %.20q, but each column must be %s, and each digit 0 or 1", i, column, num.Counted(max(width, 1), "digit"))
			} else if to := s.Next[column]; to < 0 || to >= len(a.States) {
				return 0, fmt.Errorf("the column %s leads from state %d to state %d, but the states are numbered from 0 to %d", column, i, to, len(a.States)-1)
			}
		}
	}
	return max(width, 1), nil
}

// A Walk is what an automaton does with some numbers.
type Walk struct {
	Columns  []string // in the order of reading; there are none if every number is 0
	States   []int    // the start, and the state after each column, up to a column that leads nowhere
	Accepted bool
}

// Walk reads some numbers, none of them negative.
func (a Automaton) Walk(numbers ...int) (Walk, error) {
	width, err := a.Width()
	if err != nil {
		return Walk{}, err
	} else if len(numbers) != width {
		return Walk{}, fmt.Errorf("this automaton reads %s at once, not %d", num.Counted(width, "number"), len(numbers))
	}
	large := make([]*big.Int, width)
	for i, n := range numbers {
		large[i] = big.NewInt(int64(n))
	}
	w := Walk{States: []int{0}}
	if w.Columns, err = a.Digits.Columns(large...); err != nil {
		return Walk{}, err
	} else if a.LowFirst {
		slices.Reverse(w.Columns)
	}
	for i, column := range w.Columns {
		next, ok := a.States[w.States[i]].Next[column]
		if !ok {
			return w, nil
		}
		w.States = append(w.States, next)
	}
	w.Accepted = a.States[w.States[len(w.Columns)]].Accepts
	return w, nil
}

// String has a line for each of the first 100 states, with the state that each column leads to.
func (a Automaton) String() string {
	const most = 100
	var lines []string
	for i, s := range a.States[:min(len(a.States), most)] {
		line := fmt.Sprint("state ", i)
		if s.Name != "" {
			line += " (" + s.Name + ")"
		}
		line += map[bool]string{true: " accepts", false: " rejects"}[s.Accepts]
		for _, column := range slices.Sorted(maps.Keys(s.Next)) {
			line += fmt.Sprintf("; %s → %d", column, s.Next[column])
		}
		lines = append(lines, line)
	}
	if len(a.States) > most {
		lines = append(lines, fmt.Sprintf("and %d more", len(a.States)-most))
	}
	return strings.Join(lines, "\n")
}
