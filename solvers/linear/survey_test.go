package linear_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/linear"
	"github.com/invariants/invariants/solvers/puzzle"
)

func sliding(width, tiles int) (linear.Survey[[]int], []int) {
	start := make([]int, tiles+1)
	for i := range tiles {
		start[i] = i + 1
	}
	row := linear.Feature[[]int]{Name: "row", Value: func(p []int) int { return slices.Index(p, 0) / width }}
	swapped := slices.Concat([]int{2, 1}, start[2:])
	return must(linear.Among(puzzle.New(puzzle.Slides(width)), append(linear.Pairs(1, tiles), row), start)), swapped
}

func TestFeaturesFindTheParityOfSlidingTiles(t *testing.T) {
	for _, c := range []struct {
		width, tiles int
		want         string
	}{
		{4, 15, "Conjecture, from a sample of 110000 moves:\nInvariant 1: the sum of all 106 features, mod 2\nConjectured impossible: invariant 1 (mod 2) is 1 at the start and 0"},
		{4, 7, "Proved for all play from here, by trying 50400 moves, but not for other positions:\nInvariant 1: the sum of all 22 features, mod 2\nImpossible: "},
	} {
		survey, swapped := sliding(c.width, c.tiles)
		if got := fmt.Sprint(survey, "\n", must(survey.Separate(swapped))); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestFeatures(t *testing.T) {
	ab := linear.Counts("a", "b")
	survey := func(move func(a, b int) []int, features []linear.Feature[[]int], starts ...[]int) string {
		return must(linear.Among(puzzle.New(func(p []int) [][]int { return [][]int{move(p[0], p[1])} }), features, starts...)).String()
	}
	sorted := within([][]int{{-1, 0}, {0, -1}}, 9).Same(func(p []int) []int { slices.Sort(p); return p })
	for want, got := range map[string]string{
		"2·b·b − a·a, exact": survey(func(a, b int) []int { return []int{3*a + 4*b, 2*a + 3*b} }, linear.Products(ab)[2:], []int{1, 0}, []int{0, 1}, []int{2, 5}), // which would overflow
		"Conjecture":         survey(func(a, b int) []int { return []int{a + 1, b - 1} }, ab, []int{0, 0}),
		"by trying 2 moves":  survey(func(a, b int) []int { return []int{b, a} }, ab, []int{1, 2}),
		"No weighted total":  survey(func(a, b int) []int { return []int{a + 1, a % 2} }, ab, []int{0, 0}),
		"1: odd, exact": must(linear.Among(puzzle.New(func(s string) []string { return []string{s + s + s} }),
			[]linear.Feature[string]{{Name: "odd", Value: func(s string) int { return len(s) % 2 }}}, "x")).String(),
		"one of 4 moves":      must(linear.Among(sorted, ab, []int{1, 1})).String(),
		"Invariant 1: c, exa": survey(func(a, b int) []int { return []int{a + 1, a % 2} }, linear.Counts("a", "b", "c"), []int{0, 0}),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestCountsAsFeaturesGiveWhatFindDoes(t *testing.T) {
	dice := rand.New(rand.NewPCG(13, 14))
	for range 50 {
		moves := random(dice, 1+dice.IntN(3), 3, 3)
		survey := must(linear.Among(within(moves, 6), linear.Counts("a", "b", "c"), filled(3, 3)))
		for _, goal := range random(dice, 50, 3, 6) {
			if want := must(linear.Separate(must(linear.Find(moves)), filled(3, 3), goal)); !survey.Complete || must(survey.Separate(goal)).Separated != want.Separated {
				t.Fatalf("%v to %v: %v, but %v", moves, goal, survey, want)
			}
		}
	}
}

func TestTruismsAreLeftOut(t *testing.T) {
	features := linear.Products(linear.Counts("a", "b"))
	walk := puzzle.New(func(p []int) [][]int { return [][]int{{p[0] + 1, p[1]}, {p[0], p[1] + 1}} })
	if survey := must(linear.Among(walk, features, []int{0, 0})); len(survey.Invariants) != 0 {
		t.Errorf("a walk that goes everywhere: %v", survey)
	}
	fibonacci := puzzle.New(func(p []int) [][]int { return [][]int{{p[1], p[0] + p[1]}} })
	if survey := must(linear.Among(fibonacci, features, []int{0, 1})); len(survey.Invariants) != 1 || !must(survey.Separate([]int{2, 4})).Separated {
		t.Errorf("Fibonacci pairs are never both even: %v", survey)
	}
}

func TestAVerdictNamesTheFirstOfSeveralStarts(t *testing.T) {
	survey := must(linear.Among(within([][]int{{1, 0}}, 9), linear.Counts("a", "b"), []int{0, 0}, []int{0, 7}))
	if got := must(survey.Separate([]int{3, 7})).Reason; !strings.Contains(got, "is 0 at the first start") {
		t.Errorf("the second start reaches the goal, and got %s", got)
	}
}
