package sequence

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// Formula returns the law in plain text, however long it is. That is a polynomial in k, or
// one for each remainder of k up to period 12, or a multiple of a power, or else the recurrence.
// It also lists the first terms that the formula does not give.
func (l Law) Formula() string { return style{most: math.MaxInt}.formula(l) }

// TeX returns [Law.Formula] in TeX. A long one is cut short with dots, to well under 4000 characters.
func (l Law) TeX() string {
	tex := brief(true, func(s style) string { return s.formula(l) })
	return strings.NewReplacer("−", "-", "·", ` \cdot `, "…", `\dots `).Replace(tex)
}

// Polynomial returns the characteristic polynomial of the shortest recurrence, such as "x² − x − 1".
func (l Law) Polynomial() string { return style{most: math.MaxInt}.polynomial(l.char, "x") }

// String gives the formula, the growth, and the evidence or the proof, in a sentence each.
func (l Law) String() string {
	if l.char == nil {
		return "There is no law."
	}
	status := "This is a guess: " + num.Counted(l.Spare, "spare term") + " confirm it."
	if l.Proved {
		status = strings.TrimSuffix("This is proved: "+l.reason, ": ") + "."
	}
	formula := brief(false, func(s style) string { return s.formula(l) })
	return "Counting from k = 0, the law is " + formula + ". " + l.growthInWords() + " " + status
}

func (l Law) growthInWords() string {
	degree := 0
	for _, f := range l.classes {
		degree = max(degree, len(f.top)-1)
	}
	switch {
	case degree > 0:
		return "It grows like " + style{}.power("k", degree) + "."
	case len(l.classes) > 1:
		return fmt.Sprintf("It repeats every %d terms.", len(l.classes))
	case len(l.classes) == 1:
		return "It does not grow."
	}
	char, log := brief(false, func(s style) string { return s.polynomial(l.char, "x") }), l.logGrowth()
	if log == 0 {
		return "It grows no faster than a power of k, since every root of " + char + " has size 1."
	}
	g := growth(log)
	rate := "about " + strconv.FormatFloat(g, 'f', 6, 64)
	if g > 1e6 {
		rate = fmt.Sprintf("about 10^%.2f", log*math.Log10(2))
	} else if g == math.Round(g) {
		rate = strconv.Itoa(int(g))
	}
	return "Its growth rate is " + rate + ", the size of the largest root of " + char + "."
}
