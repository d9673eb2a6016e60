package beans

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	maxTake     = 1_000_000
	maxOffset   = 1000
	maxRing     = 1_000_000
	maxPosition = math.MaxInt / 4
)

// A Rule is a game of beans of your own. A bowl that holds Take or more may fire:
// it loses Take beans, and the bowl d places to its right gains Give[d]. The usual game is
//
//	Rule{Take: 2, Give: map[int]int{-1: 1, 1: 1}}
//
// A rule may give more beans than it takes, or fewer, and may give some to the bowl
// that fires. It takes from 1 to a million, and gives up to a million in all, at
// offsets from −1000 to 1000.
//
// Under every rule, either no order of moves ends, or all end with the same state
// and fire each bowl equally often.
type Rule struct {
	Take int
	Give map[int]int
}

// String returns the rule in words: "take 3, give 1 at −1 and 2 at +1".
func (r Rule) String() string {
	var gifts []string
	for _, offset := range slices.Sorted(maps.Keys(r.Give)) {
		if r.Give[offset] != 0 {
			gifts = append(gifts, strings.Replace(fmt.Sprintf("%d at %+d", r.Give[offset], offset), "+0", "0", 1))
		}
	}
	given := "none"
	if last := len(gifts) - 1; last == 0 {
		given = gifts[0]
	} else if last > 0 {
		given = strings.Join(gifts[:last], ", ") + " and " + gifts[last]
	}
	return minus(fmt.Sprintf("take %d, give %s", r.Take, given))
}

// minus sets the hyphens of negative numbers as minus signs.
func minus(s string) string { return strings.ReplaceAll(s, "-", "−") }

// A Table is where the bowls stand. The zero Table is [Line].
type Table struct {
	wall, ring bool
	bowls      int // of a ring
}

var (
	// Line has a bowl at every whole number.
	Line = Table{}
	// Wall has a wall to the left of bowl 0. A bean that is thrown over it stays
	// where it lands, at a negative position, and no bowl there fires.
	Wall = Table{wall: true}
)

// Ring has bowls 0 to n−1 in a circle, for n from 1 to a million.
func Ring(n int) Table { return Table{ring: true, bowls: n} }

// land returns the bowl that a position stands for.
func (t Table) land(position int) int {
	if t.ring {
		return (position%t.bowls + t.bowls) % t.bowls
	}
	return position
}

// check refuses piles that cannot stand on the table.
func (t Table) check(piles []Pile) error {
	if t.ring && (t.bowls < 1 || t.bowls > maxRing) {
		return fmt.Errorf("a ring has from 1 to %d bowls, not %d", maxRing, t.bowls)
	}
	beans := 0
	for _, p := range piles {
		switch {
		case p.Count < 0:
			return fmt.Errorf("bowl %d cannot hold %d beans: a count cannot be negative", p.Position, p.Count)
		case t.ring && t.land(p.Position) != p.Position:
			return fmt.Errorf("there is no bowl %d on this ring, whose bowls are 0 to %d", p.Position, t.bowls-1)
		case p.Position < -maxPosition || p.Position > maxPosition:
			return fmt.Errorf("bowl %d is too far from bowl 0 (the limit is %d)", p.Position, maxPosition)
		case p.Count > math.MaxInt-beans:
			return errors.New("there are more beans in all than an int can hold")
		}
		beans += p.Count
	}
	return nil
}

// A move is a rule that has been checked, in the form that play needs.
type move struct {
	take        int
	loss        int    // what the bowl that fires loses, less what it gets back
	gifts       []gift // to the other bowls, from left to right
	left, right int    // how far they reach each way
	gain        int    // what a move adds to Σb
	drift       int    // and to Σi·b, if gain is 0
}

type gift struct{ offset, count int }

func (r Rule) move() (move, error) {
	if r.Take < 1 || r.Take > maxTake {
		return move{}, fmt.Errorf("a rule must take from 1 to %d beans, not %d", maxTake, r.Take)
	}
	m := move{take: r.Take, loss: r.Take - r.Give[0], gain: -r.Take, gifts: make([]gift, 0, len(r.Give))}
	for offset, count := range r.Give {
		m.gifts = append(m.gifts, gift{offset, count})
	}
	slices.SortFunc(m.gifts, func(a, b gift) int { return cmp.Compare(a.offset, b.offset) })
	for _, g := range m.gifts {
		switch {
		case g.count < 0:
			return move{}, fmt.Errorf("a rule cannot give %d beans, as it does at offset %d", g.count, g.offset)
		case g.count > maxTake-(m.gain+m.take):
			return move{}, fmt.Errorf("a rule may give at most %d beans in all", maxTake)
		case g.offset < -maxOffset || g.offset > maxOffset:
			return move{}, fmt.Errorf("a rule may give beans at most %d bowls away, and not at offset %d", maxOffset, g.offset)
		case g.count > 0:
			m.left, m.right = max(m.left, -g.offset), max(m.right, g.offset)
			m.gain, m.drift = m.gain+g.count, m.drift+g.offset*g.count
		}
	}
	m.gifts = slices.DeleteFunc(m.gifts, func(g gift) bool { return g.offset == 0 || g.count == 0 })
	return m, nil
}

func (m move) usual() bool {
	return m.take == 2 && m.loss == 2 && slices.Equal(m.gifts, []gift{{-1, 1}, {1, 1}})
}

// spreads reports whether the move keeps the number of beans, and throws some each way.
//
// On a line, and so against a wall, such a game always ends. A bowl that fires within
// left+right neighbouring bowls throws a bean to one of them, so once they hold a bean they
// always do. So N beans stay in a bounded stretch, and the rightmost bowl to fire for ever
// would overfill some bowl beyond it.
func (m move) spreads() bool { return m.gain == 0 && m.left > 0 && m.right > 0 }

// stride returns the greatest common divisor of n and the offsets.
func (m move) stride(n int) int {
	for _, g := range m.gifts {
		n = gcd(n, g.offset)
	}
	return n
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
