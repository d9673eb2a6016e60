package beanfile

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/table"
	"github.com/invariants/invariants/solvers/num"
)

const (
	none     = -1 // as the column of positions
	nameThem = `put the names "position" and "count" above the columns`
	sumsUp   = "%.40q seems to sum up the piles rather than be one: remove it"
	noCounts = `there are positions, but no column named "count"`
)

var errTooMany = fmt.Errorf("there are too many piles: the limit is %d", table.MaxRows)

// A sheet is the rows that hold piles, and the titles and comments beside them.
type sheet struct {
	rows, titles    []row
	header          row // the title or comment that names the columns; it has no cells if none does
	position, count int // the columns
}

// The names of each layout: with counts alone, with positions first, and with counts first.
var (
	inColumns = [3]string{"a column of counts", "columns of positions and counts", "columns of counts and positions"}
	inRows    = [3]string{"a row of counts", "a row of positions and a row of counts", "a row of counts and a row of positions"}
	inItems   = [3]string{"", "position:count items", "count:position items"}
)

// arrange gives every pile a row of its own, chooses the columns, and returns the layout that the file had.
func (s *sheet) arrange() (layout string, err error) {
	names, first := inColumns, s.rows[0]
	if strings.Contains(append(items(first.Cells[0]), "")[0], ":") && !first.isNamed() {
		names, err = inItems, s.splitItems()
		s.findHeader()
	} else if err = s.splitLists(); err == nil && s.isSideways() {
		names, err = inRows, s.turn()
	}
	if err != nil {
		return "", err
	} else if last := s.rows[len(s.rows)-1]; table.IsTotal(last.Cells...) {
		return "", last.fault(sumsUp, last.Text)
	} else if s.header.Cells != nil {
		err = s.namedColumns()
	} else {
		err = s.unnamedColumns()
	}
	if err == nil && s.position != none {
		err = s.doubt()
	}
	switch {
	case s.position == none && names == inColumns && slices.ContainsFunc(s.rows[:len(s.rows)-1], func(r row) bool { return r.GapAfter }):
		return names[0] + ", with its empty rows left out", err
	case s.position == none:
		return names[0], err
	case s.position > s.count:
		return names[2], err
	case s.header.Cells == nil && len(s.lastTitle().Cells) == 2:
		return names[1] + ", whose names were not understood", err
	}
	return names[1], err
}

// findHeader takes the last of the titles and comments that name the most.
func (s *sheet) findHeader() {
	most := 1
	for _, r := range s.titles {
		for _, names := range r.names(len(s.rows[len(s.rows)-1].Cells)) {
			if n := known(names); len(names) > 1 && (n > most || n == most && r.Line != s.header.Line) {
				s.header, most = r, n
				s.header.Cells = names
			}
		}
	}
}

// lastTitle returns the row above the piles, which is empty if there is none.
func (s *sheet) lastTitle() row {
	if n := len(s.titles); n > 0 && !s.titles[n-1].Comment && !s.titles[n-1].GapAfter {
		return s.titles[n-1]
	}
	return row{}
}

