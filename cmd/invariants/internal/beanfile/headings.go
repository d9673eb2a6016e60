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
	rows, titles, comments []row
	header                 *row // the title or comment that names the columns, if there is one
}

var (
	word       = regexp.MustCompile(`\pL{2,}|[\p{Han}\p{Hangul}]`)
	digit      = regexp.MustCompile(`\d`)
	numberLike = regexp.MustCompile(`^[^\pL]*\d`)
	noValue    = regexp.MustCompile(`(?i)^([-–—?∞]|n/?a|nan|null|none|-?inf(inity)?|#n/a|#+|#[a-z/0]+[!?])$`)
	endsInList = regexp.MustCompile(`\d[\s,;|]+-?\d+\W*$`)
	autoName   = regexp.MustCompile(`^\pL{3,}\d+$`) // Column1, Sheet2
)

// isValue reports whether a cell is meant as a number, even a faulty or missing one.
func isValue(cell string) bool {
	return noValue.MatchString(cell) || strings.HasPrefix(cell, "0x") ||
		numberLike.MatchString(cell) && !word.MatchString(cell) && !date.MatchString(cell)
}

// findTable sets the headings apart. It leaves doubtful lines among the piles,
// where they cause an error, since to skip a pile would give a wrong answer.
func findTable(rows, comments []row) table {
	if len(rows) == 0 {
		return table{}
	}
	top, last := rows[:min(len(rows), maxHeadings)], rows[len(rows)-1]
	if i := slices.IndexFunc(top, func(r row) bool { return !slices.ContainsFunc(filled(r.cells), isLabel) }); i >= 0 {
		top = top[:i]
	}
	t, start, most := table{comments: comments}, 0, 1
	for i, r := range slices.Concat(comments, top) {
		// A sentence falls into cells too, at its spaces or commas, but seldom into as many as the last row has.
		below := slices.IndexFunc(rows, func(pile row) bool { return pile.line > r.line })
		fits := len(filled(r.cells)) == len(filled(last.cells)) || i >= len(comments) && r.separator == last.separator && r.separator != ' '
		// One name is too little to go on in "Starting position" or "# beans, week 3", but not in "n position".
		phrase := r.separator == ' ' && len(word.FindAllString(r.text, 2)) == 2 || (r.separator == ' ' || i < len(comments)) && digit.MatchString(r.text)
		if n := r.names(); fits && n >= most && (n == 2 || !phrase) && below >= 0 && below <= len(top) {
			t.header, start, most = &r, below, n
		}
	}
	for t.header != nil && start < len(rows) && rows[start].continues(*t.header) {
		start++
	}
	for i := 0; t.header == nil && i < len(top) && !top[i].isNamed(); i++ {
		if top[i].isTitle(rows[min(i+1, len(rows)-1)]) {
			start = i + 1
		}
	}
	t.titles, t.rows = rows[:start], rows[start:]
	return t
}

func isLabel(cell string) bool { return !isValue(cell) }

// continues reports whether r is more of a header: its units, or a rule under it.
// "Ann," under "name,count" is a faulty pile.
func (r row) continues(header row) bool {
	return !digit.MatchString(r.text) && !slices.ContainsFunc(r.cells, isValue) &&
		(len(filled(r.cells)) >= len(filled(header.cells)) || strings.ContainsAny(r.text, "([=") || strings.Contains(r.text, "--"))
}

// isTitle reports whether a row is surely no pile. "Project Euler 334" is a title. "Week 3" could
// be a faulty count, like "about 3", unless a gap follows or the next row is laid out differently.
func (r row) isTitle(next row) bool {
	cells, words := filled(r.cells), len(word.FindAllString(r.text, 2))
	switch {
	case isValue(cells[0]): // "2026 bean survey"
		return r.gapAfter && words == 2 && r.separator == ' '
	case r.gapAfter && words > 0, !digit.MatchString(r.text), autoName.MatchString(r.text):
		return true
	case endsInList.MatchString(r.text):
		return false
	}
	return len(cells) > 1 && !slices.ContainsFunc(cells, isValue) ||
		(r.separator == ' ' || len(cells) == 1) && (words == 2 || words == 1 && next.separator != ' ' && len(filled(next.cells)) > 1)
}

// isNamed reports whether r is like "count, 2, 3": a row of a table on its side.
func (r row) isNamed() bool {
	return len(r.cells) > 1 && !strings.Contains(r.cells[1], ":") && meaningOf(r.cells[0]) != unknown && !digit.MatchString(r.cells[0]) &&
		(isValue(r.cells[1]) || r.separator != ' ' && slices.ContainsFunc(r.cells, isValue))
}

// lastTitle returns the row above the piles, which is empty if there is none.
func (t table) lastTitle() row {
	if len(t.titles) == 0 {
		return row{}
	}
	return t.titles[len(t.titles)-1]
}
