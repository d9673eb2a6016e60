package beanfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
)

const nameThem = `put the names "position" and "count" above the columns`

// read adds the table's piles to c, and returns the name of its layout.
func (t table) read(c *collector) (layout string, err error) {
	if t.holdsItems() {
		return t.readItems(c)
	}
	if t.header == nil || t.header.separator != ',' {
		joinThousands(t.rows)
	}
	for _, r := range t.rows {
		if err := r.checkCuts(); err != nil {
			return "", err
		}
	}
	if t.sideways {
		return t.readSideways(c)
	}
	if err := t.checkTotals(); err != nil {
		return "", err
	}
	t.closeGaps()
	first := t.rows[0]
	switch {
	case t.header != nil:
		return t.readNamed(c)
	case len(t.rows) > 1 && isLabel(filled(first.cells)[0]):
		return "", first.at(fmt.Errorf(`%s could be a title or a faulty pile: correct it, or start the line with "# "`, quote(first.text)))
	case len(t.rows) == 1:
		return t.readRow(c)
	}
	return t.readUnnamed(c)
}

var totalName = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|average|mean)($|\PL)`)

// checkTotals refuses a last row, or a last column, that sums up the others.
func (t table) checkTotals() error {
	last := t.rows[len(t.rows)-1]
	var labels []string
	if t.header != nil { // without one, no word passes for a pile
		labels = last.cells
	}
	if above := t.lastTitle(); len(t.rows) == 1 && len(above.cells) == len(last.cells) && len(last.cells) > 2 {
		last, labels = above, above.cells[len(above.cells)-1:]
	}
	if i := slices.IndexFunc(labels, totalName.MatchString); i >= 0 {
		return last.at(fmt.Errorf("%s seems to sum up the piles rather than be one: remove it", quote(labels[i])))
	}
	return nil
}

// closeGaps removes the empty cells that only lay a table out: those of spare
// columns and of doubled tabs. It does nothing unless all rows are equally full.
func (t table) closeGaps() {
	n := len(filled(t.rows[0].cells))
	if t.header == nil && len(t.rows) == 1 || t.header != nil && len(filled(t.header.cells)) != n {
		return
	}
	for _, r := range t.rows {
		if len(filled(r.cells)) != n || n == 1 && len(r.cells) != len(t.rows[0].cells) {
			return
		}
	}
	for i := range t.rows {
		t.rows[i].cells = filled(t.rows[i].cells)
	}
	if t.header != nil {
		t.header.cells = filled(t.header.cells)
	}
}

func (t table) readRow(c *collector) (string, error) {
	r := t.rows[0]
	if above := t.lastTitle(); len(filled(r.cells)) == 2 && len(filled(above.cells)) == 2 &&
		above.separator != ' ' && !above.gapAfter && !digit.MatchString(above.text) {
		return "", r.at(errors.New("these could be two counts, or a position and a count: remove the line above, or " + nameThem))
	}
	for i := slices.Index(r.cells, filled(r.cells)[0]); i < len(r.cells); i++ {
		if err := c.addNext(r.cells[i]); err != nil {
			return "", r.atCell(i, err)
		}
	}
	return "a row of counts", nil
}

func (t table) readSideways(c *collector) (string, error) {
	at, count := t.rows[0], t.rows[len(t.rows)-1]
	if meaningOf(at.cells[0]) == counts {
		at, count = count, at
	}
	if len(t.rows) == 1 && !positionName.MatchString(count.cells[0]) {
		t.rows[0].cells[0] = ""
		return t.readRow(c)
	}
	if meaningOf(at.cells[0]) != positions || meaningOf(count.cells[0]) != counts {
		return "", t.rows[0].at(errors.New(`there should be one row named "count", and at most one named "position"`))
	}
	for i := 1; i < max(len(at.cells), len(count.cells)); i++ {
		position, err := c.number("position", at.cell(i))
		if err != nil {
			return "", at.atCell(i, err)
		}
		if err := c.addAt(position, count.cell(i)); err != nil {
			return "", count.atCell(i, err)
		}
	}
	return "a row of positions and a row of counts", nil
}

// lastTitle returns the row above the piles, which is empty if there is none.
func (t table) lastTitle() row {
	if len(t.titles) == 0 {
		return row{}
	}
	return t.titles[len(t.titles)-1]
}
