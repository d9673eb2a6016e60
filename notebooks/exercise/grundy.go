package exercise

import (
	"math"
	"slices"

	"github.com/invariants/invariants/solvers/grundy"
)

// TakeUpTo checks a function that gives the Grundy value of heap n when a move takes 1 to k counters.
func TakeUpTo(answer func(n, k int) int) {
	inputs := only(lists(2, 2, numbers(0, 20)), func(v []int) bool { return v[1] >= 1 })
	r, large := seeded(1), [][]int{{huge, 1}, {huge, 6}, {huge, huge - 1}, {huge, huge}, {7, huge}}
	for _, k := range scattered(20, 21, 3_000_000) {
		large = append(large, []int{k, 1 + r.IntN(20)}, []int{k, k}, []int{k + 1, k}, []int{upTo(r, 3*k), k}, []int{huge - upTo(r, k), k})
	}
	tryEach(New("takeUpTo", func(n, k int) int { return n % (k + 1) }), append(inputs, smallestFirst(large)...)).
		Mistake(func(n, k int) int { return n % k }, "The period is one longer than that: heaps 1 to k all win, and heap k + 1 loses.").
		Mistake(func(n, k int) int { return min(1, n%(k+1)) }, "That says who wins. A Grundy value is a mex, and can be more than 1.").
		Check(answer)
}

// FirstWins checks a function that says who wins several heaps when a move takes 1, 3 or 4.
func FirstWins(answer func(heaps []int) bool) {
	game := must(grundy.Subtraction(1, 3, 4))
	values := func(heaps []int) []int { return must(game.Analyze(heaps...)).Values }
	period := must(game.Values(6))
	large := [][]int{{huge}, {huge, 4}, {huge, huge - 5, 12}}
	for _, heaps := range longLists(9, 100, 1000, 100_000, 1_000_000, huge) {
		// The last heap is made to balance the others, and to miss.
		last, sum := len(heaps)-1, 0
		for _, heap := range heaps[:last] {
			sum ^= period[heap%7]
		}
		for _, value := range []int{sum, sum ^ (1 + heaps[0]%3)} {
			large = append(large, withItem(heaps, last, max(heaps[last]/7-1, 0)*7+slices.Index(period, value)))
		}
	}
	New("firstWins", func(heaps []int) bool { return must(game.Analyze(heaps...)).FirstWins }).
		TryAll(append(lists(1, 3, numbers(0, 9)), smallestFirst(large)...)).
		Mistake(func(heaps []int) bool { return grundy.Sum(heaps...) != 0 }, "XOR the heaps' Grundy values, not their sizes.").
		Mistake(func(heaps []int) bool { return size(values(heaps)) != 0 }, "Two winning heaps can make a losing pair. Combine the values with XOR.").
		Mistake(func(heaps []int) bool { return grundy.Sum(values(heaps)...) == 0 }, "You have it the wrong way round: an XOR of 0 loses.").
		Check(answer)
}

// SplitValue checks a function that gives the Grundy value of heap n when a
// move splits one heap into two unequal ones.
func SplitValue(answer func(n int) int) {
	const last = 120
	table := func(allowEqual bool, combine func(a, b int) int) func(int) int {
		values := make([]int, last+1)
		for n := range values {
			var reached []int
			for a := 1; 2*a < n || allowEqual && 2*a == n; a++ {
				reached = append(reached, combine(values[a], values[n-a]))
			}
			values[n] = grundy.Mex(reached...)
		}
		return func(n int) int { return values[n] }
	}
	xor := func(a, b int) int { return a ^ b }
	New("splitValue", table(false, xor)).
		TryAll(numbers(1, last)).
		Mistake(table(true, xor), "The two parts must be of different sizes.").
		Mistake(table(false, func(a, b int) int { return a + b }), "Two heaps side by side have the XOR of their values, not the sum.").
		Check(answer)
}

// Partner checks a function that gives the heap which makes a losing pair with n in Wythoff's game.
func Partner(answer func(n int) int) {
	// At Fibonacci numbers a rounded φ fails first. Few inputs are large, so that a table for each is quick enough.
	inputs := append(numbers(0, 300, 987, 1597, 46368, 75025, 514229, 832040), scattered(20, 301, 1_000_000)...)
	slices.Sort(inputs)
	New("partner", func(n int) int {
		// From a heap too large to matter, the only winning move is down to the partner.
		moves := must(grundy.Wythoff(n, 3*n+1)).Moves
		return moves[slices.IndexFunc(moves, func(m grundy.WythoffMove) bool { return m.A == n })].B
	}).
		TryAll(slices.Compact(inputs)).
		Mistake(func(n int) int { return int(float64(n) * math.Phi) }, "Not every n is the smaller heap of its pair, and the pairs are ⌊kφ⌋ and ⌊kφ⌋ + k, not n and ⌊nφ⌋.").
		Mistake(func(n int) int { return int(math.Ceil(float64(n) * math.Phi)) }, "That is right when n is the smaller heap of its pair. It may be the larger.").
		Check(answer)
}
