package beans

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// A poly is a polynomial's whole coefficients, from the constant up. Neither end is 0.
type poly []*big.Int

func polyOf(coefficients ...int) poly {
	p := make(poly, len(coefficients))
	for i, c := range coefficients {
		p[i] = big.NewInt(int64(c))
	}
	return p
}

// polynomial returns Σ give(d)·x^d − take as x^lowest · p. It is empty if a move changes nothing.
func (m move) polynomial() (p poly, lowest int) {
	c := make([]int, m.left+1+m.right)
	c[m.left] = -m.loss
	for _, g := range m.gifts {
		c[m.left+g.offset] = g.count
	}
	for len(c) > 0 && c[len(c)-1] == 0 {
		c = c[:len(c)-1]
	}
	for lowest = -m.left; len(c) > 0 && c[0] == 0; lowest++ {
		c = c[1:]
	}
	return polyOf(c...), lowest
}

func (p poly) at(x int64) *big.Int {
	sum := new(big.Int)
	for _, c := range slices.Backward(p) {
		sum.Mul(sum, big.NewInt(x)).Add(sum, c)
	}
	return sum
}

// over returns p/f, if that is a polynomial with whole coefficients.
func (p poly) over(f poly) (poly, bool) {
	if len(p) < len(f) {
		return nil, false
	}
	rest, q, t := slices.Clone(p), make(poly, len(p)-len(f)+1), new(big.Int)
	for i := len(q) - 1; i >= 0; i-- {
		if q[i], _ = new(big.Int).QuoRem(rest[i+len(f)-1], f[len(f)-1], t); t.Sign() != 0 {
			return nil, false
		}
		for j, c := range f {
			rest[i+j] = new(big.Int).Sub(rest[i+j], t.Mul(q[i], c))
		}
	}
	return q, !slices.ContainsFunc(rest, func(c *big.Int) bool { return c.Sign() != 0 })
}

// factors returns the factors of p of degree 1, then those of degree 2, and then what is left, if it
// has a root. Each has a positive leading coefficient and no common divisor, and a repeated one is listed again.
//
// By Gauss's lemma the factors have whole coefficients. So a factor's first and last coefficients
// divide those of p, and its value at any whole number divides that of p. The value at 1 gives the
// middle coefficient of a quadratic, and the values at −1 and 2 rule out most candidates.
func (p poly) factors() (all []poly) {
	content := new(big.Int)
	for _, c := range p {
		content.GCD(nil, nil, content, c)
	}
	p, _ = p.over(poly{content.Mul(content, big.NewInt(int64(p[len(p)-1].Sign())))})
	atTwo := p.at(2)
	try := func(coefficients ...int) {
		f := polyOf(coefficients...)
		if d := f.at(2); d.Sign() != 0 && d.Rem(atTwo, d).Sign() != 0 {
			return
		}
		for q, ok := p.over(f); ok; q, ok = p.over(f) {
			p, atTwo, all = q, q.at(2), append(all, f)
		}
	}
	try(-1, 1)
	try(1, 1)
	// These are now not 0, and divide a derivative of the first p, so they are small.
	atOne, atMinusOne := toInt(p.at(1)), p.at(-1)
	firsts, lasts, sums := divisors(toInt(p[0])), divisors(toInt(p[len(p)-1])), divisors(atOne)
	lasts = slices.DeleteFunc(lasts, func(a int) bool { return a < 0 })
	divides := func(d int) bool {
		if atMinusOne.IsInt64() {
			return d != 0 && atMinusOne.Int64()%int64(d) == 0
		}
		return d != 0
	}
	for _, a := range lasts {
		for _, c := range firsts {
			if a+c != 0 && atOne%(a+c) == 0 && divides(c-a) {
				try(c, a)
			}
		}
	}
	for _, a := range lasts {
		for _, c := range firsts {
			for _, sum := range sums {
				if b := sum - a - c; len(p) > 3 && divides(a-b+c) {
					try(c, b, a)
				}
			}
		}
	}
	if len(p) > 1 {
		all = append(all, p)
	}
	return all
}

// divisors returns those of n ≠ 0, with both signs.
func divisors(n int) (all []int) {
	n = max(n, -n)
	for d := 1; d <= n/d; d++ {
		if n%d == 0 {
			all = append(all, d, -d, n/d, -n/d)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

var raised = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

// power writes x^n, and nothing for n = 0.
func power(x string, n int) string {
	switch n {
	case 0:
		return ""
	case 1:
		return x
	}
	return x + raised.Replace(fmt.Sprint(n))
}

// write returns x^lowest · p / divisor, from the lowest power up: "x⁻¹ − 3 + 2x", or "1/2 + (3/4)r".
func (p poly) write(x string, lowest int, divisor *big.Int) string {
	var text string
	for i, c := range p {
		if c.Sign() == 0 {
			continue
		}
		q := new(big.Rat).SetFrac(c, divisor)
		negative, letter := q.Sign() < 0, power(x, lowest+i)
		size := q.Abs(q).RatString()
		if letter != "" && size == "1" {
			size = ""
		} else if letter != "" && !q.IsInt() {
			size = "(" + size + ")"
		}
		switch {
		case negative && text == "":
			text = "−"
		case negative:
			text += " − "
		case text != "":
			text += " + "
		}
		text += size + letter
	}
	if text == "" {
		return "0"
	}
	return text
}
