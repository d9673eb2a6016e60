package tiles

import (
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// deepRow returns 2 2 4 8 16 …, as far as fits in n digits.
func deepRow(n int) []string {
	p := powers{room: 4 * n}
	row := []string{"2"}
	for t := Tile(1); n > t.width(); t++ {
		row = append(row, p.digitsOf(t))
		n -= t.width()
	}
	return row
}

// repeated returns unit written over and over, for n digits.
func repeated(unit string, n int) string {
	return strings.Repeat(unit, n/len(unit))
}

// longRows make strings of about n digits.
var longRows = []struct {
	name string
	make func(n int) string
}{
	{"2048s", func(n int) string { return repeated("2048", n) }},
	{"2048s-good", toPowerOfTwo},
	{"ends-in-2", func(n int) string { return repeated("2048", n) + "2" }},
	{"ends-in-7", func(n int) string { return repeated("2048", n) + "7" }},
	{"ends-misaligned", func(n int) string { return repeated("2048", n) + "24" }},
	{"2s", func(n int) string { return repeated("2", n) }},
	{"2s-good", func(n int) string { return repeated("2", 1<<(bits.Len(uint(n))-1)) }},
	{"2s-misaligned", func(n int) string { return repeated("2", n) + "24" }},
	{"deep", func(n int) string { return strings.Join(deepRow(n), "") }},
	{"deep-mirrored", func(n int) string {
		row := deepRow(n)
		slices.Reverse(row)
		return strings.Join(row, "")
	}},
	{"deep-ends-in-7", func(n int) string { return strings.Join(deepRow(n), "") + "7" }},
}

// toPowerOfTwo returns about n digits of 2048s, and then the few larger tiles that
// bring the total up to a power of two.
func toPowerOfTwo(n int) string {
	row := []string{repeated("2048", n)}
	for count, t := n/4, Tile(11); count > 1; count, t = (count+1)/2, t+1 {
		if count%2 == 1 {
			row = append(row, t.String())
		}
	}
	return strings.Join(row, "")
}

// BenchmarkSolve should take under a second at 10^7 digits, and at most 12 times
// the time and memory of 10^6 digits.
func BenchmarkSolve(b *testing.B) {
	for _, row := range longRows {
		for _, rule := range rules {
			for _, n := range []int{1e6, 1e7} {
				b.Run(fmt.Sprintf("%s/%s/digits=%d", row.name, rule, n), func(b *testing.B) {
					benchmarkSolve(b, row.make(n), rule)
				})
			}
		}
	}
}

func BenchmarkSolveOneTile(b *testing.B) {
	for _, t := range []Tile{332_192, 3_321_928} {
		b.Run(fmt.Sprintf("digits=%d", t.width()), func(b *testing.B) {
			benchmarkSolve(b, t.String(), Swipe)
		})
	}
}

func benchmarkSolve(b *testing.B, digits string, rule Rule) {
	for b.Loop() {
		if _, err := Solve(digits, rule); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(bytesPerDigit(digits, rule), "B/digit")
}

func bytesPerDigit(digits string, rule Rule) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, _ = Solve(digits, rule)
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc-before.TotalAlloc) / float64(len(digits))
}

func TestSolveTakesTenBytesADigit(t *testing.T) {
	for _, row := range longRows {
		for _, rule := range rules {
			if got := bytesPerDigit(row.make(1e6), rule); got > 10.05 {
				t.Errorf("%s, %s: %.2f bytes a digit", row.name, rule, got)
			}
		}
	}
}

// BenchmarkSearch is the baseline: every four digits double its work, or worse.
func BenchmarkSearch(b *testing.B) {
	for _, rule := range rules {
		for _, n := range []int{4, 8, 12} {
			digits := strings.Repeat("2048", n) + "2"
			b.Run(fmt.Sprintf("%s/digits=%d", rule, len(digits)), func(b *testing.B) {
				for b.Loop() {
					if _, err := Search(digits, rule); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func BenchmarkCountRows(b *testing.B) {
	for b.Loop() {
		if _, err := CountRows(maxSwipeCount, Swipe); err != nil {
			b.Fatal(err)
		}
	}
}
