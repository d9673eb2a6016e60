package sequence

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/solvers/beans"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func wholes(ns ...int) (list []*big.Int) {
	for _, n := range ns {
		list = append(list, whole(n))
	}
	return list
}

func tabulate(n int, term func(k int) *big.Int) (terms []*big.Int) {
	for k := range n {
		terms = append(terms, term(k))
	}
	return terms
}

func raise(base, exponent int) *big.Int { return new(big.Int).Exp(whole(base), whole(exponent), nil) }

// unroll follows a recurrence literally, until there are n terms.
func unroll(cs, first []*big.Int, n int) []*big.Int {
	terms := slices.Clone(first)
	for k := len(first); k < n; k++ {
		next := new(big.Int)
		for i, c := range cs {
			next.Add(next, new(big.Int).Mul(c, terms[k-1-i]))
		}
		terms = append(terms, next)
	}
	return terms
}

func draw(r *rand.Rand, n, most int) []*big.Int {
	return tabulate(n, func(int) *big.Int { return whole(r.IntN(2*most+1) - most) })
}

func checkTerms(t *testing.T, law Law, want []*big.Int) {
	t.Helper()
	for k, term := range want {
		if got := law.Term(k); got == nil || !same(got, term) {
			t.Fatalf("term %d is %v, want %v: %v", k, got, term, law)
		}
	}
}

func TestRandomRecurrences(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		d, exceptions := 1+r.IntN(8), r.IntN(3)
		cs := draw(r, d, []int{3, 1000, 1e18}[r.IntN(3)])
		terms := unroll(cs, draw(r, d+exceptions, 1000), 60)
		law := must(Guess(terms[:2*(d+exceptions)+2]...))
		checkTerms(t, law, terms)
		if len(law.Coefficients()) > d || law.Proved || law.Spare < 2 {
			t.Fatalf("for %v: %v", cs, law)
		}
	}
}

func TestRandomPolynomialsForEachRemainder(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for m := 1; m <= 12; m++ {
		for _, degree := range []int{0, 1, 3, 7} {
			cs := draw(r, m*(degree+1), 1000)
			term := func(k int) *big.Int {
				sum := new(big.Int)
				for j, c := range cs[k%m*(degree+1):][:degree+1] {
					sum.Add(sum, new(big.Int).Mul(c, raise(k, j)))
				}
				return sum
			}
			law := must(Guess(tabulate(len(cs)+max(m, 3), term)...))
			checkTerms(t, law, tabulate(200, term))
			if !same(law.Term(1e18+7), term(1e18+7)) || law.Growth() != 1 {
				t.Fatalf("period %d, degree %d: %v", m, degree, law)
			}
		}
	}
}

func TestOnePileOfBeans(t *testing.T) {
	moves := func(k int) *big.Int { return must(beans.Solve(beans.Row(k + 1))).Moves }
	law := must(Guess(tabulate(10, moves)...))
	checkTerms(t, law, tabulate(300, moves))
	if !same(law.Term(1e18), moves(1e18)) || fmt.Sprint(law.Coefficients()) != "[1 3 -3 -3 3 1 -1]" {
		t.Errorf("got %v, with coefficients %v", law, law.Coefficients())
	}
}

func TestSpareTerms(t *testing.T) {
	for _, c := range []struct {
		terms []int
		spare int // or 0, for a refusal
	}{
		{[]int{1, 4, 10, 20, 35, 56}, 2}, {[]int{1, 4, 10, 20, 35, 56, 84}, 3}, {[]int{1, 4, 10, 20, 35}, 0},
		{[]int{1, 3, 7, 15, 31}, 2}, {[]int{1, 1, 2, 3, 5, 8}, 2}, {[]int{1, 1, 2, 3, 5}, 0},
		{[]int{1, 5, 2, 1, 5, 2}, 3}, {[]int{1, 5, 2, 1, 5}, 0},
		{[]int{1, 2, 4, 8, 16, 31}, 0}, {[]int{1, 2, 4, 8, 16, 31, 57}, 2},
		{[]int{64, 32, 16, 8, 4, 2, 1}, 0},
	} {
		if law, err := Guess(c.terms...); law.Spare != c.spare || (err != nil) != (c.spare == 0) {
			t.Errorf("%v: %v, %v", c.terms, law, err)
		}
	}
}

