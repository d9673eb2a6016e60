package show

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/plots/internal/file"
)

// The limits of a table. A longer one shows its head and its tail.
const (
	headRows   = 30
	tailRows   = 10
	maxColumns = 40
	maxCell    = 200
	maxCells   = 100_000 // that ShowAll shows
)

// A Table collects rows to display.
type Table struct {
	header     []string
	rows, tail [][]string // as many as could all be shown, and the last few
	count      int
	csv        file.CSV // every row
}

// NewTable starts a table with the given column names, at most 40.
func NewTable(columns ...string) *Table {
	Require(len(columns) >= 1 && len(columns) <= maxColumns, "a table needs 1 to %d columns, and this one has %d", maxColumns, len(columns))
	t := &Table{}
	var names []any
	for _, name := range columns {
		t.header, names = append(t.header, cellText(name)), append(names, name)
	}
	t.record(names)
	return t
}

// Row adds a row, with one value for each column. Values print as with
// fmt.Print, except that true and false print as "yes" and "no".
func (t *Table) Row(values ...any) {
	Require(len(values) == len(t.header), "the table has %d columns, but a row has %d values", len(t.header), len(values))
	t.record(values)
	row := make([]string, len(values))
	for i, value := range values {
		row[i] = cellText(value)
	}
	if t.count++; t.count*len(row) <= maxCells {
		t.rows = append(t.rows, row)
	}
	t.tail = append(t.tail[max(0, len(t.tail)+1-tailRows):], row)
}

func cellText(value any) string {
	return display.Clip(strings.ReplaceAll(valueText(value), "\n", " "), maxCell)
}

func valueText(value any) string {
	switch value {
	case true:
		return "yes"
	case false:
		return "no"
	}
	return fmt.Sprint(value)
}

// Show displays the table. If it has more than 40 rows, it shows the first 30 and the last 10.
func (t *Table) Show() {
	if t.count <= headRows+tailRows {
		t.ShowAll()
	} else {
		t.show(t.rows[:headRows], t.tail)
	}
}

// ShowAll displays every row, up to 100,000 cells in all.
func (t *Table) ShowAll() {
	Require(t.count == len(t.rows), "a table can show up to %d cells, and this one has %d; show.Save writes them all to a file", maxCells, t.count*len(t.header))
	t.show(t.rows, nil)
}

func (t *Table) show(head, tail [][]string) {
	widths, prose := t.measure(slices.Concat(head, tail))
	var markup, plain strings.Builder
	write := func(tag string, rows ...[]string) {
		for _, row := range rows {
			markup.WriteString("<tr>")
			cells := make([]string, len(row))
			for i, text := range row {
				align, pad := "right", widths[i]
				if prose[i] {
					align, pad = "left", -pad
				}
				fmt.Fprintf(&markup, `<%s style="text-align:%s;padding:3px 12px">%s</%[1]s>`, tag, align, display.Escape(text))
				cells[i] = fmt.Sprintf("%*s", pad, text)
			}
			markup.WriteString("</tr>\n")
			plain.WriteString(strings.TrimRight(strings.Join(cells, "  "), " ") + "\n")
		}
	}
	markup.WriteString(`<table style="margin-left:0;font-size:14px"><thead>`)
	write("th", t.header)
	markup.WriteString("</thead><tbody>\n")
	write("td", head...)
	if tail != nil {
		gap := fmt.Sprintf("… %d more …", t.count-len(head)-len(tail))
		fmt.Fprintf(&markup, `<tr><td colspan="%d" style="text-align:center">%s</td></tr>`, len(t.header), gap)
		plain.WriteString(gap + "\n")
	}
	write("td", tail...)
	markup.WriteString("</tbody></table>")
	display.Send(display.HTML(markup.String(), strings.TrimSuffix(plain.String(), "\n")))
}

// measure returns each column's width, and whether it holds words, which are
// set flush left, rather than numbers.
func (t *Table) measure(rows [][]string) (widths []int, prose []bool) {
	widths, prose = make([]int, len(t.header)), make([]bool, len(t.header))
	for i, name := range t.header {
		widths[i] = utf8.RuneCountInString(name)
		for _, row := range rows {
			widths[i] = max(widths[i], utf8.RuneCountInString(row[i]))
			prose[i] = prose[i] || strings.Trim(row[i], "0123456789+-.") != ""
		}
	}
	return widths, prose
}
