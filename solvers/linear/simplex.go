package linear

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
)

// A program asks how often to make each move, in fractions, for the greatest total gain, when each move uses up
// some of each count and there is only so much in stock. Its dual asks for the cheapest prices of the
// counts, none negative, at which every move costs at least what it gains. The two answers are equal.
//
// The simplex method, in floating point, only chooses which moves cost exactly their gain, and which counts
// have a price. The prices are then solved for in whole numbers, and it is for the caller to check them.
type program struct {
	uses         []sparse   // by move
	gains, stock []*big.Int // no stock is negative
}

const (
	tolerance    = 1e-9
	maxPivotWork = 2e10 // entries of the table that are read or changed
)

var errTooSlow = errors.New("these moves are too many to find a monovariant in 20 seconds: a piece on a board of 24 by 24 will do")

// prices returns the cheapest prices, all multiplied by a positive scale. They are nil if it finds none.
func (p program) prices() (prices []*big.Int, scale *big.Int, err error) {
	if moves, counts := float64(len(p.uses)), float64(len(p.stock)); 2*moves*counts*4*min(moves, counts) > maxPivotWork { // four pivots a count are ample
		return nil, nil, errTooSlow
	}
	t := p.table()
	if bounded, err := t.optimise(); !bounded {
		return nil, nil, err
	}
	counts := len(p.stock) // the scale is one more unknown, after theirs
	var equations []sparse
	for _, name := range t.basic {
		if name >= len(p.uses) {
			equations = append(equations, sparse{{name - len(p.uses), big.NewInt(1)}})
		} else if gain := p.gains[name]; gain.Sign() == 0 {
			equations = append(equations, sparse(nil).minus(one, p.uses[name]))
		} else {
			equations = append(equations, sparse{{counts, new(big.Int).Set(gain)}}.minus(one, p.uses[name]))
		}
	}
	solved, err := reduceRows(equations, counts+1)
	if err != nil {
		return nil, nil, errTooSlow
	}
	for _, w := range solved.exact() {
		if sign := big.NewInt(int64(w[counts].Sign())); sign.Sign() != 0 {
			for _, price := range w {
				price.Mul(price, sign)
			}
			return w[:counts], w[counts], nil
		}
	}
	return nil, nil, nil
}

// A table gives each basic unknown in terms of the others, which are 0. The unknowns are named by numbers: first
// how often each move is made, and then how much is left of each count. A row ends with its unknown's
// value, and with its share of a vanishingly small random addition to the stock, which settles ties.
type table struct {
	rows         [][]float64 // the last is the gain
	basic, other []int
}

func (p program) table() table {
	moves, counts := len(p.uses), len(p.stock)
	t, dice := table{rows: make([][]float64, counts+1)}, rand.New(rand.NewPCG(1, 1))
	for j := range t.rows {
		t.rows[j] = make([]float64, moves+2)
	}
	for i, move := range p.uses {
		t.other = append(t.other, i)
		for _, use := range move {
			t.rows[use.at][i], _ = use.by.Float64()
		}
		t.rows[counts][i], _ = p.gains[i].Float64()
	}
	// Scaling a row or a column changes no choice, and brings the numbers near 1, as the tolerance needs.
	for j, row := range t.rows {
		if j < counts {
			t.basic = append(t.basic, moves+j)
			row[moves], _ = p.stock[j].Float64()
		}
		largest := max(1, slices.Max(row[:moves]), -slices.Min(row[:moves]))
		for i := range row {
			row[i] /= largest
		}
		row[moves+1] = 1 + dice.Float64()
	}
	for i, move := range p.uses {
		largest := 0.0
		for _, use := range move {
			largest = max(largest, math.Abs(t.rows[use.at][i]))
		}
		for j := 0; j <= counts && largest > 0; j++ {
			t.rows[j][i] /= largest
		}
	}
	return t
}

// optimise pivots until no unknown can add to the gain. It reports false if one can do so without end.
func (t table) optimise() (bounded bool, err error) {
	lengths := make([]float64, len(t.other))
	for work := 0.0; work < maxPivotWork; work += 2 * float64((len(t.rows)+20)*(len(t.other)+20)) {
		column := t.steepest(lengths)
		if column < 0 {
			return true, nil
		}
		row := t.tightest(column)
		if row < 0 {
			return false, nil
		}
		t.pivot(row, column)
	}
	return false, errTooSlow
}

// steepest returns the column that gains most for the distance moved, or -1.
// Here and in pivot, float64(…) rounds a product as every processor does.
func (t table) steepest(lengths []float64) int {
	clear(lengths)
	for _, row := range t.rows[:len(t.basic)] {
		for i, entry := range row[:len(lengths)] {
			lengths[i] += float64(entry * entry)
		}
	}
	best, slope := -1, 0.0
	for i, gain := range t.rows[len(t.basic)][:len(lengths)] {
		if s := gain * gain / (1 + lengths[i]); gain > tolerance && s > slope {
			best, slope = i, s
		}
	}
	return best
}

// tightest returns the row whose unknown first falls to 0 as that of a column rises, or -1.
func (t table) tightest(column int) int {
	best, least, tie := -1, 0.0, 0.0
	for j, row := range t.rows[:len(t.basic)] {
		if row[column] <= tolerance {
			continue
		}
		ratio, small := max(0, row[len(t.other)])/row[column], row[len(t.other)+1]/row[column]
		if best < 0 || ratio < least*(1-tolerance) || ratio <= least*(1+tolerance) && small < tie {
			best, least, tie = j, ratio, small
		}
	}
	return best
}

// pivot exchanges the unknowns of a row and a column.
func (t table) pivot(at, column int) {
	t.basic[at], t.other[column] = t.other[column], t.basic[at]
	pivot, value := t.rows[at], len(t.other)
	entry := pivot[column]
	pivot[column] = 1
	for i := range pivot {
		pivot[i] /= entry
	}
	for j, row := range t.rows {
		k, before := row[column], row[value]
		if j == at {
			continue
		} else if row[column] = 0; math.Abs(k) < tolerance*tolerance {
			continue
		}
		for i, by := range pivot {
			row[i] -= float64(k * by)
		}
		if math.Abs(row[value]) < tolerance*math.Abs(before) { // what is left is a rounding error
			row[value] = 0
		}
	}
}
