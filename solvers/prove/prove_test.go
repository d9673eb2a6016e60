package prove

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/automaton"
)

func rules(t testing.TB, moves ...string) *Rules {
	t.Helper()
	r, err := New(moves...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func solved(t testing.TB, moves ...string) *Solution {
	t.Helper()
	s, err := rules(t, moves...).Solve()
	if err != nil {
		t.Fatalf("%q: %v", moves, err)
	}
	return s
}

// agree compares all that a solution says about small positions with plain search.
func agree(t *testing.T, moves []string, s *Solution) {
	t.Helper()
	l, machine, losing := newLiteral(moves), s.Automaton(), int64(0)
	side := []int{0, 120, 12, 6, 4, 2}[len(l.heaps)]
	for p := range box(len(l.heaps), side) {
		loses, err := s.Loses(p...)
		walk, _ := machine.Walk(p...)
		after, _ := s.WinningMove(p...)
		if err != nil || loses != l.loses(p) || walk.Accepted != loses || loses != (after == nil) || !loses && (!l.joins(p, after) || !l.loses(after)) {
			t.Fatalf("%q at %v: loses %v, accepted %v, moves to %v, %v; search says %v", moves, p, loses, walk.Accepted, after, err, l.loses(p))
		} else if loses {
			losing++
		}
	}
	if count, err := s.Count(side); err != nil || count.Int64() != losing {
		t.Errorf("%q: counts %v, %v; want %d", moves, count, err, losing)
	}
}

func TestKnownGames(t *testing.T) {
	for _, g := range known {
		s := solved(t, g.moves...)
		if a := s.Automaton(); a.Digits.String() != g.digits || len(a.States) != g.states {
			t.Errorf("%s: %v", g.name, s)
		}
		agree(t, g.moves, s)
	}
	s := solved(t, each("abc", "X < x")...)
	if got := s.Automaton().String(); s.Asked != 16 || got != "state 0 accepts; 000 → 0; 011 → 0; 101 → 0; 110 → 0" {
		t.Errorf("Nim, from %d positions: %s", s.Asked, got)
	}
}

func TestVariants(t *testing.T) {
	for _, g := range variants {
		t.Run(g.name, func(t *testing.T) { agree(t, g.moves, solved(t, g.moves...)) })
	}
}

// Whoever finds a counter in a can take them all, and make b as large as they like.
func TestInfinitelyManyMoves(t *testing.T) {
	s := solved(t, "A < a && B >= b", "B == b-1")
	for p := range box(2, 20) {
		if loses, _ := s.Loses(p...); loses != (p[0] == 0 && p[1]%2 == 0) {
			t.Fatalf("%v loses: %v", p, loses)
		}
	}
}

func randomMoves(random *rand.Rand) (moves []string) {
	pick := func(from ...string) string { return from[random.Intn(len(from))] }
	heaps := []string{"a", "b", "c"}[:1+random.Intn(3)]
	for i := range len(heaps) + random.Intn(3) {
		x, y := heaps[i%len(heaps)], pick(heaps...)
		move := pick("X < x", "X == x-#", "X == x-#", "X < x && x-X <= #", "X < x && (x-X)%# == 0", "X <= x-#", "X < x && X%2 != x%2")
		if y > x {
			move += pick("", " && Y == y-1", " && Y == y+#", " && Y < y", " && Y == y+x-X")
		}
		move += pick("", "", "", " && x >= y", " && y%2 == 0", " && !(x == # || y < 2)")
		moves = append(moves, strings.NewReplacer("x", x, "X", strings.ToUpper(x), "y", y, "Y", strings.ToUpper(y), "#", pick("1", "2", "3")).Replace(move))
	}
	return moves
}

func TestRandomGames(t *testing.T) {
	random, unknown := rand.New(rand.NewSource(1)), 0
	for range 80 {
		moves := randomMoves(random)
		if s, err := rules(t, moves...).Limit(10).Solve(); errors.Is(err, ErrNotKnown) {
			unknown++
		} else if err != nil {
			t.Fatalf("%q: %v", moves, err)
		} else {
			agree(t, moves, s)
		}
	}
	if unknown > 12 {
		t.Errorf("%d of 80 are not known", unknown)
	}
}

func randomNumber(random *rand.Rand, depth int, bits bool) string {
	if depth == 0 {
		return []string{"a", "b", "a", "b", "0", "1", "3", "7", "260"}[random.Intn(9)]
	}
	forms := []string{"(x + y)", "(x - y)", "(x - y)", "(2*x)", "(x % 3)", "(x / 2)", "min(x, y)", "max(x, y)", "abs(x)", "(x ^ y)", "(x & y)", "(x | y)", "(x &^ y)"}
	if !bits {
		forms = forms[:9]
	}
	return strings.NewReplacer("max", "max", "x", randomNumber(random, depth-1, bits), "y", randomNumber(random, random.Intn(depth), bits)).Replace(forms[random.Intn(len(forms))])
}

func TestAutomataMeanWhatExpressionsSay(t *testing.T) {
	random := rand.New(rand.NewSource(2))
	for i := range 300 {
		in := reader{&work{limit: 1e9}, automaton.Digits(i % 2)}
		bits := in.digits == automaton.Binary
		text := randomNumber(random, 2, bits) + []string{" < ", " <= ", " == ", " != ", " >= ", " > "}[random.Intn(6)] + randomNumber(random, 1, bits)
		d, holds := in.and(in.translate(parse(text), []string{"a", "b"}, asClaim), in.proper(3)), interpret(text)
		for range 200 {
			a, b := random.Intn(1<<random.Intn(11)), random.Intn(1<<random.Intn(11))
			if got := d.has(wordOf(in.digits, large([]int{a, b}))); got != (holds(map[string]int{"a": a, "b": b}) == 1) {
				t.Fatalf("%s in %s is %v at %d, %d", text, in.digits, got, a, b)
			}
		}
	}
}

// Wythoff (1907): the losing pairs are ⌊nφ⌋ and that plus n.
func TestHugePositions(t *testing.T) {
	s, n := solved(t, wythoff...), new(big.Int).Exp(big.NewInt(10), big.NewInt(300), nil)
	a := new(big.Int).Mul(n, n)
	a.Rsh(a.Add(a.Sqrt(a.Mul(a, big.NewInt(5))), n), 1)
	b := new(big.Int).Add(a, n)
	if loses, err := s.LosesBig(a, b); !loses || err != nil {
		t.Errorf("the pair for 10^300: %v, %v", loses, err)
	}
	if after, err := s.WinningMoveBig(a, new(big.Int).Lsh(b, 70)); err != nil || after[0].Cmp(a) != 0 || after[1].Cmp(b) != 0 {
		t.Errorf("moves to %v, %v", after, err)
	}
	side := new(big.Int).Lsh(big.NewInt(1), 1000) // any two heaps have one third that balances them
	if count, err := solved(t, each("abc", "X < x")...).CountBig(side); err != nil || count.Cmp(new(big.Int).Mul(side, side)) != 0 {
		t.Errorf("counts %v, %v", count, err)
	}
}

func TestWrongGuessesAreWrongWhereTheySay(t *testing.T) {
	for _, moves := range [][]string{each("a", takes(1, 3, 4)...), wythoff, fibonacciNim} {
		attempts := solved(t, moves...).Attempts()
		for _, a := range attempts {
			if walk, err := a.Automaton.Walk(a.Position...); err != nil || walk.Accepted == a.Loses || a.Loses != newLiteral(moves).loses(a.Position) {
				t.Errorf("%q: %+v, %v", moves, a, err)
			}
		}
		if len(attempts) == 0 {
			t.Errorf("%q has no wrong guess", moves)
		}
	}
}

func TestLosesWhen(t *testing.T) {
	nim := each("abc", "X < x")
	for _, c := range []struct {
		moves      []string
		claim      string
		at, next   []int
		containing string
	}{
		{nim, "a^b^c == 0", nil, nil, "Proved for all heaps"},
		{nim, "(a+b+c)%2 == 0", []int{0, 0, 2}, []int{0, 0, 0}, "first half"},
		{nim, "a+b == c || a+c == b || b+c == a", []int{1, 1, 2}, []int{1, 1, 0}, "a = 1, b = 1 and c = 2"},
		{nim, "a^b^c == 0 && a < 1e15", []int{1e15, 0, 1e15}, nil, "second half"},
		{nim, "a^b^c == 0 || a == 1<<40 && b+c == 5", []int{1 << 40, 0, 5}, []int{5, 0, 5}, "first half"},
		{[]string{"A < a && 2*A >= a"}, "a&(a+1) == 0", nil, nil, "lowers a,"},
		{[]string{"A < a && A != b && A != c", "B < b && B != a && B != c", "C < c && C != a && C != b"}, "false", []int{0, 0, 0}, nil, "second half"},
		{each("abc", "X < x && x-X <= 4"), "a%5 ^ b%5 ^ c%5 == 0", nil, nil, "Proved"},
		{[]string{"A < a", "B < b && A == a+b-B", "C < c && B == b+c-C"}, "a == c", nil, nil, "a + 2*b + 3*c"},
		{[]string{"A > a && A <= a+10 && A <= 100"}, "a%11 == 1 || a >= 100", nil, nil, "100 - a"},
		{[]string{"A > a && A <= a+10 && A <= 100"}, "a%11 == 1 && a != 89 || a >= 100", []int{89}, nil, "second half"},
		{[]string{"A > a && A <= a+3 && A <= 30"}, "a%4 == 0", []int{0}, nil, "a = 0, because of a fault at a larger position. It calls 29 winning"},
		{[]string{"A < a", "B < b && A == a+b-B"}, "a == 0 && b != 1e12", []int{0, 1e12}, nil, "b = 1000000000000. It"},
		{[]string{"A < a && B >= b", "B == b-1"}, "a == 0", []int{0, 1}, []int{0, 0}, "b = 1. It"},
		{[]string{"A == a-1 && B > b+5", "a == 0 && B == b-1"}, "a == 0 && b == 0", []int{1, 0}, nil, "or at a position that can follow it"},
		{fibonacciNim, "n == 0 || q == 0", []int{2, 1}, nil, "second half"},
		{[]string{"N < n && n-N <= q && Q == n-N"}, "n == 0 || q < n&-n", nil, nil, "Proved"},
		{[]string{"A == a-2 && B == b+1", "B == b-2 && A == a+1"}, "(a-b+1)%6 < 3", nil, nil, "Proved"},
		{nim, "a^2 == b", []int{0, 0, 0}, nil, "not a power"},
		{wythoff, "a == 2*b || b == 2*a", []int{2, 4}, []int{2, 1}, "first half"},
	} {
		v, err := rules(t, c.moves...).LosesWhen(c.claim)
		if err != nil || v.Proved != (c.at == nil) || !slices.Equal(v.Position, c.at) || !slices.Equal(v.Next, c.next) || !strings.Contains(v.String(), c.containing) {
			t.Errorf("%s: %v, %v, %v, %v", c.claim, v.Position, v.Next, v, err)
		}
	}
}

func TestCounterexamplesAreWrongAndSmallest(t *testing.T) {
	random := rand.New(rand.NewSource(3))
	for range 150 {
		moves := append(randomMoves(random), "B == b-2")
		l, claim := newLiteral(moves), randomNumber(random, 2, true)+" == 0"
		v, err := rules(t, moves...).LosesWhen(claim)
		wrong := func(p []int) bool { return l.loses(p) != (interpret(claim)(l.env(p)) == 1) }
		if err != nil || !v.Proved && !wrong(v.Position) {
			t.Fatalf("%q, %s: %v, %v", moves, claim, v, err)
		}
		for p := range box(len(l.heaps), 4) {
			if (v.Proved || total(p) < total(v.Position)) && wrong(p) {
				t.Fatalf("%q, %s: %v; but it is wrong at %v", moves, claim, v, p)
			}
		}
	}
}

func TestTheCheckerRejectsWhatIsSpoilt(t *testing.T) {
	for _, moves := range [][]string{each("a", takes(1, 3, 4)...), wythoff, fibonacciNim} {
		s := solved(t, moves...)
		in, spoilt := reader{&work{limit: 1e9}, s.moves.digits}, 0
		for i := 1; i < len(s.losing.next); i++ {
			d := *s.losing
			d.next = slices.Clone(d.next)
			d.next[i] = (d.next[i] + 1) % int32(len(d.accepts))
			other := in.and(in.minimal(&d), in.proper(d.tracks))
			if !in.and(other, in.not(s.losing)).empty() || !in.and(s.losing, in.not(other)).empty() {
				first, second := s.rules.halves(in, other)
				if spoilt++; first.empty() && second.empty() {
					t.Errorf("%q: arrow %d is changed, and the checker passes it", moves, i)
				}
			}
		}
		if spoilt < 10 {
			t.Errorf("%q: only %d were spoilt", moves, spoilt)
		}
	}
	shift, in := rules(t, "A == a-1 && B == b+1", "B < b").game()
	up, _ := rules(t, "A == a+1").game()
	if shift.descends(in, []quantity{{weights: []int{1, 1}}}) || shift.descends(in, []quantity{{weights: []int{0, 1}}, {weights: []int{1, 0}}}) ||
		!shift.descends(in, []quantity{{weights: []int{1, 0}}, {weights: []int{0, 1}}}) || up.descends(in, []quantity{{constant: 99, weights: []int{-1}}}) {
		t.Error("descends misjudges a measure")
	}
}

func TestMistakes(t *testing.T) {
	for _, c := range [][3]string{ // a move, a claim, and the words
		{"A = a-1", "", `in "A = a-1", "=" does not compare`},
		{"A < a +", "", "ends too soon"},
		{"A < (a", "", "brackets"},
		{"A < 2a", "", `"2a" needs a *`},
		{"A < a and A > 0", "", "write &&"},
		{"A ≤ a-1", "", "write <="},
		{"A < a//2", "", "write / to divide"},
		{"A < a, B < b", "", "a string of its own"},
		{"0 < A < a", "", "two comparisons at once"},
		{"A == a*b", "", `"a*b" multiplies two unknowns`},
		{"A == a%b", "", `"a%b" must divide by a constant`},
		{"A == a%0", "", "must divide by a constant"},
		{"A == a^1", "", `"a^1" works on bits`},
		{"A == a-1.5", "", `"1.5" is not a whole number`},
		{"A == a-99999999999999999999", "", "is not a whole number up to"},
		{"A == a*1000*1000", "", "more than the limit"},
		{"A-a", "", "is a number, where a condition is needed"},
		{"A == sqrt(a)", "", "is not a call that these rules know"},
		{"A == a[0]", "", "is not something that these rules can use"},
		{"take > 0 && A == a-Take", "", "only by its capitals"},
		{"a > 0", "", "changes no heap"},
		{"heap > 0", "", "changes no heap"},
		{"Ж < ж", "", "cannot name a heap"},
		{" ", "", "is empty"},
		{"A <= a", "", "from 0 that changes nothing"},
		{"A < a || B < b", "", "each side of a ||"},
		{"A == a-1 && B == b+1 || A == a+1 && B == b-1", "", "go round (0, 1) → (1, 0) → (0, 1)"},
		{"A == a+1", "", "no reason was found why play must end"},
		{"a%2 == 0 && a > 0 && A == a/2 || a%2 == 1 && a > 1 && A == 3*a+1", "", "not known: no reason was found"},
		{"A < a", "A == 0", "write a"},
		{"A < a", "b == 0", `"b" is not a heap of these rules, which name only a`},
		{"A < a", "a", "compare it with something"},
		{"A < a", "a*a == 0", "multiplies two unknowns"},
		{"A == a+1", "true", "no reason was found"},
	} {
		r, err := New(c[0])
		if err == nil && c[1] == "" {
			_, err = r.Solve()
		} else if err == nil {
			_, err = r.LosesWhen(c[1])
		}
		if err == nil || !strings.Contains(err.Error(), c[2]) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q, %q: %v; want %q", c[0], c[1], err, c[2])
		}
	}
	last := func(_ any, err error) string { return fmt.Sprint(err) }
	s := solved(t, "A < a && a-A <= 2 && k > 0")
	for want, got := range map[string]string{
		"each name of one letter is a heap": last(s.Loses(5)),
		"k is -1":                           last(s.WinningMove(5, -1)),
		"bound cannot be negative":          last(s.Count(-1)),
		"is nil":                            last(s.LosesBig(nil, nil)),
		"there are no rules":                last((*Rules)(nil).Limit(5).Solve()),
		"there is no solution":              last((*Solution)(nil).Loses(1)),
		"from 1 to 1000 kinds":              last(New()),
		"from 1 to 8000":                    last(rules(t, "A < a").Limit(0).Keeps("a")),
		"only Keeps and Lowers":             last(rules(t, each("abcdefghi", "X < x")...).Solve()),
		"infinitely many moves":             last(rules(t, "A < a && B >= b").Puzzle().Moves([]int{1, 1})),
		"too many to list":                  last(rules(t, "A < a").Puzzle().Moves([]int{1e9})),
		"no move at all fits":               solved(t, "A < a", "B < b && b == b+1").String(),
		"limit, in \"A < a && a-A <= limit\", is any number": solved(t, "A < a && a-A <= limit").String(),
		"as large as the mover likes":                        solved(t, "A < a && B >= b").String(),
		"k never changes":                                    last(rules(t, "k > 0 && A == a-k").Limit(5).Solve()),
		"that proves nothing":                                last(rules(t, chomp3...).Limit(20).Solve()),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s; want %q", got, want)
		}
	}
}

