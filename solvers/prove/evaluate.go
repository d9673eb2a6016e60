package prove

import (
	"go/ast"
	"go/token"
	"math/big"
	"math/bits"
	"slices"
)

// Value works out a quantity, as Keeps takes one, for a position.
func (r *Rules) Value(quantity string, heaps ...int) (value *big.Int, err error) {
	err = attempt(func() {
		t := &translation{reader: r.reader(), expression: parse(quantity), heaps: r.heaps, role: asClaim}
		r.checked(large(heaps))
		value = t.evaluate(t.tree, heaps)
	})
	return value, err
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

func multipliesHeaps(n ast.Node) bool {
	product, ok := n.(*ast.BinaryExpr)
	return ok && product.Op == token.MUL && varies(product.X) && varies(product.Y)
}

func (t trial) breaks(from, to []int) bool {
	change := t.evaluate(t.tree, to).Cmp(t.evaluate(t.tree, from))
	return change > 0 || change < 0 != t.lowers
}

// hunt tries the first few thousand moves that an automaton accepts, with several sizes for the heaps that it does not read.
func (t trial) hunt(m move, allowed *dfa) (_ string, from, to []int) {
	type beginning struct {
		state   int
		numbers []int
	}
	const most = 4000
	k, tried := len(t.heaps), 0
	level := []beginning{{0, make([]int, 2*k)}}
	for length := 0; length < 62 && tried < most && len(level) > 0; length++ {
		var longer []beginning
		met := map[int]int{} // a few ways into each state are enough, and leave room for long moves
		for _, b := range level {
			for size := 0; size < 4 && allowed.accepts[b.state]; size++ {
				numbers := slices.Clone(b.numbers)
				for track := range numbers {
					if allowed.tracks>>track&1 == 0 {
						numbers[track] = min(size, 1) + size/2*(track*(size+track)%7)
					}
				}
				if from, to = t.rules.ends(m, numbers); t.breaks(from, to) {
					return "", from, to
				}
				tried++
			}
			for letter := range allowed.letters {
				next := beginning{state: allowed.step(b.state, letter)}
				if t.spend(5); next.state == allowed.dead || met[next.state] == 200 {
					continue
				}
				t.spend(100)
				met[next.state]++
				next.numbers = slices.Clone(b.numbers)
				for rest, digits := allowed.tracks, letter; rest != 0; rest, digits = rest&(rest-1), digits>>1 {
					track := bits.TrailingZeros64(uint64(rest))
					next.numbers[track] = 2*b.numbers[track] + digits&1
				}
				longer = append(longer, next)
			}
		}
		level = longer
	}
	panic(refusal{errBeyondAlgebra})
}
