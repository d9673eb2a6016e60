package prove

import (
	"errors"
	"iter"

	"github.com/invariants/invariants/solvers/automaton"
)

// Solve finds an automaton that accepts just the losing positions, and proves it. It tries
// binary and Fibonacci digits by turns. Many games have no such automaton, and for others it is too
// large. The error then has [ErrNotKnown], as it does if no reason is found why play ends.
func (r *Rules) Solve() (*Solution, error) {
	var s *Solution
	if err := attempt(func() { s = r.solve() }); err != nil {
		return nil, err
	}
	return s, nil
}

func (r *Rules) solve() *Solution {
	r, binary := r.game()
	measure, grows := r.measure(binary), r.grows(binary)
	var solution *Solution
	var fault error
	var turns []func() (struct{}, bool)
	for _, digits := range []automaton.Digits{automaton.Binary, automaton.Fibonacci} {
		next, stop := iter.Pull(func(yield func(struct{}) bool) {
			in := reader{&work{limit: binary.limit, turnEnds: turn, pause: func() bool { return yield(struct{}{}) }}, digits}
			if err := attempt(func() { solution = r.learn(in, grows) }); err != nil && !errors.Is(err, ErrNotKnown) {
				fault = err
			}
		})
		defer stop()
		turns = append(turns, next)
	}
	// Binary is simpler to read and more often right, so it gets two turns in three.
	for n, over := 0, [2]bool{}; solution == nil && fault == nil && binary.spent < binary.limit && over != [2]bool{true, true}; n++ {
		if _, going := turns[n%3/2](); going {
			binary.spent += turn
		} else {
			over[n%3/2] = true
		}
	}
	if fault != nil {
		refuse("%w", fault)
	} else if solution == nil {
		refuse("%w: no automaton for the losing positions was found, in binary or in Fibonacci digits, within the limit of %d million steps; that proves nothing, as there may be a larger one, or a rule of another kind%s", ErrNotKnown, r.limit, r.idle())
	}
	solution.Ending = r.whyPlayEnds(measure)
	return solution
}

func (r *Rules) learn(in reader, grows bool) *Solution {
	l := &learner{relation: r.relation(in)}
	if l.loses = l.search(); !grows {
		l.solved = l.blocks()
		l.loses = l.solved.loses
	}
	losing := l.learn()
	s := &Solution{Asked: len(l.asked), rules: r, moves: l.relation, losing: losing, slips: l.slips}
	in.spent, in.pause, *l = 0, nil, learner{} // the checker has a limit to itself
	first, second := r.halves(in, losing)
	confirm(first.empty() && second.empty(), "the automaton that was learned")
	return s
}
