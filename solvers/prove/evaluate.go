package prove

import (
	"go/ast"
	"go/token"
	"math/big"
	"math/bits"
)

// Value works out a quantity, as Keeps takes one, for a position.
func (r *Rules) Value(quantity string, heaps ...int) (value *big.Int, err error) {
	err = attempt(func() {
		t := &translation{reader: r.reader(), expression: parse(quantity), heaps: r.heaps, role: asClaim}
		r.checked(large(heaps))
		value = t.value(heaps)
	})
	return value, err
}

func (t *translation) value(heaps []int) *big.Int {
	if !isCondition(t.tree) {
		return t.evaluate(t.tree, heaps)
	} else if t.holds(t.tree, heaps) {
		return big.NewInt(1)
	}
	return new(big.Int)
}

func (t *translation) holds(e ast.Expr, heaps []int) bool {
	if !isCondition(e) {
		t.blame(e, "is a number, where a condition is needed; compare it with something, as in == 0")
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.UnaryExpr:
		return !t.holds(e.X, heaps)
	case *ast.BinaryExpr:
		if equality := e.Op == token.EQL || e.Op == token.NEQ; e.Op == token.LAND || e.Op == token.LOR || equality && isCondition(e.X) {
			x, y := t.holds(e.X, heaps), t.holds(e.Y, heaps)
			return map[token.Token]bool{token.LAND: x && y, token.LOR: x || y, token.EQL: x == y, token.NEQ: x != y}[e.Op]
		}
		c := t.evaluate(e.X, heaps).Cmp(t.evaluate(e.Y, heaps))
		return map[token.Token]bool{token.EQL: c == 0, token.NEQ: c != 0, token.LSS: c < 0, token.LEQ: c <= 0, token.GTR: c > 0, token.GEQ: c >= 0}[e.Op]
	}
	return t.source(ast.Unparen(e)) == "true"
}

// evaluate makes no automaton. It finds the same faults as number does, except that it multiplies anything.
func (t *translation) evaluate(e ast.Expr, heaps []int) *big.Int {
	if t.spend(20); isCondition(e) {
		t.blame(e, "is a condition, where a number is needed")
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return big.NewInt(int64(heaps[bits.TrailingZeros64(uint64(t.name(e).tracks()))]))
	case *ast.UnaryExpr:
		if e.Op == token.ADD || e.Op == token.SUB {
			return t.evaluate(&ast.BinaryExpr{X: &ast.BasicLit{Value: "0"}, Op: e.Op, Y: e.X}, heaps)
		}
	case *ast.CallExpr:
		name, x := t.callee(e), t.evaluate(e.Args[0], heaps)
		for _, arg := range e.Args[1:] {
			if y := t.evaluate(arg, heaps); y.Cmp(x) > 0 == (name == "max") {
				x = y
			}
		}
		if name == "abs" {
			x.Abs(x)
		}
		return x
	case *ast.BinaryExpr:
		x, y := t.evaluate(e.X, heaps), t.evaluate(e.Y, heaps)
		switch shifts := e.Op == token.SHL || e.Op == token.SHR; {
		case shifts && (varies(e.Y) || y.Sign() < 0 || y.Cmp(big.NewInt(60)) > 0):
			t.blame(e, "must shift by a constant from 0 to 60")
		case shifts:
			y.Lsh(big.NewInt(1), uint(y.Int64()))
		case (e.Op == token.QUO || e.Op == token.REM) && (varies(e.Y) || y.Sign() <= 0):
			t.blame(e, "must divide by a constant of 1 or more")
		}
		return operations[e.Op](x, x, y)
	}
	return big.NewInt(int64(t.number(e).constant)) // a literal, or else a fault
}

var operations = [...]func(z, x, y *big.Int) *big.Int{
	token.ADD: (*big.Int).Add, token.SUB: (*big.Int).Sub, token.MUL: (*big.Int).Mul, token.SHL: (*big.Int).Mul,
	token.QUO: (*big.Int).Div, token.SHR: (*big.Int).Div, token.REM: (*big.Int).Mod,
	token.AND: (*big.Int).And, token.OR: (*big.Int).Or, token.XOR: (*big.Int).Xor, token.AND_NOT: (*big.Int).AndNot,
}

// has reports whether some part of a tree passes a test.
func has(tree ast.Node, passes func(ast.Node) bool) (found bool) {
	ast.Inspect(tree, func(n ast.Node) bool { found = found || passes(n); return !found })
	return found
}

// varies reports whether a part of a claim mentions a heap.
func varies(e ast.Expr) bool {
	return has(e, func(n ast.Node) bool { name, ok := n.(*ast.Ident); return ok && len(name.Name) == 1 })
}

// multipliesHeaps reports whether a part is a product that no automaton can follow.
func multipliesHeaps(n ast.Node) bool {
	product, ok := n.(*ast.BinaryExpr)
	return ok && product.Op == token.MUL && varies(product.X) && varies(product.Y)
}
