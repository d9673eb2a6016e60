package sequence

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestFormulas(t *testing.T) {
	for _, c := range []struct {
		terms      []int
		plain, tex string
	}{
		{[]int{0, 0, 0}, "0", "0"},
		{[]int{-1, -1, -1}, "−1", "-1"},
		{[]int{2, 4, 6, 8}, "2k + 2", "2k + 2"},
		{[]int{10, 9, 6, 1, -6}, "−k² + 10", "-k^{2} + 10"},
		{[]int{2, 4, 10, 20, 34}, "2(k² + 1)", "2(k^{2} + 1)"},
		{[]int{0, -1, -3, -6, -10}, "−k(k + 1)/2", `\frac{-k(k + 1)}{2}`},
		{[]int{1, 2, 4, 7, 11}, "(k² + k + 2)/2", `\frac{k^{2} + k + 2}{2}`},
		{[]int{0, 1, 5, 14, 30, 55}, "k(k + 1)(2k + 1)/6", `\frac{k(k + 1)(2k + 1)}{6}`},
		{[]int{0, 1, 9, 36, 100, 225, 441}, "k²(k + 1)²/4", `\frac{k^{2}(k + 1)^{2}}{4}`},
		{[]int{3, -6, 12, -24}, "3·(−2)^k", `3 \cdot (-2)^k`},
		{[]int{-1, 1, -1, 1}, "−(−1)^k", "-(-1)^k"},
		{[]int{1, 3, 6, 12, 24, 48}, "3·2^(k − 1) from k = 1 on, starting with 1", `3 \cdot 2^{k - 1} \quad \text{from } k = 1 \text{ on, starting with } 1`},
		{[]int{9, 2, 4, 8, 16, 32}, "2^k from k = 1 on, starting with 9", ""},
		{[]int{9, 1, 4, 9, 16, 25, 36, 49}, "k² from k = 1 on, starting with 9", ""},
		{[]int{0, 0, 1, 1, 2, 2, 3}, "k/2 for even k, and (k − 1)/2 for odd k",
			`\begin{cases} \frac{k}{2} & \text{for even } k \\ \frac{k - 1}{2} & \text{for odd } k \end{cases}`},
		{[]int{4, 0, 7, 4, 0, 7}, "4 if k mod 3 = 0, 0 if k mod 3 = 1, and 7 if k mod 3 = 2", ""},
		{[]int{1, 3, 7, 15, 31}, "3a(k − 1) − 2a(k − 2) from k = 2 on, starting with 1, 3", ""},
	} {
		law := must(Guess(c.terms...))
		if law.Formula() != "a(k) = "+c.plain || c.tex != "" && law.TeX() != "a(k) = "+c.tex {
			t.Errorf("%v: got %s and %s", c.terms, law.Formula(), law.TeX())
		}
	}
}

func TestLongFormulasAreCutShort(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	huge := func(int) *big.Int { return new(big.Int).Mul(raise(7, 300), big.NewInt(r.Int64())) }
	period := slices.Repeat(poly{whole(0)}, 13)
	period[0], period[12] = whole(1), whole(-1)
	cubes := Law{recurrence: recurrence{char: period.times(period).times(period).times(period)}}
	for _, terms := range [][]*big.Int{
		unroll(draw(r, 100, 9), draw(r, 100, 9), 202),
		unroll(cubes.Coefficients(), tabulate(60, huge), 130),
		tabulate(400, func(k int) *big.Int { return new(big.Int).Binomial(int64(k+150), 150) }),
		tabulate(4, func(k int) *big.Int { return raise(10, 900*k) }),
	} {
		law := must(Guess(terms...))
		text, tex := law.String(), law.TeX()
		if utf8.RuneCountInString(text) > 3000 || len(tex) > 3500 || !strings.Contains(text, "…") || !strings.Contains(tex, `\dots`) ||
			strings.Count(tex, "{") != strings.Count(tex, "}") || strings.Contains(law.Formula(), "…") {
			t.Errorf("got %s and %s", text, tex)
		}
	}
}

// withRoots returns a law whose characteristic polynomial is the product of the factors.
func withRoots(factors ...poly) Law {
	char := poly{whole(1)}
	for _, f := range factors {
		char = char.times(f)
	}
	d := len(char) - 1
	first := append(zeros(d-1), whole(1))
	return must(Shortest(d, recurrence{char, d}.extend(first, 2*d), ""))
}

