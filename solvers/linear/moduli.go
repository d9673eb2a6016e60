package linear

import (
	"math/big"
	"slices"
)

// solveModulo is stage 3.
//
// The moves of all pivots but the last leave a few solutions, and away from the primes
// of their minor those are all. On them the moves have rank one, so there is just one
// invariant to find, whose modulus is the common factor of what the moves do to them.
func (p *reduction) solveModulo(rows []sparse) error {
	p.largest = Invariant{zeros(len(p.core)), one}
	rank := len(p.rational.steps)
	if rank == 0 {
		return nil
	}
	before, solutions := p.cramer(rank-1, append([]int{p.rational.steps[rank-1].pivot}, p.rational.free...))
	breaker := rows[slices.IndexFunc(rows, func(row sparse) bool { return row.dot(solutions[0]).Sign() != 0 })]
	w, least := p.largest.Weights, new(big.Int)
	for _, u := range solutions { // Euclid's algorithm finds the combination that it changes least
		x, y := new(big.Int), new(big.Int)
		if next := new(big.Int).GCD(x, y, least, breaker.dot(u)); next.Cmp(least) != 0 {
			for j := range w {
				w[j].Mul(w[j], x).Add(w[j], new(big.Int).Mul(y, u[j]))
			}
			least = next
		}
	}
	for _, row := range rows {
		least = gcd(least, row.dot(w))
	}

	// That is a multiple of the product of the moduli. The primes that it shares with
	// the minor, or with the scale, need the long way.
	modulus := new(big.Int).Set(p.scale)
	for shared := gcd(least, before.Mul(before, p.scale)); shared.Cmp(one) > 0; shared = gcd(least, shared) {
		least.Quo(least, shared)
		modulus.Mul(modulus, shared)
	}
	if p.largest.Modulus = least; modulus.Cmp(one) == 0 {
		return nil
	}
	if len(p.rational.free) > 0 { // the square keeps exact invariants from passing for modular ones
		modulus.Mul(modulus, modulus)
	}
	if tooHard(len(rows), len(p.core), modulus.BitLen()) {
		return errTooHard
	}
	e := eliminate(rows, len(p.core), new(big.Int).Quo(modulus, p.scale))
	for _, s := range e.steps {
		if p.torsion = append(p.torsion, s); !s.mix {
			p.torsion[len(p.torsion)-1].scale = new(big.Int).Mul(s.scale, p.scale)
		}
	}
	for _, j := range e.free[:len(e.free)-len(p.rational.free)] { // their moduli are the whole of it
		p.torsion = append(p.torsion, step{pivot: j, scale: modulus})
	}
	return nil
}

// modular returns the invariants that have a modulus, with their weights if asked.
func (p *reduction) modular(weigh bool) (all []Invariant) {
	for i, s := range slices.Concat(p.easy, p.torsion) {
		if s.mix || s.scale.Cmp(one) == 0 {
			continue
		}
		v := Invariant{Modulus: new(big.Int).Set(s.scale)}
		if weigh && i < len(p.easy) {
			v.Weights = zeros(p.counts)
			v.Weights[s.pivot].SetInt64(1)
			undo(p.easy[:i+1], v.Weights, s.scale)
		} else if weigh {
			w := zeros(len(p.core))
			w[s.pivot].SetInt64(1)
			undo(p.torsion[:i+1-len(p.easy)], w, s.scale)
			v.Weights = p.weights(w, s.scale)
		}
		all = append(all, v)
	}
	rest := p.largest.Modulus
	if rest.Cmp(one) == 0 {
		return all
	}
	if all == nil {
		all = []Invariant{{zeros(p.counts), big.NewInt(1)}}
	}
	// The two moduli have no common factor, so one invariant does the work of both.
	last := &all[len(all)-1]
	both := new(big.Int).Mul(last.Modulus, rest)
	if weigh {
		for at, weight := range p.weights(p.largest.Weights, rest) {
			last.Weights[at].Mul(last.Weights[at], rest).Add(last.Weights[at], new(big.Int).Mul(weight, last.Modulus)).Mod(last.Weights[at], both)
		}
	}
	last.Modulus = both
	return all
}
