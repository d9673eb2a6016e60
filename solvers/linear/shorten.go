package linear

import (
	"math/big"
	"slices"
)

// A solution stays one when a loop is added to it. These look among such sums for one with few moves.
const maxTried = 100_000_000 // numbers, in all the solutions that are compared

// shorten takes from a solution the multiple of each loop that most shortens it as a vector, until
// none does. Then it adds or takes away single loops, for as long as that saves moves.
func shorten(times []*big.Int, loops [][]*big.Int) {
	var rows []sparse
	for _, v := range shortened(slices.DeleteFunc(loops, func(w []*big.Int) bool { return support(w) == nil })) {
		rows = append(rows, support(v.Weights))
	}
	for work, changed := 0, true; changed && work < patience; {
		changed = false
		for _, row := range rows {
			k := nearest(row.dot(times), row.norm())
			row.takeFrom(times, k, nil)
			work, changed = work+len(row), changed || k.Sign() != 0
		}
	}
	for work, changed := 0, true; changed && work < patience; {
		changed = false
		for _, row := range rows {
			for _, k := range []*big.Int{one, big.NewInt(-1)} {
				before := length(times, row)
				if row.takeFrom(times, k, nil); length(times, row).Cmp(before) < 0 {
					changed = true
				} else {
					row.takeFrom(times, new(big.Int).Neg(k), nil)
				}
			}
			work += len(row)
		}
	}
}

// length counts the moves of a solution, at the places that a row has.
func length(times []*big.Int, places sparse) *big.Int {
	var total, size big.Int
	for _, t := range places {
		total.Add(&total, size.Abs(times[t.at]))
	}
	return &total
}

// lessen makes a solution its remainders modulo m. It then adds every combination of the loops
// in turn, and keeps the sum with the fewest moves. It reports whether it had time for them all.
func lessen(times []*big.Int, loops [][]*big.Int, m *big.Int) (all bool) {
	modulus, now := m.Int64(), make([]int64, len(times))
	for i, t := range times {
		now[i] = t.Mod(t, m).Int64()
	}
	type wheel struct {
		adds        []int64
		turn, order int64
	}
	var wheels []wheel
	for _, loop := range loops {
		adds, common := make([]int64, len(times)), m
		for i := range adds {
			if adds[i] = loop[i].Mod(loop[i], m).Int64(); adds[i] != 0 && common.Cmp(one) > 0 {
				common = gcd(common, loop[i])
			}
		}
		if order := modulus / common.Int64(); order > 1 {
			wheels = append(wheels, wheel{adds: adds, order: order})
		}
	}
	best, fewest := slices.Clone(now), int64(0)
	for _, t := range now {
		fewest += t
	}
	// The wheels turn as a milometer's do. One that has gone right round has added nothing.
	at := 0
	for work := 0; at < len(wheels) && work < maxTried; work += len(now) {
		w, total := &wheels[at], int64(0)
		for i, add := range w.adds {
			sum := now[i] + add - modulus
			now[i] = sum + modulus&(sum>>63)
			total += now[i]
		}
		if total < fewest {
			fewest = total
			copy(best, now)
		}
		if w.turn = (w.turn + 1) % w.order; w.turn == 0 {
			at++
		} else {
			at = 0
		}
	}
	for i, t := range best {
		times[i].SetInt64(t)
	}
	return at == len(wheels) || fewest == 0
}
