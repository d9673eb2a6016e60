package exercise

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/solvers/puzzle"
)

// A Process is an exercise that asks what some rules keep. Make one with [Invariant].
type Process[P any] struct {
	name   string // of the student's function
	rules  *puzzle.Rules[P]
	start  P
	goals  []P
	states []P
	vetted bool // by the course's own tests, so that Check need not look for slips in it

	words func(P) string // a position, in a sentence
	args  func(P) string // and as the function's arguments
}

// Invariant returns an exercise for a function of some name, which must prove that no goal can be reached
// from the start. Any function will do that no move changes, and that tells the start from each goal.
//
//	var cupsKeep = exercise.Invariant("keeps", puzzle.New(turnTwo), 7, 0)
//
// Its Check tries every move from the 150 positions nearest to the start and to each goal, and from any
// that Try adds. So to pass it is evidence, and no proof. It holds no answer, so students get it as it is.
func Invariant[P any](name string, rules *puzzle.Rules[P], start P, goals ...P) *Process[P] {
	return &Process[P]{
		name: name, rules: rules, start: start, goals: goals,
		words: func(p P) string { return display.Words(p) },
		args:  func(p P) string { return marking.Literal(reflect.ValueOf(&p).Elem()) },
	}
}

// Try adds some positions to try every move from. Give plenty, among them some that lead
// to each goal, or a function that only recognises the positions near the goals would pass.
func (p *Process[P]) Try(positions ...P) *Process[P] {
	p.states = append(p.states, positions...)
	return p
}

// A pair is two positions that a move joins, or else the start and a goal.
type pair[P any] struct {
	from, to P
	apart    bool
}

// nearby is how many positions round the start and each goal are tried.
const nearby = 150

func (p *Process[P]) pairs() (all []pair[P], err error) {
	if len(p.goals) == 0 {
		return nil, fmt.Errorf("%s needs a goal that cannot be reached, or any constant would pass", p.name)
	}
	states := slices.Clone(p.states)
	for _, seed := range append([]P{p.start}, p.goals...) {
		enough := len(states) + nearby
		if _, err := p.rules.PathTo(seed, func(q P) bool { states = append(states, q); return len(states) == enough }); err != nil {
			return nil, err
		}
	}
	for _, state := range states {
		options, err := p.rules.Moves(state)
		if err != nil {
			return nil, err
		}
		for _, next := range options {
			all = append(all, pair[P]{state, next, false})
		}
	}
	for _, goal := range p.goals {
		if err := p.vet(goal, all); err != nil {
			return nil, err
		}
		all = append(all, pair[P]{p.start, goal, true})
	}
	return all, nil
}

// vet refuses a goal that a short search reaches, or that a function could pass by recognising.
func (p *Process[P]) vet(goal P, moves []pair[P]) error {
	if p.vetted {
		return nil
	} else if path, _ := p.rules.Limit(10).Path(p.start, goal); path != nil { // a search that is too large shows nothing
		return fmt.Errorf("the goal %s can be reached from the start, so no invariant rules it out", p.words(goal))
	} else if !slices.ContainsFunc(moves, func(m pair[P]) bool { return !m.apart && puzzle.Equal(m.from, goal) != puzzle.Equal(m.to, goal) }) {
		return fmt.Errorf("no move that is tried leads to or from the goal %s, so a function that only recognises it would pass; give Try some positions that lead to it", p.words(goal))
	}
	return nil
}

// Check tries a student's function, and displays the verdict.
func (p *Process[P]) Check(candidate func(P) int) {
	pairs, err := p.pairs()
	if err != nil {
		faulty := New(p.name, candidate)
		faulty.s.fail("%v", err)
		faulty.Check(candidate)
		return
	}
	problem[pair[P], [2]int]{
		name: p.name, given: reflect.ValueOf(candidate), inputs: pairs, args: func(c pair[P]) string { return p.args(c.from) },
		accepts: func(c pair[P], values [2]int) bool { return (values[0] != values[1]) == c.apart },
		explain: func(c pair[P], values [2]int) string {
			if c.apart {
				return fmt.Sprintf("No move that was tried changes your value. But it is %d both at the start, %s, and at the goal, %s, so it does not rule that goal out.",
					values[0], p.words(c.from), p.words(c.to))
			}
			why := fmt.Sprintf("The move from %s to %s changes your value from %d to %d. No smaller move that was tried does.", p.words(c.from), p.words(c.to), values[0], values[1])
			if min(values[0], values[1]) < 0 && max(values[0], values[1]) > 0 {
				why += "\nIf it is a remainder, mind that Go's % can be negative: use (x%m + m) % m."
			}
			return why
		},
	}.check(func(c pair[P]) [2]int { return [2]int{candidate(puzzle.Clone(c.from)), candidate(puzzle.Clone(c.to))} })
}
