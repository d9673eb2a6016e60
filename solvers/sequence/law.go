// Package sequence finds the law behind some whole numbers, exactly: a polynomial,
// a polynomial for each remainder of k, or any other linear recurrence
//
//	a(k) = c₁·a(k − 1) + c₂·a(k − 2) + … + c_d·a(k − d)
//
// with whole coefficients. The first term given is a(0). The recurrence has order d,
// and may hold only after some exceptional first terms. Its length is d plus the
// number of those, and its characteristic polynomial is x^d − c₁·x^(d−1) − … − c_d.
//
// [Guess] looks for a law that the terms confirm, and [Shortest] settles one that is known to exist.
package sequence

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/invariants/invariants/solvers/num"
)

const (
	maxTermBits = 332_193 // of 10^num.MaxExponent
	maxFarWork  = 5e9     // products of two words
)

var errTooFar = fmt.Errorf("that term is too far: it needs numbers past the limit of 10^%d", num.MaxExponent)

// A Law gives every term of a sequence. The zero Law has no terms.
type Law struct {
	Proved bool // it holds for every k; otherwise it is a guess
	Spare  int  // how many terms confirm it, beyond those that were needed to fit it

	recurrence
	terms   []*big.Int // the first few, at least as many as the recurrence's length
	classes []fraction // if there are any, term k is classes[k mod len(classes)] at k, unless it is exceptional
	reason  string     // why it is proved
}

func newLaw(r recurrence, terms []*big.Int) Law {
	return Law{recurrence: r, terms: terms, classes: r.interpolate(terms)}
}

// Coefficients returns those of the terms k − 1, k − 2, … in the shortest recurrence.
// The last is not 0, so a sequence that ends in zeros has none.
func (l Law) Coefficients() []*big.Int {
	var cs []*big.Int
	for i := 1; i < len(l.char); i++ {
		cs = append(cs, new(big.Int).Neg(l.char[i]))
	}
	return cs
}

// Term returns term k, counting from 0. It returns nil where [Law.Far] would give an error.
func (l Law) Term(k int) *big.Int {
	term, _ := l.Far(big.NewInt(int64(k)))
	return term
}

// Far returns term k, counting from 0. It refuses a negative k, a term that needs numbers
// past 10^100000, and more than a few seconds' work. The limit on work does not
// matter to a polynomial law, or to one of order up to 20 whose growth is over 1.
func (l Law) Far(k *big.Int) (*big.Int, error) {
	k, err := num.Big(k)
	switch {
	case err != nil:
		return nil, err
	case l.char == nil:
		return nil, errors.New("there is no law, so there are no terms")
	case k.Sign() < 0:
		return nil, errors.New("the terms are numbered from 0, so k cannot be negative")
	case k.IsInt64() && k.Int64() < int64(len(l.terms)):
		return new(big.Int).Set(l.terms[k.Int64()]), nil
	}
	var term *big.Int
	if m := len(l.classes); m > 0 {
		term, err = l.classes[new(big.Int).Mod(k, whole(m)).Int64()].at(k)
	} else {
		term, err = l.jump(k)
	}
	if err != nil {
		return nil, err
	} else if term, err = num.Big(term); err != nil {
		return nil, errTooFar
	}
	return term, nil
}

// jump finds term k by repeated squaring.
//
// Let x move the sequence on by one place. Past the s exceptional terms, the characteristic
// polynomial turns the sequence into zeros, and so does any multiple of it. So x^(k−s) acts as its
// remainder r₀ + r₁x + … does, and a(k) = r₀·a(s) + r₁·a(s + 1) + ….
func (l Law) jump(k *big.Int) (*big.Int, error) {
	k = new(big.Int).Sub(k, whole(l.exceptions()))
	r, work := poly{whole(1)}, 0.0
	charWords := float64(l.char.bits() / 64)
	for i := k.BitLen() - 1; i >= 0; i-- {
		size := r.bits()
		n, words := float64(len(r)), float64(size/64)
		if size > maxTermBits {
			return nil, errTooFar
		} else if work += n * n * (200 + words*(words+2*charWords)); work > maxFarWork {
			return nil, fmt.Errorf("that term is too far: a recurrence of order %d would take too long to reach it", l.order())
		}
		if r = r.times(r); k.Bit(i) == 1 {
			r = append(r, whole(0))
		}
		r = r.reduce(l.char)
	}
	return r.dot(l.terms[:l.exceptions()+len(r)]), nil
}
