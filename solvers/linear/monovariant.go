package linear

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// A Monovariant is a weighted total that no move raises, and what follows from it.
//
// The search for one uses floating point, so it may miss one that only the ninth digit of some number
// allows. Whatever it finds is checked in whole numbers, so Proved is never wrong.
type Monovariant struct {
	Proved  bool       // if not, there is only a Reason
	Weights []*big.Int // with no common factor
	Most    *big.Int   // from [Bound]: no game has more moves than this
	Reason  string
}

func (m Monovariant) String() string { return m.Reason }

// Refute looks for weights whose total no move raises, and which is higher at a goal than at the start.
// They exist just when no amounts of the moves, made forwards only, add up to the change from the start to
// the goal, even in fractions. So they see what [Find] cannot, and miss what it sees modulo a number.
//
// It has the limits of [Find], and refuses what would take over some 20 seconds, such as 5000 moves of 750 counts.
func Refute[T int | *big.Int](moves [][]T, start, goal []T) (Monovariant, error) {
	rows, err := readMoves(moves, maxCounts)
	if err != nil {
		return Monovariant{}, err
	}
	change, err := gap(start, goal, len(moves[0]))
	if err != nil {
		return Monovariant{}, err
	}
	// Turn each count that must fall upside down. Let the stock be the change, and let a move use up what it
	// adds, and gain the sum of that. The goal needs all of the stock to be gained. If it cannot be, then
	// prices y make every move cost its gain or more, and the stock cost less than its sum. The weights are 1 − y.
	p := program{gains: zeros(len(rows)), stock: zeros(len(start))}
	signs := slices.Repeat([]*big.Int{one}, len(start))
	for _, t := range change {
		p.stock[t.at].Abs(t.by)
		signs[t.at] = big.NewInt(int64(t.by.Sign()))
	}
	for i, row := range rows {
		uses := make(sparse, len(row))
		for j, t := range row {
			uses[j] = term{t.at, new(big.Int).Mul(t.by, signs[t.at])}
		}
		p.uses, p.gains[i] = append(p.uses, uses), row.dot(signs)
	}
	w, scale, err := p.prices()
	if err != nil {
		return Monovariant{}, err
	}
	for j, price := range w {
		price.Sub(scale, price).Mul(price, signs[j])
	}
	if w == nil || change.dot(w).Sign() <= 0 || leastFall(rows, w).Sign() < 0 {
		return Monovariant{Reason: "No monovariant was found that rules out the goal. That promises nothing: the goal may still be out of reach."}, nil
	}
	from, _ := terms(start)
	total := from.dot(lowest(w))
	return Monovariant{Proved: true, Weights: w, Reason: fmt.Sprintf(
		"Impossible: the weighted total is %v at the start and %v at the goal, and no move raises it.", total, new(big.Int).Add(total, change.dot(w)))}, nil
}

// Bound limits the length of every game from a start, if no count may ever be negative. It looks for
// weights, none negative, whose total every move lowers, and chooses those that give the lowest limit.
// The longest game may be shorter still.
//
// It has the limits of [Refute].
func Bound[T int | *big.Int](moves [][]T, start []T) (Monovariant, error) {
	rows, err := readMoves(moves, maxCounts)
	if err != nil {
		return Monovariant{}, err
	}
	from, err := readPosition(start, len(moves[0]))
	if err != nil {
		return Monovariant{}, err
	}
	// The stock is the start, and a move uses up what it takes away, and gains 1. The prices are the weights.
	p := program{gains: slices.Repeat([]*big.Int{one}, len(rows)), stock: zeros(len(start))}
	for _, t := range from {
		if p.stock[t.at] = t.by; t.by.Sign() < 0 {
			return Monovariant{}, errors.New("the start has a negative count, and a game's length is bounded only if no count is ever negative")
		}
	}
	for _, row := range rows {
		p.uses = append(p.uses, sparse(nil).minus(one, row))
	}
	w, _, err := p.prices()
	if err != nil {
		return Monovariant{}, err
	}
	if w == nil || slices.MinFunc(w, (*big.Int).Cmp).Sign() < 0 || leastFall(rows, w).Sign() <= 0 {
		return Monovariant{Reason: "No weights were found, with none negative, whose total every move lowers. Play may end even so."}, nil
	}
	total, fall := from.dot(lowest(w)), leastFall(rows, w)
	most := new(big.Int).Quo(total, fall)
	return Monovariant{true, w, most, fmt.Sprintf(
		"Play ends within %s: the weighted total starts at %v, falls by at least %v at each move, and is never negative.", movesOf(most), total, fall)}, nil
}

// leastFall returns the least that any move takes from a weighted total.
func leastFall(moves []sparse, w []*big.Int) *big.Int {
	most := moves[0].dot(w)
	for _, move := range moves[1:] {
		if change := move.dot(w); change.Cmp(most) > 0 {
			most = change
		}
	}
	return most.Neg(most)
}

// lowest divides weights, which are not all 0, by their common factor.
func lowest(w []*big.Int) []*big.Int {
	common := new(big.Int)
	for _, weight := range w {
		common = gcd(common, weight)
	}
	for _, weight := range w {
		weight.Quo(weight, common)
	}
	return w
}

func movesOf(n *big.Int) string {
	if n.Cmp(one) == 0 {
		return "1 move"
	}
	return n.String() + " moves"
}
