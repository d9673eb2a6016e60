package beanfile

import (
	"regexp"
	"slices"
	"strings"
)

// maxHeadings is how far down a file the column names are looked for.
const maxHeadings = 100

// A table is the rows that hold piles, and what stands above them.
type table struct {
	rows   []row
	titles []row // every row above them
	header *row  // the title that names the columns, if there is one
	// sideways is set if each row begins with its name, as in "count, 2, 3".
	sideways bool
}

var (
	word       = regexp.MustCompile(`\pL{2,}|[\p{Han}\p{Hangul}]`)
	digit      = regexp.MustCompile(`\d`)
	numberLike = regexp.MustCompile(`^[^\pL]*\d`)
	noValue    = regexp.MustCompile(`(?i)^([-–—?∞]|n/?a|nan|null|none|-?inf(inity)?|#n/a|#+|#[a-z/0]+[!?])$`)
	endsInList = regexp.MustCompile(`\d[\s,;|]+-?\d+\W*$`)
	autoName   = regexp.MustCompile(`^\pL{3,}\d+$`) // Column1, Sheet2

	positionName = regexp.MustCompile(`(?i)(^|\PL)(positions?|pos|locations?|index|offset|place)($|\PL)`)
	countName    = regexp.MustCompile(`(?i)(^|\PL)(counts?|beans|chips|amount|quantity|qty)($|\PL)`)
	bowlName     = regexp.MustCompile(`(?i)^bowls?\D*$`)
)

// isValue reports whether a cell is meant as a number, even a faulty or missing one.
func isValue(cell string) bool {
	return noValue.MatchString(cell) || strings.HasPrefix(cell, "0x") ||
		numberLike.MatchString(cell) && !word.MatchString(cell) && !date.MatchString(cell)
}

func isLabel(cell string) bool { return !isValue(cell) }

// A meaning is what a name says of its column.
type meaning int

const (
	unknown meaning = iota
	positions
	counts
)

// meaningOf reads "bean position" and "bowl no." as positions, and "beans per
// bowl" as counts.
func meaningOf(name string) meaning {
	switch {
	case positionName.MatchString(name):
		return positions
	case countName.MatchString(name):
		return counts
	case bowlName.MatchString(name):
		return positions
	}
	return unknown
}

// columns returns the columns of r whose names have the given meaning.
func (r row) columns(m meaning) []int {
	var found []int
	for i, cell := range r.cells {
		if meaningOf(cell) == m {
			found = append(found, i)
		}
	}
	return found
}

// findTable sets the headings apart. It leaves doubtful lines among the piles,
// where they cause an error, since to skip a pile would give a wrong answer.
func findTable(rows []row) table {
	if n := namedRows(rows); n > 0 {
		return table{rows: rows[len(rows)-n:], sideways: true}
	}
	if h := findHeader(rows); h >= 0 {
		start := h + 1
		for start < len(rows) && rows[start].continues(rows[h]) {
			start++
		}
		followSeparator(rows[start:], rows[h])
		return table{rows: rows[start:], titles: rows[:start], header: &rows[h]}
	}
	start := countTitles(rows)
	return table{rows: rows[start:], titles: rows[:start]}
}

// continues reports whether r is more of a header: its units, a rule under it, or
// the second line of a quoted name. "Ann," under "name,count" is a faulty pile.
func (r row) continues(header row) bool {
	return !digit.MatchString(r.text) && !slices.ContainsFunc(r.cells, isValue) &&
		(len(filled(r.cells)) >= len(filled(header.cells)) || strings.ContainsAny(r.text, "([=") ||
			strings.Contains(r.text, "--") || strings.Count(r.text, `"`) == 1)
}

// countTitles returns how many rows at the top are titles. A doubtful row counts
// if a sure title follows it.
func countTitles(rows []row) int {
	start := 0
	for i, r := range rows[:min(len(rows), maxHeadings)] {
		if isValue(filled(r.cells)[0]) {
			// "2026 bean survey" needs an empty line or a sure title after it.
			if r.separator != ' ' || !word.MatchString(r.text) {
				break
			}
			if r.gapAfter && r.hasWords(2) {
				start = i + 1
			}
		} else if r.isTitle(rows[min(i+1, len(rows)-1)]) {
			start = i + 1
		}
	}
	return start
}

// isTitle reports whether a row that does not begin with a number is surely no
// pile. "Project Euler 334" is a title. "Week 3" could be a faulty count, like
// "about 3", unless the next row is laid out differently.
func (r row) isTitle(next row) bool {
	cells := filled(r.cells)
	switch {
	case r.gapAfter && r.hasWords(1):
		return true
	case endsInList.MatchString(r.text):
		return false
	case r.separator != ' ' && len(cells) > 1:
		return !slices.ContainsFunc(cells, isValue)
	case r.hasWords(2), r.hasWords(1) && len(cells) > 1 && next.separator != ' ' && len(filled(next.cells)) > 1:
		return true
	}
	return !digit.MatchString(r.text) || autoName.MatchString(cells[0]) && len(cells) == 1 ||
		len(cells) > 1 && !slices.ContainsFunc(cells, isValue)
}

// hasWords reports whether r has at least n words.
func (r row) hasWords(n int) bool { return len(word.FindAllString(r.text, n)) == n }

// findHeader returns the row that best names two or more columns, or -1.
func findHeader(rows []row) int {
	best, most := -1, 1
	for i, r := range rows[:min(len(rows), maxHeadings)] {
		cells := filled(r.cells)
		if !slices.ContainsFunc(cells, isLabel) {
			break
		}
		if len(cells) < 2 || slices.ContainsFunc(cells, isValue) {
			continue
		}
		named := min(len(r.columns(positions)), 1) + min(len(r.columns(counts)), 1)
		// A sentence falls into cells too, at its spaces or commas, but seldom
		// into as many as the last row has.
		width := len(filled(rows[len(rows)-1].cells))
		fits := r.separator == rows[len(rows)-1].separator || width == len(cells)
		if r.separator == ' ' {
			fits = named == 2 && (width == len(cells) || len(cells) == 2)
		}
		if fits && named >= most {
			best, most = i, named
		}
	}
	return best
}

// namedRows returns how many rows at the end, up to two, are like "count, 2, 3":
// a table on its side. Only titles may stand above them.
func namedRows(rows []row) int {
	start := len(rows)
	for start > 0 && len(rows)-start < 2 && rows[start-1].isNamed() {
		start--
	}
	if start == len(rows) || findHeader(rows) >= 0 || countTitles(rows[:start]) < start {
		return 0
	}
	return len(rows) - start
}

func (r row) isNamed() bool {
	if len(r.cells) < 2 || strings.Contains(r.cells[1], ":") || meaningOf(r.cells[0]) == unknown || digit.MatchString(r.cells[0]) {
		return false
	}
	return isValue(r.cells[1]) || r.separator != ' ' && slices.ContainsFunc(r.cells, isValue)
}
