package prove

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"math/big"
	"slices"
	"strings"
)

// Keeps judges the claim that no move changes a quantity, such as "(a-b)%3". A proof has a line of
// algebra for each move. Otherwise the verdict's Position and Next are a move that changes it: the smallest, or for a polynomial the smallest found.
//
// A quantity may use all that a claim to LosesWhen does, and is then always decided, within the limit on work.
// A condition counts as 1 where it holds, and as 0 elsewhere. A quantity may also multiply heaps. Such a
// polynomial, or its remainder, is proved where a move's equations, such as A == a+b, make the algebra come out. If they
// do not, and no small move is a counterexample, the error has [ErrNotKnown] and says that the claim cannot be decided.
func (r *Rules) Keeps(quantity string) (v Verdict, err error) {
	err = attempt(func() { v = r.judge(quantity, false) })
	return v, err
}

// Lowers is like Keeps, for the claim that every move makes a quantity strictly smaller.
func (r *Rules) Lowers(quantity string) (v Verdict, err error) {
	err = attempt(func() { v = r.judge(quantity, true) })
	return v, err
}

// A trial is of a claim about a quantity.
type trial struct {
	*translation
	rules   *Rules
	lowers  bool
	inner   expression // the quantity, or a polynomial that stands for it
	modulus *big.Int   // if only the remainder of that is to be kept
}

func (r *Rules) judge(text string, lowers bool) Verdict {
	t := trial{translation: &translation{reader: r.reader(), expression: parse(text), heaps: r.heaps, role: asClaim}, rules: r, lowers: lowers}
	zeros := make([]int, len(r.heaps))
	if t.value(zeros); lowers {
		t.evaluate(t.tree, zeros) // which refuses a condition
	}
	t.inner = t.expression
	if e, ok := ast.Unparen(t.tree).(*ast.BinaryExpr); ok && e.Op == token.REM && !lowers {
		t.modulus = t.evaluate(e.Y, zeros)
		t.inner = parse(t.congruent(ast.Unparen(e.X)))
	} else if call, ok := ast.Unparen(t.tree).(*ast.CallExpr); ok && t.callee(call) == "abs" && has(call, multipliesHeaps) {
		t.inner = parse(fmt.Sprintf("(%s)*(%[1]s)", t.source(call.Args[0]))) // which rises and falls with the size
	}

	var v Verdict
	var lines []string
	var undecided error
	for _, m := range r.moves {
		for _, conditions := range cases(m.tree) {
			var parts []string
			for _, c := range conditions {
				if or, ok := c.(*ast.BinaryExpr); ok && or.Op == token.LOR {
					parts = append(parts, "("+m.source(c)+")")
				} else {
					parts = append(parts, m.source(c))
				}
			}
			when := strings.Join(parts, " && ")
			if err := attempt(func() {
				if line, from, to := t.try(m, when, conditions); from == nil {
					lines = append(lines, "If "+when+": "+line+".")
				} else if v.Position == nil || total(from) < total(v.Position) {
					v.Position, v.Next = from, to
				}
			}); err != nil {
				undecided = cmp.Or(undecided, err)
			}
		}
	}
	claim := map[bool]string{false: "no move changes ", true: "every move lowers "}[lowers] + t.text
	switch {
	case v.Position != nil:
		t.spent = 0
		confirm(t.breaks(v.Position, v.Next), "the counterexample")
		v.words = fmt.Sprintf("It is false that %s. The move from %s = %s to %s takes it from %d to %d.%s",
			claim, written(r.heaps), written(v.Position), written(v.Next), t.value(v.Position), t.value(v.Next), t.notAPower())
	case errors.Is(undecided, errBeyondAlgebra):
		refuse("%w: cannot decide whether %s, as it multiplies heaps, the moves' equations do not settle it, and no small move breaks it; that proves nothing, and a plain polynomial, with at most a remainder at its end, has the best chance", ErrNotKnown, claim)
	case undecided != nil:
		refuse("%w: cannot decide whether %s, as it is too large for an automaton within the limits; that proves nothing", ErrNotKnown, claim)
	default:
		v.Proved, v.words = true, fmt.Sprintf("Proved for all positions: %s.\n%s", claim, strings.Join(lines, "\n"))
	}
	v.words += r.notes
	return v
}

