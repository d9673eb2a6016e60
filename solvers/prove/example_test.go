package prove_test

import (
	"fmt"

	"github.com/invariants/invariants/solvers/prove"
)

func Example() {
	wythoff, _ := prove.New("A < a", "B < b", "A < a && a-A == b-B")
	solution, _ := wythoff.Solve()
	fmt.Println(len(solution.Automaton().States), "states, in", solution.Automaton().Digits)
	fmt.Println(solution.WinningMove(1_000_000, 2_000_000))

	verdict, _ := wythoff.LosesWhen("a == 2*b || b == 2*a")
	fmt.Println(verdict.Proved, verdict.Position)
	// Output:
	// 7 states, in Fibonacci digits
	// [1000000 1618034] <nil>
	// false [2 4]
}