// splitLists cuts each line that has only spaces and commas as a list on the command line is cut,
// unless the headings show that commas part the cells. It removes the columns that are empty.
func (s *sheet) splitLists() error {
	s.findHeader()
	headed := !s.header.Comment && len(s.header.Cells) > 1 && strings.Contains(s.header.Text, ",")
	var whole strings.Builder
	for i := range s.rows {
		switch r := &s.rows[i]; {
		case len(r.Cells) == 1 && strings.Contains(r.Text, `"`):
			r.Cells = table.Cells(strings.TrimRight(r.Text, ",;|\t"), ' ')
		case !strings.ContainsAny(r.Text, "\";|\t") && !slices.Contains(r.Cells, "") && (!headed || len(r.Cells) == 1):
			fields, err := num.Fields(strings.TrimRight(r.Text, ", "))
			if r.Cells = fields; err != nil || fields == nil {
				return r.fault("%w", cmp.Or(err, errors.New("the count is missing")))
			}
			whole.WriteString(strings.TrimRight(r.Text, ", ") + "\n")
		}
	}
	// With other lines beside it, "1,500" may be one number after all.
	if !headed && s.uneven() >= 0 {
		if fields, _ := num.Fields(whole.String()); len(fields) == len(s.rows) {
			for i := range fields {
				s.rows[i].Cells = fields[i : i+1]
			}
		}
	}
	// Two columns may have been lined up with several tabs.
	if len(s.rows) > 1 && len(s.header.Cells) <= 2 && !slices.ContainsFunc(s.rows, func(r row) bool { return !tabbed.MatchString(r.Text) }) {
		for i, r := range s.rows {
			s.rows[i].Cells = []string{r.Cells[0], r.Cells[len(r.Cells)-1]}
		}
	}
	s.header = row{}
	s.findHeader()
	for len(s.rows) > 1 && s.header.Cell(0) == "" && !slices.ContainsFunc(s.rows, func(r row) bool { return len(r.Cells) < 2 || r.Cells[0] != "" }) {
		for i := range s.rows {
			s.rows[i].Cells = s.rows[i].Cells[1:]
		}
		s.header.Cells = s.header.Cells[min(1, len(s.header.Cells)):]
	}
	return nil
}

var tabbed = regexp.MustCompile(`^[^\t,;|]+\t+[^\t,;|]+$`)

// uneven returns the first row that has another number of cells than the top one, or -1.
func (s *sheet) uneven() int {
	return slices.IndexFunc(s.rows, func(r row) bool { return len(r.Cells) != len(s.rows[0].Cells) })
}

// isSideways reports whether the piles lie along one or two rows.
func (s *sheet) isSideways() bool {
	if len(s.rows) <= 2 && s.rows[0].isNamed() && s.rows[len(s.rows)-1].isNamed() {
		return true
	}
	return len(s.rows) == 1 && (s.header.Cells == nil || len(columnsOf(s.header.Cells, positions)) == len(s.header.Cells)) // as under "bowl A, bowl B"
}

// turn makes a row of each column.
func (s *sheet) turn() error {
	first, last, above := s.rows[0], s.rows[len(s.rows)-1], s.lastTitle()
	numbers := digits.FindAllString(above.Text, -1)
	switch n := len(above.Cells); {
	case first.isNamed():
	case len(first.Cells) == 2 && (n == 2 && numbers == nil || s.doubt() != nil):
		return first.fault("these could be two counts, or a position and a count: remove the line above, or " + nameThem)
	case n == len(first.Cells) && n > 2 && table.IsTotal(above.Cells[n-1]):
		return above.fault(sumsUp, above.Cells[n-1])
	case n == len(first.Cells) && n == len(numbers):
		start, _ := strconv.Atoi(numbers[0])
		for i := range numbers {
			if at, _ := strconv.Atoi(numbers[i]); at != start+i {
				return above.fault(`these bowls are not numbered one after another: write a row named "position" above one named "count"`)
			}
		}
	}
	var turned []row
	for i := range min(max(len(first.Cells), len(last.Cells)), table.MaxRows+2) {
		turned = append(turned, row{table.Row{Line: last.Line, Cells: []string{first.Cell(i), last.Cell(i)}[:len(s.rows)]}, i + 1})
	}
	if s.header, s.rows, s.titles = (row{}), turned, nil; first.isNamed() {
		s.header, s.rows = turned[0], turned[1:]
	}
	return nil
}

func (s *sheet) splitItems() error {
	var piles []row
	for _, r := range s.rows {
		for i, item := range items(r.Text) {
			if piles = append(piles, row{table.Row{Line: r.Line, Cells: strings.Split(item, ":")}, i + 1}); strings.Count(item, ":") != 1 {
				return piles[len(piles)-1].fault("%.40q is not of the form position:count: give every pile a position, or none", item)
			}
		}
	}
	s.rows = piles
	return nil
}

var spacedColon = regexp.MustCompile(` *: *`)

// items cuts text into its items. A comma parts them in "0:2,4:2", and is left to the number in "0:1,000".
func items(text string) (found []string) {
	text = spacedColon.ReplaceAllString(strings.Trim(strings.ReplaceAll(text, `"`, ""), " []{}"), ":")
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n;|", r) }) {
		if strings.Count(field, ":") == 1 {
			found = append(found, strings.Trim(field, ","))
		} else {
			found = slices.AppendSeq(found, strings.FieldsFuncSeq(field, func(r rune) bool { return r == ',' }))
		}
	}
	return found
}

