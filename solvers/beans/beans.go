// Package beans solves the game of spilled beans (Project Euler 334), which
// mathematicians call chip-firing on a line.
//
// Bowls stand at every integer position i of an endless line, and bowl i holds
// b beans. A move fires a bowl that has two or more: it takes two beans out and
// puts one in each neighbour. Play ends when no bowl has two. The final state
// and the number of times each bowl fires do not depend on the order of moves.
//
// A move keeps the moments Σb and Σi·b, and adds exactly 2 to Σi²·b. [Play]
// makes the moves one by one. [Solve] and [Firings] make none, and read their
// answers from the moments.
//
// A [Rule] is a game of your own, in which a move takes and gives other numbers of beans.
package beans

import (
	"fmt"
	"math/big"
)

// A Pile is Count beans in the bowl at Position.
type Pile struct{ Position, Count int }

// A BigPile is a [Pile] whose numbers may be too large for an int.
type BigPile struct{ Position, Count *big.Int }

// Row returns piles with the given counts at positions 0, 1, 2 and so on.
func Row(counts ...int) []Pile {
	piles := make([]Pile, len(counts))
	for i, count := range counts {
		piles[i] = Pile{i, count}
	}
	return piles
}

// Moments are the sums Σb, Σi·b and Σi²·b over all bowls.
type Moments struct{ Beans, Sum, Squares int }

// BigMoments are [Moments] of any size.
type BigMoments struct{ Beans, Sum, Squares *big.Int }

// A Run is the bowls from First to Last inclusive, each holding one bean.
type Run struct{ First, Last *big.Int }

// String returns "-2..1" for a run of four bowls, and "3" for a run of one.
func (r Run) String() string {
	if r.First.Cmp(r.Last) == 0 {
		return r.First.String()
	}
	return fmt.Sprintf("%v..%v", r.First, r.Last)
}

// A Result is the end of a game, with its reasons.
type Result struct {
	// Moves is the length of the game: (After.Squares − Before.Squares) / 2.
	Moves *big.Int
	// Runs is the final state from left to right. At least one empty bowl
	// lies between each run and the next.
	Runs []Run
	// Before and After are the moments of the first and the final state.
	Before, After BigMoments
}
