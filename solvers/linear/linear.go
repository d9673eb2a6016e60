// Package linear finds every linear invariant of a puzzle.
//
// A position is a list of counts, and each move adds a fixed list to it. A linear
// invariant gives each count a weight, so that no move changes the weighted total:
// either exactly, or modulo some number.
//
// Two positions agree on all of them just when they are joined by moves made
// forwards and backwards, with negative counts allowed. So the invariants can
// rule a goal out. They promise it only if moves can always be made and undone,
// and then [Solve] gives the moves.
//
// They come from the Smith normal form of the moves, and are exact at any size.
//
// Where they see nothing, [Refute] and [Bound] look for weights that no move raises,
// and [Among] looks for invariants among any features of any puzzle.
package linear

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// The limits on a puzzle's size. Its numbers also bear on the work: see maxWork.
const (
	maxCounts     = 1000
	maxCountsOnly = 2500 // for Moduli
	maxEntries    = 10_000_000
)

// An Invariant is a weighted total that no move changes.
type Invariant struct {
	Weights []*big.Int
	Modulus *big.Int // 0 if the total is kept exactly
}

// Kind returns "exact", or words such as "mod 3".
func (v Invariant) Kind() string {
	if v.Modulus == nil || v.Modulus.Sign() == 0 {
		return "exact"
	}
	return "mod " + v.Modulus.String()
}

// String returns, for example, "weights 0 1 2, mod 3".
func (v Invariant) String() string {
	return "weights " + strings.Trim(fmt.Sprint(v.Weights), "[]") + ", " + v.Kind()
}

// Find returns a smallest set of invariants from which every other one follows.
// The exact ones come first, and after them each modulus divides the next. The
// weights are small where that is easy to arrange; a modulus's are its remainders.
//
// It takes up to 1000 counts, and 10^7 numbers in all the moves. It refuses
// beforehand what would take more than some 20 seconds, such as 500 moves that each
// change all of 500 counts.
func Find[T int | *big.Int](moves [][]T) ([]Invariant, error) {
	p, err := reduce(moves, maxCounts)
	if err != nil {
		return nil, err
	}
	exact, modular := shortened(p.exact()), p.modular(true)
	simplify(exact, modular)
	return append(exact, modular...), nil
}

// Moduli returns the moduli of what [Find] would return, and no weights. It takes
// up to 2500 counts.
func Moduli[T int | *big.Int](moves [][]T) ([]*big.Int, error) {
	p, err := reduce(moves, maxCountsOnly)
	if err != nil {
		return nil, err
	}
	moduli := zeros(len(p.idle) + len(p.rational.free))
	for _, v := range p.modular(false) {
		moduli = append(moduli, v.Modulus)
	}
	return moduli, nil
}

// A Verdict says whether some invariants rule out going from a start to a goal.
type Verdict struct {
	Separated   bool
	By          int      // the index of the first invariant that differs, if one does
	Start, Goal *big.Int // its two values
	Reason      string
}

func (v Verdict) String() string { return v.Reason }

// Separate looks for an invariant on which a start and a goal differ.
func Separate[T int | *big.Int](invariants []Invariant, start, goal []T) (Verdict, error) {
	if _, err := gap(start, goal, len(start)); err != nil {
		return Verdict{}, err
	}
	for i, v := range invariants {
		from, err := Value(v, start)
		to, errGoal := Value(v, goal)
		if err = cmp.Or(err, errGoal); err != nil {
			return Verdict{}, err
		}
		if from.Cmp(to) != 0 {
			return Verdict{true, i, from, to, fmt.Sprintf(
				"Impossible: invariant %d (%s) is %v at the start and %v at the goal, and no move changes it.", i+1, v.Kind(), from, to)}, nil
		}
	}
	return Verdict{By: -1, Reason: "No linear invariant separates the start from the goal. That promises nothing, unless moves can always be made and undone."}, nil
}

// Value returns an invariant's weighted total at a position, as a remainder if it has a modulus.
func Value[T int | *big.Int](v Invariant, position []T) (*big.Int, error) {
	counts, err := readPosition(position, len(v.Weights))
	if err != nil || slices.Contains(v.Weights, nil) {
		return nil, cmp.Or(err, errors.New("a weight is missing"))
	}
	return v.at(counts), nil
}

func (v Invariant) at(position sparse) *big.Int {
	total := position.dot(v.Weights)
	if v.Modulus != nil && v.Modulus.Sign() != 0 {
		total.Mod(total, v.Modulus)
	}
	return total
}
