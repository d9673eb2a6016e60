package sequence

import (
	"math/big"
	"slices"
)

// Roots ±b/a are factored out of a formula for a and b up to these.
const (
	maxRootBottom = 12
	maxRootTop    = 100
)

// A fraction is a polynomial in k over a positive number.
type fraction struct {
	top    poly
	bottom *big.Int
}

// period returns the least m for which every root of the characteristic polynomial has
// x^m = 1, or 0 if there is none up to maxPeriod. That is so just when the sums of the roots'
// powers have period m. They obey the recurrence, so it is enough to compare as many as its order.
func (r recurrence) period() int {
	d := r.order()
	sums := r.char.powerSums(d + maxPeriod)
	for m := 1; m <= maxPeriod; m++ {
		if slices.EqualFunc(sums[:d], sums[m:m+d], same) {
			return m
		}
	}
	return 0
}

// interpolate returns the polynomial for each remainder of k, or nil if the law has no short period.
// Each has degree below the order, so that many of its values settle it.
func (r recurrence) interpolate(terms []*big.Int) []fraction {
	m, points := r.period(), max(r.order(), 1)
	if m == 0 {
		return nil
	}
	terms = r.extend(terms, r.exceptions()+m*points)
	classes := make([]fraction, m)
	for i := range m {
		start, values := r.exceptions()+i, make([]*big.Int, points)
		for j := range values {
			values[j] = terms[start+m*j]
		}
		classes[start%m] = newton(values, start, m)
	}
	return classes
}

// newton returns the polynomial with the given values at start, start + m, start + 2m, ….
// If Δⱼ is the first of their jth differences, and t = (k − start)/m, then it is
//
//	Δ₀ + t/1·(Δ₁ + (t − 1)/2·(Δ₂ + …)).
func newton(values []*big.Int, start, m int) fraction {
	var firsts []*big.Int
	for len(firsts) == 0 || slices.ContainsFunc(values, nonzero) {
		firsts = append(firsts, values[0])
		values = poly{whole(1), whole(-1)}.apply(values)
	}
	degree := len(firsts) - 1
	top, bottom := poly{firsts[degree]}, whole(1)
	for j := degree - 1; j >= 0; j-- {
		bottom.Mul(bottom, whole(m*(j+1)))
		top = top.times(poly{whole(1), whole(-start - m*j)})
		last := top[len(top)-1]
		last.Add(last, new(big.Int).Mul(firsts[j], bottom))
	}
	return fraction{top, bottom}
}

func (f fraction) at(k *big.Int) (*big.Int, error) {
	value := new(big.Int)
	for _, c := range f.top {
		if value.Add(value.Mul(value, k), c).BitLen() > maxTermBits+f.bottom.BitLen() {
			return nil, errTooFar
		}
	}
	return value.Quo(value, f.bottom), nil
}

// factor writes f as scale/bottom, in lowest terms, times some polynomials that are not constant.
// All but the last of those are linear, and equal ones are side by side.
func (f fraction) factor() (scale, bottom *big.Int, factors []poly) {
	scale = new(big.Int)
	for _, c := range f.top {
		scale.GCD(nil, nil, scale, c)
	}
	if !nonzero(scale) {
		return scale, whole(1), nil
	} else if f.top[0].Sign() < 0 {
		scale.Neg(scale)
	}
	rest := zeros(len(f.top))
	for i, c := range f.top {
		rest[i].Quo(c, scale)
	}
	takeOut := func(a, b int) {
		linear := poly{whole(a), whole(b)}
		for q := rest.over(linear[0], linear[1]); q != nil; q = rest.over(linear[0], linear[1]) {
			rest, factors = q, append(factors, linear)
		}
	}
	takeOut(1, 0)
	for a := 1; a <= maxRootBottom; a++ {
		for b := -maxRootTop; b <= maxRootTop; b++ {
			takeOut(a, b)
		}
	}
	if len(rest) > 1 {
		factors = append(factors, rest)
	}
	common := new(big.Int).GCD(nil, nil, scale, f.bottom)
	return scale.Quo(scale, common), new(big.Int).Quo(f.bottom, common), factors
}
