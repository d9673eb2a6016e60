// Package roster reads class lists and gradebooks as a spreadsheet, Moodle or Canvas saves them.
package roster

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/invariants/invariants/internal/textfile"
)

// maxBytes is far above a gradebook of thousands of students.
const maxBytes = 50_000_000

// Table is a CSV file from its headings down.
type Table struct {
	Header []string
	Rows   [][]string // each as long as Header; empty ones are left out
	Lines  []int      // of each row in the file
}

// ErrNoHeader is the failure to find a table's headings.
var ErrNoHeader = errors.New("none of its first lines has the headings")

// ParseTable finds the row of headings, below any title, and the separator that goes with it.
func ParseTable(data []byte, isHeader func(*Table) bool) (*Table, error) {
	text, err := textfile.Read(bytes.NewReader(data), maxBytes)
	if err != nil {
		return nil, err
	}
	var best *Table
	fault := ErrNoHeader
	for _, separator := range ",;\t" {
		t, err := parse(text, separator, false, isHeader)
		if errors.Is(err, csv.ErrBareQuote) { // as in Robert "Bob" Smith
			t, err = parse(text, separator, true, isHeader)
		}
		if t != nil && (best == nil || len(t.Header) > len(best.Header) || len(t.Header) == len(best.Header) && fault != nil) {
			best, fault = t, err
		}
	}
	return best, fault
}

// parse returns no table if it finds no headings, and otherwise as much of one as it could read.
func parse(text string, separator rune, lazy bool, isHeader func(*Table) bool) (t *Table, err error) {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = separator, -1, lazy, separator != '\t'
	for skipped := 0; skipped < 30; {
		row, err := r.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if broken, ok := errors.AsType[*csv.ParseError](err); ok && t != nil {
			return t, fmt.Errorf("line %d has a quotation mark out of place: %w", broken.StartLine, broken.Err)
		} else if err != nil {
			skipped++
			continue
		}
		for i := range row {
			row[i] = strings.TrimSpace(row[i])
		}
		switch line, _ := r.FieldPos(0); {
		case t == nil && isHeader(&Table{Header: row}):
			t = &Table{Header: row}
		case t == nil:
			skipped++
		case len(row) > len(t.Header) && strings.Join(row[len(t.Header):], "") != "":
			return t, fmt.Errorf("line %d has more fields than there are headings; put quotes round a name with a comma", line)
		case strings.Join(row, "") != "" && !slices.Equal(row, t.Header):
			t.Rows, t.Lines = append(t.Rows, append(row, make([]string, len(t.Header))...)[:len(t.Header)]), append(t.Lines, line)
		}
	}
	return t, nil
}

// Column returns the index of the first of some headings that the table has, or -1.
// Only their letters and digits count.
func (t *Table) Column(headings ...string) int {
	for _, heading := range headings {
		if i := slices.IndexFunc(t.Header, func(have string) bool { return Fold(have) == Fold(heading) }); i >= 0 {
			return i
		}
	}
	return -1
}

// Field returns a row's text under the first of some headings at which it has any.
func (t *Table) Field(row []string, headings ...string) string {
	for _, heading := range headings {
		if i := t.Column(heading); i >= 0 && row[i] != "" {
			return row[i]
		}
	}
	return ""
}

// Bytes writes the table with commas, in UTF-8.
func (t *Table) Bytes() []byte {
	var b bytes.Buffer
	w := csv.NewWriter(&b)
	w.UseCRLF = true
	_ = w.WriteAll(append([][]string{t.Header}, t.Rows...)) // a Buffer takes everything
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

// Number reads a mark, with a decimal point or comma.
func Number(text string) (float64, bool) {
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return n, err == nil && !math.IsNaN(n) && !math.IsInf(n, 0)
}

// Format writes a mark, to at most two decimal places.
func Format(mark float64) string { return strconv.FormatFloat(math.Round(mark*100)/100, 'f', -1, 64) }
