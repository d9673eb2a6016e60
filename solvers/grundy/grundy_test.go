package grundy

import (
	"flag"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain fixes the seed of the property tests. Passing -rapid.seed overrides it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "137"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

func TestMex(t *testing.T) {
	for want, values := range [][]int{nil, {0, 0, -1}, {1, math.MaxInt, 0}, {2, 0, 1}} {
		if got := Mex(values...); got != want {
			t.Errorf("Mex(%v) = %d, want %d", values, got, want)
		}
	}
}

func TestSubtractASquare(t *testing.T) {
	var reused []int
	moves := func(heap int) []int {
		reused = reused[:0]
		for k := 1; k*k <= heap; k++ {
			reused = append(reused, heap-k*k)
		}
		return reused
	}
	want := []int{0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 0, 1, 0, 1, 2, 3, 2, 3, 4, 5} // OEIS A014586
	if got := must(Values(29, moves)); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if got := must(Of(29, moves)); got != want[29] {
		t.Errorf("Of(29) = %d", got)
	}
}

func wythoffMoves(p WythoffMove) (next []WythoffMove) {
	for _, d := range []WythoffMove{{1, 0}, {0, 1}, {1, 1}} {
		for a, b := p.A-d.A, p.B-d.B; a >= 0 && b >= 0; a, b = a-d.A, b-d.B {
			next = append(next, WythoffMove{a, b})
		}
	}
	return next
}

func TestWythoffAgreesWithTheDefinition(t *testing.T) {
	values := must(WythoffValues(100))
	for a, row := range values {
		for b, value := range row {
			var options []int
			var want []WythoffMove
			for _, m := range wythoffMoves(WythoffMove{a, b}) {
				if options = append(options, values[m.A][m.B]); values[m.A][m.B] == 0 {
					want = append(want, m)
				}
			}
			if w := must(Wythoff(a, b)); value != Mex(options...) || w.FirstWins != (value != 0) || !slices.Equal(w.Moves, want) {
				t.Fatalf("(%d, %d): value %d, %+v; want value %d, moves %v", a, b, value, w, Mex(options...), want)
			}
		}
	}
	if got := must(Of(WythoffMove{30, 41}, wythoffMoves)); got != values[30][41] {
		t.Errorf("Of gives %d, the table %d", got, values[30][41])
	}
}

func TestWythoffIsExactForHugeHeaps(t *testing.T) {
	// At k = F(2n+1), kφ is only just above F(2n+2): too close for floating point.
	for k, next := 1, 1; k < 2e18; k, next = k+next, k+2*next {
		if a, b, err := WythoffPair(k); err != nil || a != next || b != next+k {
			t.Errorf("WythoffPair(%d) = %d, %d, %v; want a = %d", k, a, b, err, next)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		a, b := math.MaxInt-rapid.IntMin(0).Draw(t, "a"), math.MaxInt-rapid.IntMin(0).Draw(t, "b")
		w := must(Wythoff(a, b))
		if w.FirstWins != (len(w.Moves) > 0) {
			t.Fatalf("got %+v", w)
		}
		for _, m := range w.Moves {
			legal := min(m.A, m.B) >= 0 && m.A <= a && m.B <= b && (m.A == a || m.B == b || a-m.A == b-m.B)
			if !legal || must(Wythoff(m.A, m.B)).FirstWins {
				t.Fatalf("%v does not win", m)
			}
		}
	})
}

func TestRefusals(t *testing.T) {
	kayles, one := must(Octal(Kayles)), must(Subtraction(1))
	_, _, negativePair := WythoffPair(-1)
	_, _, hugePair := WythoffPair(4e18)
	for i, c := range []struct {
		err   error
		cause string
	}{
		{errorOf(Values(3, func(h int) []int { return []int{h - 1} })), "heap of 0 to -1"},
		{errorOf(Values(3, func(h int) []int { return []int{h} })), "must leave a smaller heap"},
		{errorOf(Values(1e6, func(h int) []int { return make([]int, h) })), "so many moves"},
		{errorOf(Values(3, nil)), "missing"},
		{errorOf(Values(-1, nil)), "negative"},
		{errorOf(kayles.Values(math.MaxInt)), "too long"},
		{errorOf(Of(0, func(p int) []int { return []int{(p + 1) % 3} })), "return to the position 0"},
		{errorOf(Of(0, func(p int) []int { return []int{p + 1} })), "moves in a row"},
		{errorOf(Of("x", func(p string) []string { return []string{p + p} })), "256 MB"},
		{errorOf(Subtraction()), "needs amounts"},
		{errorOf(Subtraction(1, 0)), "at least 1"},
		{errorOf(Octal("0.78")), "not an octal code"},
		{errorOf(Octal("77")), "not an octal code"},
		{errorOf(must(Subtraction(1, math.MaxInt)).Period()), "no period"},
		{errorOf(one.CountLosing(-1)), "negative"},
		{errorOf(one.Analyze(1, -2)), "heap B is -2"},
		{errorOf(one.Reduce(big.NewInt(-2))), "heap A is -2"},
		{errorOf(one.SearchMisere(math.MaxInt)), "50 million"},
		{errorOf(one.SearchMisere(1000, 1000, 1000)), "50 million"},
		{errorOf(kayles.SearchMisere(3)), "no move splits"},
		{errorOf(Wythoff(1, -1)), "negative"},
		{errorOf(WythoffValues(2001)), "from 0 to 2000"},
		{negativePair, "negative"},
		{hugePair, "too large"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.cause) {
			t.Errorf("case %d: got %v, want an error with %q", i, c.err, c.cause)
		}
	}
}

func TestAnEndlessGameOfLargePositionsIsRefusedInTime(t *testing.T) {
	_, err := Of([8][8]int{}, func(p [8][8]int) [][8][8]int { p[0][0]++; return slices.Repeat([][8][8]int{p}, 64) })
	if err == nil || !strings.Contains(err.Error(), "256 MB") {
		t.Error(err)
	}
}
