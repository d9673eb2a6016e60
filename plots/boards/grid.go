package boards

import (
	"cmp"
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/plots"
)

// The largest grid that is drawn, and what a cell that is only true holds.
const (
	maxGridSide = 24
	filled      = "true"
)

// rowOf returns the cells of a string, or of a list of plain things, or else nil.
func rowOf(v reflect.Value) (cells []string) {
	if v.Kind() == reflect.String {
		v = reflect.ValueOf([]rune(v.String()))
	}
	for i := 0; isList(v) && i < v.Len(); i++ {
		item := display.Open(v.Index(i))
		text := fmt.Sprint(item.Interface())
		switch kind := item.Kind(); {
		case (kind == reflect.Int32 || kind == reflect.Uint8) && whole(item) >= ' ' && !display.Speaks(item):
			text = string(rune(whole(item)))
		case kind != reflect.Bool && kind != reflect.String && !isWhole(item):
			return nil
		}
		cells = append(cells, pick(slices.Contains([]string{"0", "false", ".", " ", "_"}, text), "", text))
	}
	return cells
}

// gridOf returns the rows of a table, of some lines of text or of a single row, or else nil.
func gridOf(v reflect.Value) (rows [][]string) {
	if v.Kind() == reflect.String && strings.ContainsAny(v.String(), "\n/") {
		v = reflect.ValueOf(strings.FieldsFunc(v.String(), func(r rune) bool { return r == '\n' || r == '/' }))
	}
	for i := 0; isList(v) && i < v.Len(); i++ {
		rows = append(rows, rowOf(display.Open(v.Index(i))))
	}
	if row := rowOf(v); row != nil && !slices.ContainsFunc(rows, func(row []string) bool { return len(row) > 1 }) {
		rows = [][]string{row}
	}
	if columns := widestRow(rows); columns == 0 || max(columns, len(rows)) > maxGridSide {
		return nil
	}
	return rows
}

func widestRow(rows [][]string) (columns int) {
	for _, row := range rows {
		columns = max(columns, len(row))
	}
	return columns
}

type cell struct{ row, column int }

// name is as on a chessboard, but with the rows counted from the top.
func (c cell) name(rows int) string {
	return pick(rows == 1, fmt.Sprint(c.column+1), fmt.Sprintf("%c%d", 'A'+c.column, c.row+1))
}

// in returns what a cell holds. A row that is too short to have it leaves it empty.
func (c cell) in(rows [][]string) string {
	if c.row >= len(rows) || c.column >= len(rows[c.row]) {
		return ""
	}
	return rows[c.row][c.column]
}

// changed returns the cells in which two grids differ.
func changed(a, b [][]string) (cells []cell) {
	columns := max(widestRow(a), widestRow(b))
	for i := range max(len(a), len(b)) * columns {
		if c := (cell{i / columns, i % columns}); c.in(a) != c.in(b) {
			cells = append(cells, c)
		}
	}
	return cells
}

// anchorOf chooses one cell to click for each move, if some moves change too many to click them
// all: the middle one, as in Lights Out, or else the first, as in Chomp. It returns nil if neither will do.
func anchorOf(openings [][]cell) func([]cell) cell {
	first := func(cells []cell) cell { return cells[0] }
	middle := func(cells []cell) cell {
		i := slices.IndexFunc(cells, func(c cell) bool { return !slices.ContainsFunc(cells, c.isApartFrom) })
		return cells[max(i, 0)]
	}
	if !slices.ContainsFunc(openings, func(cells []cell) bool { return len(cells) > 3 }) {
		return nil
	}
	for _, anchor := range []func([]cell) cell{first, middle} {
		taken := map[cell]bool{}
		if !slices.ContainsFunc(openings, func(cells []cell) (again bool) {
			if len(cells) > 0 {
				again, taken[anchor(cells)] = taken[anchor(cells)], true
			}
			return again
		}) {
			return anchor
		}
	}
	return nil
}

func (c cell) isApartFrom(d cell) bool {
	return max(c.row-d.row, d.row-c.row)+max(c.column-d.column, d.column-c.column) > 1
}

func (w *view) gridOption(a, b [][]string) (o option) {
	cells := changed(a, b)
	if cells == nil || a == nil {
		return o
	} else if w.anchor != nil {
		cells = []cell{w.anchor(cells)}
	}
	var names []string
	for _, c := range cells {
		names, o.clicks = append(names, c.name(len(a))), append(o.clicks, "cell "+c.name(len(a)))
	}
	if last := len(names) - 1; last > 0 {
		names = []string{strings.Join(names[:last], ", "), names[last]}
	}
	o.name = oneLine(pick(w.anchor != nil, "play at ", "change ")+strings.Join(names, " and "), 60)
	return o
}

// A grid is the layout of some cells.
type grid struct {
	rows                      [][]string
	symbols                   []string // that are in it, each with a colour of its own if they are few
	high, wide                int
	side, left, width, height float64
}

const gridAxis = 20.0

// newGrid lays out a grid, with room for some others.
func newGrid(now [][]string, others [][][]string) grid {
	g := grid{rows: now, high: len(now), wide: widestRow(now), left: pick(len(now) > 1, gridAxis, 0)}
	for _, other := range others {
		g.high, g.wide = max(g.high, len(other)), max(g.wide, widestRow(other))
	}
	g.side = min(46, (widest-gridAxis)/float64(max(g.high, g.wide)))
	g.width, g.height = g.left+g.side*float64(g.wide), gridAxis+g.side*float64(g.high)
	g.symbols = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(slices.Concat(slices.Concat(others[0], now)...)))), func(s string) bool { return s == "" })
	return g
}

func (g grid) at(c cell) (x, y float64) {
	return g.left + g.side*(float64(c.column)+0.5), gridAxis + g.side*(float64(c.row)+0.5)
}

// colour goes by a symbol's first letter, so that it stays the same when another appears. H and T, H and V, X and O, and 1 and 2 all differ.
func (g grid) colour(symbol string) color.Color {
	if symbol == "" {
		return plots.Mist
	} else if len(g.symbols) > 3 || symbol == filled {
		return plots.Blue
	}
	return pick(strings.ContainsAny(symbol[:1], "TtVvOoWw2-"), plots.Amber, pick(symbol == "3", plots.Plum, plots.Blue))
}

func drawGrid[P any](pen *plots.Pen, g grid, s Scene[P], w *view) {
	for _, turn := range s.Latest {
		for _, c := range changed(w.look(turn.From).grid, w.look(turn.To).grid) {
			if x, y := g.at(c); c.row < g.high && c.column < g.wide {
				pen.Card(pick(turn.Computer, plots.Rust, plots.Slate), x, y, g.side-1, g.side-1, "")
				pen.Card(plots.Paper, x, y, g.side-5, g.side-5, "")
			}
		}
	}
	for j := range g.wide {
		x, _ := g.at(cell{0, j})
		pen.Text(plots.Slate, x, 8, 12, cmp.Or(pick(len(g.rows) > 1, string(rune('A'+j)), ""), fmt.Sprint(j+1)))
	}
	for i := range g.high {
		for j := range g.wide {
			symbol := cell{i, j}.in(g.rows)
			x, y := g.at(cell{i, j})
			if j == 0 && len(g.rows) > 1 {
				pen.Text(plots.Slate, 8, y, 12, i+1)
			}
			pen.Card(g.colour(symbol), x, y, g.side-8, g.side-8, pick(symbol == filled, "", symbol))
			s.place("cell "+cell{i, j}.name(len(g.rows)), x, y, g.side-1, g.side-1)
		}
	}
}
