package sequence

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/invariants/invariants/solvers/num"
)

const (
	maxTerms  = 1000
	minSpare  = 2
	maxPeriod = 12

	maxDifferences = 30
	maxSums        = 8
	maxRest        = 3  // the length of the recurrence that may be left after differences and sums
	maxTries       = 10 // of plans that work modulo a prime
)

// Guess finds a law that gives all the terms, and that at least 2 of them were not needed to fit.
// However many confirm it, it is a guess: the next term may break it.
//
// A recurrence of order d needs 2d terms to fit it. A polynomial of degree d needs only d + 1,
// up to degree 29. A polynomial for each remainder of k needs as many as its recurrence's order,
// up to period 12 and degree 7, and then 3 terms, and a whole period, must be spare. Of the
// laws that fit, Guess returns the one with most spare terms.
//
// It takes up to 1000 terms, with 3 million digits between them, and finds coefficients up to 10^1000.
func Guess[T num.Integer](terms ...T) (Law, error) {
	given, err := read(terms, maxTerms)
	if err != nil {
		return Law{}, err
	}
	return guess(given)
}

func guess(terms []*big.Int) (Law, error) {
	plans := promising(terms)
	for _, pl := range plans[:min(len(plans), maxTries)] {
		operator := pl.operator()
		left := operator.apply(terms)
		rest, ok := fit(left, pl.longest(len(left)))
		if !ok || !pl.judge(len(left), rest.order(), rest.exceptions()) {
			continue
		}
		// The product is a recurrence for the terms, but it may have needless factors.
		r := recurrence{operator.times(rest.char), len(operator) - 1 + rest.length}
		if r, ok = fit(r.extend(terms, 2*r.length), r.length); ok {
			law := newLaw(r, terms)
			law.Spare = pl.spare
			return law, nil
		}
	}
	if len(terms) <= minSpare {
		return Law{}, fmt.Errorf("it takes at least %d terms to fit a law and confirm it, not %d", minSpare+1, len(terms))
	}
	return Law{}, fmt.Errorf("no polynomial or linear recurrence with whole coefficients fits these %d terms with enough to spare: "+
		"if there is one, give more terms, since it takes 2d + 2 to confirm a recurrence of order d", len(terms))
}

// A plan is to take differences some times, then to sum each run of period terms
// some times, and then to fit a recurrence to what is left.
//
// A difference lowers the degree of a polynomial, and a difference and a sum together do so
// for each remainder of k. These are factors of the characteristic polynomial that are chosen
// from a short list, so each unit of their order uses up one term, where an unknown factor uses two.
type plan struct {
	differences, sums, period int
	spare                     int
}

func (pl plan) plain() bool { return pl.differences+pl.sums == 0 }

// operator returns (x − 1)^differences · (1 + x + … + x^(period−1))^sums.
func (pl plan) operator() poly {
	p := poly{whole(1)}
	for range pl.differences {
		p = p.times(poly{whole(1), whole(-1)})
	}
	for range pl.sums {
		p = p.times(slices.Repeat(poly{whole(1)}, pl.period))
	}
	return p
}

// longest returns the greatest length of recurrence to look for, when n terms are left.
func (pl plan) longest(n int) int {
	if pl.plain() {
		return n / 2
	}
	return min(n/2, maxRest)
}

// judge counts the spare terms, when a recurrence fits the n that are left, and says whether
// they are enough. With many plans to choose from, and leave to ignore the first terms, a few
// small numbers such as the primes would often fit by chance. So an exception costs such
// a plan 3 terms. The choice of a period calls for one more spare term, and for one of each remainder.
func (pl *plan) judge(n, order, exceptions int) bool {
	if pl.spare = n - 2*(order+exceptions); !pl.plain() {
		pl.spare -= exceptions
	}
	if pl.sums > 0 {
		return pl.spare >= max(minSpare+1, pl.period)
	}
	return pl.spare >= minSpare
}

// promising returns the plans that work modulo one prime, from the most spare terms to the fewest.
func promising(terms []*big.Int) (plans []plan) {
	const p = firstPrime
	try := func(pl plan, left []int64) {
		c := massey(left, p, pl.longest(len(left)))
		if c == nil {
			return
		}
		order := len(c) - 1
		for c[order] == 0 {
			order--
		}
		if pl.judge(len(left), order, len(c)-1-order) {
			at := 0
			for at < len(plans) && plans[at].spare >= pl.spare {
				at++
			}
			plans = slices.Insert(plans, at, pl)
		}
	}
	row := residues(terms, p)
	for i := 0; i <= maxDifferences && len(row) >= minSpare; i++ {
		try(plan{differences: i}, row)
		for period := 2; period <= maxPeriod; period++ {
			left := slices.Clone(row)
			for j := 1; j <= maxSums && len(left) > period; j++ {
				for k := range len(left) - period + 1 {
					for _, term := range left[k+1 : k+period] {
						left[k] += term
					}
					left[k] %= p
				}
				left = left[:len(left)-period+1]
				try(plan{differences: i, sums: j, period: period}, left)
			}
		}
		for k := range len(row) - 1 {
			row[k] = (row[k+1] - row[k] + p) % p
		}
		row = row[:len(row)-1]
	}
	return plans
}
