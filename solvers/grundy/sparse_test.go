package grundy

import (
	"fmt"
	"slices"
	"testing"
)

// The periods and starts are from Gangolli and Plambeck, "A note on periodicity in some octal games", 1989.
var longPeriods = map[string]Period{"0.127": {46578, 4}, "0.56": {326640, 144}, "0.16": {105351, 149459}}

func TestLongPeriods(t *testing.T) {
	for code, want := range longPeriods {
		if got, err := must(Octal(code)).Period(); got != want {
			t.Errorf("%s: got %+v, %v; want %+v", code, got, err, want)
		}
	}
}

func TestTheSieveChangesNoValue(t *testing.T) {
	const upTo = 1200
	for digits := range 2 * 512 / 3 {
		code := fmt.Sprintf("%d.%03o", 3*digits/512*4, 3*digits%512)
		g, want := must(Octal(code)), []int{}
		for heap := range upTo + 1 {
			var options []int
			for _, r := range g.rules {
				if r.leavesWhole(heap) {
					options = append(options, want[heap-r.take])
				}
				for a := 1; r.splits() && 2*a <= heap-r.take; a++ {
					options = append(options, want[a]^want[heap-r.take-a])
				}
			}
			want = append(want, Mex(options...))
		}
		if !slices.Equal(must(g.Values(upTo)), want) {
			t.Errorf("%s has wrong values", code)
		}
	}
}

func BenchmarkLongPeriods(b *testing.B) {
	for code := range longPeriods {
		b.Run(code, func(b *testing.B) {
			for b.Loop() {
				must(must(Octal(code)).Period())
			}
		})
	}
}
