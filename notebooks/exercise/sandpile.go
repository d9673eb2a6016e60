package exercise

import (
	"slices"

	"github.com/invariants/invariants/solvers/sandpile"
)

// CentreFirings checks a function that gives how often the bowl under a single pile of n fires.
func CentreFirings(answer func(n int) int) {
	want := func(n int) int { return (n / 2) * (n/2 + 1) / 2 }
	New("centreFirings", want).
		TryAll(numbers(0, 200, append(scattered(40, 201, 1_000_000), 1_000_001)...)).
		Mistake(func(n int) int { return n / 2 }, "That would empty the bowl once, but its neighbours keep sending beans back.").
		Mistake(func(n int) int { return n * (n + 1) / 2 }, "The triangular number is that of half the pile.").
		Mistake(func(n int) int { return want(n + 1) }, "Round n/2 down: the odd bean never has to move.").
		Mistake(pileMoves, "That counts the moves of all bowls together.").
		Check(answer)
}

// RestingPlace checks a function that gives the bowl in which bean k of an even n ends.
func RestingPlace(answer func(n, k int) int) {
	inputs := only(lists(2, 2, numbers(1, 16)), func(v []int) bool { return v[0]%2 == 0 && v[1] <= v[0] })
	for _, n := range []int{26, 44, 100} { // few and small enough to play out
		inputs = append(inputs, []int{n, 1}, []int{n, n / 2}, []int{n, n/2 + 1}, []int{n, n})
	}
	tryEach(New("restingPlace", func(n, k int) int { return slices.Concat(numbers(-n/2, -1), numbers(1, n/2))[k-1] }), inputs).
		Mistake(func(n, k int) int { return k - n/2 }, "That is right for the upper half. Bowl 0 ends empty, so the lower half lies one further left.").
		Mistake(func(n, k int) int { return k - n/2 - 1 }, "That is right for the lower half. Bowl 0 ends empty, so the upper half lies one further right.").
		Check(answer)
}

// GridTopplings checks a function that counts the topplings which made a sandpile, from its picture.
func GridTopplings(answer func(grid [][]int) int) {
	picture := func(grains int) (rows [][]int) {
		grid := must(sandpile.Drop(grains))
		for _, y := range numbers(-grid.Radius(), grid.Radius()) {
			var row []int
			for _, x := range numbers(-grid.Radius(), grid.Radius()) {
				row = append(row, grid.At(x, y))
			}
			rows = append(rows, row)
		}
		return rows
	}
	grains := func(grid [][]int) int { return size(slices.Concat(grid...)) }
	want := func(grid [][]int) int { return must(sandpile.Drop(grains(grid))).Total() }
	e := New("gridTopplings", want).
		Mistake(func(grid [][]int) int { return 4 * want(grid) }, "That is the gain in Q. Each toppling adds 4 to it.").
		Mistake(func(grid [][]int) int { return 2 * want(grid) }, "On the grid a toppling adds 4 to Q, not 2.").
		Mistake(func(grid [][]int) int { return want(grid) + grains(grid)*square(len(grid)/2)/2 }, "Measure x and y from the centre of the grid, where the grains began, not from its corner.")
	for _, n := range numbers(1, 80, 133, 290, 555, 1000, 2047, 4002) {
		e.Try(picture(n))
	}
	e.Check(answer)
}

// TimesFired checks a function that gives how often each bowl fired between two states.
func TimesFired(answer func(before, after []int) []int) {
	all := games()
	tryEach(New("timesFired", onGame(all, func(g game) []int { return g.fired })), states(all)).
		Mistake(onGame(all, func(g game) []int { return slices.Concat(g.fired[1:], []int{0}) }), "The counts are one bowl too far left. The equation for bowl i gives u(i + 1).").
		Mistake(onGame(all, func(g game) []int {
			times := slices.Clone(g.fired)
			for i := range times {
				times[i] = -times[i]
			}
			return times
		}), "The signs are the wrong way round: the change in a bowl is after minus before.").
		Check(answer)
}
