package exercise

import (
	"slices"
)

// shuffles returns every order of 0 to n−1 for the short lengths, and a few for the long ones.
func shuffles(lengths ...int) (all [][]int) {
	dice := seeded(9)
	for _, n := range lengths {
		if n <= 5 {
			all = append(all, only(lists(n, n, numbers(0, n-1)), func(v []int) bool { return len(slices.Compact(slices.Sorted(slices.Values(v)))) == n })...)
			continue
		}
		for range 20 {
			all = append(all, dice.Perm(n))
		}
	}
	return all
}

// swapsToSort puts one more number in its place with each swap.
func swapsToSort(row []int) (swaps int) {
	row = slices.Clone(row)
	for i := range row {
		for ; row[i] != i; swaps++ {
			row[i], row[row[i]] = row[row[i]], row[i]
		}
	}
	return swaps
}

// Solvable checks a function that says whether a sliding puzzle of some width can be put in order.
func Solvable(answer func(tiles []int, width int) bool) {
	// With the gap as the last tile, a move is one swap and one step of the gap.
	even := func(steps func(across, down, width int) int) func([]int, int) bool {
		return func(tiles []int, width int) bool {
			behind := len(tiles) - 1 - slices.Index(tiles, 0)
			for i, tile := range tiles {
				tiles[i] = (tile + len(tiles) - 1) % len(tiles)
			}
			return (swapsToSort(tiles)+steps(behind%width, behind/width, width))%2 == 0
		}
	}
	e := New("solvable", even(func(across, down, _ int) int { return across + down })).
		Mistake(even(func(across, down, width int) int { return across + down*width }), "The inversions alone are enough only when the width is odd.").
		Mistake(even(func(across, down, width int) int { return across + down*(width+1) }), "The gap's row matters only when the width is even.")
	for _, size := range [][2]int{{2, 2}, {3, 2}, {2, 3}, {4, 2}, {3, 3}, {4, 3}, {3, 4}, {4, 4}, {5, 4}, {4, 5}, {5, 5}, {6, 6}, {7, 8}, {10, 9}} {
		e.TryAll(shuffles(size[0]*size[1]), size[:1])
	}
	e.Check(answer)
}

// FewestSwaps checks a function that gives the fewest swaps, of any two, that sort the numbers 0 to n−1.
func FewestSwaps(answer func(row []int) int) {
	const neighbours = "Inversions count swaps of neighbours. Here any two may swap."
	inversions := func(row []int) (count int) { // the lesson's own leave out 0, which is the gap there
		for i := range row {
			count += len(only(slices.Clone(row[:i]), func(before int) bool { return before > row[i] }))
		}
		return count
	}
	New("fewestSwaps", swapsToSort).
		TryAll(shuffles(1, 2, 3, 4, 5, 9, 30, 200)).
		Mistake(inversions, neighbours).
		Mistake(func(row []int) int { return inversions(row) - slices.Index(row, 0) }, neighbours).
		Check(answer)
}

// LeastArmy checks a function that gives the fewest soldiers whose weights reach that of a
// target so many rows past the line, or -1 if no army's do.
func LeastArmy(answer func(rows int) int) {
	New("leastArmy", func(rows int) int {
		if rows >= 5 {
			return -1
		}
		// Whole multiples of the weight at one distance are exact: one there is worth two, further out by 1 and 2.
		need, nextNeed, army := 1, 0, 0
		for distance := 0; ; distance++ {
			here := max(0, 2*(distance-rows)+1)
			if need <= here && nextNeed <= 0 {
				return army + need
			}
			army, need, nextNeed = army+here, need-here+nextNeed, need-here
		}
	}).
		TryAll(numbers(1, 8)).
		Mistake(func(rows int) int { return []int{2, 4, 8, 20, -1}[min(rows, 5)-1] }, "Those are the true sizes. The question is only how many soldiers weigh enough.").
		Check(answer)
}

// EvenOut checks a function that gives some piles, smallest first, once no bean can move to a pile with two fewer.
func EvenOut(answer func(piles []int) []int) {
	New("evenOut", func(piles []int) (even []int) {
		for i := range piles {
			even = append(even, (size(piles)+i)/len(piles))
		}
		return even
	}).
		TryAll(append(lists(1, 4, numbers(0, 5)), longLists(9, 1000, huge)...)).
		Mistake(func(piles []int) []int { return slices.Repeat([]int{size(piles) / len(piles)}, len(piles)) }, "That loses the remainder. The number of beans is an invariant.").
		Check(answer)
}
