package tiles

import (
	"fmt"
	"iter"
	"slices"
	"strconv"

	"github.com/invariants/invariants/solvers/num"
)

const noTileReason = "The row has no tile, so there is nothing to merge."

func goodReason(cut string, total Tile, moves int, rule Rule) string {
	if moves == 0 {
		return fmt.Sprintf("The cut %s is already a single tile.", cut)
	}
	move := "swipe"
	if rule == Free {
		move = "merge"
	}
	return fmt.Sprintf("In the cut %s every tile divides the sum of the tiles before it, and the total, %s, is a power of two. It becomes one tile in %s.",
		cut, total.brief(), num.Counted(moves, move))
}

func totalReason(cut Row, total sum) string {
	return fmt.Sprintf("The tiles of the cut %s add up to %s, which is not a power of two, and merging never changes the total.%s",
		cut.Brief(), total.brief(), noOtherCut)
}

const noOtherCut = " No other cut works."

// stuckReason is given the cut in brief, and overwrites the row that the swipes left.
func stuckReason(cut string, swipes int, row Row) string {
	start := fmt.Sprintf("The cut %s merges freely, but not by swipes:", cut)
	if swipes > 0 {
		start += fmt.Sprintf(" %s must lead to %s, and then", num.Counted(swipes, "swipe"), row.Brief())
	}
	for _, n := range row.runs() {
		if n > 1 && n%2 == 1 { // the direction decides which of them is left over
			return fmt.Sprintf("%s a left swipe gives a row where %s, and a right swipe one where %s.", start, misfit(row.swiped(Left)), misfit(row.swiped(Right)))
		}
	}
	row = swipeLeft(row)
	return fmt.Sprintf("%s either swipe gives %s, where %s.", start, row.Brief(), misfit(slices.Values(row)))
}

// explainMisalignment gives the verdict on a string that has no aligned cut.
func (s *scanner) explainMisalignment() Verdict {
	finishes := s.finishes()
	if !finishes.has(0) {
		const shown = 12
		i := s.reach()
		rest := s.digits[i:]
		if len(rest) > shown {
			rest = rest[:shown] + "…"
		}
		return Verdict{Reason: fmt.Sprintf("The digits cannot be cut into tiles and zeros: no cut gets past digit %d, because %s does not start with a tile (2, 4, 8, 16, …).", i+1, rest)}
	}
	var cut Row
	for cut = range s.walk(&nearlyAligning{finishing: finishing{s, finishes}}) {
		break
	}
	return Verdict{Cut: cut, Reason: fmt.Sprintf("In the cut %s, %s, so the row can never become one tile.%s", cut.Brief(), misfit(slices.Values(cut)), noOtherCut)}
}

// nearlyAligning guides a walk to the cut that a reader would try first: the
// one that takes aligned tiles for as long as it can. It cannot backtrack.
type nearlyAligning struct {
	finishing
	total  sum
	failed bool
}

func (n *nearlyAligning) take(i int, limit Tile) Tile {
	if !n.failed {
		if t := n.finishing.take(i, n.total.room()); t != noCell {
			n.total = n.total.plus(t)
			return t
		}
		n.failed = true
	}
	return n.finishing.take(i, limit)
}

// misfit describes the first tile of row that is not aligned. There must be one.
func misfit(row iter.Seq[Tile]) string {
	t, place, before := firstMisfit(row, nil)
	return fmt.Sprintf("tile %d (%s) does not divide the sum before it (%s)", place, t.brief(), before.brief())
}

// brief writes a sum, which is not zero, as a number if it fits a machine word
// and otherwise as powers of two.
func (s sum) brief() string {
	first, last := s[0].brief(), s[len(s)-1].brief()
	switch {
	case s[0] <= maxWordTile:
		var n uint64
		for _, t := range s {
			n += 1 << t
		}
		return strconv.FormatUint(n, 10)
	case len(s) == 1:
		return first
	case len(s) == 2:
		return first + " + " + last
	}
	return first + " + … + " + last
}
