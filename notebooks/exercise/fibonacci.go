package exercise

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/invariants/invariants/solvers/nim"
)

// FiveLoses checks a function that says whether (n, 4n, 5n) is a losing position.
func FiveLoses(answer func(n int) bool) {
	inputs := numbers(1, 500, huge, 1<<50+1<<49)
	for i, n := range append(scattered(40, 512, 1<<23-1), scattered(20, 1<<50, 1<<58)...) {
		// One that loses, and one that wins only by its highest or its lowest bits.
		losing := n &^ (n >> 2)
		inputs = append(inputs, losing, []int{losing | 1<<(bits.Len(uint(n))-3), losing&^31 | 5}[i%2])
	}
	slices.Sort(inputs)
	New("fiveLoses", func(n int) bool { return !analyse(nim.Normal, []int{n, 4 * n, 5 * n}).FirstWins }).
		TryAll(slices.Compact(inputs)).
		Mistake(func(n int) bool { return n&(n<<1) == 0 }, "That is the test for (n, 2n, 3n). Multiplying by 4 shifts by two places, so adjacent ones do no harm.").
		Mistake(func(n int) bool { return n&(n<<4) == 0 }, "Multiplying by 4 shifts by two places, not four.").
		Mistake(func(n int) bool { return n&(n<<2) != 0 }, "You have it the wrong way round: the position loses when nothing carries.").
		Check(answer)
}

// NoThreeOnes checks a function that counts the strings of k bits without three ones in a row.
func NoThreeOnes(answer func(k int) int) {
	// from sums the last three terms, beginning with a, b and c.
	from := func(a, b, c int) func(int) int {
		return func(k int) int {
			x, y, z := a, b, c
			for range k {
				x, y, z = y, z, x+y+z
			}
			return x
		}
	}
	New("noThreeOnes", from(1, 2, 4)).
		TryAll(numbers(0, 60)).
		Mistake(func(k int) int { return int(must(nim.Fibonacci(k + 2)).Int64()) }, "Those are the strings with no two ones in a row. Now a string may also start with 110.").
		Mistake(from(1, 1, 2), "The rule is right, but your values come one place late. There are 1, 2 and 4 strings of 0, 1 and 2 bits.").
		Mistake(from(1, 2, 3), "The rule is right, but not the start: all four strings of 2 bits are allowed.").
		Check(answer)
}

// WithOnes checks a function that counts the strings of k bits with j ones, no two adjacent.
func WithOnes(answer func(k, j int) int) {
	choose := func(n, j int) int {
		if n < j {
			return 0
		}
		return int(new(big.Int).Binomial(int64(n), int64(j)).Int64())
	}
	byFactorials := func(n, j int) int {
		factorial := func(n int) int {
			product := 1
			for i := 2; i <= n; i++ {
				product *= i
			}
			return product
		}
		if n < j {
			return 0
		}
		return factorial(n) / (factorial(j) * factorial(n-j))
	}
	var large [][]int
	for k := 17; k <= 60; k++ {
		for _, j := range numbers(0, k/2+2, k, k+1) {
			large = append(large, []int{k, j})
		}
	}
	tryEach(New("withOnes", func(k, j int) int { return choose(k-j+1, j) }), append(lists(2, 2, numbers(0, 16)), smallestFirst(large)...)).
		Mistake(func(k, j int) int { return choose(k, j) }, "That counts every string with j ones, adjacent or not.").
		Mistake(func(k, j int) int { return byFactorials(k-j+1, j) }, "The formula is right, but 21! overflows an int. Multiply and divide by turns.").
		Mistake(func(k, j int) int { return choose(k-j, j) }, "One gap is missing: a 1 may stand before the first 0 and after the last.").
		Check(answer)
}

// KthLosing checks a function that gives the k-th n for which (n, 2n, 3n) loses.
func KthLosing(answer func(k int) int) {
	kth := func(k int) int {
		if k == 0 {
			return 0
		}
		return int(must(nim.KthLosing(k)).Int64())
	}
	const last = 1_000_000_000_000
	inputs := slices.Concat(numbers(1, 300), scattered(30, 301, 9_999_999), scattered(8, last/2, last))
	for _, i := range numbers(14, 35, 59) { // where the answer gains a bit
		k := int(must(nim.Fibonacci(i)).Int64())
		inputs = append(inputs, k-1, k)
	}
	slices.Sort(inputs)
	New("kthLosing", kth).
		TryAll(slices.Compact(inputs)).
		Mistake(func(k int) int { return kth(k - 1) }, "You are counting n = 0 as the first. The first is n = 1.").
		Mistake(func(k int) int { return 2 * kth(k) }, "Every bit is one place too high. The place values are 1, 2, 3, 5, …, with only one 1.").
		Check(answer)
}
