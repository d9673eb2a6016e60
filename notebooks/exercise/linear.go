package exercise

import (
	"slices"

	"github.com/invariants/invariants/solvers/linear"
)

// GapWorks checks a function that says whether dominoes can cover an n by n board without the cell (x, y).
func GapWorks(answer func(n, x, y int) bool) {
	inputs := only(lists(3, 3, numbers(0, 9)), func(v []int) bool { return max(v[1], v[2]) < v[0] })
	for _, n := range []int{50, 51, 401, 402, 999, 1000} {
		for _, cell := range lists(2, 2, []int{0, 1, 40, 41, n - 2, n - 1}) {
			inputs = append(inputs, []int{n, cell[0], cell[1]})
		}
	}
	tryEach(New("gapWorks", func(n, x, y int) bool { return n%2 == 1 && x%2 == y%2 }), inputs).
		Mistake(func(n, _, _ int) bool { return n%2 == 1 }, "An even number of cells is not enough. Count the two colours.").
		Mistake(func(_, x, y int) bool { return x%2 == y%2 }, "That is right when n is odd. How many cells are left when it is even?").
		Check(answer)
}

// OneColour checks a function that says whether some chameleons can all become one colour.
func OneColour(answer func(a, b, c int) bool) {
	invariants := must(linear.Find([][]int{{2, -1, -1}, {-1, 2, -1}, {-1, -1, 2}}))
	reaches := func(v []int, colours ...int) bool {
		return slices.ContainsFunc(colours, func(i int) bool {
			return !must(linear.Separate(invariants, v, withItem([]int{0, 0, 0}, i, size(v)))).Separated
		})
	}
	large := []int{13, 49, 500, 9001, 1_000_003, huge - 2_000_000_000, huge - 1, huge}
	tryEach(New("oneColour", func(a, b, c int) bool { return reaches([]int{a, b, c}, 0, 1, 2) }), lists(3, 3, numbers(0, 7))[1:]).
		TryAll(large, large, large).
		Mistake(func(a, b, c int) bool { return reaches([]int{a, b, c}, 0) }, "That asks whether they can all take the first colour. Any of the three will do.").
		Mistake(func(a, b, c int) bool { return a == b || b == c || a == c }, "Two equal numbers are enough, but a move can also change a difference by 3.").
		Check(answer)
}

// BestModulus checks a function that gives the largest modulus for which some weights are
// an invariant of some moves, or 0 if they are an exact one.
func BestModulus(answer func(weights []int, moves [][]int) int) {
	var inputs [][][]int // the weights, and then the moves
	for _, v := range lists(3, 3, numbers(-4, 6)) {
		inputs = append(inputs, [][]int{{v[0]}, {v[1]}, {v[2]}})
	}
	dice := seeded(8)
	for round := range 300 {
		// Only one move lacks the last factor, and it may come anywhere.
		rows, factor := make([][]int, 2+round/7), 1+dice.IntN(12)
		for i := range rows {
			for range 2 + round/8 {
				rows[i] = append(rows[i], (dice.IntN(9)-4)*[]int{factor, 6}[min(i, 1)])
			}
		}
		last := rows[1+dice.IntN(len(rows)-1)]
		last[dice.IntN(len(last))] += 2 + round%2
		inputs = append(inputs, rows)
	}
	e := New("bestModulus", func(weights []int, moves [][]int) int {
		var changes [][]int
		for _, move := range moves {
			changes = append(changes, []int{moment(0, move, func(i int) int { return weights[i] })})
		}
		if moduli := must(linear.Moduli(changes)); len(moduli) > 0 {
			return int(moduli[0].Int64())
		}
		return 1
	})
	for _, rows := range inputs {
		e.Try(rows[0], rows[1:])
	}
	e.Check(answer)
}

// LastHole checks a function that gives the remainder, on division by 3, of the only holes in
// which the invariants let a row of pegs leave a lone peg, or -1 if they let it leave none.
// A row has four holes or more: one of three has a further invariant.
func LastHole(answer func(row []int) int) {
	New("lastHole", func(row []int) int {
		invariants := must(linear.Find(must(must(linear.Rectangle(len(row), 1)).Moves([][]int{{-1, -1, 1}}))))
		return slices.IndexFunc([]int{0, 1, 2}, func(hole int) bool {
			return !must(linear.Separate(invariants, row, withItem(make([]int, len(row)), hole, 1))).Separated
		})
	}).
		TryAll(append(lists(4, 9, []int{0, 1}), only(longLists(1), func(row []int) bool { return len(row) >= 4 })...)).
		Check(answer)
}
