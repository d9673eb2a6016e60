package sequence

import "math/big"

// A poly lists the coefficients of a polynomial, from the highest power down.
type poly []*big.Int

func whole(n int) *big.Int { return big.NewInt(int64(n)) }

func zeros(n int) poly {
	p := make(poly, n)
	for i := range p {
		p[i] = new(big.Int)
	}
	return p
}

// bits returns the length of the longest coefficient.
func (p poly) bits() (most int) {
	for _, c := range p {
		most = max(most, c.BitLen())
	}
	return most
}

func (p poly) times(q poly) poly {
	product, t := zeros(len(p)+len(q)-1), new(big.Int)
	for i, a := range p {
		for j, b := range q {
			product[i+j].Add(product[i+j], t.Mul(a, b))
		}
	}
	return product
}

// reduce uses p up, and returns its remainder on division by q, whose first coefficient is 1.
func (p poly) reduce(q poly) poly {
	t := new(big.Int)
	for ; len(p) >= len(q); p = p[1:] {
		for i := 1; i < len(q); i++ {
			p[i].Sub(p[i], t.Mul(p[0], q[i]))
		}
	}
	return p
}

// over returns p/(ax + b), or nil unless that is a polynomial with whole coefficients.
func (p poly) over(a, b *big.Int) poly {
	var quotient poly
	rest, t := new(big.Int).Set(p[0]), new(big.Int)
	for _, c := range p[1:] {
		q, _ := new(big.Int).QuoRem(rest, a, t)
		if t.Sign() != 0 {
			return nil
		}
		quotient = append(quotient, q)
		rest.Sub(c, t.Mul(q, b))
	}
	if rest.Sign() != 0 {
		return nil
	}
	return quotient
}

// dot returns p[0] times the last term, plus p[1] times the one before, and so on while both last.
func (p poly) dot(terms []*big.Int) *big.Int {
	sum, t := new(big.Int), new(big.Int)
	for i, c := range p[:min(len(p), len(terms))] {
		sum.Add(sum, t.Mul(c, terms[len(terms)-1-i]))
	}
	return sum
}

// apply returns what p makes of some terms, if x moves them on by one place. So x − 1 gives their differences.
func (p poly) apply(terms []*big.Int) (result []*big.Int) {
	for end := len(p); end <= len(terms); end++ {
		result = append(result, p.dot(terms[:end]))
	}
	return result
}

// powerSums returns, for k from 0 to n − 1, the sum of the kth powers of the roots of p,
// whose first coefficient is 1. Newton's identities say that s(k) + p[1]·s(k − 1) + … is 0,
// where k stands in for s(0).
func (p poly) powerSums(n int) []*big.Int {
	sums := make([]*big.Int, n)
	for k := 1; k < n; k++ {
		sums[0] = whole(k)
		sums[k] = p[1:].dot(sums[:k])
		sums[k].Neg(sums[k])
	}
	sums[0] = whole(len(p) - 1)
	return sums
}

func same(a, b *big.Int) bool { return a.Cmp(b) == 0 }

func nonzero(n *big.Int) bool { return n.Sign() != 0 }
