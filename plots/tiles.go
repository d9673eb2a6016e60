package plots

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/tiles"
)

// What the pictures of 2048 rows have room for.
const (
	maxTiles    = 20
	maxExponent = 20
	maxRows     = 20
	tileRow     = 46.0
)

func checkRow(row tiles.Row) error {
	if err := within("the number of tiles", len(row), 1, maxTiles); err != nil {
		return err
	}
	if slices.Max(row) > maxExponent {
		return fmt.Errorf("for this picture, a tile must be at most %d", 1<<maxExponent)
	}
	return nil
}

// newRow makes a drawable row from tile values.
func newRow(values []int) (tiles.Row, error) {
	row, err := tiles.NewRow(values...)
	if err != nil {
		return nil, err
	}
	return row, checkRow(row)
}

// spelled writes a row with commas, as spaces alone would read as one number.
func spelled(row tiles.Row) string { return "(" + listed(row, ", ") + ")" }

// A labelledRow is one line of a picture of rows.
type labelledRow struct {
	label string
	row   tiles.Row
	faded bool // only its outline is drawn
}

func drawRows(title, note string, rows []labelledRow) *Figure {
	if err := within("the number of rows", len(rows), 1, maxRows); err != nil {
		return failed(err)
	}
	longest, labels := 1, 0.0
	var told []string
	for _, r := range rows {
		if err := checkRow(r.row); err != nil {
			return failed(err)
		}
		longest, labels = max(longest, len(r.row)), max(labels, float64(labelFont.width(r.label))+16)
		if !r.faded {
			told = append(told, fmt.Sprintf("%s: %v", r.label, r.row))
		}
	}
	pitch := min(56, (fullWidth-labels)/float64(longest))
	return diagram(title, note, listed(told, "; "), tileRow*float64(len(rows)), func(p *Pen) {
		for i, r := range rows {
			y := tileRow * (float64(i) + 0.5)
			p.text(labelFont.left(), 0, y, pick(r.faded, "?", r.label))
			for j, tile := range r.row {
				if x := labels + pitch*(float64(j)+0.5); r.faded {
					p.card(mist, x, y, pitch-5, tileRow-8)
				} else {
					p.Tile(tile, x, y, pitch-5, tileRow-8)
				}
			}
		}
	})
}

// Cuts draws every way to cut digits into tiles and empty cells, if there are at most 20.
func Cuts(digits string) *Figure {
	if err := within("the number of digits", len(digits), 1, 7*maxTiles); err != nil {
		return failed(err)
	}
	cuts, err := tiles.Cuts(digits)
	if err != nil {
		return failed(err)
	}
	var rows []labelledRow
	for cut := range cuts {
		if len(rows) == maxRows {
			return refuse("this picture has room for %d cuts, and %s has more", maxRows, digits)
		}
		rows = append(rows, labelledRow{label: fmt.Sprint("cut ", len(rows)+1), row: cut})
	}
	if len(rows) == 0 {
		return refuse("%s cannot be cut into tiles and empty cells", digits)
	}
	return drawRows(fmt.Sprintf("%s can be cut in %s", digits, num.Counted(len(rows), "way")), "", rows)
}

// Replay draws a verdict's cut and its first moves. Later rows are blanks to
// guess at. It takes rows of up to 20 tiles.
func Replay(verdict tiles.Verdict, moves int) *Figure {
	if len(verdict.Cut) == 0 {
		return refuse("there is no row of tiles to draw")
	}
	if err := checkRow(verdict.Cut); err != nil {
		return failed(err)
	}
	if err := within("the number of moves", moves, 0, len(verdict.Moves)); err != nil {
		return failed(err)
	}
	rows := []labelledRow{{label: "cut", row: verdict.Cut}}
	for i, row := range slices.Collect(verdict.Replay()) {
		if i > 0 {
			rows = append(rows, labelledRow{verdict.Moves[i-1].String(), row, i > moves})
		}
	}
	title := fmt.Sprintf("%v does not merge into one tile", spelled(verdict.Cut))
	if verdict.Good {
		title = fmt.Sprintf("%v merges into one tile in %s", spelled(verdict.Cut), num.Counted(len(verdict.Moves), "move"))
	}
	return drawRows(title, "", rows)
}

// BothSwipes draws a row of tile values, and what each of the two swipes makes of it.
func BothSwipes(values ...int) *Figure {
	row, err := newRow(values)
	if err != nil {
		return failed(err)
	}
	left, right := row.Swipe(tiles.Left), row.Swipe(tiles.Right)
	title := fmt.Sprintf("From %v, the two swipes give %s", spelled(row), pick(slices.Equal(left, right), "the same row", "different rows"))
	return drawRows(title, "", []labelledRow{{label: "start", row: row}, {label: "swipe left gives", row: left}, {label: "swipe right gives", row: right}})
}
