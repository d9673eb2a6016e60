package linear

import (
	"math/big"
	"slices"

	"github.com/invariants/invariants/solvers/num"
)

var one = big.NewInt(1)

// A sparse vector lists the entries that are not zero, in order of place.
type sparse []term

type term struct {
	at int
	by *big.Int
}

func terms[T int | *big.Int](list []T) (row sparse, err error) {
	for at, entry := range list {
		if any(entry) == any(0) {
			continue
		}
		by, err := num.Big(entry)
		if err != nil {
			return nil, err
		}
		if by.Sign() != 0 {
			row = append(row, term{at, by})
		}
	}
	return row, nil
}

// support returns a sparse vector that shares the entries of a full one.
func support(w []*big.Int) (row sparse) {
	for at, by := range w {
		if by.Sign() != 0 {
			row = append(row, term{at, by})
		}
	}
	return row
}

func zeros(n int) []*big.Int {
	list, store := make([]*big.Int, n), make([]big.Int, n)
	for i := range list {
		list[i] = &store[i]
	}
	return list
}

// transposed returns the columns of some rows, with entries of their own.
func transposed(rows []sparse, columns int) []sparse {
	all := make([]sparse, columns)
	for i, row := range rows {
		for _, t := range row {
			all[t.at] = append(all[t.at], term{i, new(big.Int).Set(t.by)})
		}
	}
	return all
}

func (r sparse) find(at int) (index int, found bool) {
	return slices.BinarySearchFunc(r, at, func(t term, at int) int { return t.at - at })
}

func (r sparse) dot(w []*big.Int) *big.Int {
	var sum, product big.Int
	for _, t := range r {
		if w[t.at].Sign() != 0 {
			sum.Add(&sum, product.Mul(t.by, w[t.at]))
		}
	}
	return &sum
}

func (r sparse) norm() *big.Int {
	var sum, square big.Int
	for _, t := range r {
		sum.Add(&sum, square.Mul(t.by, t.by))
	}
	return &sum
}

// takeFrom subtracts k times r from w, modulo a number if that is not nil.
func (r sparse) takeFrom(w []*big.Int, k, modulus *big.Int) {
	if k.Sign() == 0 {
		return
	}
	var product big.Int
	for _, t := range r {
		if w[t.at].Sub(w[t.at], product.Mul(k, t.by)); modulus != nil {
			w[t.at].Mod(w[t.at], modulus)
		}
	}
}

// minus returns r − k·other.
func (r sparse) minus(k *big.Int, other sparse) sparse {
	sum := make(sparse, 0, len(r)+len(other))
	for _, t := range other {
		for len(r) > 0 && r[0].at < t.at {
			sum, r = append(sum, r[0]), r[1:]
		}
		by := new(big.Int).Mul(k, t.by)
		if by.Neg(by); len(r) > 0 && r[0].at == t.at {
			by, r = by.Add(by, r[0].by), r[1:]
		}
		if by.Sign() != 0 {
			sum = append(sum, term{t.at, by})
		}
	}
	return append(sum, r...)
}

// nearest returns a ÷ b to the nearest whole number, and towards zero in a tie. b is positive.
func nearest(a, b *big.Int) *big.Int {
	q, r := new(big.Int).QuoRem(a, b, new(big.Int))
	if r.Lsh(r, 1).CmpAbs(b) > 0 {
		q.Add(q, big.NewInt(int64(a.Sign())))
	}
	return q
}

func gcd(a, b *big.Int) *big.Int { return new(big.Int).GCD(nil, nil, a, b) }
