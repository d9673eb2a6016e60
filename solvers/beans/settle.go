package beans

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
)

var (
	// ErrEndless is wrapped by an error that says why a game is proved never to end.
	ErrEndless = errors.New("play never ends")
	// ErrUnknown is wrapped by an error that names the limit which a game met. It proves nothing.
	ErrUnknown = errors.New("the answer is not known")
)

// An Ending is how a game under some [Rule] ends.
type Ending struct {
	Moves   *big.Int
	Piles   []Pile   // the bowls that hold beans, from left to right
	Firings []Firing // the bowls that fired, from left to right
}

// Moves returns the number of moves that a game on a line takes. The usual rule goes
// to [Solve], and has no limit. For any other, see [Rule.Settle].
func (r Rule) Moves(piles []Pile) (*big.Int, error) {
	m, err := r.move()
	if err != nil {
		return nil, err
	} else if m.usual() {
		result, err := Solve(piles)
		return result.Moves, err
	}
	rows, err := m.settle(piles, Line)
	if err != nil {
		return nil, err
	}
	return countMoves(rows), nil
}

// Settle plays a game to its end. Piles may come in any order, and piles at one position add up.
//
// If it proves that play never ends, the error wraps [ErrEndless]. It wraps [ErrUnknown] if the
// game passes a limit first: two million bowls side by side, more beans than an int holds, or
// some seconds' work. Among rules with small numbers, that allows a pile of 10,000 on a line under those that
// keep the number of beans, and any pile under those that lose beans. The usual rule on a line has the limits of [Firings].
func (r Rule) Settle(piles []Pile, table Table) (Ending, error) {
	m, err := r.move()
	if err != nil {
		return Ending{}, err
	} else if m.usual() && table == Line {
		return usualEnding(piles)
	}
	rows, err := m.settle(piles, table)
	if err != nil {
		return Ending{}, err
	}
	end := Ending{Moves: countMoves(rows)}
	for _, row := range rows {
		for k, count := range row.counts {
			if count > 0 {
				end.Piles = append(end.Piles, Pile{row.first + k, count})
			}
			if row.fired[k] > 0 {
				end.Firings = append(end.Firings, Firing{row.first + k, row.fired[k]})
			}
		}
	}
	return end, nil
}

func usualEnding(piles []Pile) (Ending, error) {
	windows, result, err := layOut(piles)
	if err != nil && !slices.ContainsFunc(piles, func(p Pile) bool { return p.Count < 0 }) {
		return Ending{}, fmt.Errorf("%w: %w", ErrUnknown, err)
	} else if err != nil {
		return Ending{}, err
	}
	end := Ending{Moves: result.Moves, Firings: firingsOf(windows)}
	for _, w := range windows {
		for k, count := range w.after {
			if count > 0 {
				end.Piles = append(end.Piles, Pile{w.first + k, count})
			}
		}
	}
	return end, nil
}

func countMoves(rows []*row) *big.Int {
	var high, low, carry uint64
	for _, row := range rows {
		for _, times := range row.fired {
			low, carry = bits.Add64(low, uint64(times), 0)
			high += carry
		}
	}
	moves := new(big.Int).SetUint64(low)
	if high > 0 {
		moves.Add(moves, new(big.Int).Lsh(new(big.Int).SetUint64(high), 64))
	}
	return moves
}

func byPosition(p, q Pile) int { return cmp.Compare(p.Position, q.Position) }

// apart is the gap at which piles are first tried as separate games.
const apart = 10_000

// settle returns the end of a game, as rows that share no bowl, from left to right.
// Far-apart piles are played apart, and again together if their beans meet.
// More beans never hinder a move, so if one part is endless then so is the whole.
func (m move) settle(piles []Pile, table Table) (rows []*row, err error) {
	if err := table.check(piles); err != nil {
		return nil, err
	}
	piles = slices.DeleteFunc(slices.Clone(piles), func(p Pile) bool { return p.Count == 0 })
	slices.SortFunc(piles, byPosition)
	var starts []int // of each row's piles
	work := 0
	for from, to := 0, 0; from < len(piles); {
		for to = max(to, from+1); to < len(piles) && (table.ring || piles[to].Position-piles[to-1].Position < apart); {
			to++
		}
		r, err := m.play(piles[from:to], table, work)
		if err != nil {
			return nil, err
		}
		work = r.work
		if n := len(rows) - 1; n >= 0 && rows[n].first+len(rows[n].counts) > r.first {
			from, rows, starts = starts[n], rows[:n], starts[:n]
		} else {
			from, rows, starts = to, append(rows, r), append(starts, from)
		}
	}
	return rows, nil
}

// play returns the end of a game from some sorted piles, after so much work on others.
func (m move) play(piles []Pile, table Table, work int) (*row, error) {
	r, err := m.lay(piles, table, work)
	switch {
	case err != nil:
		return nil, err
	case m.gain < 0 || m.spreads() && table == Wall:
		return r, r.finish()
	case m.spreads() && table == Line:
		return r, r.leap(piles)
	}
	return r, r.watch()
}
