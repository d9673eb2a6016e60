package nim_test

import (
	"fmt"

	"github.com/invariants/invariants/solvers/nim"
)

func ExampleAnalyze() {
	a, _ := nim.Analyze(nim.Normal, 3, 4, 5)
	fmt.Println(a.FirstWins, a.Moves)
	fmt.Println(a.Reason)
	// Output:
	// true [take 2 from heap A, leaving 1]
	// The nim-sum is 3 XOR 4 XOR 5 = 2, which is not 0. A winning move makes it 0, and no reply can keep it there.
}

// Project Euler 301 asks for the first of these counts.
func ExampleCountLosing() {
	fmt.Println(nim.CountLosing(1 << 30))
	fmt.Println(nim.CountLosing("2^100"))
	fmt.Println(nim.CountLosing(100, 3, 5, 6))
	// Output:
	// 2178309 <nil>
	// 927372692193078999176 <nil>
	// 18 <nil>
}

// The 100th losing n spells out, in binary, which Fibonacci numbers add up to 100.
func ExampleKthLosing() {
	n, _ := nim.KthLosing(100)
	terms, _ := nim.Zeckendorf(100)
	fmt.Printf("%d = %b, %v\n", n, n, terms)
	// Output: 532 = 1000010100, [89 8 3]
}

func ExampleMatch() {
	match, _ := nim.NewMatch(nim.Normal, 3, 4, 5)
	commentary, _ := match.Play("B 2")
	for _, paragraph := range commentary {
		fmt.Println(paragraph)
	}
	_, err := match.Play("C 2")
	fmt.Println(match.Heaps(), err)
	// Output:
	// You take 2 from heap B, leaving 2.
	// You let a win slip: a winning move was to take 2 from heap A, leaving 1.
	// The computer takes 4 from heap C, leaving 1. In binary it saw A=011, B=010, C=101, with nim-sum (XOR) 100. Changing C from 101 to 001 gives every column an even number of 1s, so the nim-sum is 0.
	// [3 2 1] heap C has only 1, so you cannot take more than that
}

func ExampleRecurrence() {
	law, _ := nim.Recurrence(3, 5, 6)
	fmt.Println(law.Formula())
	fmt.Printf("%s has the root %.6f\n", law.Polynomial(), law.Growth())
	// Output:
	// a(k) = a(k − 1) + a(k − 3) from k = 3 on, starting with 1, 2, 3
	// x³ − x² − 1 has the root 1.465571
}

// After a 1 there is a carry, and then only a 0 may follow.
func ExampleAutomaton() {
	a, _ := nim.Automaton(1, 2, 3)
	fmt.Println(a)
	// Output:
	// state 0 (0,0,0) accepts; 0 → 0; 1 → 1
	// state 1 (0,1,1) accepts; 0 → 0
}
