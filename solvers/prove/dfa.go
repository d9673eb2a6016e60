package prove

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A set of tracks has a bit for each. A track is one number, written in digits. With k heaps, tracks 0 to
// k−1 are the heaps before a move, and the next k are the heaps after it. The rest are used and then removed.
type tracks uint64

const maxTracks = 18

func (t tracks) count() int { return bits.OnesCount64(uint64(t)) }

// pick packs the bits of a letter over some tracks that belong to a part of them.
func (t tracks) pick(part tracks, letter int) (picked int) {
	for n := 0; t != 0; t, letter = t&(t-1), letter>>1 {
		if t&-t&part != 0 {
			picked |= letter & 1 << n
			n++
		}
	}
	return picked
}

// A dfa is an automaton that reads some tracks from the left. A letter has a digit of each, with the lowest
// track in its lowest bit. State 0 is the start. Leading zeros never change the answer of any dfa here.
type dfa struct {
	tracks  tracks
	letters int
	next    []int32 // by state, and then by letter
	accepts []bool
	dead    int // the state from which nothing is accepted, or -1; it is found by minimal
}

func (d *dfa) step(state, letter int) int { return int(d.next[state*d.letters+letter]) }

func (d *dfa) empty() bool { return d.dead == 0 }

func (d *dfa) has(word string) bool { return d.accepts[d.after(word)] }

func (d *dfa) after(word string) (state int) {
	for i := range len(word) {
		state = d.step(state, int(word[i]))
	}
	return state
}

// A memory is what an automaton knows, while its states are being listed.
type memory [2]int

func (w *work) alphabet(t tracks) int {
	if t.count() > maxTracks {
		refuse("%w: a condition here ties together more than %d numbers, counting each remainder as one; split it into several", ErrNotKnown, maxTracks)
	}
	w.spend(1 << t.count())
	return 1 << t.count()
}

// explore lists the memories that can follow the zero one, breadth first.
func (w *work) explore(t tracks, step func(m memory, letter int) memory, accepts func(memory) bool) *dfa {
	d := &dfa{tracks: t, letters: w.alphabet(t), dead: -1}
	found, index := []memory{{}}, map[memory]int32{{}: 0}
	for i := 0; i < len(found); i++ {
		w.spend(100 + 8*d.letters)
		d.accepts = append(d.accepts, accepts(found[i]))
		for letter := range d.letters {
			m := step(found[i], letter)
			to, known := index[m]
			if !known {
				to, index[m], found = int32(len(found)), int32(len(found)), append(found, m)
				w.spend(40)
			}
			d.next = append(d.next, to)
		}
	}
	return d
}

func (w *work) build(t tracks, step func(m memory, letter int) memory, accepts func(memory) bool) *dfa {
	return w.minimal(w.explore(t, step, accepts))
}

// minimal merges the states that no word tells apart. It splits them by their answers, and then
// by the classes that their letters lead to, until no class splits (Moore's method).
func (w *work) minimal(d *dfa) *dfa {
	class, finer := make([]int32, len(d.accepts)), make([]int32, len(d.accepts))
	var firsts []int
	var key []byte
	for before := -1; len(firsts) > before; class, finer = finer, class {
		w.spend(len(class) * (10 + d.letters/2))
		before, firsts = len(firsts), nil
		index := make(map[string]int32, before)
		for s, accepts := range d.accepts {
			if key = append(key[:0], 0); accepts {
				key[0] = 1
			}
			for _, to := range d.next[s*d.letters:][:d.letters] {
				key = binary.AppendUvarint(key, uint64(class[to]))
			}
			c, known := index[string(key)]
			if !known {
				c, index[string(key)], firsts = int32(len(firsts)), int32(len(firsts)), append(firsts, s)
			}
			finer[s] = c
		}
	}
	m := &dfa{tracks: d.tracks, letters: d.letters, dead: -1, next: make([]int32, 0, len(firsts)*d.letters)}
	for c, s := range firsts {
		stuck := !d.accepts[s]
		for _, to := range d.next[s*d.letters:][:d.letters] {
			m.next, stuck = append(m.next, class[to]), stuck && int(class[to]) == c
		}
		if m.accepts = append(m.accepts, d.accepts[s]); stuck {
			m.dead = c
		}
	}
	return m
}

