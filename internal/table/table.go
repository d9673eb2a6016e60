package table

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Table is a row of headings, and the rows below it that are not comments.
type Table struct {
	Header Row
	Rows   []Row
}

// ErrNoHeader is the failure to find a table's headings.
var ErrNoHeader = errors.New("none of its first lines has the headings")

// Find takes as the headings the first of the rows near the top that has the most known ones, as
// counted by a function. Whatever is above that row is a title. Headings that come again, as on a new page, are left out.
func Find(rows []Row, known func(*Table) int) (*Table, error) {
	at, most := -1, 0
	for i, r := range rows[:min(len(rows), top)] {
		if n := known(&Table{Header: r}); n > most && !r.Comment {
			at, most = i, n
		}
	}
	if at < 0 {
		return nil, ErrNoHeader
	}
	t := &Table{Header: rows[at]}
	width := len(t.Header.Cells)
	for _, r := range rows[at+1:] {
		if r.Comment || slices.Equal(r.Cells, t.Header.Cells) {
			continue
		} else if len(r.Cells) > width && strings.Join(r.Cells[width:], "") != "" {
			return nil, fmt.Errorf("line %d has more cells than line %d has headings; put quotes round a cell with a comma in it", r.Line, t.Header.Line)
		}
		r.Cells = append(r.Cells, make([]string, max(0, width-len(r.Cells)))...)[:width]
		t.Rows = append(t.Rows, r)
	}
	return t, nil
}

// Column returns the index of the first of some headings that the table has, or -1.
// Only their letters and digits count.
func (t *Table) Column(headings ...string) int {
	for _, heading := range headings {
		if i := slices.IndexFunc(t.Header.Cells, func(have string) bool { return Fold(have) == Fold(heading) }); i >= 0 {
			return i
		}
	}
	return -1
}

// Field returns a row's text under the first of some headings at which it has any.
func (t *Table) Field(r Row, headings ...string) string {
	for _, heading := range headings {
		if text := r.Cell(t.Column(heading)); text != "" {
			return text
		}
	}
	return ""
}

// Bytes writes the table with commas, in UTF-8.
func (t *Table) Bytes() []byte {
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	w.UseCRLF = true
	for _, r := range slices.Concat([]Row{t.Header}, t.Rows) {
		_ = w.Write(r.Cells) // a Buffer takes everything
	}
	w.Flush()
	return b.Bytes()
}

// Fold keeps only the letters and digits of some text, in lower case and without accents.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKD.String(text))
}

// Sum and Mean are names too, so they count only with no other word.
var total = regexp.MustCompile(`(?i)^\PL*((grand |sub)?totals?($|\PL)|(sum|average|mean)\PL*$)`)

// IsTotal reports whether some cells say that they sum up the others.
func IsTotal(cells ...string) bool { return total.MatchString(strings.Join(cells, " ")) }
