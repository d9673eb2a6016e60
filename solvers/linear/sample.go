package linear

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"

	"github.com/invariants/invariants/solvers/puzzle"
)

const (
	maxFeature = 1_000_000_000_000_000
	maxNearest = 100_000    // moves
	maxValues  = 20_000_000 // of features, after those moves
	maxSteps   = 10_000     // in all the random games
	maxListed  = 300_000    // moves that those steps choose from
	gameLength = 2000
)

// A sample is what some moves do to the features.
type sample[P any] struct {
	rules    *puzzle.Rules[P]
	features []Feature[P]
	longest  int // of the starts, in print
	moves    int
	changes  []string // each different one, packed
	seen     map[string]bool
	tooLarge error // why a move was not tried
	err      error
}

func measure[P any](features []Feature[P], p P) ([]int, error) {
	values := make([]int, len(features))
	for i, f := range features {
		if values[i] = f.Value(p); int64(values[i]) < -maxFeature || int64(values[i]) > maxFeature {
			return nil, fmt.Errorf("the feature %.40q is beyond ±10^15 at %.80s, and might overflow", f.Name, fmt.Sprint(p))
		}
	}
	return values, nil
}

func (s *sample[P]) options(p P) []P {
	next, err := s.rules.Moves(p)
	s.err = cmp.Or(s.err, err)
	return next
}

// outgrown reports whether a position is so much longer than the starts that play from it would be slow.
func (s *sample[P]) outgrown(p P) bool { return len(fmt.Sprint(p)) > 1000+4*s.longest }

// try notes a move, and returns the features after it, or nil if they are too large.
func (s *sample[P]) try(before []int, next P) []int {
	after, err := measure(s.features, next)
	if err != nil {
		s.tooLarge = cmp.Or(s.tooLarge, err)
		return nil
	}
	packed := make([]byte, 0, len(after))
	for i := range after {
		packed = binary.AppendVarint(packed, int64(after[i]-before[i]))
	}
	if s.moves++; !s.seen[string(packed)] {
		change := string(packed)
		s.seen[change], s.changes = true, append(s.changes, change)
	}
	return after
}

func unpack(change string) (list []int) {
	for rest := []byte(change); len(rest) > 0; {
		n, size := binary.Varint(rest)
		list, rest = append(list, int(n)), rest[size:]
	}
	return list
}

// spread tries the moves nearest to the starts, and reports whether those are all.
func (s *sample[P]) spread(starts []P) (complete bool) {
	most, complete := min(maxNearest, maxValues/len(s.features)), true
	// A position of this search is a list of one of the puzzle's, and the empty list leads to the starts.
	_, err := puzzle.New(func(at []P) (next [][]P) {
		if len(at) == 0 {
			for _, start := range starts {
				next = append(next, []P{start})
			}
			return next
		}
		if !complete && s.moves >= most || s.err != nil || s.outgrown(at[0]) {
			complete = false
			return nil
		}
		before, _ := measure(s.features, at[0])
		for _, p := range s.options(at[0]) {
			if s.moves < most && s.try(before, p) != nil {
				next = append(next, []P{p})
			} else {
				complete = false
			}
		}
		return next
	}).PathTo(nil, func([]P) bool { return false })
	return complete && err == nil // a search that runs out of memory is still a sample
}

// wander plays random games, which reach positions less like the starts.
func (s *sample[P]) wander(starts []P) {
	dice := rand.New(rand.NewPCG(1, 1))
	for game, steps, listed := 0, 0, 0; steps < maxSteps && listed < maxListed && s.err == nil; game++ {
		at := starts[game%len(starts)]
		values, _ := measure(s.features, at)
		for end := steps + gameLength; steps < end && listed < maxListed && values != nil && !s.outgrown(at); {
			next := s.options(at)
			if steps, listed = steps+1, listed+len(next); len(next) == 0 {
				break
			}
			at = next[dice.IntN(len(next))]
			values = s.try(values, at)
		}
	}
}
