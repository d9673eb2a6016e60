package beans_test

import (
	"fmt"
	"math/big"

	"github.com/invariants/invariants/solvers/beans"
)

// Two moments stay as they are, and the third counts the moves.
func ExamplePlay() {
	game, _ := beans.Play(beans.Row(4), beans.Leftmost)
	for s := range game {
		fmt.Printf("%v %+v\n", s.Counts, s.Moments)
	}
	// Output:
	// [0 0 4 0 0] {Beans:4 Sum:0 Squares:0}
	// [0 1 2 1 0] {Beans:4 Sum:0 Squares:2}
	// [0 2 0 2 0] {Beans:4 Sum:0 Squares:4}
	// [1 0 1 2 0] {Beans:4 Sum:0 Squares:6}
	// [1 0 2 0 1] {Beans:4 Sum:0 Squares:8}
	// [1 1 0 1 1] {Beans:4 Sum:0 Squares:10}
}

// Piles that never meet settle apart.
func ExampleSolve() {
	near, _ := beans.Solve(beans.Row(2, 3))
	fmt.Println(near.Moves, near.Runs)
	apart, _ := beans.Solve(beans.Row(2, 0, 0, 0, 2))
	fmt.Println(apart.Moves, apart.Runs)
	// Output:
	// 8 [-2..-1 1..3]
	// 2 [-1 1 3 5]
}

func ExampleSolveBig() {
	count, _ := new(big.Int).SetString("100000000000000000001", 10)
	r, _ := beans.SolveBig([]beans.BigPile{{Position: big.NewInt(0), Count: count}})
	fmt.Println(r.Runs)
	// Output: [-50000000000000000000..50000000000000000000]
}

func ExampleSolveEuler() {
	r, _ := beans.SolveEuler(1500)
	fmt.Println(r.Moves)
	// Output: 150320021261690835
}

// The bowls under one pile fire a triangular number of times.
func ExampleFirings() {
	firings, _ := beans.Firings(beans.Row(8))
	fmt.Println(firings)
	// Output: [{-3 1} {-2 3} {-1 6} {0 10} {1 6} {2 3} {3 1}]
}

// An even number of beans sort themselves, whatever the seed.
func ExampleLabelled() {
	game, _ := beans.Labelled(6, 2016)
	var end []int
	for positions := range game {
		end = positions
	}
	fmt.Println(end)
	// Output: [-3 -2 -1 1 2 3]
}

func ExampleRule() {
	lopsided := beans.Rule{Take: 3, Give: map[int]int{-1: 1, 1: 2}}
	fmt.Println(lopsided.Moves(beans.Row(1000)))
	fmt.Println(lopsided.Invariants())
	fmt.Println(lopsided.Clock())

	walker := beans.Rule{Take: 2, Give: map[int]int{1: 1, 2: 1}}
	_, err := walker.Moves(beans.Row(4))
	fmt.Println(err)
	// Output:
	// 486525 <nil>
	// [Σ bᵢ Σ 2⁻ⁱ·bᵢ] <nil>
	// Σ i·bᵢ <nil>
	// play never ends: the pattern 2 1 appears, and it makes itself again 2 bowls to the right
}
