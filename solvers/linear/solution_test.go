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

func TestLayings(t *testing.T) {
	s, l := [][]int{{0, 1, 1}, {1, 1}}, [][]int{{1, 1, 1}, {1}}
	for _, c := range []struct {
		width, height int
		how           linear.Laying
		shape         [][]int
		want          string
	}{
		{3, 2, linear.Laying{}, s, "[[0 1 1 1 1 0] [1 1 0 0 1 1]]"},
		{3, 2, linear.Laying{OneSided: true}, s, "[[0 1 1 1 1 0]]"},
		{3, 2, linear.Laying{OneSided: true}, l, "[[1 1 1 1 0 0] [0 0 1 1 1 1]]"},
		{2, 2, linear.Laying{CutOff: true}, [][]int{{0, 1}, {1, -4, 1}, {0, 1}}, "[[-4 1 1 0] [1 -4 0 1] [1 0 -4 1] [0 1 1 -4]]"},
		{2, 1, linear.Laying{CutOff: true, OneSided: true}, [][]int{{0, 2, 1}}, "[[2 1] [0 2] [2 0] [0 2] [2 0] [1 2] [2 0] [0 2]]"},
	} {
		if got := fmt.Sprint(must(must(linear.Rectangle(c.width, c.height)).Lay(c.how, c.shape))); got != c.want {
			t.Errorf("%v, %+v: got %s, want %s", c.shape, c.how, got, c.want)
		}
	}
}

// solve replays the solution, and returns its length, or -1.
func solve(t *testing.T, moves [][]int, start, goal []int, modulus int) (length int, fewest bool) {
	t.Helper()
	s := must(linear.Solve(moves, start, goal, modulus))
	if !s.Possible {
		return -1, false
	}
	at := slices.Clone(start)
	for i, times := range s.Times {
		k := int(times.Int64())
		if length += max(k, -k); modulus != 0 && (k < 0 || k >= modulus) {
			t.Fatalf("a move is made %d times", k)
		}
		for j := range at {
			at[j] += k * moves[i][j]
		}
	}
	for j := range at {
		if at[j] != goal[j] && (modulus == 0 || (at[j]-goal[j])%modulus != 0) {
			t.Fatalf("%v times %v lead from %v to %v, not %v", s.Times, moves, start, at, goal)
		}
	}
	return length, s.Fewest
}

func TestSolutionsExistJustWhenNoInvariantSeparates(t *testing.T) {
	dice := rand.New(rand.NewPCG(5, 6))
	for range 3000 {
		counts, modulus := 1+dice.IntN(4), []int{0, 0, 0, 2, 4, 6, 9, 12}[dice.IntN(8)]
		moves, ends := random(dice, 1+dice.IntN(3), counts, 4), random(dice, 2, counts, 3)
		length, _ := solve(t, moves, ends[0], ends[1], modulus)
		if verdict := must(linear.Separate(must(linear.Find(must(linear.Wrapped(moves, modulus)))), ends[0], ends[1])); verdict.Separated != (length < 0) {
			t.Fatalf("%v, %v, mod %d: %v, but the solution has length %d", moves, ends, modulus, verdict, length)
		}
	}
}

func TestSolutionsAreAsShortAsASearchFinds(t *testing.T) {
	dice := rand.New(rand.NewPCG(7, 8))
	for range 300 {
		modulus := 2 + dice.IntN(7)
		moves, goal := random(dice, 1+dice.IntN(5), 3, 4), []int{dice.IntN(modulus), dice.IntN(modulus), dice.IntN(modulus)}
		path := must(puzzle.New(func(p []int) (all [][]int) {
			for _, m := range moves {
				all = append(all, []int{(p[0] + m[0] + 4*modulus) % modulus, (p[1] + m[1] + 4*modulus) % modulus, (p[2] + m[2] + 4*modulus) % modulus})
			}
			return all
		}).Path(filled(3, 0), goal))
		if length, fewest := solve(t, moves, filled(3, 0), goal, modulus); length != len(path)-1 || fewest != (length >= 0) {
			t.Fatalf("%v to %v, mod %d: got %d moves, and a search %d", moves, goal, modulus, length, len(path)-1)
		}
	}
}

// Every board can be turned from all lit to all dark. The numbers of invariants are OEIS A159257.
func TestLightsOutIsSolved(t *testing.T) {
	for i, want := range []int{0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6} {
		n := i + 1
		if found := must(linear.Find(must(linear.Wrapped(presses(n, n), 2)))); len(found) != want {
			t.Errorf("side %d: got %d invariants, want %d", n, len(found), want)
		}
		if length, fewest := solve(t, presses(n, n), filled(n*n, 1), filled(n*n, 0), 2); !fewest || n == 5 && length != 15 {
			t.Errorf("side %d: got %d presses, and fewest is %v", n, length, fewest)
		}
	}
	if length, _ := solve(t, presses(5, 5), append(filled(24, 0), 1), filled(25, 0), 2); length >= 0 {
		t.Error("a light in the corner was put out")
	}
}

func TestSolutionsSayWhetherTheyAreShortest(t *testing.T) {
	for _, c := range []struct {
		moves         [][]int
		goal, modulus int
		want          string
	}{
		{[][]int{{1}}, 1, 2, "1 move, and in no fewer."},
		{[][]int{{1}}, 4, 5, "4 moves, and in no fewer unless some are undone."},
		{[][]int{{3}}, -6, 0, "2 moves, and in no fewer."},
		{[][]int{{3}, {5}}, 7, 0, "3 moves. There may be a shorter way."},
		{[][]int{{3}, {5}}, 0, 0, "0 moves."},
	} {
		if got := must(linear.Solve(c.moves, []int{0}, []int{c.goal}, c.modulus)).Reason; !strings.HasSuffix(got, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
