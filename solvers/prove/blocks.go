package prove

import (
	"encoding/binary"
	"slices"
)

// blocks solves a game in which no heap grows, a whole block of positions at a time.
//
// A block is all the positions that begin with the same digits, and it splits into a smaller block for
// each next letter. Moves only lead to the same or an earlier one of these. Which positions of a block
// lose depends on two things: the state of the relation, which gives the moves inside the block, and which
// positions are already won by a move out of it. Where there is a pattern, the same two come up again and
// again, and so each is solved once. That reaches heaps of billions, as Gosper's Hashlife does for Life.
type blocks struct {
	*relation
	parts   []block // by block, and then by letter
	index   map[string]block
	known   map[question]block
	key     []byte
	longest int // of the words that it has been asked about
}

// A block stands for a set of the words of some length.
type block int32

const none, all block = 0, 1

// A question names a call of union, reaching or losing, whose answer is remembered.
type question struct{ kindAndLength, state, block block }

func (m *relation) blocks() *blocks {
	b := &blocks{relation: m, index: map[string]block{}, known: map[question]block{}}
	for _, whole := range []block{none, all} {
		b.join(slices.Repeat([]block{whole}, m.letters))
	}
	return b
}

func (b *blocks) loses(word string) bool {
	b.longest = max(b.longest, len(word))
	at := b.losing(len(word), 0, none)
	for i := range len(word) {
		at = b.part(at, int(word[i]))
	}
	return at == all
}

// misjudged returns the first position that a guess has wrong, of those no longer than have been solved already.
func (b *blocks) misjudged(guess *dfa) (word string, found bool) {
	agreed := map[question]bool{}
	var compare func(start []byte, left int, at block, state int) bool
	compare = func(start []byte, left int, at block, state int) (differs bool) {
		q := question{block(left), block(state), at}
		if b.spend(4); left == 0 {
			word = string(start)
			return guess.accepts[state] != (at == all) && b.isProper(word)
		} else if agreed[q] {
			return false
		}
		agreed[q] = true
		for letter := range b.letters {
			if compare(append(start, byte(letter)), left-1, b.part(at, letter), guess.step(state, letter)) {
				return true
			}
		}
		return false
	}
	for length := 0; length <= b.longest && !found; length++ {
		found = compare(make([]byte, 0, length), length, b.losing(length, 0, none), 0)
	}
	return word, found
}

func (b *blocks) part(of block, letter int) block { return b.parts[int(of)*b.letters+letter] }

func (b *blocks) join(parts []block) block {
	b.key = b.key[:0]
	for _, part := range parts {
		b.key = binary.AppendUvarint(b.key, uint64(part))
	}
	joined, known := b.index[string(b.key)]
	if !known {
		b.spend(60 + 12*b.letters)
		joined = block(len(b.index))
		b.index[string(b.key)], b.parts = joined, append(b.parts, parts...)
	}
	return joined
}

// once answers a question by filling in the parts of a block, unless it has been answered before.
func (b *blocks) once(q question, fill func(parts []block)) block {
	b.spend(4)
	answer, known := b.known[q]
	if !known {
		b.spend(50 + b.letters)
		parts := make([]block, b.letters)
		fill(parts)
		answer = b.join(parts)
		b.known[q] = answer
	}
	return answer
}

func (b *blocks) union(x, y block) block {
	if x, y = min(x, y), max(x, y); x == none || x == y {
		return y
	} else if x == all {
		return all
	}
	return b.once(question{0, x, y}, func(parts []block) {
		for letter := range parts {
			parts[letter] = b.union(b.part(x, letter), b.part(y, letter))
		}
	})
}

// reaching returns the words that have a move into a block, from a state of the relation.
func (b *blocks) reaching(length int, state int32, target block) block {
	if target == none || length == 0 && !b.accepts[state] {
		return none
	} else if length == 0 {
		return all
	}
	return b.once(question{block(2 * length), block(state), target}, func(parts []block) {
		for letter := range parts {
			for _, e := range b.from(int(state), letter) {
				parts[letter] = b.union(parts[letter], b.reaching(length-1, e.to, b.part(target, int(e.letter))))
			}
		}
	})
}

// losing solves a block. The state is -1 if no move stays inside it.
func (b *blocks) losing(length int, state int32, won block) block {
	if won == all {
		return none
	} else if length == 0 {
		return all
	}
	return b.once(question{block(2*length + 1), block(state), won}, func(parts []block) {
		for letter := range parts {
			inside, wins := int32(-1), b.part(won, letter)
			for i := 0; state >= 0 && i < len(b.from(int(state), letter)); i++ {
				if e := b.from(int(state), letter)[i]; int(e.letter) == letter {
					inside = e.to
				} else {
					wins = b.union(wins, b.reaching(length-1, e.to, parts[e.letter]))
				}
			}
			parts[letter] = b.losing(length-1, inside, wins)
		}
	})
}
