package nim

import (
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/invariants/invariants/solvers/automaton"
	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/sequence"
)

const (
	maxName             = 8 // characters
	maxRecurrenceStates = 2000
)

// Automaton returns an automaton that reads n in binary, lowest bit first, and accepts it if
// the heaps m₁n, m₂n, … lose. With no multipliers it takes 1, 2, 3. It has only the states
// from which something is accepted, and the limits on the multipliers are those of [CountLosing].
//
// A state is the list of carries in the multiplications, and is named by them in the order
// of the multipliers, as in "0,1,1". If any name would pass 8 characters then no state has one,
// and pairs of equal multipliers and a common power of two are left out, since they change no answer.
func Automaton(multipliers ...int) (automaton.Automaton, error) {
	a, names, err := namedMachine(multipliers)
	if err != nil {
		return automaton.Automaton{}, err
	}
	states := make([]automaton.State, len(a))
	for i, s := range a {
		states[i] = automaton.State{Accepts: s.accepts, Next: map[string]int{}}
		if names != nil {
			states[i].Name = names[i]
		}
		for b, next := range s.next {
			if next != rejected {
				states[i].Next[strconv.Itoa(b)] = next
			}
		}
	}
	return automaton.Automaton{States: states, Names: []string{"n"}, LowFirst: true}, nil
}

// namedMachine returns the machine that [Automaton] describes, and its states' names if it has any.
func namedMachine(multipliers []int) (machine, []string, error) {
	ms, err := checkMultipliers(multipliers)
	if err != nil {
		return nil, nil, err
	}
	if 2*len(ms)-1 <= maxName {
		if a, err := explore(ms); err == nil {
			if names := make([]string, len(a)); a.name(0, ms, make([]uint64, len(ms)), names) {
				return a, names, nil
			}
		}
	}
	a, err := explore(simplify(ms))
	return a, nil, err
}

// name fills in the names of state s, which has these carries, and of the states that it leads to.
// It gives up at a name that is too long.
func (a machine) name(s int, ms, carries []uint64, names []string) bool {
	parts := make([]string, len(ms))
	for i, c := range carries {
		parts[i] = strconv.FormatUint(c, 10)
	}
	if names[s] = strings.Join(parts, ","); len(names[s]) > maxName {
		return false
	}
	for b, next := range a[s].next {
		if next == rejected || names[next] != "" {
			continue
		}
		after := make([]uint64, len(ms))
		for i, m := range ms {
			after[i] = (m*uint64(b) + carries[i]) >> 1
		}
		if !a.name(next, ms, after, names) {
			return false
		}
	}
	return true
}

// Recurrence returns the shortest linear recurrence whose term k counts the n from 0 to
// 2^k − 1 for which the heaps m₁n, m₂n, … lose. With no multipliers it takes 1, 2, 3.
// The law is proved. It refuses multipliers whose [Automaton] has more than 2000 states.
//
// Let A be the matrix that counts the arrows between the automaton's N states. Term k counts
// the walks of k steps from the start to an accepting state, so it is a sum of entries of A^k.
// A satisfies its own characteristic polynomial (Cayley–Hamilton), which has degree N. So
// the counts obey a recurrence of order N, and the first 2N of them settle the shortest.
func Recurrence(multipliers ...int) (sequence.Law, error) {
	a, _, err := namedMachine(multipliers)
	if err != nil {
		return sequence.Law{}, err
	}
	n := len(a)
	if n > maxRecurrenceStates {
		return sequence.Law{}, fmt.Errorf("the multipliers are too large: their automaton has %d states, and the limit for a recurrence is %d", n, maxRecurrenceStates)
	}
	counts := make([]*big.Int, 2*n)
	walks, next := make([]big.Int, n), make([]big.Int, n)
	walks[0].SetInt64(1)
	for k := range counts {
		counts[k] = new(big.Int)
		for s := range a {
			if next[s].SetInt64(0); a[s].accepts {
				counts[k].Add(counts[k], &walks[s])
			}
		}
		a.read(0, walks, next)
		a.read(1, walks, next)
		walks, next = next, walks
	}
	return sequence.Shortest(n, counts, fmt.Sprintf(
		"the automaton has %s, so the counts obey a recurrence of order at most %d, and the first %d of them settle it",
		num.Counted(n, "state"), n, 2*n))
}
