package beans

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Write a row as the polynomial B(x) = Σ bᵢ·xⁱ. Firing bowl j adds xʲ·p(x), where
// p(x) = Σ give(d)·x^d − take. So no move changes B(r) at a root r ≠ 0 of p.
//
// The operation x·d/dx turns B into Σ i·bᵢ·xⁱ. If r is a root m times over, then xʲ·p(x) is
// still 0 at r after fewer than m of those. So Σ iᵏ·rⁱ·bᵢ is an invariant for each k < m.
//
// At r = 1 and k = m, which is 0 if 1 is no root, a move adds Σ (j+d)ᵐ·give(d) − jᵐ·take.
// The terms in j cancel, and what is left is not 0. So Σ iᵐ·bᵢ counts the moves.

// A Quantity is a sum Σ iᵏ·rⁱ·bᵢ over the bowls, where bowl i holds bᵢ beans.
// It behaves as stated on a line and at a wall, where it counts the beans behind the wall too.
type Quantity struct {
	Step int // what every move adds to it: 0 for an invariant

	k    int
	root poly // r is any of its roots
}

var errIdle = errors.New("this rule gives back just what it takes, so a move changes nothing")

// Polynomial returns what a move in bowl 0 adds to Σ bᵢ·xⁱ, such as "x⁻¹ − 3 + 2x".
func (r Rule) Polynomial() (string, error) {
	m, err := r.move()
	if err != nil {
		return "", err
	}
	p, lowest := m.polynomial()
	return p.write("x", lowest, one), nil
}

// Invariants returns the sums that no move changes, which come from the roots of the rule's
// polynomial. A rational root has a sum of its own, and a repeated root has more. The two roots of
// a quadratic factor share a sum, and are given in radicals. All other roots share one last sum, which
// names their polynomial; that is not factored further, so repeats among them are not found.
func (r Rule) Invariants() (all []Quantity, err error) {
	m, err := r.move()
	if err != nil {
		return nil, err
	}
	p, _ := m.polynomial()
	if len(p) == 0 {
		return nil, errIdle
	}
	for i, f := range p.factors() {
		q := Quantity{root: f}
		if i > 0 && slices.EqualFunc(f, all[i-1].root, func(a, b *big.Int) bool { return a.Cmp(b) == 0 }) {
			q.k = all[i-1].k + 1
		}
		all = append(all, q)
	}
	return all, nil
}

// Clock returns the sum that counts the moves: the first of Σ bᵢ, Σ i·bᵢ and Σ i²·bᵢ that a move
// changes. Every rule has one, unless its move changes nothing.
func (r Rule) Clock() (Quantity, error) {
	m, err := r.move()
	if err != nil {
		return Quantity{}, err
	}
	squares := 0
	for _, g := range m.gifts {
		squares += g.offset * g.offset * g.count
	}
	for k, step := range []int{m.gain, m.drift, squares} {
		if step != 0 {
			return Quantity{step, k, polyOf(-1, 1)}, nil
		}
	}
	return Quantity{}, errIdle
}

// String returns the formula: "Σ i·bᵢ", "Σ 2⁻ⁱ·bᵢ" or "Σ rⁱ·bᵢ, where r = (1 ± √5)/2".
func (q Quantity) String() string {
	weight, where := "rⁱ", ""
	switch len(q.root) {
	case 0:
		return "no quantity"
	case 2:
		weight = rationalPower(-toInt(q.root[0]), toInt(q.root[1]))
	case 3:
		where = ", where r = " + radicals(toInt(q.root[2]), toInt(q.root[1]), toInt(q.root[0]))
	default:
		where = ", where r is any root of " + q.root.write("x", 0, one)
	}
	parts := slices.DeleteFunc([]string{power("i", q.k), weight, "bᵢ"}, func(s string) bool { return s == "" })
	return "Σ " + strings.Join(parts, "·") + where
}

