package markup

import (
	"regexp"
	"strings"
)

// Formula is a piece of TeX, without its delimiters.
type Formula struct {
	TeX     string
	Display bool // set on a line of its own
}

var (
	// The last two alternatives step over an escaped dollar or backslash.
	opening   = regexp.MustCompile(`\$\$?|\\\\[(\[]|\\begin\{[a-zA-Z]+\*?\}|\\+\$|\\\\`)
	blankLine = regexp.MustCompile(`^\n[ \t\r>]*\n`)
	quoteMark = regexp.MustCompile(`\n[ \t]*>`)
)

// ReplaceFormulas replaces each formula outside code. It reads the delimiters
// that JupyterLab does: $…$, $$…$$, \\(…\\), \\[…\\] and \begin{x}…\end{x}. A
// formula cannot cross a blank line, and \$ and \\$ are dollar signs.
func ReplaceFormulas(source string, replace func(Formula) string) string {
	var edits []edit
	for _, f := range findFormulas(source) {
		edits = append(edits, edit{f.start, f.stop, replace(f.Formula)})
	}
	return apply(source, edits)
}

// A placed is the formula at source[start:stop].
type placed struct {
	Formula
	start, stop int
}

func findFormulas(source string) (all []placed) {
	masked := mask(source)
	for at := 0; ; {
		found := opening.FindStringIndex(masked[at:])
		if found == nil {
			return all
		}
		start, inside := at+found[0], at+found[1]
		open := masked[start:inside]
		at = inside
		shut := closing(open)
		length := formulaLength(masked[inside:], shut)
		if length <= 0 || open == "$" && arePrices(masked, start, inside+length) {
			continue
		}
		at = inside + length + len(shut)
		tex := source[inside : inside+length]
		if strings.HasPrefix(open, `\begin`) {
			tex = source[start:at]
		}
		// The marks of a block quote around the formula are not part of it.
		line, _ := lineAround(source, start)
		for range strings.Count(source[line:start], ">") - strings.Count(strings.TrimLeft(source[line:start], "> \t"), ">") {
			tex = quoteMark.ReplaceAllString(tex, "\n")
		}
		all = append(all, placed{Formula{strings.TrimSpace(tex), open != "$" && open != `\\(`}, start, at})
	}
}

// closing returns the delimiter that matches open, or "" if open is an escape.
func closing(open string) string {
	if name, ok := strings.CutPrefix(open, `\begin`); ok {
		return `\end` + name
	}
	return map[string]string{"$": "$", "$$": "$$", `\\(`: `\\)`, `\\[`: `\\]`}[open]
}

// formulaLength returns the offset of shut in text, or -1 if the paragraph ends
// first. A delimiter inside braces, as in \text{if $n$ is odd}, counts only when
// the braces never balance.
func formulaLength(text, shut string) int {
	depth, unbalanced := 0, -1
	for i := 0; shut != "" && i < len(text); i++ {
		if strings.HasPrefix(text[i:], shut) {
			if depth <= 0 {
				return i
			}
			if unbalanced < 0 {
				unbalanced = i
			}
		}
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == filler, c == '\n' && blankLine.MatchString(text[i:]):
			return unbalanced
		}
	}
	return unbalanced
}