func TestAsAPuzzleAndAnOpponent(t *testing.T) {
	for _, moves := range [][]string{wythoff, fibonacciNim, {"A == a-1 && B == 4*b+3"}} {
		s, l := solved(t, moves...), newLiteral(moves)
		l.reach = func(p []int) int { return 4*slices.Max(p) + 3 }
		for p := range box(2, 6) {
			want := l.options(p)
			slices.SortFunc(want, slices.Compare)
			got, err := s.rules.Puzzle().Moves(p)
			slices.SortFunc(got, slices.Compare)
			after, _ := s.WinningMove(p...)
			if reply := s.Reply(p); err != nil || fmt.Sprint(got) != fmt.Sprint(want) || want != nil && !l.joins(p, reply) || after != nil && !slices.Equal(reply, after) {
				t.Fatalf("%q at %v: %v, %v, and replies %v; want %v", moves, p, got, err, reply, want)
			}
		}
	}
}

func TestAnOpponentWithTooManyMovesToListStillMoves(t *testing.T) {
	if got := solved(t, "A < a", "B < b").Reply([]int{1e9, 1e9}); len(got) != 2 || min(got[0], got[1]) >= 1e9 || max(got[0], got[1]) != 1e9 {
		t.Errorf("it moves to %v", got)
	}
}

func BenchmarkSolve(b *testing.B) {
	games := []game{{"Welter", []string{"A < a && A != b && A != c", "B < b && B != a && B != c", "C < c && C != a && C != b"}}, {"three rows of Chomp", chomp3}}
	for _, g := range known {
		games = append(games, g.game)
	}
	for _, g := range games {
		b.Run(g.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = rules(b, g.moves...).Solve()
			}
		})
	}
}
