package nim

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/invariants/invariants/solvers/num"
)

const (
	maxTries      = 20_000_000_000 // limit × multipliers
	maxCountWork  = 6e9            // states × bits × the cost of one addition
	maxGrowthWork = 1_000_000_000  // states × rounds
)

var errNegativeLimit = errors.New("the limit cannot be negative")

// CountLosing counts the n from 1 to limit for which the heaps m₁n, m₂n, … lose
// under normal play. With no multipliers it takes 1, 2, 3: Project Euler 301.
//
// It makes one pass over the bits of the limit, with an automaton over the carries
// of the multiplications. It refuses more than 1000 multipliers, and an automaton
// of more than 250,000 states (or 10^7 divided by the number of multipliers). The
// states never outnumber the sum of the multipliers. The limit may reach 10^100000
// for 1, 2, 3, at least 10^1000 for 20,000 states, and 10^100 for any automaton.
func CountLosing[T num.Integer](limit T, multipliers ...int) (*big.Int, error) {
	n, err := num.Big(limit)
	if err != nil {
		return nil, err
	}
	if n.Sign() < 0 {
		return nil, errNegativeLimit
	}
	a, err := newMachine(multipliers)
	if err != nil {
		return nil, err
	}
	// An addition of b bits costs b/64 words and about 20 more to set up.
	if maxBits := math.Sqrt(640*640+64*maxCountWork/float64(len(a))) - 640; float64(n.BitLen()) > maxBits {
		return nil, fmt.Errorf("the limit is too large for these multipliers, which allow up to 10^%d", int(maxBits*math.Log10(2))-1)
	}

	// After k bits, all[s] counts the k-bit numbers that lead to state s, and
	// within[s] those of them that are at most the limit's low k bits. A number
	// one bit longer is within the limit if its new bit is below the limit's, or
	// if the bits are equal and it was within before.
	all, nextAll := make([]big.Int, len(a)), make([]big.Int, len(a))
	within, nextWithin := make([]big.Int, len(a)), make([]big.Int, len(a))
	all[0].SetInt64(1)
	within[0].SetInt64(1)
	for k := range n.BitLen() {
		for s := range a {
			nextAll[s].SetInt64(0)
			nextWithin[s].SetInt64(0)
		}
		a.read(0, all, nextAll)
		a.read(1, all, nextAll)
		a.read(n.Bit(k), within, nextWithin)
		if n.Bit(k) == 1 {
			a.read(0, all, nextWithin)
		}
		all, nextAll = nextAll, all
		within, nextWithin = nextWithin, within
	}
	count := big.NewInt(-1) // n = 0 is accepted but not counted
	for s := range a {
		if a[s].accepts {
			count.Add(count, &within[s])
		}
	}
	return count, nil
}

// read adds each state's count in from to that of its successor in to.
func (a machine) read(bit uint, from, to []big.Int) {
	for s := range a {
		if next := a[s].next[bit]; next != rejected {
			to[next].Add(&to[next], &from[s])
		}
	}
}

// CountByTrying gives the answer of [CountLosing] by trying every n. It refuses
// to compute more than 2·10^10 heaps, which allows a limit of 2^32 for three
// multipliers, or a heap of 2^64 or more.
func CountByTrying(limit int, multipliers ...int) (int, error) {
	ms, err := checkMultipliers(multipliers)
	if err != nil {
		return 0, err
	}
	if limit < 0 {
		return 0, errNegativeLimit
	}
	if most := maxTries / len(ms); limit > most {
		return 0, fmt.Errorf("trying every n up to %d would take too long: the limit is %d, but CountLosing goes much further", limit, most)
	}
	if overflow, _ := bits.Mul64(uint64(limit), slices.Max(ms)); overflow != 0 {
		return 0, fmt.Errorf("the heap %d × %d is too large to try: heaps must stay below 2^64", slices.Max(ms), limit)
	}
	count := 0
	for n := uint64(1); n <= uint64(limit); n++ {
		var sum uint64
		for _, m := range ms {
			sum ^= m * n
		}
		if sum == 0 {
			count++
		}
	}
	return count, nil
}

// Growth returns the factor by which, in the long run, [CountLosing] grows when
// its limit gains a bit: the golden ratio for 1, 2, 3, and 2 if every n loses. If
// no n loses the count never changes, and the factor is 1. It is right to 12
// decimal places, and has the same limits on the multipliers as CountLosing.
func Growth(multipliers ...int) (float64, error) {
	a, err := newMachine(multipliers)
	if err != nil {
		return 0, err
	}
	// The factor is the largest eigenvalue of the transition matrix A. The full
	// automaton may have dead ends that grow faster or that cycle, but in the
	// trimmed one every state reaches state 0 and back, and state 0 has a loop. So
	// A is primitive, and repeated multiplication converges (Perron–Frobenius).
	// For any positive v the eigenvalue lies between the least and the greatest
	// of the ratios (Av)ₛ/vₛ (Collatz–Wielandt), which tells us when to stop.
	v, av := slices.Repeat([]float64{1}, len(a)), make([]float64, len(a))
	gap := math.Inf(1)
	for range maxGrowthWork / len(a) {
		least, greatest := math.Inf(1), 0.0
		for s := range a {
			sum := 0.0
			for _, next := range a[s].next {
				if next != rejected {
					sum += v[next]
				}
			}
			least, greatest = min(least, sum/v[s]), max(greatest, sum/v[s])
			av[s] = sum / v[0]
		}
		if greatest-least >= gap && gap < 1e-13 { // only rounding error is left
			return (least + greatest) / 2, nil
		}
		gap = greatest - least
		v, av = av, v
	}
	return 0, errors.New("the multipliers are too large: their growth rate does not settle within 10^9 steps")
}
