package exercise

import (
	"slices"

	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/nim"
)

func analyse(rule nim.Rule, heaps []int) nim.Analysis[int] { return must(nim.Analyze(rule, heaps...)) }

// positions returns small Nim positions that have a counter left, then long and large ones.
func positions() [][]int {
	small := only(slices.Concat(lists(1, 3, numbers(0, 7)), lists(4, 4, numbers(1, 4))), func(heaps []int) bool { return size(heaps) > 0 })
	large := [][]int{{1, 1, 1, 1, 1}, {7, 11, 13}, {100, 200, 300}, {huge, huge + 1, 1}, {huge, 2 * huge, 5}, {huge}}
	for _, heaps := range longLists(1, 2, 60, 1000, 60_000, 1_000_000, 9*huge) {
		// The last heap is made to balance the others, to miss by one, and to be the only one to play in.
		last := len(heaps) - 1
		balance := grundy.Sum(heaps[:last]...)
		large = append(large, heaps, withItem(heaps, last, balance), withItem(heaps, last, balance^1), withItem(heaps, last, 2*slices.Max(heaps)+2))
	}
	return append(small, smallestFirst(only(large, func(heaps []int) bool { return size(heaps) > 0 && tableSafe(heaps) }))...)
}

// ThirdHeap checks a function that gives the heap which makes a and b a losing position.
func ThirdHeap(answer func(a, b int) int) {
	r, large := seeded(1), [][]int{{1000, 2000}, {0, huge}, {huge, huge}, {huge, 3 * huge}}
	for _, n := range append(scattered(30, 32, 9_999_999), scattered(10, huge, 9*huge)...) {
		large = append(large, []int{n, upTo(r, n)}, []int{upTo(r, n), n})
	}
	tryEach(New("thirdHeap", func(a, b int) int { return analyse(nim.Normal, []int{a, b}).Sum }), append(lists(2, 2, numbers(0, 31)), smallestFirst(large)...)).
		Mistake(func(a, b int) int { return a + b }, "You are adding. Two ones in a column should cancel, not carry.").
		Mistake(func(a, b int) int { return max(a-b, b-a) }, "The difference works only when the smaller heap's ones all lie under the larger heap's.").
		Mistake(func(a, b int) int { return a | b }, "That is OR. A column with two ones is even already, so it needs a 0.").
		Check(answer)
}

// CountWinningMoves checks a function that counts a Nim position's winning moves.
func CountWinningMoves(answer func(heaps []int) int) {
	counting := func(works func(heap, sum int) bool) func([]int) int {
		return func(heaps []int) int {
			sum := analyse(nim.Normal, heaps).Sum
			return len(only(slices.Clone(heaps), func(heap int) bool { return works(heap, sum) }))
		}
	}
	New("countWinningMoves", func(heaps []int) int { return len(analyse(nim.Normal, heaps).Moves) }).
		TryAll(positions()).
		Mistake(counting(func(heap, sum int) bool { return heap^sum <= heap }), "Leaving a heap as it is does not count as a move: the new size must be strictly smaller.").
		Mistake(counting(func(heap, sum int) bool { return sum > 0 && heap >= sum }), "The move does not take the XOR away from a heap. It changes the heap h into h XOR x.").
		Mistake(counting(func(heap, sum int) bool { return heap&sum != 0 }), "Sharing any column with the XOR is not enough. The heap needs a 1 in the highest odd column.").
		Check(answer)
}

// StairsLose checks a function that says whether the player to move loses
// staircase Nim, where a move slides counters from one step to the step below.
func StairsLose(answer func(steps []int) bool) {
	// every gives the verdict of Nim on every other step, from the given index.
	every := func(first int) func([]int) bool {
		return func(steps []int) bool {
			sum := 0
			for i := first; i < len(steps); i += 2 {
				sum ^= steps[i]
			}
			return sum == 0
		}
	}
	large := [][]int{{9, huge, 7, huge}, {0, 5, huge, 6, 1, 3}}
	for _, steps := range longLists(3, 60, 1000, 60_000, 1_000_000, 9*huge) {
		// The highest odd step is made to balance the others, and to miss by a low or a high bit.
		top, balance := len(steps)/2*2-1, 0
		for i := 1; i < top; i += 2 {
			balance ^= steps[i]
		}
		large = append(large, withItem(steps, top, balance), withItem(steps, top, balance^[]int{1, 1 << 9, 1 << 52}[len(steps)%3]))
	}
	New("stairsLose", every(1)).
		TryAll(append(lists(1, 5, numbers(0, 3)), smallestFirst(only(large, tableSafe))...)).
		Mistake(func(steps []int) bool { return !analyse(nim.Normal, steps).FirstWins }, "Not every step is a Nim heap. Counters on step 0 cannot move at all.").
		Mistake(func(steps []int) bool { return !analyse(nim.Normal, steps[1:]).FirstWins }, "Not every step is a Nim heap. If your opponent moves counters from step 2 to step 1, you can pass them straight on.").
		Mistake(every(0), "You have the right idea and the wrong steps: steps[0] is the floor.").
		Check(answer)
}

// MisereMove checks a function that gives the position after a winning move of misère Nim.
func MisereMove(answer func(heaps []int) []int) {
	play := func(heaps []int, move nim.Move[int]) []int {
		after := slices.Clone(heaps)
		after[move.Heap] = move.To
		return after
	}
	New("misereMove", func(heaps []int) []int { return play(heaps, analyse(nim.Misere, heaps).Moves[0]) }).
		TryAll(only(positions(), func(heaps []int) bool { return analyse(nim.Misere, heaps).FirstWins })).
		Accept(func(heaps, after []int) bool {
			return slices.ContainsFunc(analyse(nim.Misere, heaps).Moves, func(m nim.Move[int]) bool { return slices.Equal(play(heaps, m), after) })
		}).
		Mistake(func(heaps []int) []int {
			if moves := analyse(nim.Normal, heaps).Moves; len(moves) > 0 {
				return play(heaps, moves[0])
			}
			stalled := slices.Clone(heaps)
			stalled[slices.Index(heaps, slices.Max(heaps))]--
			return stalled
		}, "That is the move of normal Nim. When no heap would be left above 1, leave an odd number of ones instead.").
		Check(answer)
}
