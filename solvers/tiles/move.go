package tiles

import (
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
)

// A Rule says which moves are allowed.
type Rule int

const (
	// Swipe is the real game: a move is a swipe to the left or to the right.
	Swipe Rule = iota
	// Free lets a move merge any one pair of equal neighbours.
	Free
)

// String returns "swipe" or "free".
func (r Rule) String() string {
	switch r {
	case Swipe:
		return "swipe"
	case Free:
		return "free"
	}
	return fmt.Sprintf("Rule(%d)", int(r))
}

// ParseRule reads the word "swipe" or "free", in either case.
func ParseRule(word string) (Rule, error) {
	for _, rule := range []Rule{Swipe, Free} {
		if strings.EqualFold(strings.TrimSpace(word), rule.String()) {
			return rule, nil
		}
	}
	return 0, fmt.Errorf("the rule must be swipe or free, not %.40q", word)
}

// check refuses a Rule that is neither of the two.
func (r Rule) check() error {
	_, err := ParseRule(r.String())
	return err
}

// A Direction is the side that a swipe pushes the tiles to.
type Direction uint8

// The two directions.
const (
	Left Direction = iota
	Right
)

// String returns "left" or "right".
func (d Direction) String() string {
	if d == Left {
		return "left"
	}
	return "right"
}

// Swipe plays one move of the real game. The tiles slide together, and equal
// neighbours merge in pairs, counted from side d; a tile merges once a swipe.
// The result is a new row of the tiles only, without empty cells.
func (r Row) Swipe(d Direction) Row {
	tiles := r.packed()
	if d == Left {
		return swipeLeft(tiles)
	}
	return swipeRight(tiles)
}

// swipeLeft swipes a row without empty cells, in place.
func swipeLeft(row Row) Row {
	n := 0
	for i := 0; i < len(row); i++ {
		t := row[i]
		if i+1 < len(row) && row[i+1] == t {
			t++
			i++
		}
		row[n] = t
		n++
	}
	return row[:n]
}

// swipeRight is the mirror image of swipeLeft.
func swipeRight(row Row) Row {
	n := len(row)
	for i := len(row) - 1; i >= 0; i-- {
		t := row[i]
		if i > 0 && row[i-1] == t {
			t++
			i--
		}
		n--
		row[n] = t
	}
	return row[n:]
}

// runs yields each run of equal neighbours, and its length.
func (r Row) runs() iter.Seq2[Tile, int] {
	return func(yield func(Tile, int) bool) {
		for i, j := 0, 1; i < len(r); j++ {
			if j == len(r) || r[j] != r[i] {
				if !yield(r[i], j-i) {
					return
				}
				i = j
			}
		}
	}
}

// swiped yields what a swipe would leave of a row without empty cells, from the left.
func (r Row) swiped(d Direction) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for t, n := range r.runs() {
			for ; n > 0; n-- {
				next := t
				if n > 1 && (d == Left || n%2 == 0) {
					next, n = t+1, n-1
				}
				if !yield(next) {
					return
				}
			}
		}
	}
}

// A Move is a swipe, or the merging of one pair of neighbours.
type Move struct {
	// first is the left tile of the pair, counted from 1, or else one of the swipes. The tiles
	// before a leftmost pair all differ, and MaxDigits has room for only 26,000 such.
	first uint16
}

var swipes = [...]Move{Left: {0}, Right: {math.MaxUint16}}

// String returns, for example, "swipe left" or "merge tiles 2 and 3". Tiles are
// counted from 1 in the row as it then stands, without empty cells.
func (m Move) String() string {
	if d := slices.Index(swipes[:], m); d >= 0 {
		return "swipe " + Direction(d).String()
	}
	return fmt.Sprintf("merge tiles %d and %d", m.first, m.first+1)
}

// play makes the move on a row without empty cells, and returns a new row.
// A merge of tiles that are not there, or not equal, changes nothing.
func (m Move) play(row Row) Row {
	if d := slices.Index(swipes[:], m); d >= 0 {
		return row.Swipe(Direction(d))
	}
	return merged(row, int(m.first))
}

// merged returns a new row in which tile i, counted from 1, has merged with the next if it can.
func merged(row Row, i int) Row {
	if i >= len(row) || row[i-1] != row[i] {
		return slices.Clone(row)
	}
	return slices.Concat(row[:i-1], Row{row[i] + 1}, row[i+1:])
}