// rationalPower writes (top/bottom)ⁱ, and nothing for 1.
func rationalPower(top, bottom int) string {
	base, exponent := fmt.Sprintf("%d/%d", top, bottom), "ⁱ"
	if top == bottom {
		return ""
	} else if bottom == 1 {
		base = fmt.Sprint(top)
	} else if top == 1 || top == -1 {
		base, exponent = fmt.Sprint(top*bottom), "⁻ⁱ"
	}
	if strings.ContainsAny(base, "-/") {
		base = "(" + base + ")"
	}
	return minus(base) + exponent
}

// radicals writes the roots of ax² + bx + c, which are not rational, as (u ± v√d)/w in lowest terms.
func radicals(a, b, c int) string {
	u, v, d, w := -b, 1, b*b-4*a*c, 2*a
	for f := 2; f*f <= max(d, -d); f++ {
		for d%(f*f) == 0 {
			v, d = v*f, d/(f*f)
		}
	}
	g := gcd(gcd(u, v), w)
	u, v, w = u/g, v/g, w/g
	text := fmt.Sprint("√", d)
	if v > 1 {
		text = fmt.Sprint(v, text)
	}
	if u == 0 {
		text = "±" + text
	} else if text = fmt.Sprint(u, " ± ", text); w > 1 {
		text = "(" + text + ")"
	}
	if w > 1 {
		text = fmt.Sprint(text, "/", w)
	}
	return minus(text)
}

// maxValueWork bounds steps² × degree × bits, which follows the cost of the arithmetic.
const maxValueWork = 5e10

// Value returns the sum for some piles, exactly and in its simplest form: "100", "25/2", or "3 + 2r"
// where r is not rational. Two values are equal, at every root, just when their texts are.
// Unless r is 1 the piles must lie near bowl 0: for small rules, within 50,000 bowls.
func (q Quantity) Value(piles []Pile) (string, error) {
	if err := Line.check(piles); err != nil {
		return "", err
	} else if len(q.root) == 0 {
		return "", errors.New("there is no quantity, so there is no value")
	}
	f, terms, lo, hi := q.root, map[int]*big.Int{}, 0, 0
	atOne := len(f) == 2 && f.at(1).Sign() == 0
	for _, p := range piles {
		i, term := p.Position, big.NewInt(int64(p.Position))
		if term.Exp(term, big.NewInt(int64(q.k)), nil).Mul(term, big.NewInt(int64(p.Count))); atOne {
			i = 0
		}
		if terms[i] != nil {
			term.Add(term, terms[i])
		}
		terms[i], lo, hi = term, min(lo, i), max(hi, i)
	}
	size := slices.MaxFunc(f, (*big.Int).CmpAbs).BitLen()
	if most := math.Sqrt(maxValueWork/float64(len(f)*size)+1e6) - 1000; float64(hi-lo) > most {
		return "", fmt.Errorf("this sum can be worked out only for piles that lie, with bowl 0, within %.0f bowls", math.Floor(most))
	}
	// Horner's rule, for v/divisor modulo f. It goes down to bowl lo, and then multiplies by r^lo.
	v, divisor := polyOf(make([]int, len(f)-1)...), big.NewInt(1)
	for i := hi; i >= lo; i-- {
		if v.timesRoot(f, divisor); terms[i] != nil {
			v[0].Add(v[0], product(terms[i], divisor))
		}
	}
	// Read backwards, v and f are polynomials in 1/r.
	backwards := slices.Clone(f)
	slices.Reverse(backwards)
	slices.Reverse(v)
	for range -lo {
		v.timesRoot(backwards, divisor)
	}
	slices.Reverse(v)
	return v.write("r", 0, divisor), nil
}

// timesRoot multiplies v/divisor by a root of f, and uses f to remove the highest power.
func (v poly) timesRoot(f poly, divisor *big.Int) {
	lead, top := f[len(v)], v[len(v)-1]
	copy(v[1:], v)
	v[0] = new(big.Int)
	var t big.Int
	for i, c := range v {
		c.Mul(c, lead).Sub(c, t.Mul(top, f[i]))
	}
	divisor.Mul(divisor, lead)
}
