package grundy

import (
	"math/bits"
	"slices"
)

// A heap of n can be split in n/2 ways, so the plain way to n values takes n²/4 steps. The sparse-space
// method (Berlekamp, Conway and Guy, Winning Ways, chapter 4) does far better for most octal games.
//
// Choose some bits, and call a value odd if it has an odd number of them. With the right choice all but a
// few heaps have odd values. Those few are rare. The XOR of two odd values is even, so a split reaches an odd
// value only if one part is rare. Trying the rare heaps therefore finds every odd value that a move
// reaches, and so the least odd one that none does. That is the heap's value, provided that every even
// value below it is reached too, and the first few hundred splits usually show that.
//
// If every move that splits takes an even number, or every one an odd number, then the meaning of odd may also
// alternate from heap to heap. The choice of bits affects only the speed: any choice gives the right values.

// A sieve is a choice of bits, and the heaps that it makes rare.
type sieve struct {
	mask       int
	alternates int // 1 if it does
	take       int // of any move that splits
	rare       []int
}

func (s *sieve) isOdd(heap, value int) bool {
	return (bits.OnesCount(uint(value&s.mask))^s.alternates&(heap-s.take))&1 == 1
}

// newSieve makes the choice that leaves the fewest heaps rare, or returns nil if that is still too many.
// Values are below size, which is a power of two.
func (g *Game) newSieve(values []int, size int) *sieve {
	splitting := slices.DeleteFunc(slices.Clone(g.rules), func(r rule) bool { return !r.splits() })
	if len(splitting) == 0 {
		return nil
	}
	best, least, take := &sieve{}, len(values), splitting[0].take
	for alternates := range 2 {
		if alternates == 1 && slices.ContainsFunc(splitting, func(r rule) bool { return (r.take-take)%2 != 0 }) {
			break
		}
		// The Walsh–Hadamard transform turns a count for each value into the even heaps less the odd ones for each mask.
		excess := make([]int, size)
		for heap, v := range values {
			excess[v] += 1 - 2*(alternates&(heap-take))
		}
		for bit := 1; bit < size; bit *= 2 {
			for i := range excess {
				if i&bit == 0 {
					excess[i], excess[i|bit] = excess[i]+excess[i|bit], excess[i]-excess[i|bit]
				}
			}
		}
		if mask := 1 + slices.Index(excess[1:], slices.Min(excess[1:])); excess[mask] < least {
			best, least = &sieve{mask: mask, alternates: alternates, take: take}, excess[mask]
		}
	}
	for heap, v := range values {
		best.add(heap, v)
	}
	if len(best.rare) > len(values)/4 {
		return nil
	}
	return best
}

func (s *sieve) add(heap, value int) {
	if s != nil && heap > 0 && !s.isOdd(heap, value) {
		s.rare = append(s.rare, heap)
	}
}

// extend appends the values of the heaps up to last, or as many as some number of moves allow. It takes those that it tries from that number.
func (g *Game) extend(values []int, last int, budget *int) []int {
	// seen[v] is heap+1 if the heap has a move to value v. Its length is a power of
	// two, at least twice any value, so that it has room for every XOR and the mex.
	seen := make([]int, 2)
	fit := func(v int) {
		for 2*v >= len(seen) {
			seen = make([]int, 2*len(seen))
		}
	}
	for _, v := range values {
		fit(v)
	}
	s := g.newSieve(values, len(seen))
	for heap := len(values); heap <= last && *budget > 0; heap++ {
		mark := heap + 1
		for _, r := range g.rules {
			if r.leavesWhole(heap) {
				seen[values[heap-r.take]] = mark
			}
		}
		*budget -= len(g.rules) + g.markSplits(values, seen, s)
		mex := 0
		for seen[mex] == mark {
			mex++
		}
		fit(mex)
		values = append(values, mex)
		s.add(heap, mex)
	}
	return values
}

// markSplits marks enough of the values that splits of the next heap reach to settle its mex, and returns how many it tried.
func (g *Game) markSplits(values, seen []int, s *sieve) (tried int) {
	heap, mark := len(values), len(values)+1
	limit := len(seen) // the least value that surely no move reaches
	if s != nil {
		for _, r := range g.rules {
			for i := 0; r.splits() && i < len(s.rare) && s.rare[i] < heap-r.take; i++ {
				seen[values[s.rare[i]]^values[heap-r.take-s.rare[i]]] = mark
				tried++
			}
		}
		for limit = 0; limit < len(seen) && (seen[limit] == mark || !s.isOdd(heap, limit)); {
			limit++
		}
	}
	const batch = 128
	for from, mex := 1, 0; from <= heap/2; from += batch {
		for mex < limit && seen[mex] == mark {
			mex++
		}
		before := tried
		for _, r := range g.rules {
			rest := heap - r.take
			if to := min(from+batch, rest/2+1); r.splits() && from < to && mex < limit {
				larger := values[rest-to+1 : rest-from+1]
				for i, v := range values[from:to] {
					seen[v^larger[len(larger)-1-i]] = mark
				}
				tried += to - from
			}
		}
		if tried == before {
			break
		}
	}
	return tried
}
