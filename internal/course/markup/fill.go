package markup

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	placeholder   = regexp.MustCompile(`\{\{ *([\pL_][\pL\pN_]*) *\}\}`)
	takesArgument = regexp.MustCompile(`(?:\\[a-zA-Z]+|[\^_}\]]) *$`)
	special       = regexp.MustCompile("[\\\\`*_\\[\\]<>&$|~#!]")
)

// Fill replaces each {{name}} for which value has something. In a formula the
// value gets braces where TeX needs them, so that 2^{{k}} means what it should, and in prose it stays text.
func Fill(source string, value func(name string, inProse bool) (string, bool)) string {
	masked, formulas := mask(source), findFormulas(source)
	var edits []edit
	for _, at := range placeholder.FindAllStringSubmatchIndex(source, -1) {
		inCode := masked[at[0]] == filler
		inFormula := slices.ContainsFunc(formulas, func(f placed) bool { return f.start < at[0] && at[0] < f.stop })
		text, ok := value(source[at[2]:at[3]], !inCode && !inFormula)
		switch {
		case !ok:
			continue
		case inFormula && takesArgument.MatchString(source[max(0, at[0]-40):at[0]]):
			text = "{" + text + "}"
		case !inCode && !inFormula:
			text = Escape(text)
		}
		edits = append(edits, edit{at[0], at[1], text})
	}
	return apply(source, edits)
}

// Escape writes text as Markdown that shows it as it is, on one line.
func Escape(text string) string {
	return special.ReplaceAllStringFunc(strings.Join(strings.Fields(text), " "), func(c string) string {
		if c == "$" { // Jupyter looks for formulas after it has read entities, but only within one element
			return "<span>&#36;</span>"
		}
		return fmt.Sprintf("&#%d;", c[0])
	})
}
