package beanfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// readUnnamed reads one column as counts, and two as positions and counts.
func (t table) readUnnamed(c *collector) (string, error) {
	first := t.rows[0]
	width := len(first.cells)
	if i := slices.IndexFunc(t.rows, func(r row) bool { return len(r.cells) != width }); i >= 0 {
		return "", fmt.Errorf("line %d, %s, has a different number of cells from line %d, %s: write one row of counts, or one pile on each line",
			t.rows[i].line, quote(t.rows[i].text), first.line, quote(first.text))
	}
	switch above := t.lastTitle(); {
	case width == 1 && !above.gapAfter && len(filled(above.cells)) == 1 && !above.hasWords(2) && positionName.MatchString(above.text):
		return "", above.at(errNoCounts)
	case width == 1:
		return t.readColumns(c, -1, 0)
	case !slices.ContainsFunc(t.rows, func(r row) bool { return !anyGroups.MatchString(r.text) }):
		return "", first.at(fmt.Errorf("%s could be one count with its thousands marked off, or separate numbers: remove the marks, or %s", quote(first.text), nameThem))
	case width == 2:
		return t.readColumns(c, 0, 1)
	}
	return "", first.at(fmt.Errorf("there are %d columns and no names to say which is which: write all the counts on one line, or %s", width, nameThem))
}

var errNoCounts = errors.New(`there are positions, but no column named "count"`)

// readNamed reads the columns that the header names. Where it names only one,
// the only other column of numbers takes the other part.
func (t table) readNamed(c *collector) (string, error) {
	h := t.header
	at, count := h.columns(positions), h.columns(counts)
	if len(t.rows) == 1 && (len(at) == 0 && len(count) > 1 || len(count) == 0 && len(at) > 1) {
		return table{rows: t.rows}.readRow(c) // under "bowl A, bowl B"
	}
	if len(at) > 1 { // "position" is plainer than "bowl"
		at = slices.DeleteFunc(at, func(i int) bool { return !strings.Contains(strings.ToLower(h.cells[i]), "pos") })
		if len(at) != 1 {
			return "", h.at(errors.New(`more than one column could hold the positions: name just one "position"`))
		}
	}
	for _, r := range t.rows {
		if len(r.cells) > len(h.cells) && slices.ContainsFunc(r.cells[len(h.cells):], isValue) {
			return "", r.at(fmt.Errorf("%s has more numbers than line %d has column names", quote(r.text), h.line))
		}
	}
	var others []int
	if len(at) == 0 || len(count) == 0 {
		others = slices.DeleteFunc(h.columns(unknown), func(i int) bool {
			return !slices.ContainsFunc(t.rows, func(r row) bool { return isValue(r.cell(i)) })
		})
	}
	switch {
	case len(count) > 1:
		return "", h.at(errors.New(`more than one column could hold the counts: name just one "count"`))
	case len(count) == 0 && len(others) == 1:
		return t.readColumns(c, at[0], others[0])
	case len(count) == 0:
		return "", h.at(errNoCounts)
	case len(at) == 1:
		return t.readColumns(c, at[0], count[0])
	case len(others) == 0:
		return t.readColumns(c, -1, count[0])
	case len(others) == 1 && others[0] < count[0]:
		return t.readColumns(c, others[0], count[0])
	}
	return "", h.at(fmt.Errorf(`the column %s may or may not hold positions: name it "position", or remove it`, quote(h.cells[others[0]])))
}

// readColumns reads a pile from each row. A position column of -1 means none.
func (t table) readColumns(c *collector, position, count int) (string, error) {
	for _, r := range t.rows {
		var err error
		if position < 0 {
			err = c.addNext(r.cell(count))
		} else {
			err = c.add(r.cell(position), r.cell(count))
		}
		if err != nil {
			return "", r.at(err)
		}
	}
	switch {
	case position < 0 && slices.ContainsFunc(t.rows[:len(t.rows)-1], func(r row) bool { return r.gapAfter }):
		return "a column of counts, with its empty rows left out", nil
	case position < 0:
		return "a column of counts", nil
	case position > count:
		return "columns of counts and positions", nil
	}
	return "columns of positions and counts", nil
}
