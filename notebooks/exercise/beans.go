package exercise

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/invariants/invariants/solvers/beans"
)

// moment sums weight(i) over the beans of bowls, which start at position first.
func moment(first int, bowls []int, weight func(i int) int) (sum int) {
	for i, count := range bowls {
		sum += weight(first+i) * count
	}
	return sum
}

func square(i int) int { return i * i }

// A game is a row of bowls at two moments, and how often each fired in between.
type game struct{ before, after, fired []int }

// games returns small games, half played and played to the end, and the
// openings of long and large ones. Those with fewer beans come first.
func games() (all []game) {
	for _, counts := range append(lists(1, 3, numbers(0, 6)), []int{30}, []int{9, 0, 0, 14}, slices.Repeat([]int{2, 0, 1, 0, 3, 0}, 6)) {
		if size(counts) > 0 {
			states := slices.Collect(must(beans.Play(beans.Row(counts...), beans.AllAtOnce)))
			fired := make([]int, len(states[0].Counts))
			for round, state := range states {
				for _, position := range state.Fired {
					fired[position-state.First]++
				}
				if round == len(states)/2 || round == len(states)-1 {
					all = append(all, game{states[0].Counts, state.Counts, slices.Clone(fired)})
				}
			}
		}
	}
	r := seeded(1)
	for _, before := range longLists(5, 90, 900, 90_000, 1_000_000) {
		// A bowl fires only the beans that it began with, so the moves are legal in any order.
		g := game{before, slices.Clone(before), make([]int, len(before))}
		for i := 1; i < len(before)-1; i++ {
			g.fired[i] = upTo(r, before[i]/2)
			g.after[i-1] += g.fired[i]
			g.after[i] -= 2 * g.fired[i]
			g.after[i+1] += g.fired[i]
		}
		if size(before) > 30 {
			all = append(all, g)
		}
	}
	slices.SortStableFunc(all, func(a, b game) int { return size(a.before) - size(b.before) })
	return all
}

// states returns the two moments of each game.
func states(games []game) (all [][][]int) {
	for _, g := range games {
		all = append(all, [][]int{g.before, g.after})
	}
	return all
}

// onGame turns a function of some games into one of their two moments.
func onGame[O any](games []game, f func(game) O) func(before, after []int) O {
	known := map[[2]string]game{}
	for _, g := range games {
		known[[2]string{fmt.Sprint(g.before), fmt.Sprint(g.after)}] = g
	}
	return func(before, after []int) O { return f(known[[2]string{fmt.Sprint(before), fmt.Sprint(after)}]) }
}

// CubesGain checks a function that gives the change in Σi³·b when bowl i fires.
func CubesGain(answer func(i int) int) {
	const caretAdvice = "In Go, ^ is XOR and not a power. Write i*i*i."
	cube := func(i int) int { return i * i * i }
	inputs := slices.Concat(lists(1, 1, numbers(-50, 50))...)
	for _, i := range scattered(20, 51, 100_000) { // the cubes are still exact in a float64
		inputs = append(inputs, -i, i)
	}
	New("cubesGain", func(i int) int { return moment(i-1, []int{1, -2, 1}, cube) }).
		TryAll(inputs).
		Mistake(func(int) int { return 2 }, "That is the gain in the squares. The gain in the cubes depends on which bowl fires.").
		Mistake(func(i int) int { return moment(i-1, []int{1, -1, 1}, cube) }, "Two beans leave bowl i, not one.").
		Mistake(func(i int) int { return (i - 1) ^ 3 + (i + 1) ^ 3 - 2*i ^ 3 }, caretAdvice).
		Mistake(func(i int) int { return (i + 1) ^ 3 + (i - 1) ^ 3 - 2*i ^ 3 }, caretAdvice).
		Mistake(func(i int) int { return -6 * i }, "The sign is the wrong way round: take the old value from the new.").
		Check(answer)
}

// MovesBetween checks a function that gives the number of moves between two states of a game.
func MovesBetween(answer func(before, after []int) int) {
	gain := func(g game) int { return moment(0, g.after, square) - moment(0, g.before, square) }
	all := games()
	tryEach(New("movesBetween", onGame(all, func(g game) int { return size(g.fired) })), states(all)).
		Mistake(onGame(all, gain), "That is the gain in Q. Each move adds 2 to it.").
		Mistake(onGame(all, func(g game) int { return -gain(g) / 2 }), "Q goes up, so take the earlier value from the later.").
		Mistake(onGame(all, func(game) int { return 0 }), "N and S never change, so they cannot count moves. Use Q.").
		Check(answer)
}

