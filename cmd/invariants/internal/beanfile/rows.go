package beanfile

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// A row is a line with something in it.
type row struct {
	line      int
	text      string
	separator rune // ' ' for a line that has no other
	cells     []string
	gapAfter  bool // an empty line follows
}

var (
	quoted  = regexp.MustCompile(`"[^"]*"`)
	ignored = regexp.MustCompile("^(#[ \t#]|#$|//|```|\"?sep=)")
)

// cutRows drops empty lines and comments, and cuts the other lines into cells.
func cutRows(text string) ([]row, error) {
	rows := make([]row, 0, min(strings.Count(text, "\n"), maxPiles)+1)
	line := 0
	for s := range strings.Lines(width.Fold.String(text)) {
		line++
		r := row{line: line, text: unwrap(strings.Trim(s, " \n"))}
		if !ignored.MatchString(r.text) {
			separator := separatorOf(r.text)
			if strings.Count(r.text, string(separator)) > 3*maxPiles { // even "0 : 2 " has only three
				return nil, errTooMany
			}
			r.cut(separator)
		}
		switch {
		case len(rows) > maxPiles+maxHeadings:
			return nil, errTooMany
		case len(r.cells) > 0:
			rows = append(rows, r)
		case len(rows) > 0:
			rows[len(rows)-1].gapAfter = true
		}
	}
	return rows, nil
}

// unwrap removes the brackets around a list printed by Go or Python.
func unwrap(text string) string {
	if n := len(text); n >= 2 && (text[0] == '[' && text[n-1] == ']' || text[0] == '{' && text[n-1] == '}') {
		return text[1 : n-1]
	}
	return text
}

// separatorOf prefers the separators that cannot be part of a number.
func separatorOf(text string) rune {
	if strings.Contains(text, `"`) {
		text = quoted.ReplaceAllString(text, "q")
	}
	for _, within := range []string{strings.TrimSpace(text), text} {
		for _, separator := range "\t;|," {
			if strings.ContainsRune(within, separator) {
				return separator
			}
		}
	}
	return ' '
}

// cut sets the cells of r. Empty cells at the end are dropped.
func (r *row) cut(separator rune) {
	r.separator, r.cells = separator, nil
	if strings.Contains(r.text, `"`) {
		reader := csv.NewReader(strings.NewReader(r.text))
		reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = separator, true, separator != '\t'
		r.cells, _ = reader.Read() // with lazy quotes, every line is a record
	} else {
		r.cells = strings.Split(r.text, string(separator))
	}
	for i, cell := range r.cells {
		r.cells[i] = strings.TrimSpace(cell)
	}
	if separator == ' ' {
		r.cells = filled(r.cells)
	}
	for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
		r.cells = r.cells[:len(r.cells)-1]
	}
}

// followSeparator cuts rows as their header was cut, if that fills its columns
// better: a remark in a comma-separated file may hold a semicolon.
func followSeparator(rows []row, header row) {
	for i, r := range rows {
		if r.separator != header.separator && header.separator != ' ' {
			if r.cut(header.separator); len(r.cells) == len(header.cells) {
				rows[i] = r
			}
		}
	}
}

// cell returns the cell in a column, which may be past the end of the row.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// at says where an error is.
func (r row) at(err error) error { return fmt.Errorf("line %d: %w", r.line, err) }

func (r row) atCell(column int, err error) error {
	return fmt.Errorf("line %d, cell %d: %w", r.line, column+1, err)
}

var (
	commaGroups = regexp.MustCompile(`^[-−]?[1-9]\d{0,2}(,\d{3})+$`)
	anyGroups   = regexp.MustCompile(`^[1-9]\d{0,2}([, ]\d{3})+$`)
)

// joinThousands cuts the rows again, at spaces, if their commas mark off
// thousands and cannot be separating cells: "1,000,000", "1,500 2,500", or
// "1,500" above "45".
func joinThousands(rows []row) {
	certain := false
	for _, r := range rows {
		if r.separator != ',' {
			certain = true
			continue
		}
		fields := strings.Fields(r.text)
		if slices.ContainsFunc(fields, func(f string) bool { return strings.Contains(f, ",") && !commaGroups.MatchString(f) }) {
			return
		}
		certain = certain || len(fields) > 1 || strings.Contains(r.text, ",0")
	}
	for i := range rows {
		if certain && rows[i].separator == ',' {
			rows[i].cut(' ')
		}
	}
}

// checkCuts refuses a row that seems to have been cut inside a number.
func (r row) checkCuts() error {
	if r.separator != ',' && r.separator != ' ' {
		return nil
	}
	for i := 1; i < len(r.cells); i++ {
		if cell := r.cells[i]; len(cell) == 3 && cell[0] == '0' && strings.Trim(cell, "0123456789") == "" {
			return r.at(fmt.Errorf("%s after %s could be thousands or a new number: write a thousand as 1000, and other numbers without leading zeros",
				quote(cell), quote(r.cells[i-1])))
		}
	}
	return nil
}
