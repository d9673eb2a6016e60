package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"

	"github.com/invariants/invariants/solvers/prove"
)

// A Claim is an exercise whose answer is a Go expression, in a string, that package prove judges for
// heaps of every size. Make one with [Losing] or [Kept]. It holds no answer, so students get it as it is.
type Claim struct {
	name  string
	moves []string
	vet   func(*prove.Rules) error
	judge func(rules *prove.Rules, answer string) (right bool, why string, err error)
}

// Losing returns an exercise for a function of some name, which must say for which heaps the player to move loses. The moves are as for prove.New.
//
//	exercise.Losing("nimRule", "A < a", "B < b").Check(nimRule) // right if nimRule returns "a == b"
func Losing(name string, moves ...string) *Claim {
	return &Claim{
		name: name, moves: moves,
		vet: func(rules *prove.Rules) error { _, err := rules.LosesWhen("true"); return err },
		judge: func(rules *prove.Rules, condition string) (bool, string, error) {
			v, err := rules.LosesWhen(condition)
			return v.Proved, v.String(), err
		},
	}
}

// Kept returns an exercise for a function of some name, which must give a quantity that no move changes, and
// that differs between the start and each goal. That proves that no goal can be reached, and no constant passes.
//
//	exercise.Kept("parity", []string{"A == a+2"}, []int{0}, []int{7}).Check(parity) // right if parity returns "a%2"
func Kept(name string, moves []string, start []int, goals ...[]int) *Claim {
	return &Claim{
		name: name, moves: moves,
		vet: func(rules *prove.Rules) (err error) {
			for _, position := range append([][]int{start}, goals...) {
				_, fault := rules.Value("0", position...)
				err = cmp.Or(err, fault)
			}
			if len(goals) == 0 {
				return fmt.Errorf("%s needs a goal that cannot be reached, or any constant would pass", name)
			}
			return err
		},
		judge: func(rules *prove.Rules, quantity string) (bool, string, error) {
			v, err := rules.Keeps(quantity)
			if !v.Proved {
				return false, v.String(), err
			}
			value := func(position []int) *big.Int { return must(rules.Value(quantity, position...)) }
			for _, goal := range goals {
				if value(goal).Cmp(value(start)) == 0 {
					return false, fmt.Sprintf("No move changes your quantity. But it is %d both at the start, (%s), and at the goal, (%s), so it does not rule that goal out.",
						value(start), asArgs(start), asArgs(goal)), nil
				}
			}
			return true, fmt.Sprintf("%v\nIt is %d at the start, and something else at each goal.", v, value(start)), nil
		},
	}
}

// Check judges the expression that a student's function returns, and displays the verdict.
func (c *Claim) Check(answer func() string) {
	e := New[func() string](c.name, nil)
	rules, err := prove.New(c.moves...)
	if err == nil {
		err = c.vet(rules)
	}
	for _, move := range c.moves {
		one, _ := prove.New(move)
		if v, _ := one.Lowers("0"); v.Proved { // which holds only for want of moves
			err = cmp.Or(err, fmt.Errorf("no move at all fits %q", move))
		}
	}
	if err != nil {
		e.s.fail("%v", err)
	}
	var proof string
	e.s.praise = func() string { return proof }
	e.Accept(func(expression string) string {
		right, why, err := c.judge(rules, expression)
		switch {
		case errors.Is(err, prove.ErrNotKnown):
			return "Your answer can be neither proved nor refuted within the limits. Look for a simpler way to write it."
		case err != nil:
			return fmt.Sprintf("Your answer cannot be read: %v.", err)
		case right:
			proof, why = why, ""
		}
		return why
	})
	e.Check(answer)
}
