package linear

import (
	"errors"
	"math/big"
	"slices"
)

// Weights w are an invariant when each move, as a row, has row·w = 0. Eliminating
// with whole numbers alone makes the entries grow exponentially, so it goes in stages.
//
//  1. A move with an entry of ±1 gives that count's weight in terms of the others.
//     Using all of those, and dividing out common factors, leaves a core, which for most puzzles is tiny.
//  2. The core is eliminated modulo a prime power larger than any of its minors. That
//     is as good as using fractions. It gives the rank, a minor D of that size, and
//     the exact invariants.
//  3. Every modulus divides D. Most of D belongs to the last invariant alone, which stage 2
//     gives too. The core is eliminated again, modulo the rest.

// A step changes the unknown weights. Unless it is a mix, it takes row·w + w[pivot]
// as a new unknown in the pivot's place, of which one move says that scale times it is zero.
type step struct {
	pivot int
	row   sparse
	scale *big.Int
	entry *big.Int // that the row had at the pivot, before it was divided by it
	mix   bool     // it takes w[i] − row[i]·w[pivot] in the place of each w[i]
}

// undo turns values of the last unknowns into values of the first.
func undo(steps []step, w []*big.Int, modulus *big.Int) {
	for _, s := range slices.Backward(steps) {
		if p := w[s.pivot]; s.mix {
			s.row.takeFrom(w, new(big.Int).Neg(p), modulus)
		} else if p.Sub(p, s.row.dot(w)); modulus != nil {
			p.Mod(p, modulus)
		}
	}
}

// A reduction is some moves after the three stages.
type reduction struct {
	counts     int
	easy       []step   // of stage 1
	idle, core []int    // the other counts: those that no move is left to change, and the rest
	scale      *big.Int // what the moves of the core have been divided by
	rational   elimination
	minor      *big.Int     // D
	cofactors  [][]*big.Int // for each free count of the core, the exact invariant with D there and 0 at the others
	torsion    []step       // of stage 3
	largest    Invariant    // the part of the last invariant that stage 3 leaves out, on the core
}

// maxWork is about the nanoseconds that a stage may take.
const maxWork = 12e9

var errTooHard = errors.New("these moves are too many, or their numbers too large, to solve in 20 seconds: 300 moves that each change 300 counts by a few will do")

func reduce[T int | *big.Int](moves [][]T, most int) (*reduction, error) {
	rows, err := readMoves(moves, most)
	if err != nil {
		return nil, err
	}
	return reduceRows(rows, len(moves[0]))
}

// reduceRows uses its rows up.
func reduceRows(rows []sparse, counts int) (*reduction, error) {
	p := &reduction{counts: counts, scale: one}
	bits := minorBits(rows, p.counts)
	rows, err := p.useUnits(rows)
	if err != nil {
		return nil, err
	}
	bits = min(bits, minorBits(rows, len(p.core))) // the core's minors divide those of the moves
	if tooHard(len(rows), len(p.core), bits) {
		return nil, errTooHard
	}
	p.solveExactly(rows, bits)
	return p, p.solveModulo(rows)
}

func tooHard(rows, columns, bits int) bool {
	words, rank := float64(bits)/64, float64(min(rows, columns))
	return (float64(max(rows, columns))/2-rank/6+20)*rank*rank*(15+words*words/3) > maxWork
}

// minorBits bounds the length of every minor, by Hadamard's inequality.
func minorBits(rows []sparse, columns int) int {
	const fineness = 8 // a norm is measured by its power, for a fraction of a bit
	lengths := make([]int, len(rows))
	for i, row := range rows {
		norm := row.norm()
		if lengths[i] = fineness * norm.BitLen(); norm.IsInt64() {
			lengths[i] = norm.Exp(norm, big.NewInt(fineness), nil).BitLen()
		}
	}
	slices.Sort(lengths)
	total := 0
	for _, length := range lengths[max(0, len(rows)-columns):] {
		total += length
	}
	return total/(2*fineness) + 1
}

// useUnits is stage 1. It returns the core, with its counts numbered from 0.
func (p *reduction) useUnits(rows []sparse) ([]sparse, error) {
	uses, solved, work := make([]int, p.counts), make([]bool, p.counts), 0.0
	count := func(row sparse, change int) {
		for _, t := range row {
			uses[t.at] += change
			work += float64(25 + len(t.by.Bits()))
		}
	}
	isUnit := func(t term) bool { return t.by.CmpAbs(one) == 0 }
	for _, row := range rows {
		count(row, +1)
	}
	for work < maxWork {
		// The shortest move, and its least used count, keep the others short.
		best := -1
		for i, row := range rows {
			if (best < 0 || len(row) < len(rows[best])) && slices.ContainsFunc(row, isUnit) {
				best = i
			}
		}
		if best < 0 && p.divide(rows) {
			continue
		} else if best < 0 {
			return p.keepCore(rows, uses, solved), nil
		}
		units := slices.DeleteFunc(slices.Clone(rows[best]), func(t term) bool { return !isUnit(t) })
		pivot := slices.MinFunc(units, func(a, b term) int { return uses[a.at] - uses[b.at] })
		row := sparse(nil).minus(new(big.Int).Neg(pivot.by), rows[best]) // with 1 at the pivot
		for i, other := range rows {
			if j, found := other.find(pivot.at); found {
				rows[i] = other.minus(other[j].by, row)
				count(other, -1)
				count(rows[i], +1)
			}
		}
		rows = slices.DeleteFunc(rows, func(row sparse) bool { return len(row) == 0 })
		j, _ := row.find(pivot.at)
		p.easy, solved[pivot.at] = append(p.easy, step{pivot: pivot.at, row: slices.Delete(row, j, j+1), scale: p.scale}), true
	}
	return nil, errTooHard
}

// divide takes out the factor that all the entries share, and reports whether there was one.
func (p *reduction) divide(rows []sparse) bool {
	common := new(big.Int)
	for _, row := range rows {
		for _, t := range row {
			if common.GCD(nil, nil, common, t.by).Cmp(one) == 0 {
				return false
			}
		}
	}
	if common.Sign() == 0 {
		return false
	}
	for _, row := range rows {
		for _, t := range row {
			t.by.Quo(t.by, common)
		}
	}
	p.scale = common.Mul(common, p.scale)
	return true
}

func (p *reduction) keepCore(rows []sparse, uses []int, solved []bool) []sparse {
	place := make([]int, p.counts)
	for at := range place {
		if place[at] = len(p.core); uses[at] > 0 {
			p.core = append(p.core, at)
		} else if !solved[at] {
			p.idle = append(p.idle, at)
		}
	}
	for _, row := range rows {
		for j := range row {
			row[j].at = place[row[j].at]
		}
	}
	return rows
}

// weights extends an invariant of the core to all the counts.
func (p *reduction) weights(core []*big.Int, modulus *big.Int) []*big.Int {
	w := zeros(p.counts)
	for j, at := range p.core {
		w[at] = core[j]
	}
	undo(p.easy, w, modulus)
	return w
}
