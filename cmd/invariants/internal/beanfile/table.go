package beanfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const nameThem = `put the names "position" and "count" above the columns`

// read adds the table's piles to c, and returns the name of its layout.
func (t table) read(c *collector) (layout string, err error) {
	if t.holdsItems() {
		return t.readItems(c)
	}
	if err := cmp.Or(t.checkThousands(), t.checkTotals()); err != nil {
		return "", err
	}
	t.closeGaps()
	first, last, above := t.rows[0], t.rows[len(t.rows)-1], t.lastTitle()
	leading, doubt := t.leading()
	switch {
	case t.header != nil && (len(t.rows) > 1 || t.header.names() == 2 || len(t.header.columns(unknown)) > 0): // and not "bowl A, bowl B"
		return t.readColumns(c, t.namedColumns)
	case len(t.rows) <= 2 && first.isNamed() && last.isNamed():
		return readSideways(c, first, last)
	case len(t.rows) > 1, len(first.cells) == 2 && (leading != unknown || doubt != nil):
		return t.readColumns(c, t.unnamedColumns)
	case t.header == nil && len(first.cells) == 2 && len(filled(above.cells)) == 2 && above.separator != ' ' && !above.gapAfter && !digit.MatchString(above.text):
		return "", first.fault("these could be two counts, or a position and a count: remove the line above, or " + nameThem)
	case len(above.cells) == len(first.cells) && skipsBowls(above):
		return "", above.fault(`these bowls are not numbered one after another: write a row named "position" above one named "count"`)
	}
	return "a row of counts", readRows(c, nil, first, 0)
}

var numbered = regexp.MustCompile(`^(\pL+ ?)(-?\d{1,9})$`)

// skipsBowls reports whether names such as "Bowl 1, Bowl 3" do not count up in ones.
func skipsBowls(names row) bool {
	first := numbered.FindStringSubmatch(names.cell(0))
	if first == nil || slices.ContainsFunc(names.cells, func(name string) bool { return !strings.HasPrefix(name, first[1]) || !numbered.MatchString(name) }) {
		return false
	}
	n, _ := strconv.Atoi(first[2])
	return slices.ContainsFunc(names.cells, func(name string) bool {
		got, _ := strconv.Atoi(name[len(first[1]):])
		n++
		return got != n-1
	})
}

var (
	commaGroups = regexp.MustCompile(`^[-−]?[1-9]\d{0,2}(,\d{3})+$`)
	padded      = regexp.MustCompile(`^0\d\d$`)
	totalName   = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|average|mean)($|\PL)`)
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

// checkTotals refuses a last row, or a last column, that sums up the others.
func (t table) checkTotals() error {
	last := t.rows[len(t.rows)-1]
	labels := last.cells
	if above := t.lastTitle(); len(t.rows) == 1 && len(above.cells) == len(last.cells) && len(last.cells) > 2 {
		last, labels = above, above.cells[len(above.cells)-1:]
	}
	if i := slices.IndexFunc(labels, totalName.MatchString); i >= 0 {
		return last.fault("%s seems to sum up the piles rather than be one: remove it", quote(labels[i]))
	}
	return nil
}

// closeGaps removes the empty cells that only lay a table out: those of spare
// columns and of doubled tabs. It does nothing unless all rows are equally full.
func (t table) closeGaps() {
	first := t.rows[0]
	n := len(filled(first.cells))
	uneven := func(r row) bool { return len(filled(r.cells)) != n || n == 1 && len(r.cells) != len(first.cells) }
	if t.header == nil && len(t.rows) == 1 || t.header != nil && len(filled(t.header.cells)) != n || slices.ContainsFunc(t.rows, uneven) {
		return
	}
	for i := range t.rows {
		t.rows[i].cells = filled(t.rows[i].cells)
	}
	if t.header != nil {
		t.header.cells = filled(t.header.cells)
	}
}

// readSideways reads one or two rows that begin with their names.
func readSideways(c *collector, at, count row) (string, error) {
	if meaningOf(at.cells[0]) == counts {
		at, count = count, at
	}
	if at.line == count.line && !strings.Contains(shapeOf(count.cells[0]), "p") {
		return "a row of counts", readRows(c, nil, count, 1)
	} else if meaningOf(at.cells[0]) != positions || meaningOf(count.cells[0]) != counts {
		return "", at.fault(`there should be one row named "count", and at most one named "position"`)
	}
	return "a row of positions and a row of counts", readRows(c, &at, count, 1)
}

// readRows reads a pile from each column, from the given one on. Without a row of positions, they are 0, 1, 2 and so on.
func readRows(c *collector, at *row, count row, from int) error {
	for i := from; i < len(count.cells) || at != nil && i < len(at.cells); i++ {
		position, err := c.next(), error(nil)
		if at != nil {
			if position, err = c.number("position", at.cell(i)); err != nil {
				return fmt.Errorf("line %d, cell %d: %w", at.line, i+1, err)
			}
		}
		if err := c.addAt(position, count.cell(i)); err != nil {
			return fmt.Errorf("line %d, cell %d: %w", count.line, i+1, err)
		}
	}
	return nil
}
