package linear_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/linear"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// spills returns the moves of beans on n bowls in a ring, or in a line whose ends never fire.
func spills(n int, ring bool) (moves [][]int) {
	for i := range n {
		if move := make([]int, n); ring || 0 < i && i < n-1 {
			move[(i+n-1)%n]++
			move[i] -= 2
			move[(i+1)%n]++
			moves = append(moves, move)
		}
	}
	return moves
}

func laid(width, height int, shape ...[]int) [][]int {
	return must(must(linear.Rectangle(width, height)).Moves(shape))
}

func random(dice *rand.Rand, rows, columns, size int) [][]int {
	moves := make([][]int, rows)
	for i := range moves {
		for range columns {
			moves[i] = append(moves[i], dice.IntN(2*size+1)-size)
		}
	}
	return moves
}

// find also checks that each invariant is one, and that Moduli agrees.
func find[T int | *big.Int](t *testing.T, moves [][]T) (found []linear.Invariant, moduli string) {
	t.Helper()
	found = must(linear.Find(moves))
	var list []*big.Int
	for i, v := range found {
		list = append(list, v.Modulus)
		for _, move := range moves {
			if must(linear.Value(v, move)).Sign() != 0 {
				t.Fatalf("%v changes %v", move, v)
			}
		}
		if before := found[max(i-1, 0)].Modulus; before.Sign() != 0 && (v.Modulus.Sign() == 0 || new(big.Int).Mod(v.Modulus, before).Sign() != 0) {
			t.Fatalf("%v follows %v", v.Modulus, before)
		}
	}
	if moduli = fmt.Sprint(list); moduli != fmt.Sprint(must(linear.Moduli(moves))) {
		t.Fatalf("Find has %s, and Moduli does not", moduli)
	}
	return found, moduli
}

func TestKnownPuzzles(t *testing.T) {
	cross, _, _ := linear.Parse("..xxx/..xxx/xxxxxxx/xxxoxxx/xxxxxxx/..xxx/..xxx")
	for name, c := range map[string]struct {
		moves [][]int
		want  string
	}{
		"cups":       {[][]int{{1, 1, 0}, {1, -1, 0}, {0, 1, 1}, {1, 0, -1}}, "[weights 1 1 1, mod 2]"},
		"chameleons": {[][]int{{2, -1, -1}, {-1, 2, -1}, {-1, -1, 2}}, "[weights 1 1 1, exact weights 0 1 2, mod 3]"},
		"line":       {spills(9, false), "[weights 1 1 1 1 1 1 1 1 1, exact weights -4 -3 -2 -1 0 1 2 3 4, exact]"},
		"ring":       {spills(6, true), "[weights 1 1 1 1 1 1, exact weights 0 1 2 3 4 5, mod 6]"},
		"lopsided":   {[][]int{{2, -3, 1}}, "[weights 1 1 1, exact weights -1 0 2, exact]"},
		"small":      {laid(3, 2, []int{1, 1}), "[weights -1 1 -1 1 -1 1, exact]"},
		"domino":     {laid(8, 8, []int{1, 1}), "[0]"},
		"tromino":    {laid(8, 8, []int{1, 1, 1}), "[0 0 0 0]"},
		"T":          {laid(10, 10, []int{1, 1, 1}, []int{0, 1}), "[8]"},
		"pegs":       {must(cross.Moves([][]int{{-1, -1, 1}})), "[2 2 2 2]"},
		"nothing":    {[][]int{{0, 0}}, "[0 0]"},
		"no freedom": {[][]int{{2, 0}, {3, 0}, {0, 1}}, "[]"},
	} {
		if found, moduli := find(t, c.moves); moduli != c.want && fmt.Sprint(found) != c.want {
			t.Errorf("%s: got %v, want %s", name, found, c.want)
		}
	}
}

// joined lists, by search, the positions near 0 that moves in both directions join to it.
func joined(moves [][]int, reach int) map[[3]int]bool {
	seen := map[[3]int]bool{{}: true}
	for todo := [][3]int{{}}; len(todo) > 0; todo = todo[1:] {
		for _, m := range moves {
			for _, s := range []int{1, -1} {
				next := [3]int{todo[0][0] + s*m[0], todo[0][1] + s*m[1], todo[0][2] + s*m[2]}
				if !seen[next] && max(slices.Max(next[:]), -slices.Min(next[:])) <= reach {
					seen[next], todo = true, append(todo, next)
				}
			}
		}
	}
	return seen
}

func TestPositionsAgreeJustWhenASearchJoinsThem(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for round := range 150 {
		moves := random(dice, 1+dice.IntN(4), 3, 2)
		for _, move := range moves { // so that many have no entry of 1
			for j, k := 0, 1+dice.IntN(3); j < 3; j++ {
				move[j] *= k * (1 + round>>j&1)
			}
		}
		found, _ := find(t, moves)
		reached := joined(moves, 36)
		for n := range 9 * 9 * 9 {
			goal := [3]int{n%9 - 4, n/9%9 - 4, n/81 - 4}
			if must(linear.Separate(found, []int{0, 0, 0}, goal[:])).Separated == reached[goal] {
				t.Fatalf("moves %v have %v, but reaching %v is %v", moves, found, goal, reached[goal])
			}
		}
	}
}

