package beanfile

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A layout has the names of a shape of table: with counts alone, with positions first, and with counts first.
type layout [3]string

var (
	inColumns = layout{"a column of counts", "columns of positions and counts", "columns of counts and positions"}
	inRows    = layout{"a row of counts", "a row of positions and a row of counts", "a row of counts and a row of positions"}
	inItems   = layout{"", "position:count items", "count:position items"}
)

// upright gives every pile a row of its own, and returns the layout that the table had.
func (t *table) upright() (layout, error) {
	// A colon further along a row under a header belongs to some other column.
	if r := t.rows[0]; strings.Contains(r.text, ":") && !r.isNamed() && (t.header == nil || r.separator == ' ' || strings.Contains(filled(r.cells)[0], ":")) &&
		strings.Contains(append(items(r.text), "")[0], ":") {
		return inItems, t.splitItems()
	}
	if err := t.checkThousands(); err != nil {
		return layout{}, err
	}
	t.closeGaps()
	first, above := t.rows[0], t.lastTitle()
	leading, doubt := t.leading()
	switch two := len(first.cells) == 2; {
	case t.header != nil && (len(t.rows) > 1 || t.header.names() == 2 || len(t.header.columns(unknown)) > 0): // and not "bowl A, bowl B"
		return inColumns, nil
	case len(t.rows) <= 2 && first.isNamed() && t.rows[len(t.rows)-1].isNamed():
		t.rows = transpose(t.rows)
		t.header, t.rows = &t.rows[0], t.rows[1:]
		if len(t.header.cells) == 1 && !strings.Contains(shapeOf(first.cells[0]), "p") { // "bowls, 2, 3"
			t.header = nil
		}
	case len(t.rows) > 1, two && (leading != unknown || doubt != nil):
		return inColumns, nil
	case two && t.header == nil && len(filled(above.cells)) == 2 && above.separator != ' ' && !above.gapAfter && !digit.MatchString(above.text):
		return layout{}, first.fault("these could be two counts, or a position and a count: remove the line above, or " + nameThem)
	case len(above.cells) == len(first.cells) && len(above.cells) > 2 && totalName.MatchString(above.cells[len(above.cells)-1]):
		return layout{}, above.fault(sumsUp, quote(above.cells[len(above.cells)-1]))
	case len(above.cells) == len(first.cells) && skipsBowls(above):
		return layout{}, above.fault(`these bowls are not numbered one after another: write a row named "position" above one named "count"`)
	default:
		t.header, t.rows = nil, transpose(t.rows)
	}
	t.titles = nil
	return inRows, nil
}

// transpose makes a row of each column. It stops just past the limit on piles.
func transpose(rows []row) (columns []row) {
	first, last := rows[0], rows[len(rows)-1]
	for i := range min(max(len(first.cells), len(last.cells)), maxPiles+2) {
		columns = append(columns, row{line: last.line, column: i + 1, cells: []string{first.cell(i), last.cell(i)}[:len(rows)]})
	}
	return columns
}

var numbered = regexp.MustCompile(`^(\pL+ ?)(-?\d{1,9})$`)

// skipsBowls reports whether names such as "Bowl 1, Bowl 3" do not count up in ones.
func skipsBowls(names row) bool {
	first := numbered.FindStringSubmatch(names.cell(0))
	for i := 1; first != nil && i < len(names.cells); i++ {
		digits, alike := strings.CutPrefix(names.cells[i], first[1])
		start, _ := strconv.Atoi(first[2])
		if n, err := strconv.Atoi(digits); alike && err == nil && n != start+i {
			return true
		}
	}
	return false
}

func (t *table) splitItems() error {
	var piles []row
	for _, r := range t.rows {
		for i, item := range items(r.text) {
			if piles = append(piles, row{line: r.line, column: i + 1, cells: strings.Split(item, ":")}); strings.Count(item, ":") != 1 {
				return piles[len(piles)-1].fault("%s is not of the form position:count: give every pile a position, or none", quote(item))
			}
		}
	}
	t.header, t.rows = nil, piles
	return nil
}

var spacedColon = regexp.MustCompile(` *: *`)

// items cuts text into its items. The commas in "0:1,000" mark off thousands, and the comma in "0:2,4:2" separates.
func items(text string) (found []string) {
	text = spacedColon.ReplaceAllString(strings.ReplaceAll(unwrap(text), `"`, ""), ":")
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\n;|", r) }) {
		if strings.Count(field, ":") == 1 {
			found = append(found, strings.Trim(field, ","))
		} else {
			found = append(found, filled(strings.Split(field, ","))...)
		}
	}
	return found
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
