package prove

import (
	"go/ast"
	"go/token"
	"slices"
)

func (t *translation) operate(e *ast.BinaryExpr, x, y sum) sum {
	op := e.Op
	if op == token.SHL || op == token.SHR {
		if y.tracks() != 0 || y.constant < 0 || y.constant > 60 {
			t.blame(e, "must shift by a constant from 0 to 60")
		}
		op, y.constant = map[token.Token]token.Token{token.SHL: token.MUL, token.SHR: token.QUO}[op], 1<<y.constant
	}
	switch op {
	case token.ADD:
		return t.add(e, x, 1, y)
	case token.SUB:
		return t.add(e, x, -1, y)
	case token.MUL:
		if y.tracks() != 0 {
			x, y = y, x
		}
		if y.tracks() != 0 {
			t.blame(e, "multiplies two unknowns, which no automaton can follow; multiply only by constants")
		}
		return t.add(e, sum{}, y.constant, x)
	case token.QUO, token.REM:
		if y.tracks() != 0 || y.constant < 1 || y.constant > maxFactor && x.tracks() != 0 {
			t.blame(e, "must divide by a constant from 1 to %d", maxFactor)
		}
		quotient, remainder := t.divide(x, y.constant)
		return map[token.Token]sum{token.QUO: quotient, token.REM: remainder}[op]
	}
	if t.role == asMove || t.role == asDraft {
		t.blame(e, "works on bits, which a claim may do but a move may not; && and || join conditions, and ^ is not a power")
	}
	return t.bitwise(op, x, y)
}

// divide rounds down, so the remainder is never negative. No track can hold a negative
// number, so it first takes out the multiple of m that leaves every part of x from 0 to m−1.
func (t *translation) divide(x sum, m int) (quotient, remainder sum) {
	split := func(n int) (int, int) { r := (n%m + m) % m; return (n - r) / m, r }
	for track, times := range x.times {
		quotient.times[track], remainder.times[track] = split(times)
	}
	if quotient.constant, remainder.constant = split(x.constant); remainder.tracks() == 0 {
		return quotient, remainder
	}
	q := t.fresh()
	remainder = remainder.plus(-m, q)
	holds := t.and(t.relate(sum{}.plus(-1, remainder), true), t.relate(remainder.plus(1-m, sum{constant: 1}), true))
	t.defined = append(t.defined, definition{q.tracks(), holds})
	return quotient.plus(1, q), remainder
}

// excess returns the larger of x and 0.
func (t *translation) excess(x sum) sum {
	if x.tracks() == 0 {
		return sum{constant: max(x.constant, 0)}
	}
	e := t.fresh()
	holds := t.or(t.relate(e.plus(-1, x), false), t.and(t.relate(e, false), t.relate(x, true)))
	t.defined = append(t.defined, definition{e.tracks(), holds})
	return e
}

func (e expression) callee(call *ast.CallExpr) string {
	name := e.source(call.Fun)
	if !slices.Contains([]string{"min", "max", "abs"}, name) || len(call.Args) == 0 || name == "abs" && len(call.Args) > 1 {
		e.blame(call, "is not a call that these rules know: they have min(x, y, …), max(x, y, …) and abs(x), and * multiplies")
	}
	return name
}

func (t *translation) call(e *ast.CallExpr) sum {
	name := t.callee(e)
	x := t.number(e.Args[0])
	if name == "abs" {
		return t.add(e, sum{}.plus(-1, x), 2, t.excess(x))
	}
	for _, arg := range e.Args[1:] {
		if y := t.number(arg); name == "max" {
			x = t.add(e, x, 1, t.excess(t.add(e, y, -1, x)))
		} else {
			x = t.add(e, x, -1, t.excess(t.add(e, x, -1, y)))
		}
	}
	return x
}

// bitwise works as Go does, on negative numbers too: the bits of a negative n are those of −n−1, flipped.
// So each choice of signs is a case, in which three tracks hold the bits of x, y and the result, flipped or not.
func (t *translation) bitwise(op token.Token, x, y sum) sum {
	apply := func(a, b int) int {
		return map[token.Token]int{token.XOR: a ^ b, token.AND: a & b, token.OR: a | b, token.AND_NOT: a &^ b}[op]
	}
	if x.tracks()|y.tracks() == 0 {
		return sum{constant: apply(x.constant, y.constant)}
	}
	signs := func(s sum) []int { return map[bool][]int{false: {0}, true: {0, -1}}[s.canBeNegative()] }
	above, below := t.fresh(), sum{} // the result is their difference, and one of them is 0
	for _, xSign := range signs(x) {
		for _, ySign := range signs(y) {
			if apply(xSign, ySign) < 0 && below.tracks() == 0 {
				below = t.fresh()
			}
		}
	}
	result, free := above.plus(-1, below), t.free
	bits := []sum{t.fresh(), t.fresh(), t.fresh()}
	holds := t.constant(0, false)
	for _, xSign := range signs(x) {
		for _, ySign := range signs(y) {
			sign := []int{xSign, ySign, apply(xSign, ySign)}
			d := t.everyColumn(7<<free, func(c int) bool { return (apply(c^xSign, c>>1^ySign)^sign[2]^c>>2)&1 == 0 })
			for i, value := range []sum{x, y, result} {
				flipped := sum{constant: sign[i]}.plus(1+2*sign[i], value)
				d = t.exists(bits[i].tracks(), t.and(d, t.relate(flipped.plus(-1, bits[i]), false)))
			}
			holds = t.or(holds, t.and(d, t.relate([]sum{below, above}[-sign[2]], false)))
		}
	}
	t.defined, t.free = append(t.defined, definition{result.tracks(), holds}), free
	return result
}
