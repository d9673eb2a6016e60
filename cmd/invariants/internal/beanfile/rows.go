package beanfile

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A row is a record with something in it. A quoted cell may take it over several lines.
type row struct {
	line      int
	column    int // from 1, if the row was made from a part of its line
	text      string
	separator rune // ' ' for a record that has no other
	cells     []string
	gapAfter  bool // an empty line follows
}

var (
	commentMark = regexp.MustCompile("^(#[ \t#]|#$|//|```|\"?sep=)")
	record      = regexp.MustCompile(`^("[^"]*"|[^\n])*`)
	quoted      = regexp.MustCompile(`"[^"]*"`)
)

// cutRows cuts text into rows, and sets apart the comments that name columns.
func cutRows(text string) (rows, comments []row, err error) {
	var names row // the latest row of them
	for line := 1; text != ""; line++ {
		first, rest, _ := strings.Cut(text, "\n")
		r := row{line: line, text: unwrap(strings.Trim(first, " "))}
		mark := commentMark.FindString(r.text)
		if r.text = r.text[len(mark):]; mark == "" && strings.Count(first, `"`)%2 == 1 {
			if whole := record.FindString(text); wellQuoted(whole) {
				r.text, rest = whole, text[min(len(whole)+1, len(text)):]
				line += strings.Count(whole, "\n")
			}
		}
		separator := separatorOf(r.text)
		if len(rows) > maxPiles+maxHeadings || strings.Count(r.text, string(separator)) > 3*maxPiles { // even "0 : 2 " has only three
			return nil, nil, errTooMany
		}
		// A remark in a comma-separated file may hold a semicolon.
		if r.cut(separator); names.cells != nil && names.separator != separator &&
			(separator == ' ' || slices.ContainsFunc(r.cells, isLabel)) && len(cut(r.text, names.separator)) == len(names.cells) {
			r.cut(names.separator)
		}
		switch text = rest; {
		case mark != "" && len(comments) < maxHeadings && strings.ContainsAny(shapeOf(r.text), "cpb"):
			comments = append(comments, r)
		case mark == "" && len(r.cells) > 0:
			if rows = append(rows, r); len(rows) < maxHeadings && r.separator != ' ' && r.names() > 0 {
				names = r
			}
		case len(rows) > 0:
			rows[len(rows)-1].gapAfter = true
		}
	}
	return rows, comments, nil
}

// unwrap removes the brackets around a list printed by Go or Python, and the bars around a row of Markdown.
func unwrap(text string) string {
	if n := len(text); n >= 2 && slices.Contains([]string{"[]", "{}", "||"}, text[:1]+text[n-1:]) {
		return text[1 : n-1]
	}
	return text
}

// separatorOf prefers the separators that cannot be part of a number.
func separatorOf(text string) rune {
	if strings.Contains(text, `"`) {
		text = quoted.ReplaceAllString(text, "q")
	}
	for _, separator := range "\t;|," {
		if strings.ContainsRune(strings.TrimSpace(text), separator) {
			return separator
		}
	}
	return ' '
}

func newReader(text string, separator rune, lazy bool) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, lazy, separator != '\t'
	return r
}

// wellQuoted reports whether text is one CSV record, rather than lines between two stray quotation marks.
func wellQuoted(text string) bool {
	all, err := newReader(strings.Trim(text, " "), separatorOf(text), false).ReadAll()
	return err == nil && len(all) == 1
}

// cut returns the cells of a record. Empty cells at the end are dropped.
func cut(text string, separator rune) []string {
	cells := strings.Split(text, string(separator))
	if strings.Contains(text, `"`) {
		cells, _ = newReader(strings.Trim(text, " "), separator, true).Read() // with lazy quotes, anything is a record
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if separator == ' ' {
		return filled(cells)
	}
	return cells
}

func (r *row) cut(separator rune) { r.separator, r.cells = separator, cut(r.text, separator) }

// cell returns the cell in a column, which may be past the end of the row.
func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// fault makes an error that names the row's line.
func (r row) fault(format string, args ...any) error {
	switch err := fmt.Errorf(format, args...); {
	case r.line == 0: // of a command line
		return fmt.Errorf("pile %d: %w", r.column, err)
	case r.column > 0:
		return fmt.Errorf("line %d, cell %d: %w", r.line, r.column, err)
	default:
		return fmt.Errorf("line %d: %w", r.line, err)
	}
}

var (
	commaGroups = regexp.MustCompile(`^[-−]?[1-9]\d{0,2}(,\d{3})+$`)
	padded      = regexp.MustCompile(`^0\d\d$`)
)

// checkThousands cuts the rows again, at spaces, if their commas mark off thousands and cannot be
// separating cells: "1,000,000", "1,500 2,500", or "1,500" above "45". It refuses a cut inside a number.
func (t table) checkThousands() error {
	certain, possible := false, t.header == nil || t.header.separator != ','
	for _, r := range t.rows {
		certain = certain || r.separator != ',' || strings.Contains(r.text, " ") || strings.Contains(r.text, ",0")
		for field := range strings.FieldsSeq(r.text) {
			possible = possible && (r.separator != ',' || !strings.Contains(field, ",") || commaGroups.MatchString(field))
		}
	}
	for i := range t.rows {
		r := &t.rows[i]
		if certain && possible && r.separator == ',' {
			r.cut(' ')
		}
		if j := slices.IndexFunc(r.cells[1:], padded.MatchString); j >= 0 && (r.separator == ',' || r.separator == ' ') {
			return r.fault("%s after %s could be thousands or a new number: write a thousand as 1000, and other numbers without leading zeros",
				quote(r.cells[j+1]), quote(r.cells[j]))
		}
	}
	return nil
}
