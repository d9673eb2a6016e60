package exercise

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
)

// huge is an input too large to loop up to. A slice of that length is refused
// with a panic, which can be reported; a somewhat shorter one would crash Go.
const huge = 1_000_000_000_000_000

// Range returns the numbers from low to high, for [Exercise.TryAll].
func Range(low, high int) []int {
	limit(float64(high) - float64(low) + 1)
	return numbers(low, high)
}

// Lists returns every list of shortest to longest items drawn from values, for [Exercise.TryAll].
func Lists(shortest, longest int, values []int) [][]int {
	limit(max(math.Pow(float64(len(values)), float64(longest)), float64(longest)*float64(longest)))
	return lists(shortest, longest, values)
}

func limit(count float64) {
	if count > maxInputs {
		display.Current().Stop(fmt.Sprintf("That is about %.3g inputs, and an exercise can have at most %d.", count, maxInputs))
	}
}

// numbers returns low to high, then the extras.
func numbers(low, high int, extras ...int) (all []int) {
	for i := range high - low + 1 {
		all = append(all, low+i)
	}
	return append(all, extras...)
}

// lists puts shorter lists first, and among those the ones with the smaller total.
func lists(shortest, longest int, values []int) (all [][]int) {
	level := [][]int{{}}
	if shortest <= 0 {
		all = level
	}
	for length := 1; length <= longest; length++ {
		var next [][]int
		for _, list := range level {
			for _, v := range values {
				next = append(next, append(slices.Clone(list), v))
			}
		}
		if level = next; length >= shortest {
			slices.SortStableFunc(level, func(a, b []int) int { return cmp.Compare(size(a), size(b)) })
			all = append(all, level...)
		}
	}
	return all
}

// seeded returns random numbers that are the same on every run.
func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 2048)) }

// scattered returns low, high and about count numbers between them, in rising
// order and with as many of each number of digits. low is at least 1.
func scattered(count, low, high int) []int {
	r, all := seeded(high), []int{low, high}
	for i, from := 1, low; i <= count; i++ {
		to := min(high, int(float64(low)*math.Pow(float64(high)/float64(low), float64(i)/float64(count))))
		all, from = append(all, from+r.IntN(max(1, to-from))), to
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// upTo draws a number from 0 to top. If top is huge or more, so is every other
// number, or nearly so, and the rest are below a million.
func upTo(r *rand.Rand, top int) int {
	switch {
	case top < huge:
		return r.IntN(top + 1)
	case r.IntN(2) == 0:
		return r.IntN(1_000_000)
	}
	return top - r.IntN(max(top-huge, huge/1000))
}

// longLists returns lists of 2 to 48 items: for each length and each top, one
// whose items are drawn by upTo.
func longLists(tops ...int) (all [][]int) {
	r := seeded(len(tops))
	for _, length := range []int{2, 3, 4, 5, 6, 7, 9, 12, 17, 24, 33, 48} {
		for _, top := range tops {
			list := make([]int, length)
			for i := range list {
				list[i] = upTo(r, top)
			}
			all = append(all, list)
		}
	}
	return all
}

// withItem returns a copy of list in which item i is value.
func withItem(list []int, i, value int) []int {
	list = slices.Clone(list)
	list[i] = value
	return list
}

// smallestFirst sorts lists into the order that lists has, and drops repeats.
func smallestFirst(all [][]int) [][]int {
	slices.SortFunc(all, func(a, b []int) int {
		return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(size(a), size(b)), slices.Compare(a, b))
	})
	return slices.CompactFunc(all, slices.Equal)
}

// tableSafe says whether a table as long as any item would either fit in
// memory or be refused with a panic.
func tableSafe(list []int) bool {
	return !slices.ContainsFunc(list, func(v int) bool { return v >= 10_000_000 && v < huge-huge/1000 })
}

// size is the sum of the absolute values.
func size(list []int) (sum int) {
	for _, v := range list {
		sum += max(v, -v)
	}
	return sum
}

// only keeps the inputs that the exercise promises.
func only[I any](inputs []I, allowed func(I) bool) []I {
	return slices.DeleteFunc(inputs, func(input I) bool { return !allowed(input) })
}

// asArgs writes a list as separate arguments, and asSlice as one.
func asArgs(list []int) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(list), "[]"), " ", ", ")
}

func asSlice(list []int) string { return "[]int{" + asArgs(list) + "}" }

// tryEach gives an exercise each list as the arguments of one input.
func tryEach[F, T any](e *Exercise[F], inputs [][]T) *Exercise[F] {
	for _, list := range inputs {
		args := make([]any, len(list))
		for i, arg := range list {
			args[i] = arg
		}
		e.Try(args...)
	}
	return e
}

// must unwraps a solver's answer to one of this package's own inputs.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
