package sequence_test

import (
	"fmt"

	"github.com/invariants/invariants/solvers/sequence"
)

// How many oranges are in a triangular pile with a million layers?
func ExampleGuess() {
	law, _ := sequence.Guess(1, 4, 10, 20, 35, 56)
	fmt.Println(law)
	fmt.Println(law.Term(999_999))
	// Output:
	// Counting from k = 0, the law is a(k) = (k + 1)(k + 2)(k + 3)/6. It grows like k³. This is a guess: 2 spare terms confirm it.
	// 166667166667000000
}

// Chords between k + 1 points cut a circle into at most this many pieces. Doubling is a good guess, but a wrong one.
func ExampleGuess_circle() {
	pieces := []int{1, 2, 4, 8, 16, 31, 57}
	for n := 5; n <= 7; n++ {
		if law, err := sequence.Guess(pieces[:n]...); err != nil {
			fmt.Println("too few to tell")
		} else {
			fmt.Println(law.Formula())
		}
	}
	// Output:
	// a(k) = 2^k
	// too few to tell
	// a(k) = (k⁴ − 2k³ + 11k² + 14k + 24)/24
}
