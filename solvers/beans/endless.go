package beans

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// Two facts prove a game endless. One endless order of moves is enough, since if any order
// ends then no order fires a bowl more often than that one does.
//
// A pattern comes back. Suppose that some beans P, on their own, can make some moves and leave
// at least P, shifted by s bowls. More beans never hinder a move, so the same moves can be made
// s bowls further on, and so on for ever. It does not matter what lies behind or ahead. For P we
// take, from an earlier state, just the bowls that have fired since: the others' beans were not
// used, and must not be counted as part of what is left. At a wall, s must not be negative.
//
// A ring has all fired. Suppose that a rule loses no beans, and that a game ends in which every
// bowl that one bowl can pass beans to, at any remove, has fired. Leave out one firing of each.
// No bowl ends with more than it did, so by the argument above no game needs the firings left
// out, which is absurd.
//
// For a rule that throws beans one way only, the beans ahead of a sweep are a list of fixed length
// that decides the next such list. If the rule keeps the number of beans, that list must come
// round again. So for those rules, as for all rings, only the limits stand in the way of an answer.

// watch plays a game that may be endless. It compares each state with the one
// after sweep 0, 1, 2, 4, 8 and so on, so it finds a repeat of any length.
func (r *row) watch() error {
	if r.lo <= r.hi && r.loss <= 0 {
		return fmt.Errorf("%w: bowl %d gets back all that it loses, so it can fire for ever", ErrEndless, r.lo)
	}
	err := r.search()
	if r.gain == 0 || !errors.Is(err, errOverflow) {
		return err
	}
	// The beans multiplied too fast for all of them to show a repeat. A part of one pile may.
	from := 0
	if r.table.wall {
		from = max(0, -r.first)
	}
	k, table := from+slices.Index(r.counts[from:], slices.Max(r.counts[from:])), Table{wall: r.table.wall}
	part, _ := r.lay([]Pile{{r.first + k, min(r.counts[k], 1000*r.take)}}, table, r.work)
	if proof := part.search(); errors.Is(proof, ErrEndless) {
		return proof // on a ring too, whose bowls hold the beans of a line that is wound round it
	}
	return err
}

func (r *row) search() error {
	var was snapshot
	for sweeps := 0; r.lo <= r.hi; sweeps++ {
		if sweeps&(sweeps-1) == 0 {
			if r.table.ring && r.allFired() {
				return errCircles
			}
			was.take(r)
		}
		was.lo, was.hi = min(was.lo, r.lo), max(was.hi, r.hi)
		if err := r.sweep(); err != nil {
			if r.table.ring && r.allFired() {
				return errCircles
			}
			return err
		}
		for i := r.lo; i <= r.hi && !r.table.ring; i++ {
			if shift := i - was.anchor; (shift >= 0 || !r.table.wall) && was.recurs(r, shift) {
				return was.proof(r, shift)
			}
		}
	}
	return nil
}

var errCircles = fmt.Errorf("%w: firing has gone all round the ring, and no beans are lost", ErrEndless)

// allFired reports whether every bowl has fired, among some bowls of a ring that keep their beans to themselves.
func (r *row) allFired() bool {
	n, stride := r.table.bowls, r.stride(r.table.bowls)
	for i := range stride {
		for i < n && r.fired[i-r.first] > 0 {
			i += stride
		}
		if i >= n {
			return true
		}
	}
	return false
}

// A snapshot is an earlier state of a row.
type snapshot struct {
	first         int
	counts, fired []int
	anchor        int // a bowl that could fire, and so is in the pattern
	lo, hi        int // no bowl outside these has fired since
}

func (s *snapshot) take(r *row) {
	both := append(append(slices.Grow(s.counts[:0], 2*len(r.counts)), r.counts...), r.fired...)
	*s = snapshot{r.first, both[:len(r.counts)], both[len(r.counts):], r.lo, r.lo, r.hi}
}

// split returns the beans that a bowl held: as part of the pattern if it has fired since, and as idle if not.
func (s *snapshot) split(r *row, position int) (pattern, idle int) {
	k := position - s.first
	if k < 0 || k >= len(s.counts) {
		return 0, 0
	} else if r.fired[position-r.first] > s.fired[k] {
		return s.counts[k], 0
	}
	return 0, s.counts[k]
}

// recurs reports whether the pattern has made a shifted copy of itself, or more, with no help from idle beans.
func (s *snapshot) recurs(r *row, shift int) bool {
	holds := func(i int) bool {
		r.work += 2
		need, _ := s.split(r, i)
		k := i + shift - r.first
		if need == 0 || k < 0 || k >= len(r.counts) {
			return need == 0
		}
		_, idle := s.split(r, i+shift)
		return r.counts[k]-idle >= need
	}
	if !holds(s.anchor) || r.work > maxRuleWork {
		return false
	}
	for i := s.lo; i <= min(s.hi, s.first+len(s.counts)-1); i++ {
		if !holds(i) {
			return false
		}
	}
	return true
}

// proof puts a repeat into words.
func (s *snapshot) proof(r *row, shift int) error {
	var counts []int
	for i := s.lo; i <= s.hi; i++ {
		if need, _ := s.split(r, i); need > 0 || counts != nil {
			counts = append(counts, need)
		}
	}
	for counts[len(counts)-1] == 0 {
		counts = counts[:len(counts)-1]
	}
	pattern, where := "the pattern "+strings.Trim(fmt.Sprint(counts), "[]"), "in the same place"
	if len(counts) > 12 {
		pattern = fmt.Sprintf("a pattern of %d bowls", len(counts))
	} else if len(counts) == 1 {
		pattern = "a pile of " + fmt.Sprint(counts[0])
	}
	if shift > 0 {
		where = num.Counted(shift, "bowl") + " to the right"
	} else if shift < 0 {
		where = num.Counted(-shift, "bowl") + " to the left"
	}
	return fmt.Errorf("%w: %s appears, and it makes itself again %s", ErrEndless, pattern, where)
}
