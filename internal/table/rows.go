// Package table reads a table as a spreadsheet saves it or a person types it. It
// is the one reader of bean files, class lists, gradebooks and marks.
package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// The limits on a table. Rows above its headings do not count.
const (
	MaxRows      = 2_000_000
	MaxMegabytes = 50
)

// top is how many rows are looked at for the separator and the headings.
const top = 100

// A Row is a record with something in it. A quoted cell may take it over several lines.
type Row struct {
	Line     int
	Text     string   // as it was written, without the mark of a comment
	Cells    []string // without spaces round them
	Comment  bool
	GapAfter bool // an empty row follows
}

// Cell returns the text in a column, which may be one that the row lacks.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

var (
	// A comment may also be the fence round pasted code, or Excel's hint at the separator.
	commentMark = regexp.MustCompile("^ *(#+ |#$|//|```|\"?sep=)")
	// An empty row may also be the rule under the headings of a Markdown table.
	emptyRow = regexp.MustCompile(`^[\s,;|"]*$|^[ |:]*---[ |:-]*$`)
)

// Split cuts text into rows. Its separator is the tab, semicolon, bar or comma that
// cuts the most rows into equally many cells, and on a tie the first of those.
func Split(text string) ([]Row, error) {
	best, most := ',', 0
	for _, separator := range "\t;|," {
		rows, _ := split(text[:min(len(text), 1<<16)], separator, top)
		widths := map[int]int{}
		for _, r := range rows {
			if n := len(r.Cells); n > 1 && !r.Comment {
				if widths[n]++; widths[n] > most {
					best, most = separator, widths[n]
				}
			}
		}
	}
	return split(text, best, MaxRows+top)
}

func split(text string, separator rune, limit int) (rows []Row, err error) {
	buffer := bufio.NewReader(nil)
	for line := 1; text != ""; line++ {
		first, rest, _ := strings.Cut(text, "\n")
		mark := commentMark.FindString(first)
		r := Row{Line: line, Text: first[len(mark):], Comment: mark != ""}
		if !r.Comment && strings.Count(first, `"`)%2 == 1 { // a cell runs on, unless the mark is in the middle of one
			reader := newReader(buffer, text, separator)
			if _, err := reader.Read(); err == nil {
				r.Text, rest = strings.TrimSuffix(text[:reader.InputOffset()], "\n"), text[reader.InputOffset():]
				line += strings.Count(r.Text, "\n")
			} else if !errors.Is(err, csv.ErrBareQuote) {
				return rows, fmt.Errorf("line %d has a quotation mark that is not closed", line)
			}
		}
		if text = rest; !emptyRow.MatchString(r.Text) {
			r.Cells = cells(buffer, r.Text, separator)
			rows = append(rows, r)
		} else if rows != nil {
			rows[len(rows)-1].GapAfter = true
		}
		if len(rows) > limit {
			return rows, fmt.Errorf("there are too many rows: the limit is %d", MaxRows)
		}
	}
	return rows, nil
}

// Cells cuts one record at a separator, which may be a space.
func Cells(record string, separator rune) []string {
	return cells(bufio.NewReader(nil), record, separator)
}

func cells(buffer *bufio.Reader, record string, separator rune) []string {
	if record = strings.Trim(record, " "); len(record) > 1 && record[0] == '|' && record[len(record)-1] == '|' {
		record = record[1 : len(record)-1] // as in Markdown
	}
	reader := newReader(buffer, record, separator)
	reader.LazyQuotes = true // as in Robert "Bob" Smith; and so anything is a record
	all, _ := reader.Read()
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

func newReader(buffer *bufio.Reader, text string, separator rune) *csv.Reader {
	buffer.Reset(strings.NewReader(text))
	r := csv.NewReader(buffer)
	r.Comma, r.TrimLeadingSpace = separator, separator != '\t'
	return r
}
