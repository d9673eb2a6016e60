package nim

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
)

const (
	maxMultipliers = 1000
	maxStates      = 250_000
	maxCarries     = 10_000_000 // states × multipliers
)

// A machine is an automaton that reads n in binary, lowest bit first, and decides
// whether the heaps m₁n, m₂n, … have nim-sum 0.
//
// It does all the multiplications at once, as on paper, and its state is the list
// of carries cᵢ. On reading bit b, the next bit of mᵢn is the low bit of mᵢb + cᵢ,
// and the rest is the new carry. If those bits do not XOR to 0 then n is rejected.
// When n runs out the carries are the remaining high bits of the heaps, so n is
// accepted if they XOR to 0.
//
// After k bits, cᵢ = ⌊mᵢx⌋ with x = (n mod 2^k)/2^k. As x runs from 0 to 1 that
// changes fewer than mᵢ times, so there are at most m₁ + m₂ + … states.
//
// State 0, with no carries, is the start.
type machine []state

type state struct {
	next    [2]int // the state after reading a 0 or a 1, or rejected
	accepts bool
}

const rejected = -1

// checkMultipliers returns the multipliers to use: 1, 2, 3 if none are given.
func checkMultipliers(multipliers []int) ([]uint64, error) {
	if len(multipliers) == 0 {
		return []uint64{1, 2, 3}, nil
	}
	if len(multipliers) > maxMultipliers {
		return nil, fmt.Errorf("there are too many multipliers: the limit is %d", maxMultipliers)
	}
	ms := make([]uint64, len(multipliers))
	for i, m := range multipliers {
		if m < 0 {
			return nil, fmt.Errorf("a multiplier cannot be negative, but one is %d", m)
		}
		ms[i] = uint64(m)
	}
	return ms, nil
}

// simplify drops what cannot affect whether the nim-sum is 0: pairs of equal
// heaps, and a power of two that divides all the rest.
func simplify(ms []uint64) []uint64 {
	var kept []uint64
	slices.Sort(ms)
	for _, m := range ms {
		if last := len(kept) - 1; last >= 0 && kept[last] == m {
			kept = kept[:last]
		} else {
			kept = append(kept, m)
		}
	}
	var all uint64
	for _, m := range kept {
		all |= m
	}
	for i := range kept {
		kept[i] >>= bits.TrailingZeros64(all)
	}
	return kept
}

// newMachine returns the machine for the simplest multipliers that lose for the same n.
func newMachine(multipliers []int) (machine, error) {
	ms, err := checkMultipliers(multipliers)
	if err != nil {
		return nil, err
	}
	return explore(simplify(ms))
}

// explore finds the states breadth first, and keeps those that are of use.
func explore(ms []uint64) (machine, error) {
	limit := min(maxStates, maxCarries/max(1, len(ms)))

	// The carries of a state are packed into a string, to serve as a map key.
	packed := make([]byte, 8*len(ms))
	found := []string{string(packed)}
	index := map[string]int{found[0]: 0}
	carries := make([]uint64, len(ms))
	var a machine
	for len(a) < len(found) {
		if len(found) > limit {
			return nil, fmt.Errorf("the multipliers are too large: their automaton passes the limit of %d states", limit)
		}
		copy(packed, found[len(a)])
		var high uint64
		for i := range carries {
			carries[i] = binary.LittleEndian.Uint64(packed[8*i:])
			high ^= carries[i]
		}
		s := state{next: [2]int{rejected, rejected}, accepts: high == 0}
		for b := range uint64(2) {
			var column uint64
			for i, m := range ms {
				total := m*b + carries[i] // below 2m, so it fits
				column ^= total & 1
				binary.LittleEndian.PutUint64(packed[8*i:], total>>1)
			}
			if column != 0 {
				continue
			}
			next, ok := index[string(packed)]
			if !ok {
				next = len(found)
				found = append(found, string(packed))
				index[found[next]] = next
			}
			s.next[b] = next
		}
		a = append(a, s)
	}
	return a.trim(), nil
}

// trim removes the states from which nothing is accepted. Zeros lead from every
// accepting state to state 0, so it keeps the states that can reach state 0.
func (a machine) trim() machine {
	sources := make([][]int, len(a))
	for from, s := range a {
		for _, to := range s.next {
			if to != rejected {
				sources[to] = append(sources[to], from)
			}
		}
	}
	renamed := slices.Repeat([]int{rejected}, len(a))
	renamed[0] = 0
	kept := []int{0}
	for i := 0; i < len(kept); i++ {
		for _, from := range sources[kept[i]] {
			if renamed[from] == rejected {
				renamed[from] = len(kept)
				kept = append(kept, from)
			}
		}
	}
	trimmed := make(machine, len(kept))
	for i, old := range kept {
		trimmed[i] = a[old]
		for b, to := range a[old].next {
			if to != rejected {
				trimmed[i].next[b] = renamed[to]
			}
		}
	}
	return trimmed
}
