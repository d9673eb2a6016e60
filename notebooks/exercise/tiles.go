package exercise

import (
	"math/bits"
	"slices"

	"github.com/invariants/invariants/solvers/tiles"
)

// smallRows returns the short rows of small tiles, and a few that are longer.
func smallRows() [][]int {
	return append(lists(1, 6, []int{2, 4, 8}), []int{8, 2, 2, 4, 16}, []int{2, 2, 4, 8, 16, 32}, []int{4, 2, 2, 2, 2, 4, 8, 4, 4})
}

// longRows returns rows of up to 48 tiles. Each is made by splitting one tile
// again and again, so it merges freely, and comes with a copy spoilt near its end.
func longRows() (all [][]int) {
	r := seeded(1)
	for _, length := range []int{3, 7, 9, 12, 17, 24, 33, 48} {
		for _, whole := range []int{1 << 7, 1 << 10, 1 << 14, 1 << 22, 1 << 58} {
			row := []int{whole}
			for len(row) < length {
				if i := r.IntN(len(row)); row[i] > max(2, whole>>8) {
					row = slices.Replace(row, i, i+1, row[i]/2, row[i]/2)
				}
			}
			late := length - 1 - r.IntN(3)
			all = append(all, row, withItem(row, late, 2*row[late]))
		}
	}
	chain := []int{2} // 2, 2, 4, 8, … takes one swipe for each merge
	for i := 1; i <= 12; i++ {
		chain = append(chain, 1<<i)
	}
	return smallestFirst(append(all, chain))
}

func swiped(row []int, d tiles.Direction) (values []int) {
	for _, tile := range must(tiles.NewRow(row...)).Swipe(d) {
		values = append(values, 1<<tile)
	}
	return values
}

// IsTile checks a function that says whether a number is a tile.
func IsTile(answer func(n int) bool) {
	inputs := numbers(0, 600, 2047, 3<<40)
	for k := 10; k <= 61; k++ { // doubling until n is passed must not overflow
		inputs = append(inputs, 1<<k, 1<<k+[]int{-2, -1, 1, 2, 1 << (k - 1), 1 << (k / 2)}[k%6])
	}
	slices.Sort(inputs)
	New("isTile", func(n int) bool { _, err := tiles.NewRow(n); return n != 0 && err == nil }).
		TryAll(slices.Compact(inputs)).
		Mistake(func(n int) bool { return n&(n-1) == 0 }, "The bit trick also lets 0 and 1 through, and neither is a tile.").
		Mistake(func(n int) bool { return n > 0 && n&(n-1) == 0 }, "1 is a power of two, but the smallest tile is 2.").
		Mistake(func(n int) bool { return n > 0 && n%2 == 0 }, "Being even is not enough: a tile stays even, however often you halve it, until it is 1.").
		Mistake(func(n int) bool { return n >= 2 && n <= 2048 && n&(n-1) == 0 }, "Tiles do not stop at 2048.").
		Check(answer)
}

// FirstMisfit checks a function that gives the index of the first tile that is not aligned, or -1.
func FirstMisfit(answer func(row []int) int) {
	first := func(fits func(offset, tile int) bool) func([]int) int {
		return func(row []int) int {
			for i, tile := range row {
				if !fits(size(row[:i]), tile) {
					return i
				}
			}
			return -1
		}
	}
	want := first(func(offset, tile int) bool { return offset%tile == 0 })
	New("firstMisfit", want).
		TryAll(append(smallRows(), longRows()...)).
		Mistake(func(row []int) int {
			if i := want(row); i >= 0 {
				return i + 1
			}
			return -1
		}, "Count from 0, as Go does.").
		Mistake(first(func(offset, tile int) bool { return offset == 0 || offset >= tile }), "It is not enough for the offset to be as large as the tile. It must be a multiple of it.").
		Mistake(first(func(offset, tile int) bool { return tile%max(offset, 1) == 0 }), "The division is the wrong way round: the tile must divide the offset.").
		Check(answer)
}

// FreeRows checks a function that counts the rows that merge freely into the tile 2^k.
func FreeRows(answer func(k int) int) {
	rows := func(rule tiles.Rule) func(int) int {
		return func(k int) int { return int(must(tiles.CountRows(1<<k, rule)).Int64()) }
	}
	New("freeRows", rows(tiles.Free)).
		TryAll(numbers(1, 7)).
		Mistake(func(int) int { return 1 }, "The tile on its own is a row too: add 1 each time.").
		Mistake(func(k int) int { return 1<<k - 1 }, "The two halves are chosen independently, so their counts multiply.").
		Check(answer)
}

// FewestSwipes checks a function that gives the fewest swipes that merge a row into one tile, or -1.
func FewestSwipes(answer func(row []int) int) {
	// using tries every sequence of the given swipes.
	using := func(directions ...tiles.Direction) func([]int) int {
		return func(start []int) int {
			for swipes, rows := 0, [][]int{start}; len(rows) > 0; swipes++ {
				var next [][]int
				for _, row := range rows {
					if len(row) == 1 {
						return swipes
					}
					for _, d := range directions {
						if after := swiped(row, d); len(after) < len(row) && !slices.ContainsFunc(next, func(seen []int) bool { return slices.Equal(seen, after) }) {
							next = append(next, after)
						}
					}
				}
				rows = next
			}
			return -1
		}
	}
	// ifFree gives count for the rows that merge freely, and -1 for the others.
	ifFree := func(count func([]int) int) func([]int) int {
		return func(row []int) int {
			total := 0
			for _, tile := range row {
				if total%tile != 0 {
					return -1
				}
				total += tile
			}
			if total&(total-1) != 0 {
				return -1
			}
			return count(row)
		}
	}
	New("fewestSwipes", using(tiles.Left, tiles.Right)).
		TryAll(append(smallRows(), longRows()...)).
		Mistake(using(tiles.Left), "You only swipe left. Some rows need a swipe to the right.").
		Mistake(using(tiles.Right), "You only swipe right. Some rows need a swipe to the left.").
		Mistake(ifFree(func(row []int) int { return len(row) - 1 }), "That is the number of free merges. One swipe merges every pair at once.").
		Mistake(ifFree(func(row []int) int { return bits.Len(uint(size(row)/slices.Min(row))) - 1 }), "This row merges freely, but not by swipes.").
		Check(answer)
}
