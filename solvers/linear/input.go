package linear

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/invariants/invariants/solvers/num"
)

// readMoves checks that there are moves, all of one length, which is at most some number of counts.
func readMoves[T int | *big.Int](moves [][]T, most int) ([]sparse, error) {
	if len(moves) == 0 || len(moves[0]) == 0 {
		return nil, errors.New("there are no moves: give at least one, such as 2, -1, -1")
	}
	counts := len(moves[0])
	if counts > most || len(moves) > maxEntries/counts {
		return nil, fmt.Errorf("there are %s of %d counts, and the limits are %d counts and %d numbers in all", num.Counted(len(moves), "move"), counts, most, maxEntries)
	}
	rows := make([]sparse, len(moves))
	for i, move := range moves {
		if len(move) != counts {
			return nil, fmt.Errorf("move 1 has %s, but move %d has %d", num.Counted(counts, "number"), i+1, len(move))
		}
		var err error
		if rows[i], err = terms(move); err != nil {
			return nil, fmt.Errorf("move %d: %w", i+1, err)
		}
	}
	return rows, nil
}

func readPosition[T int | *big.Int](position []T, counts int) (sparse, error) {
	if len(position) != counts {
		return nil, fmt.Errorf("a position needs %s, as the moves have, and this one has %d", num.Counted(counts, "count"), len(position))
	}
	return terms(position)
}

// gap returns the goal less the start.
func gap[T int | *big.Int](start, goal []T, counts int) (sparse, error) {
	if len(start) != len(goal) {
		return nil, fmt.Errorf("the start has %s, but the goal has %d", num.Counted(len(start), "count"), len(goal))
	}
	from, err := readPosition(start, counts)
	to, errGoal := readPosition(goal, counts)
	return to.minus(one, from), cmp.Or(err, errGoal)
}

// Wrapped returns some moves, and one more for each count, which adds a modulus from 2 to 10^9 to it.
// Their invariants are those of the puzzle whose counts are remainders. A modulus of 0 adds no move.
func Wrapped[T int | *big.Int](moves [][]T, modulus int) ([][]T, error) {
	if _, err := readMoves(moves, maxCounts); err != nil || modulus == 0 {
		return moves, err
	} else if err := checkModulus(modulus); err != nil {
		return nil, err
	}
	as := func(n int) T {
		if small, ok := any(n).(T); ok {
			return small
		}
		return any(big.NewInt(int64(n))).(T)
	}
	all := slices.Clone(moves)
	for at := range moves[0] {
		move := make([]T, len(moves[0]))
		for i := range move {
			move[i] = as(0)
		}
		move[at] = as(modulus)
		all = append(all, move)
	}
	return all, nil
}

func checkModulus(modulus int) error {
	if modulus < 0 || modulus == 1 || modulus > maxModulus {
		return fmt.Errorf("the modulus must be from 2 to %d, or 0 for none, not %d", maxModulus, modulus)
	}
	return nil
}
