package beans

import (
	"fmt"
	"math"
)

const (
	maxRuleBowls = 2_000_000
	maxRuleWork  = 1_500_000_000 // bowls read or written
)

var (
	errWide     = fmt.Errorf("%w: the game needs more than %d bowls side by side", ErrUnknown, maxRuleBowls)
	errLong     = fmt.Errorf("%w: the game is too long to follow (the limit is %d visits to a bowl)", ErrUnknown, maxRuleWork)
	errOverflow = fmt.Errorf("%w: the game needs numbers too large for an int", ErrUnknown)
)

// A row is a game in progress. It plays in sweeps, in which each bowl in turn fires as often as it can.
type row struct {
	move
	table         Table
	first         int   // the position of counts[0] and fired[0]
	counts, fired []int // the beans in each bowl, and how often it has fired
	lo, hi        int   // the first and last positions that can fire; lo > hi if none can
	beans, work   int
}

// lay sets out one or more sorted piles.
func (m move) lay(piles []Pile, table Table, work int) (*row, error) {
	r := &row{move: m, table: table, first: piles[0].Position, work: work}
	lo, hi := r.first, piles[len(piles)-1].Position
	if table.ring {
		lo, hi = 0, table.bowls-1
	}
	if err := r.cover(lo, hi); err != nil {
		return nil, err
	}
	for _, p := range piles {
		r.counts[p.Position-r.first] += p.Count
		r.beans += p.Count
	}
	r.narrow(lo, hi)
	return r, nil
}

// cover makes room for the bowls from lo to hi to fire.
func (r *row) cover(lo, hi int) error {
	lo, hi = lo-r.left, hi+r.right
	first, last := r.first, r.first+len(r.counts)-1
	if first <= lo && hi <= last {
		return nil
	} else if max(hi, last)-min(lo, first) >= maxRuleBowls {
		return errWide
	}
	spare := len(r.counts)/2 + 16
	if lo < first {
		first = lo - spare
	}
	if hi > last {
		last = hi + spare
	}
	n := last - first + 1
	both := make([]int, 2*n)
	copy(both[r.first-first:], r.counts)
	copy(both[n+r.first-first:], r.fired)
	r.first, r.counts, r.fired, r.work = first, both[:n:n], both[n:], r.work+50*n
	return nil
}

// narrow finds the bowls that can fire, given that they lie from lo to hi.
func (r *row) narrow(lo, hi int) {
	if r.table.wall {
		lo = max(lo, 0)
	}
	for lo <= hi && r.counts[lo-r.first] < r.take {
		lo++
	}
	for lo <= hi && r.counts[hi-r.first] < r.take {
		hi--
	}
	r.lo, r.hi = lo, hi
}

// fire fires the bowl at index k so many times, or takes moves back if that is negative.
func (r *row) fire(k, times int) {
	r.counts[k] -= times * r.loss
	r.fired[k] += times
	for _, g := range r.gifts {
		r.counts[k+g.offset] += times * g.count
	}
}

// spend counts a pass over so many bowls against the limit on work.
func (r *row) spend(bowls int) error {
	if r.work += (bowls + 4) * (1 + len(r.gifts)); r.work > maxRuleWork {
		return errLong
	}
	return nil
}

// sweep passes once over the bowls that can fire. It goes the way that the beans
// drift, so that it carries them along. It needs loss > 0.
func (r *row) sweep() error {
	if err := r.cover(r.lo, r.hi); err != nil {
		return err
	} else if err := r.spend(r.hi - r.lo + 1); err != nil {
		return err
	}
	k, end, step := r.lo-r.first, r.hi-r.first+1, 1
	if r.drift < 0 {
		k, end, step = end-1, k-1, -1
	}
	for ; k != end; k += step {
		excess, times := r.counts[k]-r.take, 1
		if excess < 0 {
			continue
		} else if excess >= r.loss {
			times += excess / r.loss
		}
		if r.fired[k] > math.MaxInt-times || r.gain > 0 && times > (math.MaxInt-r.beans)/r.gain {
			return errOverflow
		}
		r.beans += times * r.gain
		r.fire(k, times)
	}
	lo, hi := r.lo-r.left, r.hi+r.right
	if n := r.table.bowls; r.table.ring && (lo < 0 || hi >= n) {
		for i := lo; i <= hi; i++ {
			if i < 0 || i >= n {
				r.counts[r.table.land(i)-r.first] += r.counts[i-r.first]
				r.counts[i-r.first] = 0
			}
		}
		lo, hi, r.work = 0, n-1, r.work+n
	}
	r.work += r.left + r.right
	r.narrow(lo, hi)
	return nil
}

// finish plays a game that is known to end.
func (r *row) finish() error {
	for r.lo <= r.hi {
		if err := r.sweep(); err != nil {
			return err
		}
	}
	return nil
}
