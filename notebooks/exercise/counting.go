package exercise

import (
	"slices"
	"sort"

	"github.com/invariants/invariants/solvers/beans"
)

func movesOf(piles ...beans.Pile) int { return int(must(beans.Solve(piles)).Moves.Int64()) }

func pileMoves(n int) int { return movesOf(beans.Pile{Count: n}) }

// PileMoves checks a function that gives the moves that one pile of n beans takes.
func PileMoves(answer func(n int) int) {
	New("pileMoves", pileMoves).
		TryAll(numbers(0, 200, append(scattered(40, 201, 1_000_000), 1_000_001)...)).
		Mistake(func(n int) int { return pileMoves(2 * n) }, "The squares stop at n/2: half of the beans go each way.").
		Mistake(func(n int) int { return pileMoves(n + 1) }, "Round n/2 down: the odd bean stays in bowl 0.").
		Mistake(func(n int) int { return 2 * pileMoves(n) }, "That is the gain in Q. Each move adds 2 to it.").
		Mistake(func(n int) int { return n * n * n / 24 }, "n³/24 is only the leading term. The exact count is a sum of squares.").
		Check(answer)
}

// SmallestPile checks a function that gives the smallest single pile that takes at least so many moves.
func SmallestPile(answer func(moves int) int) {
	smallest := func(moves int) int { return sort.Search(1<<21, func(n int) bool { return pileMoves(n) >= moves }) }
	// Few inputs are huge, so that trying each pile in turn is quick enough.
	inputs := slices.Concat(numbers(0, 150, 3419100, 1_000_000_000, huge), scattered(15, 151, 9_999_999))
	for _, n := range append(scattered(15, 16, 600), smallest(huge)-2) {
		inputs = append(inputs, pileMoves(n), pileMoves(n)+1)
	}
	slices.Sort(inputs)
	New("smallestPile", smallest).
		TryAll(slices.Compact(inputs)).
		Mistake(func(moves int) int { return smallest(moves + 1) }, "A pile that takes exactly that many moves is enough.").
		Mistake(func(moves int) int { return smallest(moves) / 2 }, "That is how far the beans reach on one side. The pile is twice as large.").
		Check(answer)
}

// LeavesHole checks a function that says whether two neighbouring bowls end with a hole.
func LeavesHole(answer func(a, b int) bool) {
	hole := func(a, b int) bool { return len(must(beans.Solve(beans.Row(a, b))).Runs) > 1 }
	r, large := seeded(1), [][]int{{1_000_000, 1_000_001}, {1, 1_000_000}, {1_000_000, 1}}
	for i, n := range scattered(40, 25, 1_000_000) {
		other := 1 + upTo(r, n)
		large = append(large, []int{n, n}, [][]int{{n, n - 1}, {n - 1, n}, {n, other}, {other, n}}[i%4])
	}
	tryEach(New("leavesHole", hole), append(lists(2, 2, numbers(1, 24)), smallestFirst(large)...)).
		Mistake(func(a, b int) bool { return (a+b)%2 == 0 }, "That is the rule for a single pile. With two bowls, work out the remainder r.").
		Mistake(func(a, b int) bool { return (b-(a+b)*(a+b-1)/2)%(a+b) > 0 }, "Go's % gives a negative remainder for a negative number. Test for != 0.").
		Mistake(func(a, b int) bool { return !hole(a, b) }, "You have it the wrong way round: there is a hole when the remainder r is not 0.").
		Check(answer)
}

// TwoPiles checks a function that gives the moves for a beans in bowl 0 and b beans in bowl d.
func TwoPiles(answer func(a, b, d int) int) {
	want := func(a, b, d int) int { return movesOf(beans.Pile{Count: a}, beans.Pile{Position: d, Count: b}) }
	r, large := seeded(1), [][]int{{1000, 2000, 1500}, {1000, 2000, 1501}, {5, 8, 1_000_000}, {20_000, 20_000, 20_000}}
	for _, n := range scattered(10, 13, 20_000) {
		// The piles overlap, just meet, just miss, and lie far apart.
		other := 1 + r.IntN(n)
		reach := n/2 + other/2
		for _, d := range []int{1 + r.IntN(reach), reach - 1, reach, reach + 1, reach + 2, 3 * reach} {
			large = append(large, []int{n, other, d}, []int{other, n, d})
		}
	}
	tryEach(New("twoPiles", want), append(lists(3, 3, numbers(1, 12)), smallestFirst(large)...)).
		Mistake(func(a, b, _ int) int { return pileMoves(a) + pileMoves(b) }, "That is right only while the two piles do not reach a common bowl.").
		Mistake(oneBlockMoves, "The formula for one block can fail when the piles do not reach a common bowl. Then each settles alone.").
		Check(answer)
}

// oneBlockMoves is what the invariants give for TwoPiles if the beans are
// assumed to end with at most one hole.
func oneBlockMoves(a, b, d int) int {
	n := a + b
	excess := b*d - n*(n-1)/2
	r := (excess%n + n) % n
	block := slices.Insert(slices.Repeat([]int{1}, n), n-r, 0)
	return (moment((excess-r)/n, block, square) - b*d*d) / 2
}
