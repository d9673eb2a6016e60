package prove

import (
	"math/big"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// A relation is the automaton of all the moves together, arranged to be followed from a position to its options.
type relation struct {
	reader
	heaps     int
	letters   int // of one position
	accepts   []bool
	edges     [][]edge // by state, and then by the position's letter
	padding   int      // how many more digits an option can have than its position
	unbounded bool     // there is no such bound, and padding is only a start

	barren []int // by place and state: the last listing in which no option lay that way
	lists  int
}

// An edge is an option's letter, and the state that it leads to.
type edge struct{ letter, to int32 }

func (r *Rules) relation(in reader) *relation {
	k := len(r.heaps)
	all := in.constant(1<<(2*k)-1, false)
	byChange, order := map[tracks]*dfa{}, []tracks{} // it is cheaper to join moves while they have few tracks
	for _, m := range r.moves {
		if byChange[m.changes] == nil {
			byChange[m.changes], order = in.constant(0, false), append(order, m.changes)
		}
		byChange[m.changes] = in.or(byChange[m.changes], r.automatonOf(in, m))
	}
	for _, changes := range order {
		rest := r.before() &^ changes
		stays := in.everyColumn(rest|rest<<k, func(letter int) bool { return letter>>rest.count() == letter&(1<<rest.count()-1) })
		all = in.or(all, in.and(byChange[changes], stays))
	}
	all = in.and(all, in.proper(all.tracks))

	m := &relation{reader: in, heaps: k, letters: 1 << k, accepts: all.accepts}
	in.spend(2*len(all.next) + 24*len(all.accepts)<<k)
	m.edges = make([][]edge, len(all.accepts)<<k)
	for s := range all.accepts {
		for letter := range all.letters {
			if to, list := all.step(s, letter), &m.edges[s<<k+letter&(m.letters-1)]; to != all.dead {
				*list = append(*list, edge{int32(letter >> k), int32(to)})
			}
		}
	}
	// Follow the options that begin while the position is still zeros. A walk of more steps than there are states has a loop.
	for states := map[int32]bool{0: true}; ; m.padding++ {
		next := map[int32]bool{}
		for s := range states {
			for _, e := range m.from(int(s), 0) {
				if in.spend(5); e.letter != 0 || m.padding > 0 {
					next[e.to] = true
				}
			}
		}
		if states = next; len(states) == 0 {
			return m
		} else if m.padding > len(m.accepts) {
			m.padding, m.unbounded = 2, true
			return m
		}
	}
}

func (m *relation) from(state, letter int) []edge { return m.edges[state*m.letters+letter] }

// options gives visit each option of a position, in the order of their words, until it returns false.
// An option comes both as a word, which is only lent, and as the last 64 bits of its letters.
func (m *relation) options(word string, visit func(option []byte, packed uint64) bool) {
	word = strings.Repeat("\x00", m.padding) + word
	if need := (len(word) + 1) * len(m.accepts); len(m.barren) < need {
		m.spend(16 * need)
		m.barren = make([]int, need)
	}
	m.lists++
	option, stopped, steps := make([]byte, len(word)), false, 20
	var follow func(at, state int, packed uint64) (fruitful bool)
	follow = func(at, state int, packed uint64) (fruitful bool) {
		if steps++; at == len(word) {
			stopped = m.accepts[state] && !visit(option, packed)
			return m.accepts[state]
		} else if m.barren[at*len(m.accepts)+state] == m.lists {
			return false
		}
		for _, e := range m.from(state, int(word[at])) {
			option[at] = byte(e.letter)
			if fruitful = follow(at+1, int(e.to), packed<<m.heaps|uint64(e.letter)) || fruitful; stopped {
				return true
			}
		}
		if !fruitful {
			m.barren[at*len(m.accepts)+state] = m.lists
		}
		return fruitful
	}
	follow(0, 0, 0)
	m.spend(steps)
}

func (m *relation) listed(heaps []*big.Int) (all [][]int) {
	m.options(wordOf(m.digits, heaps), func(option []byte, _ uint64) bool {
		if m.spend(20 * len(option)); len(all) == maxOptions {
			refuse("%s has more than %d moves, which is too many to list", written(small(heaps)), maxOptions)
		}
		all = append(all, small(numbersOf(m.digits, m.heaps, string(option))))
		return true
	})
	return all
}

// into returns an option of a position that an automaton accepts, however long the position is.
func (m *relation) into(w *work, target *dfa, word string) (option string, found bool) {
	// A trail is the start of an option. Of those that lead to the same two states, one is enough.
	type trail struct {
		move, target int
		letter       byte
		before       *trail
	}
	var seen map[memory]bool
	extend := func(trails []*trail, t *trail, letter byte) []*trail {
		for _, e := range m.from(t.move, int(letter)) {
			if to := (memory{int(e.to), target.step(t.target, int(e.letter))}); to[1] != target.dead && !seen[to] {
				seen[to], trails = true, append(trails, &trail{to[0], to[1], byte(e.letter), t})
			}
		}
		return trails
	}
	trails := []*trail{{}}
	seen = map[memory]bool{{}: true}
	for i := 0; i < len(trails); i++ {
		trails = extend(trails, trails[i], 0)
	}
	for i := range len(word) {
		w.spend(12 * len(trails))
		clear(seen)
		var longer []*trail
		for _, t := range trails {
			longer = extend(longer, t, word[i])
		}
		trails = longer
	}
	for _, t := range trails {
		if m.accepts[t.move] && target.accepts[t.target] {
			var letters []byte
			for ; t.before != nil; t = t.before {
				letters = append(letters, t.letter)
			}
			slices.Reverse(letters)
			return string(letters), true
		}
	}
	return "", false
}

// checked refuses what is not a position of these rules.
func (r *Rules) checked(heaps []*big.Int) []*big.Int {
	if len(heaps) != len(r.heaps) {
		refuse("these rules have %s, %s, but the position has %d; each name of one letter is a heap", num.Counted(len(r.heaps), "heap"), listed(r.heaps), len(heaps))
	}
	for i, heap := range heaps {
		if heap != nil && heap.Sign() < 0 {
			refuse("a heap cannot be negative, but %s is %.30s", r.heaps[i], heap.String())
		}
	}
	return heaps
}