// congruent writes a part of the quantity without those remainders that make no difference to the last one.
func (t trial) congruent(part ast.Expr) string {
	switch e := part.(type) {
	case *ast.ParenExpr:
		return "(" + t.congruent(e.X) + ")"
	case *ast.BinaryExpr:
		if e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL {
			return t.congruent(e.X) + t.text[e.X.End()-1:e.Y.Pos()-1] + t.congruent(e.Y)
		} else if e.Op == token.REM && new(big.Int).Mod(t.evaluate(e.Y, nil), t.modulus).Sign() == 0 {
			return t.congruent(e.X)
		}
	}
	return t.source(part)
}

// cases splits a move at its ||s into lists of conditions, as far as that makes at most 32.
func cases(e ast.Expr) (all [][]ast.Expr) {
	e = ast.Unparen(e)
	if joined, ok := e.(*ast.BinaryExpr); ok && (joined.Op == token.LAND || joined.Op == token.LOR) {
		first, second := cases(joined.X), cases(joined.Y)
		if joined.Op == token.LOR && len(first)+len(second) <= 32 {
			return append(first, second...)
		} else if joined.Op == token.LAND && len(first)*len(second) <= 32 {
			for _, x := range first {
				for _, y := range second {
					all = append(all, slices.Concat(x, y))
				}
			}
			return all
		}
	}
	return [][]ast.Expr{{e}}
}

const noSuchMove = "there is no such move"

var errBeyondAlgebra = errors.New("the algebra does not settle it")

// try returns the line that proves the claim for one case of a move, or else a move that breaks it.
func (t trial) try(m move, when string, conditions []ast.Expr) (line string, from, to []int) {
	after := func(name string) string {
		if heap := slices.Index(t.heaps, name); heap >= 0 {
			return m.after[heap]
		}
		return name
	}
	// change solves the equations for the capitals if it can, or if backwards for the small letters.
	change := func(backwards bool) (polynomial, formulas) {
		f := t.formulas(m.expression, conditions, func(name string) int {
			if len(name) > 1 {
				return 1
			}
			return map[bool]int{true: 2}[slices.Contains(t.heaps, name) != backwards]
		})
		now, then := t.expand(t.inner, t.inner.tree, f.of), t.expand(t.inner, t.inner.tree, func(name string) polynomial { return f.of(after(name)) })
		if now == nil || then == nil {
			return nil, f
		}
		return t.addProduct(then, whole(-1), now), f
	}
	d, f := change(false)
	line = t.inner.rewritten(func(name string) string {
		if formula, ok := f[after(name)]; ok && after(name) != name {
			if text := formula.String(); strings.ContainsAny(text, " -*/") {
				return "(" + text + ")"
			}
			return formula.String()
		}
		return after(name)
	})
	scaled, factor := t.cleared(d)
	wanted, broken := "0", fmt.Sprintf("%v != 0", scaled)
	if t.lowers {
		wanted, broken = "negative", fmt.Sprintf("%v >= 0", scaled)
	} else if t.modulus != nil {
		wanted, broken = fmt.Sprint("a multiple of ", t.modulus), fmt.Sprintf("(%v) %% %d != 0", scaled, factor.Mul(factor, t.modulus))
	}
	difference := fmt.Sprintf("%s - (%s) = %v, which is %s", line, t.inner.text, d, wanted)
	switch {
	case d == nil && !has(t.tree, multipliesHeaps):
		then := t.rewritten(after)
		broken = fmt.Sprintf("(%s) %s (%s)", then, map[bool]string{false: "!=", true: ">="}[t.lowers], t.text)
		difference = fmt.Sprintf("%s %s %s", then, map[bool]string{false: "is the same as", true: "is less than"}[t.lowers], t.text)
	case d == nil:
		return t.hunt(m, when)
	case len(d) == 0 && !t.lowers:
		return line + " = " + t.inner.text, nil, nil
	case t.lowers && d.plainlyNegative() || t.modulus != nil && t.multipleOf(new(big.Rat).SetInt(t.modulus), d):
		return difference, nil, nil
	case d.degree() == 0: // so any such move breaks it
		from, to, _ = t.rules.example(t.work, m, t.rules.say(t.reader, "%s", when))
		return noSuchMove, from, to
	case d.degree() > 1:
		if other, _ := change(true); t.lowers && other.plainlyNegative() {
			return fmt.Sprintf("%s, as it equals %v", difference, other), nil, nil
		}
		return t.hunt(m, when)
	}
	from, to, _ = t.rules.example(t.work, m, t.rules.say(t.reader, "%s && %s", when, broken))
	return difference + " for every such move, as an automaton confirms", from, to
}
