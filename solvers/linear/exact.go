package linear

import (
	"math/big"
	"slices"
)

// solveExactly is stage 2, for minors of so many bits.
func (p *reduction) solveExactly(rows []sparse, bits int) {
	for prime := big.NewInt(1<<61 - 1); ; prime.Sub(prime, big.NewInt(2)) {
		if !prime.ProbablyPrime(0) {
			continue
		}
		modulus := new(big.Int).Exp(prime, big.NewInt(int64(bits+2)/60+1), nil)
		enough := min(len(rows), len(p.core)+8) // if these leave no count free, the rest cannot matter here
		if p.rational = eliminate(rows[:enough], len(p.core), modulus); enough < len(rows) && len(p.rational.free) > 0 {
			p.rational = eliminate(rows, len(p.core), modulus)
		}
		if !slices.ContainsFunc(p.rational.steps, func(s step) bool { return s.mix || s.scale != one }) {
			break // or else the prime happens to divide a minor
		}
	}
	p.minor, p.cofactors = p.cramer(len(p.rational.steps), p.rational.free)
}

// cramer returns the minor of the first few pivots. For each of some other counts, it
// returns the weights that those pivots' moves keep, with the minor there and 0 at the
// rest. By Cramer's rule those are minors too, so their remainders give them exactly.
func (p *reduction) cramer(pivots int, others []int) (minor *big.Int, weights [][]*big.Int) {
	modulus, steps := p.rational.modulus, p.rational.steps[:pivots]
	signed := func(n *big.Int) *big.Int { return n.Sub(n, new(big.Int).Mul(modulus, nearest(n, modulus))) }
	minor = big.NewInt(1)
	for _, s := range steps {
		minor.Mul(minor, s.entry).Mod(minor, modulus)
	}
	minor.Abs(signed(minor))
	for _, j := range others {
		w := zeros(len(p.core))
		w[j].Set(minor)
		undo(steps, w, modulus)
		for _, weight := range w {
			signed(weight)
		}
		weights = append(weights, w)
	}
	return minor, weights
}

// exact returns the weights of a basis of the exact invariants.
func (p *reduction) exact() (all [][]*big.Int) {
	for _, at := range p.idle {
		w := zeros(p.counts)
		w[at].SetInt64(1)
		undo(p.easy, w, nil)
		all = append(all, w)
	}
	for _, combination := range p.wholeCombinations() {
		w := zeros(len(p.core))
		for _, t := range support(combination) {
			support(p.cofactors[t.at]).takeFrom(w, new(big.Int).Neg(t.by), nil)
		}
		for _, weight := range w {
			weight.Quo(weight, p.minor)
		}
		all = append(all, p.weights(w, nil))
	}
	return all
}

// wholeCombinations returns a triangular basis of the combinations of the cofactors
// that D divides. It starts from all combinations, and imposes one count at a time.
func (p *reduction) wholeCombinations() [][]*big.Int {
	d, basis := p.minor, make([][]*big.Int, len(p.cofactors))
	for i := range basis {
		basis[i] = zeros(len(basis))
		basis[i][i].SetInt64(1)
	}
	for j := range p.core {
		column := make([]*big.Int, len(basis))
		for i, w := range p.cofactors {
			column[i] = w[j]
		}
		// Modulo D, the vectors so far can give this count any multiple of least, as partner does.
		least, partner := d, zeros(len(basis))
		for i, b := range basis {
			value := support(b).dot(column)
			if value.Mod(value, d).Sign() == 0 {
				continue
			}
			x, y := new(big.Int), new(big.Int)
			common := new(big.Int).GCD(x, y, least, value)
			times, less := new(big.Int).Quo(least, common), value.Quo(value, common)
			for k := range i + 1 {
				next := new(big.Int).Mul(x, partner[k])
				next.Add(next, new(big.Int).Mul(y, b[k])).Mod(next, d)
				if b[k].Mul(b[k], times).Sub(b[k], new(big.Int).Mul(less, partner[k])); k < i {
					b[k].Mod(b[k], d)
				}
				partner[k] = next
			}
			least = common
		}
	}
	for i, b := range basis { // which keeps the weights no larger than the minors
		for k := i - 1; k >= 0; k-- {
			support(basis[k]).takeFrom(b, nearest(b[k], basis[k][k]), nil)
		}
	}
	return basis
}
