package prove

import (
	"cmp"
	"go/ast"
	"go/token"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// A polynomial has the coefficient of each product of names, such as "a*a*b", or "" for the constant. None is 0.
type polynomial map[string]*big.Rat

func factors(product string) []string {
	return strings.FieldsFunc(product, func(r rune) bool { return r == '*' })
}

func (p polynomial) degree() (degree int) {
	for product := range p {
		degree = max(degree, len(factors(product)))
	}
	return degree
}

func (p polynomial) names() (names []string) {
	for product := range p {
		names = append(names, factors(product)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func whole(n int) polynomial {
	if n == 0 {
		return polynomial{}
	}
	return polynomial{"": big.NewRat(int64(n), 1)}
}

// addProduct returns p + x·y.
func (w *work) addProduct(p, x, y polynomial) polynomial {
	w.spend(20*len(p) + 200*len(x)*len(y))
	total := maps.Clone(p)
	for first, a := range x {
		for second, b := range y {
			names := append(factors(first), factors(second)...)
			slices.Sort(names)
			product, c := strings.Join(names, "*"), new(big.Rat).Mul(a, b)
			if w.spend(10 * len(names)); total[product] != nil {
				c.Add(c, total[product])
			}
			if total[product] = c; c.Sign() == 0 {
				delete(total, product)
			}
		}
	}
	return total
}

// expand multiplies out a part of an expression, with a polynomial for each name. It returns nil
// unless that part has only +, -, *, and divisions that never leave a remainder.
func (w *work) expand(e expression, part ast.Expr, value func(name string) polynomial) polynomial {
	signs := map[token.Token]int{token.ADD: 1, token.SUB: -1}
	switch part := ast.Unparen(part).(type) {
	case *ast.Ident:
		if !isCondition(part) {
			return value(part.Name)
		}
	case *ast.BasicLit:
		return whole(e.literal(part))
	case *ast.UnaryExpr:
		if x := w.expand(e, part.X, value); x != nil && signs[part.Op] != 0 {
			return w.addProduct(whole(0), whole(signs[part.Op]), x)
		}
	case *ast.BinaryExpr:
		switch x, y := w.expand(e, part.X, value), w.expand(e, part.Y, value); {
		case x == nil || y == nil:
		case part.Op == token.MUL:
			return w.addProduct(whole(0), x, y)
		case part.Op == token.QUO && len(y) == 1 && y[""] != nil && w.multipleOf(y[""], x):
			return w.addProduct(whole(0), x, polynomial{"": new(big.Rat).Inv(y[""])})
		case signs[part.Op] != 0:
			return w.addProduct(x, whole(signs[part.Op]), y)
		}
	}
	return nil
}

// formulas give some names in terms of the others.
type formulas map[string]polynomial

func (f formulas) of(name string) polynomial {
	if p, ok := f[name]; ok {
		return p
	}
	return polynomial{name: big.NewRat(1, 1)}
}

// formulas solves each linear equation among some conditions for the name in it
// that comes first by a ranking. Other conditions are left out, which loses no move.
func (w *work) formulas(e expression, conditions []ast.Expr, rank func(name string) int) formulas {
	f := formulas{}
	for _, condition := range conditions {
		equation, ok := condition.(*ast.BinaryExpr)
		if !ok || equation.Op != token.EQL {
			continue
		}
		zero := w.expand(e, &ast.BinaryExpr{X: equation.X, Op: token.SUB, Y: equation.Y}, f.of)
		if zero.degree() != 1 {
			continue
		}
		name := slices.MinFunc(zero.names(), func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
		f[name] = f.of(name)
		for other, p := range f { // adding a multiple of zero takes the name out
			if p[name] != nil {
				ratio := new(big.Rat).Quo(p[name], zero[name])
				f[other] = w.addProduct(p, polynomial{"": ratio.Neg(ratio)}, zero)
			}
		}
	}
	return f
}

// multipleOf reports whether m divides a polynomial for all whole numbers. By Newton's formula
// for differences, it is enough to try those that are not negative and add up to at most its degree.
func (w *work) multipleOf(m *big.Rat, p polynomial) bool {
	names, at := p.names(), map[string]int64{}
	var try func(i, left int) bool
	try = func(i, left int) bool {
		if i < len(names) {
			for n := 0; n <= left; n++ {
				if at[names[i]] = int64(n); !try(i+1, left-n) {
					return false
				}
			}
			return true
		}
		w.spend(100 * len(p))
		total := new(big.Rat)
		for product, c := range p {
			term := new(big.Rat).Set(c)
			for _, name := range factors(product) {
				term.Mul(term, big.NewRat(at[name], 1))
			}
			total.Add(total, term)
		}
		return total.Quo(total, m).IsInt()
	}
	return try(0, p.degree())
}

// plainlyNegative reports whether every coefficient is negative, the constant's too.
func (p polynomial) plainlyNegative() bool {
	for _, c := range p {
		if c.Sign() > 0 {
			return false
		}
	}
	return p[""] != nil
}

// cleared returns a multiple of the polynomial that has no fractions, and the factor.
func (w *work) cleared(p polynomial) (polynomial, *big.Int) {
	factor := big.NewInt(1)
	for _, c := range p {
		factor.Mul(factor, new(big.Rat).Mul(c, new(big.Rat).SetInt(factor)).Denom())
	}
	return w.addProduct(whole(0), p, polynomial{"": new(big.Rat).SetInt(factor)}), factor
}

// String writes the polynomial from the highest degree down.
func (p polynomial) String() string {
	text := ""
	for _, product := range slices.SortedFunc(maps.Keys(p), func(a, b string) int {
		return cmp.Or(len(factors(b))-len(factors(a)), p[b].Sign()-p[a].Sign(), strings.Compare(a, b))
	}) {
		term := strings.TrimSuffix(new(big.Rat).Abs(p[product]).RatString()+"*"+product, "*")
		text += map[int]string{1: " + ", -1: " - "}[p[product].Sign()] + strings.TrimPrefix(term, "1*")
	}
	if rest, negative := strings.CutPrefix(text, " - "); negative {
		return "-" + rest
	}
	return cmp.Or(strings.TrimPrefix(text, " + "), "0")
}
