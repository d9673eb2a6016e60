package linear

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/puzzle"
)

// A Survey is the weighted totals of some features that no move tried has changed.
type Survey[P any] struct {
	Invariants []Invariant // with a weight for each feature
	Moves      int         // how many were tried; a random game may try one again
	// Complete says that every move that can follow the starts was tried. Then the invariants are proved
	// for all play from those starts, and for no other position. Otherwise they are a conjecture.
	Complete bool

	features []Feature[P]
	start    []int
	several  bool // there are other starts too
}

// Among finds the invariants of any puzzle that are weighted totals of up to 1000 features.
//
// It tries the moves nearest to the starts, which are 100,000 for up to 200 features, and fewer for more.
// Unless those are all that there are, it also plays random games, the same each time. It stops short of a feature
// beyond ±10^15, and of a position that has grown to over 1000 characters and four times the length of
// the starts. It takes no notice of [puzzle.Rules.Same].
//
// It leaves out what follows modulo 2 from its other invariants and the fact that a + a·a is always even,
// for features that are named as [Products] names them. Other totals that say nothing new may remain.
func Among[P any](rules *puzzle.Rules[P], features []Feature[P], starts ...P) (Survey[P], error) {
	switch {
	case len(features) == 0 || len(starts) == 0:
		return Survey[P]{}, errors.New("give at least one feature, and a position to start from")
	case len(features) > maxCounts:
		return Survey[P]{}, fmt.Errorf("there are more than %d features, which is the limit", maxCounts)
	case slices.ContainsFunc(features, func(f Feature[P]) bool { return f.Value == nil }):
		return Survey[P]{}, errors.New("a feature has no function for its Value")
	}
	s := sample[P]{rules: rules, features: slices.Clone(features), seen: map[string]bool{}}
	for _, start := range starts {
		if _, err := measure(features, start); err != nil {
			return Survey[P]{}, err
		}
		s.longest = max(s.longest, len(fmt.Sprint(start)))
	}
	complete := s.spread(starts)
	if !complete {
		s.wander(starts)
	}
	if s.err != nil {
		return Survey[P]{}, s.err
	} else if s.moves == 0 {
		return Survey[P]{}, cmp.Or(s.tooLarge, errors.New("there is no move to try from the start, so nothing can be learned"))
	}
	found, err := s.invariants()
	first, _ := measure(features, starts[0])
	return Survey[P]{withoutTruisms(found, features), s.moves, complete, s.features, first, len(starts) > 1}, err
}

// invariants treats the changes as the moves of a linear puzzle. Most follow from a few, so it
// solves for some, adds more from those that break what it has found, and repeats until none does.
func (s *sample[P]) invariants() ([]Invariant, error) {
	rows, rest := [][]int{make([]int, len(s.features))}, s.changes
	for {
		found, err := Find(rows)
		if err != nil {
			return nil, fmt.Errorf("%d features that change by so much are too many to solve in 20 seconds", len(s.features))
		} else if len(rest) == 0 {
			return found, nil
		}
		// What keeps these invariants will keep all later ones, so each change is looked at once.
		for enough := len(rows) + len(s.features) + 8; len(rest) > 0 && len(rows) < enough; rest = rest[1:] {
			change := unpack(rest[0])
			if row, _ := terms(change); slices.ContainsFunc(found, func(v Invariant) bool { return v.at(row).Sign() != 0 }) {
				rows = append(rows, change)
			}
		}
	}
}

// String lists the invariants as formulas, after a line that says whether they are proved.
func (s Survey[P]) String() string {
	tried := num.Counted(s.Moves, "move")
	if len(s.Invariants) == 0 {
		return "No weighted total of these features is a useful invariant: each is changed by one of " + tried + " tried, or is the same at every position."
	}
	lines := []string{"Conjecture, from a sample of " + tried + ":"}
	if s.Complete {
		lines[0] = "Proved for all play from here, by trying " + tried + ", but not for other positions:"
	}
	for i, v := range s.Invariants {
		lines = append(lines, fmt.Sprintf("Invariant %d: %s", i+1, formula(v, s.features)))
	}
	return strings.Join(lines, "\n")
}

// Separate looks for an invariant on which the first start and a goal differ.
// That rules the goal out only if the survey is complete, and the verdict's words say which.
func (s Survey[P]) Separate(goal P) (Verdict, error) {
	to, err := measure(s.features, goal)
	if err != nil {
		return Verdict{}, err
	}
	start := "the start"
	if s.several {
		start = "the first start"
	}
	v, err := Separate(s.Invariants, s.start, to)
	if !v.Separated {
		v.Reason = "No invariant of these features separates " + start + " from the goal. That promises nothing: the goal may still be out of reach."
		return v, err
	}
	values := fmt.Sprintf("invariant %d (%s) is %v at %s and %v at the goal", v.By+1, s.Invariants[v.By].Kind(), v.Start, start, v.Goal)
	if v.Reason = "Conjectured impossible: " + values + ", and no move that was tried changes it."; s.Complete {
		v.Reason = "Impossible: " + values + ", and no move that can follow " + start + " changes it."
	}
	return v, nil
}
