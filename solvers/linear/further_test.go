package linear_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/linear"
	"github.com/invariants/invariants/solvers/puzzle"
)

const cross = "..xxx/..xxx/xxxxxxx/xxxoxxx/xxxxxxx/..xxx/..xxx"

func filled(n, count int) []int { return slices.Repeat([]int{count}, n) }

func presses(width, height int) [][]int {
	return must(must(linear.Rectangle(width, height)).Lay(linear.Laying{CutOff: true}, [][]int{{0, 1, 0}, {1, 1, 1}, {0, 1, 0}}))
}

func plus(position, move []int) []int {
	next := slices.Clone(position)
	for i := range next {
		next[i] += move[i]
	}
	return next
}

// within returns the rules in which every count stays from 0 to most.
func within(moves [][]int, most int) *puzzle.Rules[[]int] {
	return puzzle.New(func(p []int) (all [][]int) {
		for _, move := range moves {
			if next := plus(p, move); slices.Min(next) >= 0 && slices.Max(next) <= most {
				all = append(all, next)
			}
		}
		return all
	})
}

func TestFurtherRefusals(t *testing.T) {
	second := func(_ any, err error) error { return err }
	pair, rules, a := [][]int{{1, -1}}, within([][]int{{-1}}, 9), linear.Counts("a")
	for want, err := range map[string]error{
		"needs a middle cell":     second(must(linear.Rectangle(3, 3)).Lay(linear.Laying{CutOff: true}, pair)),
		"0 for none, not 1":       second(linear.Solve(pair, []int{0, 0}, []int{0, 0}, 1)),
		"0 for none, not -2":      second(linear.Wrapped(pair, -2)),
		"limit for a solution":    second(linear.Solve(slices.Repeat(pair, 2501), []int{0, 0}, []int{0, 0}, 0)),
		"but the goal has 1":      second(linear.Solve(pair, []int{0, 0}, []int{0}, 0)),
		"needs 2 counts":          second(linear.Refute(pair, []int{0}, []int{0})),
		"there are no moves":      second(linear.Bound(nil, []int{0})),
		"to find a monovariant":   second(linear.Bound(slices.Repeat([][]int{filled(750, 0)}, 5000), filled(750, 0))),
		"a negative count":        second(linear.Bound(pair, []int{0, -1})),
		"at least one feature":    second(linear.Among(rules, nil, []int{1})),
		"more than 1000 features": second(linear.Among(rules, linear.Products(linear.Pairs(0, math.MaxInt)), []int{1})),
		"no function":             second(linear.Among(rules, linear.Products([]linear.Feature[[]int]{{Name: "a"}}), []int{1})),
		"no move to try":          second(linear.Among(rules, a, []int{0})),
		`"a·a" is beyond`:         second(linear.Among(rules, linear.Products(a), []int{1 << 32})),
		"at [2000000000000000]":   second(linear.Among(puzzle.New(func(p []int) [][]int { return [][]int{{2 * p[0]}} }), a, []int{1e15})),
		"moves is missing":        second(linear.Among(nil, a, []int{1})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkFurther(b *testing.B) {
	cover := func(side int, shape ...[]int) func() any {
		moves := laid(side, side, shape...)
		return func() any { return must(linear.Refute(moves, filled(side*side, 0), filled(side*side, 1))) }
	}
	lights := func(side int) func() any {
		moves := presses(side, side)
		return func() any { return must(linear.Solve(moves, filled(side*side, 1), filled(side*side, 0), 2)) }
	}
	board, start, _ := linear.Parse(cross)
	for _, c := range []struct {
		name string
		run  func() any
	}{
		{"Refute dominoes 31", cover(31, []int{1, 1})},
		{"Refute T 12", cover(12, []int{1, 1, 1}, []int{0, 1})},
		{"Refute T 20", cover(20, []int{1, 1, 1}, []int{0, 1})},
		{"Refute soldiers", func() any { return must(linear.Refute(soldiers(21, 10, 5))) }},
		{"Bound pegs", func() any { return must(linear.Bound(must(board.Moves([][]int{{-1, -1, 1}})), start)) }},
		{"Solve lights 5", lights(5)},
		{"Solve lights 19", lights(19)},
		{"Solve lights 31", lights(31)},
		{"Among 15 puzzle", func() any { survey, _ := sliding(4, 15); return survey }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
		})
	}
}