func TestFamousSequencesHaveNoLaw(t *testing.T) {
	const n = 60
	var primes []*big.Int
	for k := 2; len(primes) < n; k++ {
		if whole(k).ProbablyPrime(0) {
			primes = append(primes, whole(k))
		}
	}
	partitions := zeros(n)
	partitions[0].SetInt64(1)
	for part := 1; part < n; part++ {
		for k := part; k < n; k++ {
			partitions[k].Add(partitions[k], partitions[k-part])
		}
	}
	for name, terms := range map[string][]*big.Int{
		"primes":     primes,
		"partitions": partitions,
		"factorials": tabulate(n, func(k int) *big.Int { return new(big.Int).MulRange(1, int64(k)) }),
		"Catalan": tabulate(n, func(k int) *big.Int {
			c := new(big.Int).Binomial(int64(2*k), int64(k))
			return c.Quo(c, whole(k+1))
		}),
	} {
		for length := 6; length <= n; length++ {
			if law, err := Guess(terms[:length]...); err == nil {
				t.Errorf("%d terms of the %s: %v", length, name, law)
			}
		}
	}
}

func TestChanceSeldomGivesALaw(t *testing.T) {
	const trials = 1000
	r := rand.New(rand.NewPCG(3, 3))
	for _, c := range []struct{ below, length, most int }{
		{10, 4, 10}, {10, 6, 10}, {10, 8, 2}, {10, 12, 0}, {100, 6, 0}, {2, 8, 170}, {2, 20, 25},
	} {
		laws := 0
		for range trials {
			if _, err := Guess(tabulate(c.length, func(int) *big.Int { return whole(r.IntN(c.below)) })...); err == nil {
				laws++
			}
		}
		t.Logf("%d terms below %d: %d laws in %d", c.length, c.below, laws, trials)
		if laws > c.most {
			t.Errorf("want at most %d", c.most)
		}
	}
}

// Modulo a prime that divides every term, a sequence seems to be all zeros.
func TestUnluckyPrimes(t *testing.T) {
	first := int64(firstPrime)
	second := primeBelow(first)
	for _, scale := range []int{int(first), int(second), int(first * second)} {
		terms := unroll(wholes(1, 1), wholes(scale, scale), 30)
		checkTerms(t, must(Guess(terms[:8]...)), terms)
		terms = unroll(wholes(1, 1+scale), wholes(1, 1), 30)
		checkTerms(t, must(Guess(terms[:8]...)), terms)
	}
}

func TestRefusals(t *testing.T) {
	fail := func(_ any, err error) error { return err }
	fibonacci := must(Guess(1, 1, 2, 3, 5, 8))
	long := must(Shortest(300, unroll(slices.Repeat(wholes(1), 300), slices.Repeat(wholes(1), 300), 600), ""))
	for _, c := range []struct {
		err  error
		want string
	}{
		{fail(Guess[int]()), "at least 3 terms"},
		{fail(Guess(1, 2)), "not 2"},
		{fail(Guess(2, 3, 5, 7, 11, 13)), "these 6 terms with enough to spare: if there is one, give more terms"},
		{fail(Guess(make([]int, 1001)...)), "the limit is 1000"},
		{fail(Guess(whole(1), nil)), "term 1 cannot be used"},
		{fail(Guess("1", "2", "x")), "term 2 cannot be used"},
		{fail(Guess(slices.Repeat([]*big.Int{raise(10, 100_000)}, 40)...)), "too large"},
		{fail(Shortest(-1, nil, "")), "from 0 to 2000"},
		{fail(Shortest(2, wholes(1, 2, 3), "")), "it takes 4 terms"},
		{fail(Shortest(1, wholes(1, 2, 3), "")), "obey no recurrence"},
		{fail(Shortest(1, wholes(2, 1), "")), "obey no recurrence"},
		{fail(fibonacci.Far(nil)), "missing"},
		{fail(fibonacci.Far(whole(-1))), "cannot be negative"},
		{fail(fibonacci.Far(whole(479_000))), "10^100000"},
		{fail(fibonacci.Far(raise(10, 100_000))), "10^100000"},
		{fail(must(Guess(0, 1, 4, 9, 16)).Far(raise(10, 50_001))), "10^100000"},
		{fail(long.Far(whole(1e9))), "too long"},
		{fail(Law{}.Far(whole(0))), "no law"},
	} {
		if c.err == nil || !strings.Contains(c.err.Error(), c.want) {
			t.Errorf("got %v, want %q", c.err, c.want)
		}
	}
}

func BenchmarkGuess(b *testing.B) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, c := range []struct {
		name  string
		terms []*big.Int
	}{
		{"six terms", wholes(1, 4, 10, 20, 35, 56)},
		{"order 499", unroll(draw(r, 499, 9), draw(r, 499, 9), 1000)},
		{"degree 498", tabulate(1000, func(k int) *big.Int { return raise(k, 498) })},
		{"1000 random terms", draw(r, 1000, 1e9)},
		{"1000 halves", tabulate(1000, func(k int) *big.Int { return raise(2, 1000-k) })},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				law, _ := Guess(c.terms...)
				_ = law.String()
			}
		})
	}
}
