package markup

import (
	"regexp"
	"strings"
)

var (
	endTag    = regexp.MustCompile(`</[a-zA-Z]+>`)
	bullet    = regexp.MustCompile(`^[ \t>]*(?:[-+*]|\d+[.)])[ \t]`)
	cellEdge  = regexp.MustCompile(`\s\||\|\s|^\$\d.*\|$|^\$\|.*\d$`)
	digits    = regexp.MustCompile(`\d+`)
	tableRule = regexp.MustCompile(`^[ \t>]*\|?(?:[ \t]*:?-+:?[ \t]*\|)*[ \t]*:?-+:?[ \t]*\|?\s*$`)
)

// arePrices reports whether the dollar signs at first and second lie in different
// cells of a table, items of a list or HTML elements. JupyterLab makes a formula
// even of those, which no author means.
func arePrices(source string, first, second int) bool {
	between := source[first:second]
	start, stop := lineAround(source, first)
	line, below := source[start:stop], source[stop:]
	switch {
	case endTag.MatchString(between):
		return true
	case second >= stop:
		mark := func(line string) string { return digits.ReplaceAllString(bullet.FindString(line), "1") }
		return mark(line) != "" && mark(line) == mark(below) || strings.Contains(line, "|") && tableWidth(source, start) > 0
	case !cellEdge.MatchString(between):
		return false
	}
	// The bars of $|S|$ are those that the row has to spare.
	width := tableWidth(source, start)
	return width > 0 && cells(line)-bars(between) < width
}

// tableWidth returns how many columns the table has whose row begins at start, or 0 if there is none.
func tableWidth(source string, start int) int {
	_, at := lineAround(source, start) // a heading has its rule below it
	for {
		from, to := lineAround(source, at)
		switch line := source[from:to]; {
		case strings.Contains(line, "|") && tableRule.MatchString(line):
			return cells(line)
		case from == 0, from < start && strings.Trim(line, " \t\r\n>") == "":
			return 0
		}
		at = from - 1
	}
}

func cells(row string) int {
	return 1 + bars(strings.TrimSuffix(strings.TrimPrefix(strings.Trim(row, " \t\r\n>"), "|"), "|"))
}

func bars(text string) int { return strings.Count(text, "|") - strings.Count(text, `\|`) }
