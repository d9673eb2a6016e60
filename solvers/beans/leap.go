package beans

import (
	"math/bits"
	"slices"
)

// A long game need not be played from its start. Let u(i) be how often bowl i fires, and let
// w be any guess at u. Make the firings w all at once, even if that leaves counts below 0, and
// then fire until no bowl can. Now w ≥ u, since no legal game fires a bowl more often than a
// list of firings that leaves every bowl below Take.
//
// If w ≠ u, look at the bowls where w − u is greatest. The rule makes no beans, so taking back one
// firing of each leaves each of them with no more than it holds after u, and the other bowls only
// lose. So while w ≠ u, there is a set of bowls that can each take back a firing and leave every bowl
// below Take. By the first argument, doing so keeps w ≥ u. When there is no such set, w = u exactly.
// A poor guess costs time, and cannot change the answer.

// leap finishes a game on a line under a rule that spreads. Its guess is the game of half the size, enlarged.
func (r *row) leap(piles []Pile) error {
	if r.beans/r.take > maxRuleBowls {
		return errWide
	} else if r.beans/r.take < 32 || r.lo > r.hi {
		return r.finish()
	}
	// Only bowls a multiple of the stride apart exchange beans, so each such lane is halved on its own.
	stride := r.stride(0)
	lane := Ring(stride).land
	centre := slices.MaxFunc(piles, func(p, q Pile) int { return p.Count - q.Count }).Position
	halves, total := make([]Pile, len(piles)), 0
	for i, p := range piles {
		x := p.Position - centre
		halves[i] = Pile{((x-lane(x))/stride>>1)*stride + lane(x), (total+p.Count)/2 - total/2}
		total += p.Count
	}
	slices.SortFunc(halves, byPosition)
	half, err := r.play(halves, Line, r.work)
	if err != nil {
		return err
	} else if r.work = half.work; r.work > maxRuleWork/2 {
		return errLong // this game would take at least as long again
	}
	lo, hi := half.active()
	if lo > hi {
		return r.finish()
	} else if err := r.cover(centre+2*(half.first+lo)-stride, centre+2*(half.first+hi)+stride); err != nil {
		return err
	}
	// The busiest bowl fires about N² times, or N if the beans drift. Then a short tail of firings
	// lies upstream of a pile, and does not grow in proportion, so the guess is cut back by its length.
	scale, back, tail := 2, 0, 0
	if len(piles) > 1 { // only the first pile's tail can be measured
		tail = bits.Len(uint(r.beans)) * max(r.left, r.right)
	}
	if r.drift > 0 {
		scale, back = 1, min(half.first+lo-halves[0].Position, -tail)/stride*stride
	} else if r.drift < 0 {
		scale, back = 1, max(half.first+hi-halves[len(halves)-1].Position, tail)/stride*stride
	}
	guess := func(j int) int {
		if j+back < lo || j+back > hi {
			return 0
		}
		return scale * min(half.fired[j], half.fired[j+back])
	}
	for j := lo; j <= hi; j++ {
		x := half.first + j
		k := centre + 2*x - lane(x) - r.first
		r.fire(k, 2*guess(j))
		r.fire(k+stride, guess(j)+guess(j+stride))
	}
	// The fullest bowls go first, as they lie in a short stretch and need many sweeps.
	for _, least := range []int{4 * r.take, r.take} {
		if err := r.finishFrom(least); err != nil {
			return err
		}
	}
	return r.retreat()
}

// finishFrom sweeps until no bowl holds so many beans, which must be at least as many as the rule takes.
func (r *row) finishFrom(least int) error {
	take := r.take
	defer func() { r.take = take }()
	r.take = least
	r.narrow(r.first, r.first+len(r.counts)-1)
	return r.finish()
}

// active returns the indices of the first and last bowls that have fired.
func (r *row) active() (lo, hi int) {
	for hi = len(r.fired) - 1; hi >= 0 && r.fired[hi] == 0; {
		hi--
	}
	for lo <= hi && r.fired[lo] == 0 {
		lo++
	}
	return lo, hi
}

// retreat takes back every firing that was not needed. It takes back one from every bowl that
// has fired, and then lets those fire that must. What stays taken back is the largest set that can.
func (r *row) retreat() error {
	for {
		lo, hi := r.active()
		if err := r.spend(2 * (hi - lo + 1)); err != nil {
			return err
		}
		undone := 0
		for k := lo; k <= hi; k++ {
			if r.fired[k] > 0 {
				r.fire(k, -1)
				undone++
			}
		}
		if undone == r.refire(lo, hi) {
			return nil
		}
	}
}

// refire fires the bowls with indices from lo to hi, one move at a time, until none can, and counts the moves.
func (r *row) refire(lo, hi int) (moves int) {
	for k := lo; k <= hi; {
		if r.counts[k] < r.take {
			k++
			continue
		}
		r.fire(k, 1)
		moves++
		k = max(lo, k-r.left)
	}
	r.work += moves * (r.left + len(r.gifts))
	return moves
}