// A known normal form is hidden by adding rows to rows and columns to columns. What
// each original count has become must then be told from 0 by exactly its modulus.
func TestAHiddenNormalFormIsFound(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 4))
	factors := []*big.Int{big.NewInt(1), big.NewInt(1), big.NewInt(2), big.NewInt(6), big.NewInt(35), big.NewInt(1<<61 - 1), new(big.Int).Lsh(big.NewInt(3), 200)}
	for range 1500 {
		n, m := 1+dice.IntN(9), 1+dice.IntN(9)
		rank, rows, want := dice.IntN(min(n, m)+1), make([][]*big.Int, m+n), []*big.Int{}
		for i := range rows { // the moves, and then the counts
			for range n {
				rows[i] = append(rows[i], new(big.Int))
			}
		}
		for i, d := 0, big.NewInt(1); i < n; i++ {
			if rows[m+i][i].SetInt64(1); i >= rank {
				want = slices.Insert(want, 0, new(big.Int))
			} else if d = new(big.Int).Mul(d, factors[dice.IntN(len(factors))]); rows[i][i].Set(d).BitLen() > 1 {
				want = append(want, d)
			}
		}
		for range 60 {
			k, a, b, c, d := big.NewInt(dice.Int64N(7)-3), dice.IntN(m), dice.IntN(m), dice.IntN(n), dice.IntN(n)
			for j := 0; j < n && a != b; j++ {
				rows[a][j].Add(rows[a][j], new(big.Int).Mul(k, rows[b][j]))
			}
			for i := 0; i < m+n && c != d; i++ {
				rows[i][c].Add(rows[i][c], new(big.Int).Mul(k, rows[i][d]))
			}
		}
		found, moduli := find(t, rows[:m])
		if moduli != fmt.Sprint(want) {
			t.Fatalf("%v: got %s, want %v", rows[:m], moduli, want)
		}
		// The invariants' values on the counts must generate everything, and so leave no invariant of their own.
		var values [][]*big.Int
		for i := range n + len(found) {
			values = append(values, []*big.Int{})
			for j, v := range found {
				value := new(big.Int)
				if i < n {
					value = must(linear.Value(v, rows[m+i]))
				} else if i-n == j {
					value = v.Modulus
				}
				values[i] = append(values[i], value)
			}
		}
		if len(found) > 0 && len(must(linear.Moduli(values))) > 0 {
			t.Fatalf("%v: %v are not independent", rows[:m], found)
		}
	}
}

func TestRefusals(t *testing.T) {
	second := func(_ any, err error) error { return err }
	_, _, stray := linear.Parse("xx/x?")
	pair := must(linear.Find([][]int{{1, -1}}))
	for want, err := range map[string]error{
		"there are no moves":   second(linear.Find([][]int{})),
		"but move 2 has 1":     second(linear.Find([][]int{{1, 2}, {1}})),
		"move 1: ":             second(linear.Find([][]*big.Int{{nil}})),
		"limits are 1000":      second(linear.Find([][]int{make([]int, 1001)})),
		"in 20 seconds":        second(linear.Find(random(rand.New(rand.NewPCG(1, 1)), 400, 400, 1e15))),
		"needs 2 counts":       second(linear.Separate(pair, []int{1}, []int{1})),
		"but the goal has 1":   second(linear.Separate(pair, []int{1, 1}, []int{1})),
		"no shape fits":        second(must(linear.Rectangle(2, 2)).Moves([][]int{{1, 1, 1}})),
		"cannot be 100 by 100": second(linear.Rectangle(100, 100)),
		`and this one has '?'`: stray,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkFind200(b *testing.B) {
	dice := rand.New(rand.NewPCG(1, 1))
	complete := random(dice, 200, 200, 0)
	for i, move := range complete {
		copy(move, slices.Repeat([]int{1}, 200))
		move[i] = -199
	}
	for name, moves := range map[string][][]int{
		"ring": spills(200, true), "tromino": laid(20, 10, []int{1, 1, 1}), "L": laid(20, 10, []int{1, 1, 1}, []int{1}), "complete": complete,
		"random 200": random(dice, 200, 200, 9), "random 100": random(dice, 100, 200, 9), "random 400": random(dice, 400, 200, 3),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(linear.Find(moves))
			}
		})
	}
}

// The counts are OEIS A159257.
func TestLightsOut(t *testing.T) {
	for i, want := range []int{0, 0, 0, 4, 2, 0, 0, 0, 8, 0, 6} {
		n := i + 1
		var moves [][]int
		for a := range n * n {
			press, twice := make([]int, n*n), make([]int, n*n)
			for b := range press {
				if max(a/n-b/n, b/n-a/n)+max(a%n-b%n, b%n-a%n) <= 1 {
					press[b] = 1
				}
			}
			twice[a] = 2 // a light that is switched twice is as it was
			moves = append(moves, press, twice)
		}
		if found, err := linear.Find(moves); err != nil || len(found) != want {
			t.Errorf("side %d: got %d invariants and %v, want %d", n, len(found), err, want)
		}
	}
}