// binomial returns x^n − c.
func binomial(n, c int) poly { return slices.Concat(wholes(1), zeros(n-1), wholes(-c)) }

func TestGrowth(t *testing.T) {
	var wilkinson []poly
	for root := 1; root <= 40; root++ {
		wilkinson = append(wilkinson, binomial(1, root))
	}
	for _, c := range []struct {
		factors []poly
		want    float64
	}{
		{[]poly{wholes(1, -1, -1)}, math.Phi},
		{slices.Repeat([]poly{wholes(1, 1, -1)}, 20), math.Phi},
		{slices.Repeat([]poly{binomial(1, 3)}, 100), 3},
		{[]poly{wholes(1, -6, 25), binomial(1, 4)}, 5}, // 3 ± 4i
		{[]poly{binomial(1, 1000), binomial(1, -1001)}, 1001},
		{[]poly{binomial(64, 3), binomial(1, 1)}, math.Pow(3, 1.0/64)},
		{[]poly{binomial(128, 3)}, math.Pow(3, 1.0/128)},
		{[]poly{binomial(97, 2)}, math.Pow(2, 1.0/97)},
		{[]poly{binomial(17, 1), binomial(16, 1), binomial(16, 1)}, 1},
		{[]poly{wholes(1, 1, 0, -1, -1, -1, -1, -1, 0, 1, 1)}, 1.17628081825991750}, // Lehmer's number
		{wilkinson, 40},
	} {
		law := withRoots(c.factors...)
		if got := law.Growth(); math.Abs(got/c.want-1) > 1e-12 || c.want == math.Round(c.want) && got != c.want {
			t.Errorf("got %v, want %v: %v", got, c.want, law)
		}
	}
}

func TestGrowthInWords(t *testing.T) {
	for want, law := range map[string]Law{
		"It does not grow.":                  must(Guess(5, 0, 0, 0)),
		"It repeats every 3 terms.":          withRoots(binomial(3, 1)),
		"It grows like k.":                   withRoots(binomial(2, 1), binomial(1, 1)),
		"every root of x¹³ − 1 has size 1.":  withRoots(binomial(13, 1)),
		"rate is 2, the size of the largest": withRoots(binomial(2, -4)),
		"rate is about 10^400.00,":           must(Guess("1", "10^400", "10^800", "10^1200")),
	} {
		if !strings.Contains(law.String(), want) {
			t.Errorf("got %q, want %q", law, want)
		}
	}
}

func TestFarTerms(t *testing.T) {
	// F(2n) = F(n)·(2F(n + 1) − F(n)).
	const n = 239_000
	fibonacci := must(Guess(0, 1, 1, 2, 3, 5))
	want := new(big.Int).Lsh(fibonacci.Term(n+1), 1)
	if want.Mul(want.Sub(want, fibonacci.Term(n)), fibonacci.Term(n)); !same(fibonacci.Term(2*n), want) {
		t.Error("the Fibonacci numbers break their doubling formula")
	}
	k := raise(10, 100)
	thirteenths := must(Guess(tabulate(30, func(k int) *big.Int { return whole(k / 13) })...))
	if got := must(thirteenths.Far(k)); !same(got, new(big.Int).Quo(k, whole(13))) {
		t.Errorf("10^100 / 13 is not %v", got)
	}
	if fibonacci.Term(-1) != nil || fibonacci.Term(math.MaxInt) != nil {
		t.Error("a term that is out of range is not nil")
	}
}

func TestALawSharesNoNumbers(t *testing.T) {
	terms := wholes(1, 1, 2, 3, 5, 8)
	law := must(Guess(terms...))
	for _, n := range slices.Concat(terms, law.Coefficients(), []*big.Int{law.Term(0)}) {
		n.SetInt64(99)
	}
	checkTerms(t, law, wholes(1, 1, 2, 3, 5, 8, 13, 21))
}

func TestTheZeroLaw(t *testing.T) {
	var law Law
	if law.Term(0) != nil || law.Coefficients() != nil || law.Growth() != 0 ||
		law.Formula()+law.TeX()+law.Polynomial() != "" || law.String() != "There is no law." {
		t.Errorf("got %v", law)
	}
}

func BenchmarkTerm(b *testing.B) {
	fibonacci := must(Guess(0, 1, 1, 2, 3, 5))
	for b.Loop() {
		fibonacci.Term(478_000)
	}
}
