package exercise

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/solvers/puzzle"
)

// Carries checks a function that counts the moves from one pile, when a move takes 3 beans and gives 2 to the right.
func Carries(answer func(n int) int) {
	// A move loses one bean, and the beans that stay are the digits of n in base 3/2.
	digitSum := func(n int) (sum int) {
		for ; n > 0; n = n / 3 * 2 {
			sum += n % 3
		}
		return sum
	}
	New("carries", func(n int) int { return n - digitSum(n) }).
		TryAll(slices.Concat(Range(0, 120), scattered(30, 121, 1_000_000), []int{huge, huge + 1, huge + 2})).
		Mistake(func(n int) int { return n / 3 }, "That counts the moves in bowl 0. The beans that it passes on fire too.").
		Mistake(digitSum, "That is the number of beans at the end. How many does each move lose?").
		Check(answer)
}

// AtPhi checks a function that gives a row's value at the golden ratio, as a + bφ.
func AtPhi(answer func(bowls []int) (a, b int)) {
	value := func(bowls []int) (a, b int) {
		last, this := 1, 0 // φⁱ = last + this·φ
		for _, count := range bowls {
			a, b, last, this = a+count*last, b+count*this, this, last+this
		}
		return a, b
	}
	inputs := lists(0, 4, numbers(0, 3))
	for _, list := range longLists(1, 90, 1000) {
		inputs = append(inputs, list[:min(len(list), 40)])
	}
	New("atPhi", value).TryAll(inputs).
		Mistake(func(bowls []int) (a, b int) { b, a = value(bowls); return a, b }, "Return the whole number first, and then the multiple of φ.").
		Check(answer)
}

// WithRoots checks a function that makes a rule, between neighbouring bowls, whose polynomial has two given roots.
func WithRoots(answer func(r, s int) (take, left, right int)) {
	roots := numbers(1, 12, 50, 999, 1000)
	New[func(r, s int) (take, left, right int)]("withRoots", nil).TryAll(roots, roots).
		Accept(func(r, s, take, left, right int) string {
			fits := func(left, right int) bool { return take == right*(r+s) && left == right*r*s }
			rule := fmt.Sprintf("For the roots %d and %d, your rule takes %d, and gives %d to the left and %d to the right. ", r, s, take, left, right)
			switch {
			case right < 1:
				return rule + "It must give at least one bean to the right, or it cannot have two roots."
			case fits(left, right):
				return ""
			case fits(right, left):
				return rule + "That is the mirror image, whose roots are 1/r and 1/s."
			}
			return rule + "Its polynomial is not a multiple of (x − r)(x − s)/x. Multiply that out, and compare."
		}).Check(answer)
}

// Tick checks a function that gives what a move adds to the first of the three moments that it changes.
func Tick(answer func(take int, steps []int) int) {
	gain := func(take int, steps []int, weight func(i int) int) int {
		sum := -take * weight(0)
		for _, step := range steps {
			sum += weight(step)
		}
		return sum
	}
	e := New("tick", func(take int, steps []int) int {
		for _, weight := range []func(int) int{func(int) int { return 1 }, func(i int) int { return i }} {
			if change := gain(take, steps, weight); change != 0 {
				return change
			}
		}
		return gain(take, steps, square)
	}).Mistake(func(take int, steps []int) int { return gain(take, steps, square) }, "Q is a clock only if the move keeps both N and S.")
	all := lists(0, 3, []int{-2, -1, 1, 3})
	for _, half := range longLists(30, 1000) {
		balanced := slices.Clone(half)
		for _, step := range half {
			balanced = append(balanced, -step)
		}
		all = append(all, append(half, 1), append(balanced, 1000, -1000))
	}
	for _, steps := range all {
		for take := max(1, len(steps)-2); take <= len(steps)+2; take++ {
			e.Try(take, steps)
		}
	}
	e.Check(answer)
}

// SixesKeep checks an invariant of bowls in which six beans are traded for one in each of the next two bowls, or back.
func SixesKeep(answer func(bowls []int) int) {
	rules := puzzle.New(func(bowls []int) (next [][]int) {
		for i := range len(bowls) - 2 {
			for _, by := range []int{1, -1} {
				next = append(next, replaced(bowls, i, i+3, bowls[i]-6*by, bowls[i+1]+by, bowls[i+2]+by))
			}
		}
		return only(next, func(bowls []int) bool { return slices.Min(bowls) >= 0 })
	})
	// The first bowl only ever changes by six, which is false on a line. So both rows leave it empty.
	e := Invariant("sixesKeep", rules, []int{0, 20, 0, 0, 0, 0}, []int{0, 4, 2, 1, 1, 0}).Try(Lists(6, 6, []int{0, 1, 7})...)
	e.vetted = true
	e.Check(answer)
}
