package beanfile

import (
	"regexp"
	"slices"
	"strings"
)

const (
	none     = -1 // as the column of positions
	nameThem = `put the names "position" and "count" above the columns`
	sumsUp   = "%s seems to sum up the piles rather than be one: remove it"
	noCounts = `there are positions, but no column named "count"`
)

var (
	anyGroups = regexp.MustCompile(`^[1-9]\d{0,2}([, ]\d{3})+$`)
	totalName = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum|average|mean)($|\PL)`)
)

// read finds the columns of positions and counts, and reads a pile from each row.
func (t table) read() (File, error) {
	line := t.rows[0].line
	names, err := t.upright()
	last, choose := t.rows[len(t.rows)-1], t.unnamedColumns
	if i := slices.IndexFunc(last.cells, totalName.MatchString); err == nil && i >= 0 {
		err = last.fault(sumsUp, quote(last.cells[i]))
	} else if t.header != nil {
		choose = t.namedColumns
	}
	if err != nil {
		return File{}, err
	}
	at, count, err := choose()
	if err != nil {
		return File{}, err
	}
	piles, err := collect(t.rows, at, count)
	file := File{piles, names[1], line}
	switch above := t.lastTitle(); {
	case at == none && slices.ContainsFunc(t.rows[:len(t.rows)-1], func(r row) bool { return r.gapAfter }):
		file.Layout = names[0] + ", with its empty rows left out"
	case at == none:
		file.Layout = names[0]
	case at > count:
		file.Layout = names[2]
	case t.header == nil && names == inColumns && len(above.cells) == 2 && above.separator != ' ':
		file.Layout += ", whose names were not understood"
	}
	return file, err
}

// unnamedColumns takes one column as counts, and two as positions and counts unless the file says otherwise.
func (t table) unnamedColumns() (at, count int, err error) {
	first, above := t.rows[0], t.lastTitle()
	width := len(first.cells)
	switch i := slices.IndexFunc(t.rows, func(r row) bool { return len(r.cells) != width }); {
	case first.column == 0 && isLabel(filled(first.cells)[0]):
		return 0, 0, first.fault(`%s could be a title or a faulty pile: correct it, or start the line with "# "`, quote(first.text))
	case i >= 0:
		return 0, 0, t.rows[i].fault("%s has a different number of cells from line %d, %s: write one row of counts, or one pile on each line",
			quote(t.rows[i].text), first.line, quote(first.text))
	case width == 1 && !above.gapAfter && (shapeOf(above.text) == "p" || shapeOf(above.text) == "b") && !digit.MatchString(above.text):
		return 0, 0, above.fault(noCounts)
	case width == 1:
		return none, 0, nil
	case !slices.ContainsFunc(t.rows, func(r row) bool { return !anyGroups.MatchString(r.text) }):
		return 0, 0, first.fault("%s could be one count with its thousands marked off, or separate numbers: remove the marks, or %s", quote(first.text), nameThem)
	case width > 2:
		return 0, 0, first.fault("there are %d columns and no names to say which is which: write all the counts on one line, or %s", width, nameThem)
	}
	if leading, err := t.leading(); leading == counts || err != nil {
		return 1, 0, err
	}
	return 0, 1, nil
}

// namedColumns goes by the header. Where that names only one, the only other column of numbers takes the other part.
func (t table) namedColumns() (at, count int, err error) {
	h := t.header
	if i := slices.IndexFunc(t.rows, func(r row) bool { return slices.ContainsFunc(r.cells[min(len(h.cells), len(r.cells)):], isValue) }); i >= 0 {
		return 0, 0, t.rows[i].fault("%s has more numbers than line %d has column names", quote(t.rows[i].text), h.line)
	}
	places, sizes := h.columns(positions), h.columns(counts)
	others := slices.DeleteFunc(h.columns(unknown), func(i int) bool {
		return len(places) > 0 && len(sizes) > 0 || !slices.ContainsFunc(t.rows, func(r row) bool { return isValue(r.cell(i)) })
	})
	if len(places) > 1 { // "position" is plainer than "bowl"
		if places = slices.DeleteFunc(places, func(i int) bool { return !strings.Contains(strings.ToLower(h.cells[i]), "pos") }); len(places) != 1 {
			return 0, 0, h.fault(`more than one column could hold the positions: name just one "position"`)
		}
	}
	switch {
	case len(sizes) > 1:
		return 0, 0, h.fault(`more than one column could hold the counts: name just one "count"`)
	case len(sizes) == 0 && len(others) == 1:
		return places[0], others[0], nil
	case len(sizes) == 0:
		return 0, 0, h.fault(noCounts)
	case len(others) > 1 || len(others) == 1 && others[0] > sizes[0]:
		return 0, 0, h.fault(`the column %s may or may not hold positions: name it "position", or remove it`, quote(h.cells[others[0]]))
	}
	return slices.Concat(places, others, []int{none})[0], sizes[0], nil
}
