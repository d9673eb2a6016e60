package exercise

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/invariants/invariants/solvers/puzzle"
)

// TwoRowMove checks a function that gives the rows after the winning move in Chomp with two rows.
func TwoRowMove(answer func(top, bottom int) (int, int)) {
	e := New("twoRowMove", func(top, bottom int) (int, int) { return min(top, bottom+1), min(bottom, top-1) }).
		Mistake(func(_, bottom int) (int, int) { return bottom + 1, bottom }, "If the rows are equal, that would make the top row grow.").
		Mistake(func(top, _ int) (int, int) { return top, top - 1 }, "If the top row is much longer, that would make the bottom row grow.")
	for _, top := range numbers(1, 12, 50, 500, 50_000, 1_000_000) {
		for _, bottom := range numbers(0, 12, 50, 500, 50_000, 1_000_000) {
			if bottom <= top && top != bottom+1 {
				e.Try(top, bottom)
			}
		}
	}
	e.Check(answer)
}

// Euclid checks the moves of the game in which a multiple of the smaller heap is taken from the larger.
func Euclid(answer func(small, large int) [][2]int) {
	e := New[func(small, large int) [][2]int]("euclid", nil).Accept(func(small, large int, got [][2]int) string {
		legal := func(p [2]int) bool {
			left := p[0] + p[1] - small
			return small > 0 && p[0] <= p[1] && slices.Contains(p[:], small) && 0 <= left && left < large && (large-left)%small == 0
		}
		for i, p := range got {
			if !legal(p) || slices.Contains(got[:i], p) {
				return fmt.Sprintf("From (%d, %d), your list has %v, which is no legal move with the smaller heap first, or is there twice.", small, large, p)
			}
		}
		if small > 0 && len(got) != large/small {
			return fmt.Sprintf("From (%d, %d), your list has %d of the %d moves.", small, large, len(got), large/small)
		}
		return ""
	})
	for _, large := range numbers(0, 20, 77, 1000) {
		for _, small := range numbers(0, 20, 30, 999, 1000) {
			if small <= large {
				e.Try(small, large)
			}
		}
	}
	e.Check(answer)
}

// Bars checks a function that counts the positions of Chomp that a rectangle leads to.
func Bars(answer func(rows, columns int) int) {
	paths := func(rows, columns int) int {
		return int(new(big.Int).Binomial(int64(rows+columns), int64(rows)).Int64())
	}
	New("bars", func(rows, columns int) int { return paths(rows, columns) - 1 }).
		TryAll(Range(1, 25), Range(1, 25)).
		Mistake(paths, "That counts the empty table too, but the poisoned square is never eaten.").
		Check(answer)
}

// LeastTake checks a function that gives the smallest winning move from a heap of Fibonacci Nim, with no limit on the first.
func LeastTake(answer func(heap int) int) {
	// A take wins if it clears the heap, or leaves one whose own least winning take is more than twice as large.
	least := []int{0}
	for heap := 1; heap <= 3000; heap++ {
		take := 1
		for take < heap && least[heap-take] <= 2*take {
			take++
		}
		least = append(least, take)
	}
	New("leastTake", func(heap int) int { return least[heap] }).TryAll(Range(1, 3000)).Check(answer)
}

// DominoKeeps checks an invariant of a Chomp bar that gains or loses two neighbouring squares at a time.
func DominoKeeps(answer func(rows []int) int) {
	isBar := func(rows []int) bool {
		return rows[len(rows)-1] >= 0 && slices.IsSortedFunc(rows, func(a, b int) int { return b - a })
	}
	rules := puzzle.New(func(rows []int) (next [][]int) {
		for _, by := range []int{-1, 1} {
			for i := range rows {
				next = append(next, replaced(rows, i, i+1, rows[i]+2*by))
				if i > 0 && rows[i] == rows[i-1] {
					next = append(next, replaced(rows, i-1, i+1, rows[i]+by, rows[i]+by))
				}
			}
		}
		return only(next, isBar)
	})
	e := Invariant("dominoKeeps", rules, []int{5, 4, 1, 0, 0}, []int{4, 4, 2, 0, 0}).Try(only(Lists(5, 5, Range(0, 5)), isBar)...)
	e.vetted = true
	e.Check(answer)
}
