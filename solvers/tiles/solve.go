package tiles

import (
	"iter"
	"slices"
)

// A Verdict says whether a digit string is good, and why.
type Verdict struct {
	Good bool
	// Cut is the cut that merges or, for a bad string, the cut that Reason
	// speaks of. It is nil if the string cannot be cut.
	Cut Row
	// Moves merge the cut of a good string into one tile. If the string is bad
	// under swipes but good under free merging, they are the swipes that keep
	// the row aligned, and then a left swipe that spoils it, as a right swipe
	// would too. Other bad strings have no moves.
	Moves []Move
	// Reason is a sentence or two, however long the string: see [Row.Brief].
	Reason string
}

// Replay yields the tiles of the cut, without empty cells, and then the row
// after each move. It yields nothing if there is no cut. Each row is a new
// copy, so replaying all the free merges of n tiles takes about n²/2 steps.
func (v Verdict) Replay() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		if v.Cut == nil {
			return
		}
		row := v.Cut.packed()
		for _, move := range v.Moves {
			next := move.play(row) // before the caller can change row
			if !yield(row) {
				return
			}
			row = next
		}
		yield(row)
	}
}

// Solve decides whether digits can be cut into a row that merges into one tile.
//
// Time is proportional to the number of digits, except that a tile of n digits,
// far larger than the others, takes about n^1.6 steps to confirm. Memory is little
// more than the verdict's own: 8 bytes a cell, and 2 a move.
func Solve(digits string, rule Rule) (Verdict, error) {
	if err := rule.check(); err != nil {
		return Verdict{}, err
	}
	digits, err := onlyDigits(digits)
	if err != nil {
		return Verdict{}, err
	}
	s := newScanner(digits)
	aligned := &aligning{scanner: s}
	var bad Verdict
	var restore func()
	for cut := range s.walk(aligned) {
		v := s.judge(cut, aligned.total, rule)
		if v.Good {
			return v, nil
		} else if restore == nil {
			bad, restore = v, s.remember(cut)
		}
	}
	if restore != nil {
		restore()
		return bad, nil
	}
	return s.explainMisalignment(), nil
}

// judge decides an aligned cut with the given total.
func (s *scanner) judge(cut Row, total sum, rule Rule) Verdict {
	switch {
	case len(total) == 0:
		return Verdict{Cut: cut, Reason: noTileReason}
	case len(total) > 1:
		return Verdict{Cut: cut, Reason: totalReason(cut, total)}
	}
	v, brief := Verdict{Cut: cut}, cut.Brief()
	if rule == Free {
		v.Moves = mergeFreely(cut)
	} else {
		defer s.remember(cut)()
		var stuck Row
		if v.Moves, stuck = swipeAligned(cut); stuck != nil {
			v.Reason = stuckReason(brief, len(v.Moves), stuck)
			v.Moves = append(v.Moves, swipes[Left])
			return v
		}
	}
	v.Good, v.Reason = true, goodReason(brief, total[0], len(v.Moves), rule)
	return v
}

// mergeFreely returns the merges of an aligned cut, leftmost pair first.
func mergeFreely(cut Row) []Move {
	moves := make([]Move, 0, len(cut))
	var total sum
	for _, t := range cut {
		if t == 0 {
			continue
		}
		first := len(total)
		for total = total.plus(t); first >= len(total); first-- {
			moves = append(moves, Move{first: uint16(first)})
		}
	}
	return moves
}

// Call two equal neighbours twins if their merged tile would be aligned. In a
// run of equal tiles, twins and other pairs alternate, so a swipe that pairs up
// the run takes all of its twins or none. A swipe that keeps the row aligned
// therefore merges exactly the twins, of every run: if both directions do, they
// give the same row, and there is never a choice to regret. An aligned row of
// several tiles whose total is a power of two always has twins, as its leftmost
// smallest tile is one, so each such swipe makes progress.
//
// Swiping the whole row each time is linear in the digits. Follow a tile 2^k of
// the cut as it doubles, swipe after swipe, until it first has to wait for its
// twin. After h doublings that twin is 2^(k+h), which is ready by swipe k+h, so
// the wait is shorter than k swipes; then follow the twin instead. The waits
// add up to less than the sum of the exponents, and 2^k has 0.3·k digits.

// swipeAligned swipes an aligned cut, whose total is a power of two, for as
// long as it can stay aligned. It returns the swipes, and the row that they
// leave unless that is one tile. It overwrites the cut.
func swipeAligned(cut Row) (moves []Move, stuck Row) {
	row := slices.DeleteFunc(cut, func(t Tile) bool { return t == 0 })
	var total sum
	keepsAligned := func(d Direction) bool {
		var place int
		_, place, total = firstMisfit(row.swiped(d), total)
		return place == 0
	}
	for len(row) > 1 {
		if keepsAligned(Left) {
			moves, row = append(moves, swipes[Left]), swipeLeft(row)
		} else if keepsAligned(Right) {
			moves, row = append(moves, swipes[Right]), swipeRight(row)
		} else {
			return moves, row
		}
	}
	return moves, nil
}
