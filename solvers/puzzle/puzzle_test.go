package puzzle_test

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/puzzle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func want(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func chomp(rows []int) (next [][]int) {
	for r, length := range rows {
		for c := range length {
			if r+c > 0 {
				after := slices.Clone(rows)
				for i := r; i < len(rows); i++ {
					after[i] = min(after[i], c)
				}
				next = append(next, after)
			}
		}
	}
	return next
}

func sorted(heaps []int) []int { slices.Sort(heaps); return heaps }

// Whinihan, "Fibonacci Nim", 1963.
func TestFibonacciNim(t *testing.T) {
	type position struct{ heap, most int }
	rules := puzzle.New(func(p position) (next []position) {
		for take := 1; take <= min(p.heap, p.most); take++ {
			next = append(next, position{p.heap - take, 2 * take})
		}
		return next
	})
	var losing []int
	for n := 2; n <= 250; n++ {
		if must(rules.Loses(position{n, n - 1})) {
			losing = append(losing, n)
		}
	}
	want(t, "losing starts", losing, "[2 3 5 8 13 21 34 55 89 144 233]")
}

// Berlekamp, Conway and Guy, Winning Ways.
func TestChompHasTwoFirstBitesOnSixByThirteen(t *testing.T) {
	want(t, "bites", len(must(puzzle.New(chomp).WinningMoves(slices.Repeat([]int{13}, 6)))), "2")
}

// The values are those in CGSuite's tests.
func TestMockTurtles(t *testing.T) {
	rules := puzzle.New(func(heads map[int]bool) (next []map[int]bool) {
		for last := range heads {
			for a := -1; a < last; a++ {
				for b := -1; b < max(a, 0); b++ {
					after := maps.Clone(heads)
					for _, coin := range []int{last, a, b} {
						if delete(after, coin); !heads[coin] && coin >= 0 {
							after[coin] = true
						}
					}
					next = append(next, after)
				}
			}
		}
		return next
	})
	var values []int
	for coin := range 10 {
		values = append(values, must(rules.Value(map[int]bool{coin: true})))
	}
	want(t, "values", values, "[1 2 4 7 8 11 13 14 16 19]")
}

// Breuker, Uiterwijk and van den Herik, "Solving 8×8 Domineering", 2000.
func TestDomineering(t *testing.T) {
	var outcomes []bool
	for n := 2; n <= 5; n++ {
		type position struct {
			used uint32
			step int // from one half of the mover's domino to the other
		}
		outcomes = append(outcomes, must(puzzle.New(func(p position) (next []position) {
			for i := range n*n - p.step {
				if domino := uint32(1<<i | 1<<(i+p.step)); p.used&domino == 0 && (p.step == n || i%n < n-1) {
					next = append(next, position{p.used | domino, n + 1 - p.step})
				}
			}
			return next
		}).Loses(position{0, n})))
	}
	want(t, "the first player loses", outcomes, "[false false false true]")
}

// The values are those in CGSuite's tests.
func TestMisereKayles(t *testing.T) {
	rules := puzzle.New(func(rows []int) (next [][]int) {
		for i, row := range rows {
			for take := 1; take <= 2; take++ {
				for left := 0; left+take <= row; left++ {
					next = append(next, slices.Concat(rows[:i], rows[i+1:], []int{left, row - left - take}))
				}
			}
		}
		return next
	}).Same(func(rows []int) []int { return slices.DeleteFunc(sorted(rows), func(n int) bool { return n == 0 }) }).Misere()
	var values []int
	for row := range 12 {
		values = append(values, must(rules.Value([]int{row})))
		want(t, "loses", must(rules.Loses([]int{row})), fmt.Sprint(values[row] == 0))
	}
	want(t, "values", values, "[1 0 2 3 0 1 3 2 1 0 2 4]")
}

// The positions that no move reaches are OEIS A123975.
func TestBulgarianSolitaire(t *testing.T) {
	rules := puzzle.New(func(piles []int) [][]int {
		after := []int{len(piles)}
		for _, pile := range piles {
			if pile > 1 {
				after = append(after, pile-1)
			}
		}
		return [][]int{sorted(after)}
	})
	splits := puzzle.New(func(piles []int) (next [][]int) {
		for i, pile := range piles {
			if pile > 1 {
				next = append(next, slices.Concat(piles[:i], piles[i+1:], []int{1, pile - 1}), slices.Concat(piles[:i], piles[i+1:], []int{pile / 2, pile - pile/2}))
			}
			for part := 2; part < pile/2; part++ {
				next = append(next, slices.Concat(piles[:i], piles[i+1:], []int{part, pile - part}))
			}
		}
		return next
	}).Same(sorted)
	var unreached, cycles []int
	for cards := 1; cards <= 10; cards++ {
		all, reached := must(splits.Reachable([]int{cards})), map[string]bool{}
		for _, p := range all {
			reached[fmt.Sprint(must(rules.Moves(p)))] = true
		}
		unreached, cycles = append(unreached, len(all)-len(reached)), append(cycles, len(must(rules.Cycles(all...))))
	}
	want(t, "unreached", unreached, "[0 0 1 1 2 3 5 7 10 14]")
	want(t, "cycles", cycles, "[1 1 1 1 1 1 1 2 1 1]")
	want(t, "the staircase", must(rules.Cycles([]int{10})), "[[[1 2 3 4]]]")
}

// The hardest positions of the 8 puzzle take 31 moves (Reinefeld, 1993).
func TestTheEightPuzzle(t *testing.T) {
	rules, goal := puzzle.New(puzzle.Slides(3)), []int{1, 2, 3, 4, 5, 6, 7, 8, 0}
	all := must(rules.Reachable(goal))
	want(t, "reachable", len(all), "181440")
	want(t, "the hardest", len(must(rules.Path(all[len(all)-1], goal))), "32")
	want(t, "swapped", must(rules.Path(goal, []int{2, 1, 3, 4, 5, 6, 7, 8, 0})), "[]")
}

// literal labels a graph by going over it until nothing changes.
func literal(graph [][]int, misere bool) []puzzle.Outcome {
	outcomes := make([]puzzle.Outcome, len(graph))
	for range graph {
		for p, options := range graph {
			if outcomes[p] = puzzle.Lose; misere && len(options) == 0 {
				outcomes[p] = puzzle.Win
			}
			before := slices.Clone(outcomes)
			if slices.Contains(options, p) {
				before[p] = puzzle.Draw // passing never wins, and always saves a loss
			}
			for _, q := range options {
				outcomes[p] = max(outcomes[p], -before[q])
			}
		}
	}
	return outcomes
}

func TestRandomGraphsAgreeWithTheDefinitions(t *testing.T) {
	random := rand.New(rand.NewPCG(21, 0))
	for round := range 2000 {
		graph, misere := make([][]int, 1+random.IntN(12)), round%3 == 0
		distance := make([][]int, len(graph))
		for p := range graph {
			distance[p] = slices.Repeat([]int{99}, len(graph))
			for range random.IntN(4) {
				if q := random.IntN(len(graph)); q < p || round%2 == 0 {
					graph[p], distance[p][q] = append(graph[p], q), 1
				}
			}
		}
		for k := range graph {
			for i := range graph {
				for j := range graph {
					distance[i][j] = min(distance[i][j], distance[i][k]+distance[k][j])
				}
			}
		}
		var longest func(p int) int
		longest = func(p int) (n int) {
			for _, q := range graph[p] {
				n = max(n, longest(q))
			}
			return n + 1
		}
		rules, outcomes := puzzle.New(func(p int) []int { return graph[p] }), literal(graph, misere)
		if misere {
			rules = rules.Misere()
		}
		for _, p := range random.Perm(len(graph)) {
			what, goal := fmt.Sprint(graph, misere, p), random.IntN(len(graph))
			want(t, what, must(rules.Outcome(p)), outcomes[p].String())
			for at, moves := p, 0; outcomes[p] >= puzzle.Draw && len(graph[at]) > 0 && moves < 30; moves++ {
				if moves%2 == 1 {
					at = graph[at][random.IntN(len(graph[at]))]
				} else if at = must(rules.Best(at)); -outcomes[at] < outcomes[p] || outcomes[p] == puzzle.Win && moves > len(graph) {
					t.Fatalf("%s: the best move throws the game away, or never ends it", what)
				}
			}
			if steps := len(must(rules.Path(p, goal))) - 1; p != goal && steps != (distance[p][goal]+1)%100-1 {
				t.Errorf("%s: %d moves to %d", what, steps, goal)
			}
			loops := slices.ContainsFunc(must(rules.Reachable(p)), func(q int) bool { return distance[q][q] < 99 })
			cycles := must(rules.Cycles(p))
			for _, cycle := range cycles {
				for i, q := range cycle {
					want(t, what, slices.Contains(graph[q], cycle[(i+1)%len(cycle)]), "true")
				}
			}
			value, err := rules.Value(p)
			play, errLongest := rules.Longest(p)
			if loops != (cycles != nil) || loops != errors.Is(err, puzzle.ErrEndless) || loops != errors.Is(errLongest, puzzle.ErrEndless) ||
				!loops && ((value == 0) != (outcomes[p] == puzzle.Lose) || len(play) != longest(p)) {
				t.Errorf("%s: got %v, %d, %v, %v", what, cycles, value, err, play)
			}
		}
	}
}

func TestItRemembersAndMovesAreInTheReadersOwnForm(t *testing.T) {
	calls := 0
	rules := puzzle.New(func(heaps []int) (next [][]int) {
		calls++
		for i, heap := range heaps {
			for left := range heap {
				next = append(next, slices.Replace(slices.Clone(heaps), i, i+1, left))
			}
		}
		return next
	}).Same(sorted)
	for a := range 30 {
		for b := range 30 {
			want(t, "value", must(rules.Value([]int{a, b})), fmt.Sprint(a^b))
		}
	}
	want(t, "calls", []int{calls, rules.Known()}, "[465 465]")
	want(t, "winning moves", must(rules.WinningMoves([]int{5, 4, 3})), "[[5 4 1]]")
	want(t, "path", must(rules.Path([]int{5, 2}, []int{0, 2})), "[[5 2] [0 2]]")
	want(t, "endings", must(rules.Endings([]int{5, 2})), "[[0 0]]")
}

func TestAnyPlainValueIsAPosition(t *testing.T) {
	type inner struct {
		name  string
		cells map[[2]int][]byte
		n     *big.Int
		rest  any
		flags [3]bool
		z     complex128
		next  *inner
	}
	p := inner{"é", map[[2]int][]byte{{1, -2}: {200}, {}: {}}, big.NewInt(-1 << 62), [2]any{1.5, [2]byte{1, 255}}, [3]bool{true}, 1i, &inner{rest: uint8(1)}}
	got := must(puzzle.New(func(p inner) []inner { return []inner{p, p} }).Moves(p))
	if len(got) != 1 || !puzzle.Equal(got[0], p) || got[0].next == p.next || fmt.Sprint(got[0].cells, got[0].n, got[0].rest) != fmt.Sprint(p.cells, p.n, p.rest) {
		t.Errorf("got %+v", got)
	}
	want(t, "equal", []bool{
		puzzle.Equal([]int(nil), []int{}), puzzle.Equal[any](1, int8(1)), puzzle.Equal([]string{"a", "b"}, []string{"ab", ""}), puzzle.Equal([][]int{{}, {1}}, [][]int{{1}, {}}),
	}, "[true false false false]")
}

func TestRefusals(t *testing.T) {
	type ring struct{ next *ring }
	loop := &ring{}
	loop.next = loop
	failure := func(_ any, err error) error { return err }
	grid := puzzle.New(func(p [8][8]int) [][8][8]int { p[p[0][0]%8][7]++; p[0][0]++; return [][8][8]int{p} }).Limit(5)
	for cause, err := range map[string]error{
		"passed the limit of 5 MB":       failure(grid.Loses([8][8]int{})),
		"proves nothing":                 failure(puzzle.New(func(s string) []string { return []string{s + "a"} }).Limit(5).Reachable("")),
		"endless or too large":           failure(puzzle.New(func(p [999]int) [][999]int { p[0] = (p[0] + 1) % 999; return [][999]int{p} }).Limit(5).Reachable([999]int{})),
		"larger than the limit of 1 MB":  failure(puzzle.New(func(s []string) [][]string { return [][]string{slices.Concat(s, s)} }).Value([]string{""})),
		"from [1 2] to [0 2]; make each": failure(puzzle.New(func(p []int) [][]int { p[0]--; return [][]int{p} }).Loses([]int{1, 2})),
		"limit of 2000 entries":          failure(puzzle.New(func(map[int]int) []map[int]int { return nil }).Loses(maps.Collect(slices.All(make([]int, 2001))))),
		"holds a func()":                 failure(puzzle.New(func(func()) []func() { return nil }).Loses(nil)),
		"points to itself":               failure(puzzle.New(func(*ring) []*ring { return nil }).Loses(loop)),
		"is missing":                     failure(puzzle.New[int](nil).Loses(1)),
		"from 1 to 4000 megabytes":       failure(puzzle.New(chomp).Limit(0).Loses(nil)),
		"the game is over":               failure(puzzle.New(chomp).Best([]int{1})),
		"their moves differ":             failure(puzzle.New(func(n int) []int { return []int{n * n} }).Same(func(n int) int { return n / 2 * 2 }).Path(3, 4)),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestOldSearchesMakeRoomForANewOne(t *testing.T) {
	rules := puzzle.New(func(n int) []int { return []int{n - 1}[:min(n%10_000, 1)] }).Limit(1)
	for start := 9999; start < 100_000; start += 10_000 {
		want(t, "the longest play", len(must(rules.Longest(start))), "10000")
	}
}
