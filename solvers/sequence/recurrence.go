package sequence

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/invariants/invariants/solvers/num"
)

const (
	maxOrder           = 2000
	maxDigits          = 3_000_000     // of all the terms together
	maxCoefficientBits = 3322          // of 10^1000
	firstPrime         = 1_999_999_973 // small enough that a product of two residues fits an int64
)

// A recurrence says that char.dot(terms[:k+1]) is 0 for every k from its length on.
type recurrence struct {
	char   poly // the characteristic polynomial, which starts with 1 and does not end with 0
	length int
}

func (r recurrence) order() int { return len(r.char) - 1 }

func (r recurrence) exceptions() int { return r.length - r.order() }

// extend returns the terms, followed by as many more as make n.
func (r recurrence) extend(terms []*big.Int, n int) []*big.Int {
	for terms = slices.Clip(terms); len(terms) < n; {
		next := r.char[1:].dot(terms)
		terms = append(terms, next.Neg(next))
	}
	return terms
}

// Shortest returns the proved law of a sequence that is known to obey, from term order on,
// some linear recurrence of at most that order. The reason says how that is known, in a clause
// that can follow "This is proved:". The proof is only as good as the reason.
//
// It needs 2·order terms. For if a second sequence obeys such a recurrence too, then the
// difference of the two obeys one of order 2·order, and that many zeros make it 0 for ever.
//
// The order may be up to 2000, and the coefficients up to 10^1000. There may be 4000 terms,
// with 3 million digits between them.
func Shortest(order int, terms []*big.Int, reason string) (Law, error) {
	if order < 0 || order > maxOrder {
		return Law{}, fmt.Errorf("the order must be from 0 to %d, but it is %d", maxOrder, order)
	} else if len(terms) < 2*order {
		return Law{}, fmt.Errorf("it takes %d terms to settle a recurrence of order %d, not %d", 2*order, order, len(terms))
	}
	terms, err := read(terms, 2*maxOrder)
	if err != nil {
		return Law{}, err
	}
	r, ok := fit(terms, order)
	if !ok {
		return Law{}, fmt.Errorf("these terms obey no recurrence of order at most %d with whole coefficients up to 10^1000", order)
	}
	law := newLaw(r, terms)
	law.Proved, law.Spare, law.reason = true, len(terms)-2*r.length, reason
	return law, nil
}

// read copies the terms, if they are within the limits.
func read[T num.Integer](given []T, most int) (terms []*big.Int, err error) {
	if len(given) > most {
		return nil, fmt.Errorf("there are %d terms, and the limit is %d", len(given), most)
	}
	terms, size := make([]*big.Int, len(given)), 0
	for k, term := range given {
		if terms[k], err = num.Big(term); err != nil {
			return nil, fmt.Errorf("term %d cannot be used: %w", k, err)
		} else if size += terms[k].BitLen(); size > maxDigits*10/3 {
			return nil, fmt.Errorf("the terms are too large: the limit is about %d digits between them", maxDigits)
		}
	}
	return terms, nil
}

// fit finds the shortest recurrence with whole coefficients, if its length is at most
// longest. There must be at least 2·longest terms. Fractions are not worth looking for:
// by Fatou's lemma, the shortest recurrence of an endless sequence of whole numbers has none.
//
// A recurrence holds modulo every prime too, so the shortest one modulo a prime is no
// longer. If it is as long then it is the same, since there are terms enough to leave no choice.
// So fit keeps the primes that give the greatest length, and joins their answers by the Chinese
// remainder theorem. When one more prime changes nothing, it tries the result on the terms themselves.
func fit(terms []*big.Int, longest int) (recurrence, bool) {
	var c poly // right modulo the modulus, and as near to 0 as that allows
	modulus, t := whole(1), new(big.Int)
	for p := int64(firstPrime); modulus.BitLen() < maxCoefficientBits+64; p = primeBelow(p) {
		found := massey(residues(terms, p), p, longest)
		if found == nil {
			break
		} else if len(found) < len(c) {
			continue
		} else if len(found) > len(c) {
			c, modulus = zeros(len(found)), whole(1)
		}
		settled, unit := true, inverse(residues(poly{modulus}, p)[0], p)
		for i, have := range residues(c, p) {
			step := (found[i] - have + p) * unit % p
			if step > p/2 {
				step -= p
			}
			c[i].Add(c[i], t.Mul(modulus, big.NewInt(step)))
			settled = settled && step == 0
		}
		modulus.Mul(modulus, big.NewInt(p))
		if settled && !slices.ContainsFunc(c.apply(terms), nonzero) {
			r := recurrence{c, len(c) - 1}
			for !nonzero(r.char[r.order()]) {
				r.char = r.char[:r.order()]
			}
			return r, true
		}
	}
	return recurrence{}, false
}

// massey is the Berlekamp–Massey algorithm. It finds the shortest recurrence modulo the prime p,
// as 1, −c₁, −c₂, … with an entry for each unit of its length, or nil if that is past longest.
//
// When the recurrence c misses term k, the one that was in use before c last grew has
// missed too, gap terms earlier. So a multiple of that one, moved by gap places, cancels the
// miss and spoils no earlier term.
func massey(terms []int64, p int64, longest int) []int64 {
	c, old := []int64{1}, []int64{1}
	gap, unit := 0, int64(1) // unit is 1 over the old miss
	for k := range terms {
		var miss int64
		for i, ci := range c {
			miss += ci * terms[k-i] % p
		}
		if gap++; miss%p == 0 {
			continue
		}
		next := make([]int64, max(len(c), gap+len(old)))
		if len(next)-1 > longest {
			return nil
		}
		copy(next, c)
		factor := (p - miss%p) * unit % p
		for i, b := range old {
			next[gap+i] = (next[gap+i] + factor*b) % p
		}
		if len(next) > len(c) {
			old, gap, unit = c, 0, inverse(miss%p, p)
		}
		c = next
	}
	return c
}

func residues(ns []*big.Int, p int64) []int64 {
	rs, modulus, r := make([]int64, len(ns)), big.NewInt(p), new(big.Int)
	for i, n := range ns {
		rs[i] = r.Mod(n, modulus).Int64()
	}
	return rs
}

// inverse returns a^(p−2), which is 1/a modulo the prime p.
func inverse(a, p int64) int64 {
	power := int64(1)
	for e := p - 2; e > 0; e, a = e/2, a*a%p {
		if e%2 == 1 {
			power = power * a % p
		}
	}
	return power
}

func primeBelow(n int64) int64 {
	p := (n - 2) | 1
	for d := int64(3); d*d <= p; d += 2 {
		if p%d == 0 {
			p, d = p-2, 1
		}
	}
	return p
}
