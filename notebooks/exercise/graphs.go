package exercise

import (
	"slices"

	"github.com/invariants/invariants/solvers/chips"
)

// RingStops checks a function that says whether play stops on a ring that has as many beans as bowls.
func RingStops(answer func(bowls []int) bool) {
	inputs, dice := only(lists(3, 5, numbers(0, 5)), func(bowls []int) bool { return size(bowls) == len(bowls) }), seeded(10)
	for n := 6; n <= 60; n++ {
		inputs = append(inputs, withItem(make([]int, n), n/3, n))
		for round := range 4 { // beans that step apart or together in pairs keep it stopping, and one on its own does not
			bowls := slices.Repeat([]int{1}, n)
			for step := range 2*n + round%2 {
				i := dice.IntN(n)
				for bowls[i] == 0 {
					i = (i + 1) % n
				}
				bowls[i]--
				bowls[(i+n+1-2*(step%2))%n]++
			}
			inputs = append(inputs, bowls)
		}
	}
	New("ringStops", func(bowls []int) bool { return must(must(chips.Ring(len(bowls))).Play(bowls)).Stops }).
		TryAll(inputs).
		Mistake(func(bowls []int) bool { return len(bowls)%2 == 1 }, "That is the rule for a single pile. Compare this start's invariant with the ending's.").
		Mistake(func(bowls []int) bool { return moment(0, bowls, func(i int) int { return i })%len(bowls) == 0 }, "The ending's S is a multiple of n only when n is odd.").
		Check(answer)
}

// CompleteBurns checks a function that says whether a stable state is recurrent, when every
// bowl is joined to every other and to the sink.
func CompleteBurns(answer func(beans []int) bool) {
	inputs := only(lists(1, 4, numbers(0, 3)), func(beans []int) bool { return slices.Max(beans) < len(beans) })
	for k, beans := range shuffles(6, 12, 40) { // each only just burns
		inputs = append(inputs, beans, withItem(beans, k%len(beans), max(0, beans[k%len(beans)]-1)))
	}
	New("completeBurns", func(beans []int) bool {
		return must(must(must(chips.Complete(len(beans) + 1)).WithSink(len(beans))).Burn(beans)).Recurrent
	}).
		TryAll(inputs).
		Mistake(func(beans []int) bool { return slices.Max(beans) == len(beans)-1 }, "That gets the fire started. It must also keep going.").
		Check(answer)
}

// WheelTrees checks a function that counts the spanning trees of a wheel with n spokes.
func WheelTrees(answer func(n int) int) {
	trees := func(family func(int) (*chips.Graph, error)) func(int) int {
		return func(n int) int { return int(must(must(family(n)).Trees()).Int64()) }
	}
	New("wheelTrees", trees(chips.Wheel)).
		TryAll(numbers(3, 40)).
		Mistake(trees(chips.Fan), "That is the count for a fan. A wheel has one more edge.").
		Mistake(func(n int) int { return trees(chips.Wheel)(n) + 2 }, "Those are the numbers that follow the fan's recurrence. The trees are two fewer.").
		Check(answer)
}

// RowAvalanche checks a function that gives the firings when a bean is added to bowl p of
// n full bowls, numbered from 1, with the sink beyond both ends.
func RowAvalanche(answer func(n, p int) int) {
	inputs := only(lists(2, 2, numbers(1, 16)), func(v []int) bool { return v[1] <= v[0] })
	for _, n := range scattered(8, 100, 1_000_000) {
		inputs = append(inputs, []int{n, 1}, []int{n, n / 3}, []int{n, n})
	}
	tryEach(New("rowAvalanche", func(n, p int) int { // each wave fires a stretch that is one shorter at both ends
		waves := min(p, n+1-p)
		return waves*n - waves*(waves-1)
	}), inputs).
		Mistake(func(n, _ int) int { return n }, "Every bowl fires once in the first wave, but then bowl p may be able to fire again.").
		Check(answer)
}