// SquaresGain checks a function that gives the change in Σi²·b when a move
// sends one bean by each of the given steps, which add up to zero.
func SquaresGain(answer func(steps []int) int) {
	gainAt := func(i int, steps []int) (gain int) {
		for _, step := range steps {
			gain += square(i+step) - square(i)
		}
		return gain
	}
	small := only(lists(2, 4, []int{-3, -2, -1, 1, 2, 3}), func(steps []int) bool { return gainAt(0, steps) == gainAt(1, steps) })
	var large [][]int
	for _, stops := range longLists(9, 100, 1000, 100_000) {
		steps := make([]int, len(stops)) // of a round trip, so they add up to zero
		for i, stop := range stops {
			steps[i] = stops[(i+1)%len(stops)] - stop
		}
		large = append(large, steps)
	}
	New("squaresGain", func(steps []int) int { return gainAt(0, steps) }).
		TryAll(append(small, smallestFirst(large)...)).
		Mistake(func(steps []int) int { return len(steps) }, "A bean adds 1 only if it steps by 1. Expand (i + d)² − i².").
		Mistake(size, "A longer step adds more than its length. Expand (i + d)² − i².").
		Mistake(func([]int) int { return 2 }, "The gain is 2 for the steps −1 and 1 only. Expand (i + d)² − i² for each step d.").
		Check(answer)
}

// NewHole checks a function that gives the hole left when one more bean is
// dropped at p on a run of single beans from left to right.
func NewHole(answer func(left, right, p int) int) {
	inputs := only(lists(3, 3, numbers(-4, 8)), func(v []int) bool { return v[0] <= v[2] && v[2] <= v[1] })
	r, large := seeded(1), [][]int{{-huge, 2 * huge, 7}, {1, huge, huge}, {-huge, -1, -huge}, {huge, huge + 9, huge + 2}, {-huge - 9, -huge, -huge - 2}}
	for _, length := range scattered(20, 13, 4_000_000) {
		for _, left := range []int{-2 * length, -upTo(r, length), upTo(r, length)} {
			large = append(large, []int{left, left + length, left + upTo(r, length)})
		}
	}
	tryEach(New("newHole", func(left, right, p int) int { return left + right - p }), append(inputs, smallestFirst(large)...)).
		Mistake(func(_, _, p int) int { return p }, "The bowl p empties at first, but its neighbours fill it again. Use the invariant S.").
		Mistake(func(_, right, p int) int { return right - p }, "That works only for a run that starts at bowl 0.").
		Mistake(func(left, right, _ int) int { return (left + right) / 2 }, "The hole is in the middle only if the bean was dropped there. Use the invariant S.").
		Check(answer)
}

// Score checks a function that scores a bean in bowl i, at least 1, so that the
// total is kept when a bean from each of bowls i and i+1 become one in bowl i+2.
func Score(answer func(i int) int) {
	three := func(score func(int) int) func(int) [3]int {
		return func(i int) [3]int { return [3]int{score(i), score(i + 1), score(i + 2)} }
	}
	problem[int, [3]int]{ // plain recursion is still quick enough at bowl 32
		name: "score", inputs: numbers(0, 30), args: strconv.Itoa,
		accepts: func(_ int, s [3]int) bool { return min(s[0], s[1]) >= 1 && s[0]+s[1] == s[2] },
		explain: func(i int, s [3]int) string {
			if min(s[0], s[1]) < 1 {
				return fmt.Sprintf("Bowls %d and %d score %d and %d, but every score must be at least 1.", i, i+1, s[0], s[1])
			}
			return fmt.Sprintf("The move from bowls %d and %d takes away %d + %d and puts back %d, so it changes your total.", i, i+1, s[0], s[1], s[2])
		},
		mistakes: []mistake[int, [3]int]{
			{three(func(int) int { return 1 }), "Counting beans will not do: this move turns two into one."},
			{three(func(i int) int { return 1 << i }), "Doubling grows a little too fast. Each score must be the sum of the two before it."},
		},
	}.check(three(answer))
}