func (w *work) constant(t tracks, answer bool) *dfa {
	return w.build(t, func(memory, int) memory { return memory{} }, func(memory) bool { return answer })
}

func (w *work) not(d *dfa) *dfa {
	other := *d
	other.accepts = nil
	for _, accepts := range d.accepts {
		other.accepts = append(other.accepts, !accepts)
	}
	return w.minimal(&other)
}

// and runs two automata side by side.
func (w *work) and(a, b *dfa) *dfa {
	t := a.tracks | b.tracks
	parts := make([][2]int, w.alphabet(t))
	for letter := range parts {
		parts[letter] = [2]int{t.pick(a.tracks, letter), t.pick(b.tracks, letter)}
	}
	return w.build(t, func(m memory, letter int) memory {
		if m[0] >= 0 {
			if m = (memory{a.step(m[0], parts[letter][0]), b.step(m[1], parts[letter][1])}); m[0] != a.dead && m[1] != b.dead {
				return m
			}
		}
		return memory{-1}
	}, func(m memory) bool { return m[0] >= 0 && a.accepts[m[0]] && b.accepts[m[1]] })
}

func (w *work) or(a, b *dfa) *dfa { return w.not(w.and(w.not(a), w.not(b))) }

// exists accepts the other tracks if d does for some numbers on the hidden ones. It remembers the
// set of all the states that d could be in. A hidden number may be longer than all the
// others, so the first set has every state that d reaches while those are still zero.
func (w *work) exists(hidden tracks, d *dfa) *dfa {
	kept := d.tracks &^ hidden
	if kept == d.tracks {
		return d
	}
	w.spend(2 * len(d.next))
	letters := w.alphabet(kept)
	targets := make([][]int32, len(d.accepts)*letters)
	w.spend(24 * len(targets))
	for letter := range d.letters {
		shown := d.tracks.pick(kept, letter)
		for s := range d.accepts {
			if to, list := d.step(s, letter), &targets[s*letters+shown]; to != d.dead && !slices.Contains(*list, int32(to)) {
				*list = append(*list, int32(to))
			}
		}
	}
	first := []int32{0}
	for i := 0; i < len(first); i++ {
		w.spend(len(first) / 4)
		for _, to := range targets[int(first[i])*letters] {
			if !slices.Contains(first, to) {
				first = append(first, to)
			}
		}
	}
	var sets setTable
	sets.number(w, first)
	var next []int32
	return w.build(kept, func(m memory, letter int) memory {
		next = next[:0]
		for _, s := range sets.all[m[0]] {
			next = append(next, targets[int(s)*letters+letter]...)
		}
		return memory{sets.number(w, next)}
	}, func(m memory) bool {
		return slices.ContainsFunc(sets.all[m[0]], func(s int32) bool { return d.accepts[s] })
	})
}

// A setTable numbers sets from 0, in the order that it meets them.
type setTable struct {
	all   [][]int32
	index map[string]int
	key   []byte
}

// number may reorder the items.
func (t *setTable) number(w *work, items []int32) int {
	w.spend(4 + 3*len(items))
	slices.Sort(items)
	items, t.key = slices.Compact(items), t.key[:0]
	for _, item := range items {
		t.key = binary.AppendUvarint(t.key, uint64(item))
	}
	n, known := t.index[string(t.key)]
	if !known {
		if w.spend(100 + 8*len(items)); t.index == nil {
			t.index = map[string]int{}
		}
		n, t.index[string(t.key)], t.all = len(t.all), len(t.all), append(t.all, slices.Clone(items))
	}
	return n
}
