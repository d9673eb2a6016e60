package linear_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/linear"
)

// Dominoes cover a board in fractions only if they do so whole, so a monovariant refutes every board that they cannot cover.
func TestMonovariantsSettleDominoes(t *testing.T) {
	dice := rand.New(rand.NewPCG(9, 10))
	for range 200 {
		board := slices.DeleteFunc(must(linear.Rectangle(4, 4)), func(c linear.Cell) bool { return c.X+c.Y > 1 && dice.IntN(4) == 0 })
		moves, full, empty := must(board.Moves([][]int{{-1, -1}})), filled(len(board), 1), filled(len(board), 0)
		longest := len(must(within(moves, 1).Longest(full))) - 1
		if m := must(linear.Refute(moves, full, empty)); m.Proved != (2*longest < len(board)) {
			t.Fatalf("%v takes %d dominoes: %v", board, longest, m)
		}
		if m := must(linear.Bound(moves, full)); !m.Proved || m.Most.Int64() != int64(longest) {
			t.Fatalf("%v takes %d dominoes: %v", board, longest, m)
		}
	}
}

func TestMonovariantsAgreeWithTryingAllWeights(t *testing.T) {
	dice := rand.New(rand.NewPCG(11, 12))
	for range 400 {
		moves, goal := random(dice, 1+dice.IntN(6), 3, 2), random(dice, 1, 3, 2)[0]
		start := plus(random(dice, 1, 3, 2)[0], filled(3, 2))
		total := func(w, p []int) int { return w[0]*p[0] + w[1]*p[1] + w[2]*p[2] }
		rise := func(w []int) int {
			return total(w, slices.MaxFunc(moves, func(a, b []int) int { return total(w, a) - total(w, b) }))
		}
		refutable, most := false, math.MaxInt
		for n := range 17 * 17 * 17 { // no minor of two rows passes 8
			w := []int{n%17 - 8, n/17%17 - 8, n/289 - 8}
			refutable = refutable || total(w, goal) > 0 && rise(w) <= 0
			if w = plus(w, filled(3, 8)); rise(w) < 0 {
				most = min(most, total(w, start)/-rise(w))
			}
		}
		small := func(w []*big.Int) []int { return []int{int(w[0].Int64()), int(w[1].Int64()), int(w[2].Int64())} }
		if m := must(linear.Refute(moves, filled(3, 0), goal)); m.Proved != refutable || m.Proved && (rise(small(m.Weights)) > 0 || total(small(m.Weights), goal) <= 0) {
			t.Fatalf("%v to %v: %v %v", moves, goal, m, m.Weights)
		}
		m := must(linear.Bound(moves, start))
		if most < math.MaxInt && (!m.Proved || m.Most.Int64() > int64(most)) {
			t.Fatalf("%v from %v: %v, but small weights give %d", moves, start, m, most)
		}
		if m.Proved && int64(len(must(within(moves, math.MaxInt).Longest(start)))-1) > m.Most.Int64() {
			t.Fatalf("%v from %v: %v, but there is a longer game", moves, start, m)
		}
	}
}

func TestMonovariantsOfLargeNumbers(t *testing.T) {
	huge := new(big.Int).Exp(big.NewInt(10), big.NewInt(30), nil)
	zero, less := new(big.Int), big.NewInt(-1)
	if m := must(linear.Bound([][]*big.Int{{less, huge}, {zero, less}}, []*big.Int{huge, zero})); m.Proved && m.Most.String() != "1"+strings.Repeat("0", 29)+"1"+strings.Repeat("0", 30) {
		t.Error(m)
	}
	if m := must(linear.Refute([][]int{{1, 0}, {0, 1}}, []int{0, 1}, []int{1e15, 0})); !m.Proved {
		t.Error(m)
	}
	if m := must(linear.Bound([][]int{{-2, 1}, {1, -2}}, []int{1e15, 1})); !m.Proved || m.Most.Int64() != 1e15+1 {
		t.Error(m)
	}
	huge.Exp(huge, big.NewInt(20), nil) // which no float64 holds
	if m := must(linear.Refute([][]*big.Int{{huge, less}, {less, huge}}, []*big.Int{zero, zero}, []*big.Int{huge, less})); m.Proved {
		t.Error(m)
	}
}

// soldiers returns the jumps on a board with an army below five empty rows, and one that removes
// any soldier. The goal is a lone soldier, so many rows past the line.
func soldiers(width, depth, row int) (moves [][]int, start, goal []int) {
	board := must(linear.Rectangle(width, 5+depth))
	goal = filled(len(board), 0)
	goal[(5-row)*width+width/2] = 1
	return must(board.Moves([][]int{{-1, -1, 1}}, [][]int{{-1}})), board.Position(func(_, y int) int { return min(1, y/5) }), goal
}

func TestConwaysSoldiersStopAtRowFour(t *testing.T) {
	for row := 1; row <= 5; row++ {
		if m := must(linear.Refute(soldiers(13, 6, row))); m.Proved != (row == 5) {
			t.Errorf("row %d: %v", row, m)
		}
	}
}
