package linear

import (
	"fmt"
	"math/big"
	"slices"
)

const (
	maxSolved  = 2500 // moves
	maxModulus = 1_000_000_000
)

// A Solution says how often to make each move, in a puzzle whose moves can always be made and undone.
type Solution struct {
	Possible bool
	Times    []*big.Int // for each move, in any order; a negative number undoes it
	Fewest   bool       // it is proved that no solution has fewer moves; with a modulus, none made only forwards
	Reason   string
}

func (s Solution) String() string { return s.Reason }

// Solve finds moves that lead from a start to a goal, if moves may be made forwards and backwards, with
// any counts on the way. It succeeds just when no linear invariant separates the two.
//
// With a modulus of 0, counts are whole numbers, and the solution may be far from the shortest.
// With one from 2 to 10^9, counts are remainders, as a light is 0 or 1 modulo 2. Then no move is made
// backwards, and the solution is the shortest if there are few enough to compare, as in Lights Out up to 29 by 29.
//
// It takes up to 2500 moves, and otherwise has the limits of [Find].
func Solve[T int | *big.Int](moves [][]T, start, goal []T, modulus int) (Solution, error) {
	rows, err := readMoves(moves, maxCounts)
	if err != nil {
		return Solution{}, err
	} else if len(rows) > maxSolved {
		return Solution{}, fmt.Errorf("there are %d moves, and the limit for a solution is %d", len(rows), maxSolved)
	} else if err := checkModulus(modulus); err != nil {
		return Solution{}, err
	}
	change, err := gap(start, goal, len(moves[0]))
	if err != nil {
		return Solution{}, err
	}
	m := big.NewInt(int64(modulus))
	loops, err := loopsOf(append(rows, sparse(nil).minus(one, change)), len(start), m)
	if err != nil {
		return Solution{}, err
	}

	// A solution is a loop that takes the step back from the goal just once. Euclid's
	// algorithm finds the loop that takes it least often, and leaves the rest without it.
	last := len(rows)
	times := zeros(last + 1)
	times[last].Set(m)
	for i := range loops {
		for loops[i][last].Sign() != 0 {
			support(loops[i]).takeFrom(times, new(big.Int).Quo(times[last], loops[i][last]), nil)
			times, loops[i] = loops[i], times
		}
	}
	if times[last].CmpAbs(one) != 0 {
		return Solution{Reason: "Impossible: no moves, forwards or backwards, lead from the start to the goal."}, nil
	}
	for _, t := range times[:last] {
		t.Mul(t, times[last])
	}
	s := Solution{Possible: true, Times: times[:last]}
	if modulus == 0 {
		only := !slices.ContainsFunc(loops, func(loop []*big.Int) bool { return support(loop) != nil })
		shorten(s.Times, loops)
		s.Fewest = only || support(s.Times) == nil
	} else {
		s.Fewest = lessen(s.Times, loops, m)
	}
	return s.told(modulus), nil
}

func (s Solution) told(modulus int) Solution {
	s.Reason = "If moves can always be made and undone, the goal can be reached in " + movesOf(length(s.Times, support(s.Times)))
	switch {
	case !s.Fewest:
		s.Reason += ". There may be a shorter way."
	case support(s.Times) == nil:
		s.Reason += "."
	case modulus > 2: // to undo a move once is quicker than to make it modulus − 1 times
		s.Reason += ", and in no fewer unless some are undone."
	default:
		s.Reason += ", and in no fewer."
	}
	return s
}

// loopsOf returns lists of how often to make each move so that nothing changes, modulo m unless that is 0.
// All such lists are sums of multiples of these. They are the invariants of the table of moves on its side.
func loopsOf(moves []sparse, counts int, m *big.Int) ([][]*big.Int, error) {
	p, err := reduceRows(transposed(moves, counts), len(moves))
	if err != nil {
		return nil, err
	}
	loops := p.exact()
	for _, v := range p.modular(m.Sign() != 0) {
		if common := gcd(m, v.Modulus); m.Sign() != 0 && common.Cmp(one) > 0 {
			for _, w := range v.Weights {
				w.Mod(w, common).Mul(w, m).Quo(w, common)
			}
			loops = append(loops, v.Weights)
		}
	}
	return loops, nil
}
