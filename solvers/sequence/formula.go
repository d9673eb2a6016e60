package sequence

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

const maxBrief = 600 // characters

// A style is a way to write formulas.
type style struct {
	tex  bool
	most int // parts of a sum, product or list, and digits of a number if that is over 20
}

// brief leaves out more and more of a formula, until it is short or only the ends of each part are left.
func brief(tex bool, write func(style) string) string {
	for s := (style{tex, 512}); ; s.most /= 2 {
		if text := write(s); s.most == 2 || utf8.RuneCountInString(text) <= maxBrief {
			return text
		}
	}
}

func (s style) either(plain, tex string) string {
	if s.tex {
		return tex
	}
	return plain
}

// join puts dots in place of the parts that there is no room for, and keeps the last.
func (s style) join(parts []string, separator, dots string) string {
	if len(parts)-1 > s.most {
		parts = append(parts[:s.most-1:s.most-1], dots, parts[len(parts)-1])
	}
	return strings.Join(parts, separator)
}

func (s style) number(n *big.Int) string {
	text := n.String()
	if len(text) > max(s.most, 20) {
		text = text[:8] + "…" + text[len(text)-8:]
	}
	return strings.Replace(text, "-", "−", 1)
}

// multiple writes c times something, or c alone if that is empty.
func (s style) multiple(c *big.Int, something string) string {
	text := s.number(c)
	if something != "" && c.BitLen() == 1 {
		text = strings.TrimSuffix(text, "1")
	}
	return text + something
}

func (s style) power(base string, n int) string {
	if n < 2 {
		return strings.Repeat(base, n)
	}
	digits := strconv.Itoa(n)
	raised := strings.Map(func(d rune) rune { return []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")[d-'0'] }, digits)
	return base + s.either(raised, "^{"+digits+"}")
}

// sum writes cs[0] times name(0), plus cs[1] times name(1), and so on.
func (s style) sum(cs []*big.Int, name func(int) string) string {
	var parts []string
	for i, c := range cs {
		if nonzero(c) {
			parts = append(parts, s.multiple(c, name(i)))
		}
	}
	return strings.ReplaceAll(s.join(parts, " + ", "…"), "+ −", "− ")
}

func (s style) polynomial(p poly, x string) string {
	return s.sum(p, func(i int) string { return s.power(x, len(p)-1-i) })
}

func (s style) fraction(f fraction) string {
	scale, bottom, factors := f.factor()
	integral := bottom.BitLen() == 1
	if integral && len(factors) == 1 && (len(f.top) == 2 || scale.BitLen() == 1) {
		return s.polynomial(factors[0].times(poly{scale}), "k")
	}
	var parts []string
	for len(factors) > 0 {
		n := 1
		for n < len(factors) && slices.EqualFunc(factors[0], factors[n], same) {
			n++
		}
		text := s.polynomial(factors[0], "k")
		if text != "k" && (!s.tex || len(factors[0]) < len(f.top) || integral || scale.BitLen() > 1 || scale.Sign() < 0) {
			text = "(" + text + ")"
		}
		parts, factors = append(parts, s.power(text, n)), factors[n:]
	}
	top := s.multiple(scale, s.join(parts, "", "…"))
	if integral {
		return top
	}
	return s.either(top+"/"+s.number(bottom), `\frac{`+top+"}{"+s.number(bottom)+"}")
}

// cases writes a polynomial for each remainder of k.
func (s style) cases(classes []fraction) string {
	m := len(classes)
	if m == 1 {
		return s.fraction(classes[0])
	}
	var lines []string
	for i, f := range classes {
		when := fmt.Sprintf(s.either(" if k mod %d = %d", ` & \text{if } k \bmod %d = %d`), m, i)
		if m == 2 {
			when = fmt.Sprintf(s.either(" for %s k", ` & \text{for %s } k`), []string{"even", "odd"}[i])
		}
		lines = append(lines, s.fraction(f)+when)
	}
	return s.either(strings.Join(lines[:m-1], ", ")+", and "+lines[m-1], `\begin{cases} `+strings.Join(lines, ` \\ `)+` \end{cases}`)
}

// geometric writes c·r^(k − shift).
func (s style) geometric(c, r *big.Int, shift int) string {
	for ; shift > 0 && !nonzero(new(big.Int).Rem(c, r)); shift-- {
		c = new(big.Int).Quo(c, r)
	}
	base, exponent := s.number(r), "^k"
	if r.Sign() < 0 {
		base = "(" + base + ")"
	}
	if shift > 0 {
		exponent = fmt.Sprintf(s.either("^(k − %d)", "^{k − %d}"), shift)
	}
	if c.BitLen() > 1 {
		base = "·" + base
	}
	return s.multiple(c, base+exponent)
}

func (s style) formula(l Law) string {
	if l.char == nil {
		return ""
	}
	text, from := "a(k) = ", l.exceptions()
	switch cs := l.Coefficients(); {
	case len(cs) == 1 && len(l.classes) != 1:
		text += s.geometric(l.terms[from], cs[0], from)
	case l.classes != nil:
		text += s.cases(l.classes)
	default:
		text += s.sum(cs, func(i int) string { return fmt.Sprintf("a(k − %d)", i+1) })
		from = l.length
	}
	if from == 0 {
		return text
	}
	var first []string
	for _, term := range l.terms[:from] {
		first = append(first, s.number(term))
	}
	return text + fmt.Sprintf(s.either(" from k = %d on, starting with ", ` \quad \text{from } k = %d \text{ on, starting with } `), from) + s.join(first, ", ", "…")
}