// doubt refuses a title or a comment that speaks of the order of the columns, other than by
// listing their names or in agreement with the list that was taken. A row of headings overrules the others.
func (s *sheet) doubt() error {
	for _, r := range s.titles {
		names := nameBreak.Split(r.Text, -1)
		if s.header.Cells != nil && !s.header.Comment && r.Line != s.header.Line {
			continue
		}
		if slices.ContainsFunc(names, func(name string) bool { return ordinal.MatchString(name) && meaningOf(name) != unknown }) ||
			r.Line != s.header.Line && known(names) == 2 && (s.header.Cells == nil || columnsOf(names, counts)[0] < columnsOf(names, positions)[0] != (s.count < s.position)) {
			return r.fault("%.40q leaves it in doubt whether counts or positions come first: remove it, or %s", r.Text, nameThem)
		}
	}
	return nil
}

// unnamedColumns takes one column as counts, and two as positions and counts.
func (s *sheet) unnamedColumns() error {
	first, above := s.rows[0], s.lastTitle()
	switch i, width := s.uneven(), len(first.Cells); {
	case first.part == 0 && first.Cells[0] != "" && !isValue(first.Cells[0]):
		return first.fault(`%.40q could be a title or a faulty pile: correct it, or start the line with "# "`, first.Text)
	case i >= 0:
		return s.rows[i].fault("%.40q has a different number of cells from line %d, %.40q: write one row of counts, or one pile on each line", s.rows[i].Text, first.Line, first.Text)
	case width == 1 && meaningOf(above.Text) == positions && len(strings.Fields(above.Text)) == 1:
		return above.fault(noCounts)
	case width == 1:
		s.position = none
		return nil
	case !slices.ContainsFunc(s.rows, func(r row) bool { _, err := num.Parse(r.Text); return err != nil }):
		return first.fault("%.40q could be one count, or separate numbers: leave out any marks for thousands, or %s", first.Text, nameThem)
	case width > 2:
		return first.fault("there are %d columns and no names to say which is which: write all the counts on one line, or %s", width, nameThem)
	}
	s.position, s.count = 0, 1
	return nil
}

// namedColumns goes by the header. Where that names only one, the only other column of numbers takes the other part.
func (s *sheet) namedColumns() error {
	h := s.header
	if i := slices.IndexFunc(s.rows, func(r row) bool { return slices.ContainsFunc(r.Cells[min(len(h.Cells), len(r.Cells)):], isValue) }); i >= 0 {
		return s.rows[i].fault("%.40q has more numbers than line %d has column names", s.rows[i].Text, h.Line)
	}
	places, sizes := columnsOf(h.Cells, positions), columnsOf(h.Cells, counts)
	others := slices.DeleteFunc(columnsOf(h.Cells, unknown), func(i int) bool {
		return len(places) > 0 && len(sizes) > 0 || !slices.ContainsFunc(s.rows, func(r row) bool { return isValue(r.Cell(i)) })
	})
	if len(places) > 1 { // "position" is plainer than "bowl"
		if places = slices.DeleteFunc(places, func(i int) bool { return !strings.Contains(table.Fold(h.Cells[i]), "pos") }); len(places) != 1 {
			return h.fault(`more than one column could hold the positions: name just one "position"`)
		}
	}
	switch {
	case len(sizes) > 1:
		return h.fault(`more than one column could hold the counts: name just one "count"`)
	case len(sizes) == 0 && len(others) == 1:
		s.position, s.count = places[0], others[0]
	case len(sizes) == 0:
		return h.fault(noCounts)
	case len(others) > 1 || len(others) == 1 && others[0] > sizes[0]:
		return h.fault(`the column %.40q may or may not hold positions: name it "position", or remove it`, h.Cells[others[0]])
	default:
		s.position, s.count = slices.Concat(places, others, []int{none})[0], sizes[0]
	}
	return nil
}
