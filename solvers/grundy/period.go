package grundy

import (
	"fmt"
	"math"
)

// A Period says that heaps n and n+Length have the same value for every n ≥ Start.
type Period struct {
	Start, Length int
}

// Period returns the shortest period of the game's values, with its earliest start.
// It is proved, not guessed. If no proof turns up within the limits of a [Game],
// the error says how far the search went.
func (g *Game) Period() (Period, error) {
	t, err := g.tabulate(math.MaxInt)
	return t.period, err
}

// A table holds the values of the first heaps. If it has a period, of Length
// above 0, the values end with the period's first round.
type table struct {
	values []int
	period Period
}

func (t table) value(heap int) int {
	if heap >= len(t.values) {
		heap = t.period.Start + (heap-t.period.Start)%t.period.Length
	}
	return t.values[heap]
}

// tabulate returns a table that covers heaps 0 to upTo. It looks for a period, and
// chooses a new sieve, each time that the number of values has grown by a quarter.
func (g *Game) tabulate(upTo int) (table, error) {
	var values []int
	budget := maxWork
	if g.splits() {
		budget = maxSplits
	}
	for last := 64; ; last += last / 4 {
		values = g.extend(values, min(last, upTo, maxHeap), &budget)
		if p, ok := g.provePeriod(values); ok {
			return table{values[:p.Start+p.Length], p}, nil
		} else if len(values) > upTo {
			return table{values: values}, nil
		} else if budget <= 0 || len(values) > maxHeap {
			return table{}, fmt.Errorf("no period shows in this game's values up to a heap of %d, which is the limit for computing them one by one", len(values)-1)
		}
	}
}

// provePeriod looks for the least p such that the last values match those p places
// earlier for long enough to force every later value to match too. Write G for the
// value and t for the most counters that a move takes.
//
// If no move splits a heap, G(n) for n > t depends only on the t values before it.
// So once a window of t+1 values repeats, everything after it repeats.
//
// Otherwise Guy and Smith's theorem applies: if G(n+p) = G(n) whenever
// s ≤ n < 2s+p+t, with s ≥ 1, then it holds for all n ≥ s. For when a later heap
// n+p is split, the larger part has at least s+p counters. Removing p of them
// keeps its value and gives a move from n, and each move from n arises that way.
func (g *Game) provePeriod(values []int) (Period, bool) {
	n, t, splits := len(values), g.mostTaken(), g.splits()
	if t >= n {
		return Period{}, false
	}
	// match[p] counts the last values that equal those p places earlier. This is
	// the Z algorithm, run from the end: it reuses the match that reaches furthest
	// back, which is at shift far and stops at end.
	match := make([]int32, n)
	far, end := 0, 0
	for p := 1; p < n; p++ {
		k := 0
		if p < end {
			k = min(end-p, int(match[p-far]))
		}
		for p+k < n && values[n-1-k] == values[n-1-p-k] {
			k++
		}
		match[p] = int32(k)
		if p+k > end {
			far, end = p, p+k
		}
		start := n - p - k
		if !splits && k > t || splits && n-p >= 2*max(start, 1)+p+t {
			return Period{start, p}, true
		}
	}
	return Period{}, false
}
