// Package nim solves the game of Nim and counts its losing positions.
//
// Two players take turns to remove any number of counters, at least one, from a
// single heap. The nim-sum of a position is the XOR of its heaps. A position is
// losing if the player to move loses against best play.
//
// Each fast method has a literal one to check it against: [Analyze] has [Search],
// and [CountLosing] has [CountByTrying]. Every answer but [Growth] is exact.
// [Automaton] is the machine that does the counting, and [Recurrence] is the law of its counts.
package nim

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// A Rule says what taking the last counter means.
type Rule int

const (
	Normal Rule = iota // whoever takes the last counter wins
	Misere             // whoever takes the last counter loses
)

// String returns "normal" or "misère".
func (r Rule) String() string {
	switch r {
	case Normal:
		return "normal"
	case Misere:
		return "misère"
	}
	return fmt.Sprintf("Rule(%d)", int(r))
}

// HeapName names the heap with index i ≥ 0 as a spreadsheet names its columns:
// A, B, … Z, AA, AB, …
func HeapName(i int) string {
	name := ""
	for ; i >= 0; i = i/26 - 1 {
		name = string(rune('A'+i%26)) + name
	}
	return name
}

// A Move shrinks one heap.
type Move[T int | *big.Int] struct {
	Heap     int // index of the heap, from 0
	From, To T   // its size before and after
}

// String returns words such as "take 2 from heap A, leaving 1".
func (m Move[T]) String() string {
	take := new(big.Int).Sub(widen(m.From), widen(m.To))
	return fmt.Sprintf("take %v from heap %s, leaving %v", take, HeapName(m.Heap), m.To)
}

// An Analysis says who wins a position, how and why.
type Analysis[T int | *big.Int] struct {
	Sum       T         // the nim-sum
	FirstWins bool      // whether the player to move can force a win
	Moves     []Move[T] // every winning move, in order of heap
	Reason    string
}

// Analyze solves a position of any number of heaps, each from 0 up to the limit
// of package num. With no counters at all the game is over, and the player to
// move has lost under [Normal] and won under [Misere].
func Analyze[T int | *big.Int](rule Rule, heaps ...T) (Analysis[T], error) {
	if err := check(rule, heaps); err != nil {
		return Analysis[T]{}, err
	}
	sum := new(big.Int)
	ones, large := 0, 0 // how many heaps hold one counter, and how many hold more
	for _, heap := range heaps {
		h := widen(heap)
		sum.Xor(sum, h)
		if h.BitLen() == 1 {
			ones++
		} else if h.BitLen() > 1 {
			large++
		}
	}
	a := Analysis[T]{Sum: narrow[T](sum), FirstWins: sum.Sign() != 0}

	// Normal play. A move changes one heap and so changes the nim-sum s. To make
	// it 0, heap h must become h XOR s, which is a legal move just when that is
	// smaller than h. It is for any heap with a 1 in the leading column of s.
	//
	// Misère play. Once no heap exceeds 1 every move is forced, and the loser is
	// the player who faces an odd number of heaps, which is a nim-sum of 1. With
	// exactly one larger heap, the mover cuts it to 0 or 1 and arranges that.
	// Such a position never has nim-sum 0, so the normal winner reaches one first.
	change := sum
	endgame := rule == Misere && large <= 1
	if endgame {
		change = new(big.Int).Xor(sum, big.NewInt(1))
		a.FirstWins = change.Sign() != 0
	}
	for i, heap := range heaps {
		if h := widen(heap); change.Sign() != 0 && h.Bit(change.BitLen()-1) == 1 {
			from, to := new(big.Int).Set(h), new(big.Int).Xor(h, change)
			a.Moves = append(a.Moves, Move[T]{i, narrow[T](from), narrow[T](to)})
		}
	}
	if endgame || ones+large == 0 {
		a.Reason = endgameReason(rule, ones, large)
	} else {
		a.Reason = sumReason(rule, heaps, sum)
	}
	return a, nil
}

func endgameReason(rule Rule, ones, large int) string {
	switch {
	case large == 1:
		return "Only one heap has more than one counter. Cut it down so that an odd number of single counters remain, and the other player must take the last."
	case ones == 0 && rule == Normal:
		return "No counters are left: the other player took the last one, and has won."
	case ones == 0:
		return "No counters are left: the other player took the last one, and has lost."
	case ones%2 == 0:
		return "Only single counters are left, an even number of them, so the other player must take the last."
	}
	return "Only single counters are left, an odd number of them, so the player to move must take the last."
}

func sumReason[T int | *big.Int](rule Rule, heaps []T, sum *big.Int) string {
	reason := "The nim-sum is "
	if 2 <= len(heaps) && len(heaps) <= 8 {
		if working := strings.ReplaceAll(strings.Trim(fmt.Sprint(heaps), "[]"), " ", " XOR "); len(working) <= 60 {
			reason += working + " = "
		}
	}
	if sum.Sign() == 0 {
		reason += "0. Every move makes it non-zero, and the other player can always bring it back to 0."
	} else {
		reason += sum.String() + ", which is not 0. A winning move makes it 0, and no reply can keep it there."
	}
	if rule == Misere {
		reason += " Misère play follows this plan as long as two heaps have more than one counter."
	}
	return reason
}

// check refuses an unknown rule, and a heap that is missing, too large or negative.
func check[T int | *big.Int](rule Rule, heaps []T) error {
	if rule != Normal && rule != Misere {
		return fmt.Errorf("there is no rule %d: choose nim.Normal or nim.Misere", int(rule))
	}
	for i, heap := range heaps {
		h, err := num.Big(heap)
		if err != nil {
			return fmt.Errorf("heap %s: %w", HeapName(i), err)
		}
		if h.Sign() < 0 {
			return fmt.Errorf("heap %s is %v, but a heap cannot be negative", HeapName(i), h)
		}
	}
	return nil
}

// widen returns v as a big.Int, which must not be changed.
func widen[T int | *big.Int](v T) *big.Int {
	if n, ok := any(v).(int); ok {
		return big.NewInt(int64(n))
	}
	if n := any(v).(*big.Int); n != nil {
		return n
	}
	return new(big.Int)
}

// narrow undoes widen. An XOR of ints always fits an int.
func narrow[T int | *big.Int](n *big.Int) T {
	if v, ok := any(n).(T); ok {
		return v
	}
	return any(int(n.Int64())).(T)
}
