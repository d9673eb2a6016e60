package puzzle_test

import (
	"runtime"
	"testing"

	"github.com/invariants/invariants/solvers/puzzle"
)

// Each search by hand has the same moves function as the package, and keys a map with arrays.

func slides(p [9]byte) (next [][9]byte) {
	gap := 0
	for p[gap] != 0 {
		gap++
	}
	for _, at := range [4]int{gap - 3, gap - 1, gap + 1, gap + 3} {
		if at >= 0 && at < 9 && (at/3 == gap/3 || at%3 == gap%3) {
			q := p
			q[gap], q[at] = q[at], 0
			next = append(next, q)
		}
	}
	return next
}

func BenchmarkEightPuzzle(b *testing.B) {
	start := [9]byte{1, 2, 3, 4, 5, 6, 7, 8}
	b.Run("package", func(b *testing.B) {
		var rules *puzzle.Rules[[9]byte]
		for b.Loop() {
			rules = puzzle.New(slides)
			must(rules.Reachable(start))
		}
		var held runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&held)
		b.ReportMetric(float64(held.HeapAlloc)/float64(rules.Known()), "B/position")
	})
	b.Run("hand", func(b *testing.B) {
		for b.Loop() {
			seen, order := map[[9]byte]bool{start: true}, [][9]byte{start}
			for i := 0; i < len(order); i++ {
				for _, q := range slides(order[i]) {
					if !seen[q] {
						seen[q], order = true, append(order, q)
					}
				}
			}
		}
	})
}

func bites(rows [8]int) (next [][8]int) {
	for r, length := range rows {
		for c := range length {
			if after := rows; r+c > 0 {
				for i := r; i < len(rows); i++ {
					after[i] = min(after[i], c)
				}
				next = append(next, after)
			}
		}
	}
	return next
}

func BenchmarkChomp(b *testing.B) {
	start := [8]int{10, 10, 10, 10, 10, 10, 10, 10}
	b.Run("package", func(b *testing.B) {
		for b.Loop() {
			must(puzzle.New(bites).WinningMoves(start))
		}
	})
	b.Run("hand", func(b *testing.B) {
		for b.Loop() {
			known := map[[8]int]bool{}
			var loses func(p [8]int) bool
			loses = func(p [8]int) bool {
				lost, seen := known[p]
				if !seen {
					lost = true
					for _, q := range bites(p) {
						if lost = !loses(q); !lost {
							break
						}
					}
					known[p] = lost
				}
				return lost
			}
			for _, p := range bites(start) {
				loses(p)
			}
		}
	})
}
