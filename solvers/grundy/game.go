package grundy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/internal/lazy"
)

// Codes for [Octal].
const (
	Kayles       = "0.77"  // knock down one pin of a row, or two that stand together
	DawsonsChess = "0.137" // remove a counter of a row along with its neighbours
)

// A Game is a set of rules for taking counters from a heap. Make one with
// [Subtraction] or [Octal]. It never changes, so goroutines may share it.
//
// Its methods compute values from heap 0 upwards until they have the answer or
// have proved a period. They give up at a heap of 10^7 or after about 10^9 moves. If moves can split
// a heap, that is at a heap of some tens of thousands, or of millions where the sparse-space method applies.
type Game struct {
	rules []rule // in order of take
}

// A rule allows taking a number of counters, if what is left is one of the
// outcomes in the mask. The mask is the digit of an octal code.
type rule struct {
	take, mask int
}

const (
	leavesNone = 1 << iota // the heap is gone
	leavesOne              // one heap, not empty
	leavesTwo              // two heaps, neither empty
)

// leavesWhole reports whether the rule can be used on a heap without splitting it.
func (r rule) leavesWhole(heap int) bool {
	return heap == r.take && r.mask&leavesNone != 0 || heap > r.take && r.mask&leavesOne != 0
}

func (r rule) splits() bool { return r.mask&leavesTwo != 0 }

// Subtraction returns the game in which a move takes from one heap any one of the
// given amounts, each at least 1.
func Subtraction(takes ...int) (*Game, error) {
	if len(takes) == 0 {
		return nil, errors.New("a subtraction game needs amounts to take, such as 1, 3, 4")
	}
	g := new(Game)
	for _, take := range slices.Compact(slices.Sorted(slices.Values(takes))) {
		if take < 1 {
			return nil, fmt.Errorf("a move cannot take %d counters: each amount must be at least 1", take)
		}
		g.rules = append(g.rules, rule{take, leavesNone | leavesOne})
	}
	return g, nil
}

var octalCode = lazy.Regexp{Pattern: `^([04]?)[.·]([0-7]+)$`}

// Octal returns the game with a code such as "0.77". The k-th digit after the point
// says what may be left after taking k counters from a heap: it is the sum of 1
// for nothing, 2 for one heap and 4 for two heaps. A 4 before the point allows a
// heap to be split in two without taking any.
func Octal(code string) (*Game, error) {
	m := octalCode.Get().FindStringSubmatch(strings.TrimSpace(code))
	if m == nil {
		return nil, fmt.Errorf("%.40q is not an octal code, which is 0 or 4, a point, then digits from 0 to 7, as in 0.77", code)
	}
	g := new(Game)
	if m[1] == "4" {
		g.rules = append(g.rules, rule{0, leavesTwo})
	}
	for i, digit := range m[2] {
		if digit != '0' {
			g.rules = append(g.rules, rule{i + 1, int(digit - '0')})
		}
	}
	return g, nil
}

func (g *Game) splits() bool { return slices.ContainsFunc(g.rules, rule.splits) }

// mostTaken returns the largest number of counters that a move takes.
func (g *Game) mostTaken() int {
	if len(g.rules) == 0 {
		return 0
	}
	return g.rules[len(g.rules)-1].take
}

// Values returns the Grundy values of heaps 0 to upTo, which is at most 10^7.
func (g *Game) Values(upTo int) ([]int, error) {
	if err := checkTable(upTo); err != nil {
		return nil, err
	}
	t, err := g.tabulate(upTo)
	if err != nil {
		return nil, err
	}
	values := make([]int, upTo+1)
	for heap := range values {
		values[heap] = t.value(heap)
	}
	return values, nil
}

// CountLosing counts the single heaps from 1 to limit that lose for the player to
// move. The limit may be any int from 0 up.
func (g *Game) CountLosing(limit int) (int, error) {
	if limit < 0 {
		return 0, errors.New("the limit cannot be negative")
	}
	t, err := g.tabulate(limit)
	if err != nil {
		return 0, err
	}
	count := -1 // the empty heap loses but is not counted
	for heap, v := range t.values {
		if v != 0 || heap > limit {
			continue
		}
		count++
		if t.period.Length > 0 && heap >= t.period.Start {
			count += (limit - heap) / t.period.Length
		}
	}
	return count, nil
}
