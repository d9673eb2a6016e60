package linear

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
)

// A Cell is a square of a board, counted from 0: X across and Y down.
type Cell struct{ X, Y int }

// A Board is the cells that a puzzle is played on. A position has one count for
// each, in this order.
type Board []Cell

// Rectangle returns a board in reading order, of 1 to 1000 cells.
func Rectangle(width, height int) (Board, error) {
	if min(width, height) < 1 || width > maxCounts/height {
		return nil, fmt.Errorf("a board has 1 to %d cells, so it cannot be %d by %d", maxCounts, width, height)
	}
	b, _, err := Parse(strings.Repeat(strings.Repeat("o", width)+"/", height))
	return b, err
}

// Parse reads a picture of a position, and returns its board in reading order.
// Line breaks or slashes part the rows, and spaces are ignored. A digit is a cell with
// that count, x is one with 1, o is an empty one, and a full stop is no cell at all.
//
//	linear.Parse(".x. / xox / .x.")
func Parse(picture string) (Board, []int, error) {
	var b Board
	var position []int
	var at Cell
	for _, r := range strings.ToLower(picture) {
		switch count := strings.IndexRune("0123456789ox", r); {
		case r == '/' || r == '\n':
			at = Cell{0, at.Y + min(at.X, 1)}
		case unicode.IsSpace(r):
		case r == '.':
			at.X++
		case count < 0:
			return nil, nil, fmt.Errorf("a picture is made of x, o, digits and full stops, with / between its rows, and this one has %q", r)
		case len(b) == maxCounts:
			return nil, nil, fmt.Errorf("a board has at most %d cells", maxCounts)
		default:
			b, position = append(b, at), append(position, count%10)
			at.X++
		}
	}
	if b == nil {
		return nil, nil, errors.New("the picture has no cells: draw them as x or o")
	}
	return b, position, nil
}

// Position returns the counts that a function gives to the cells.
func (b Board) Position(count func(x, y int) int) []int {
	position := make([]int, len(b))
	for i, cell := range b {
		position[i] = count(cell.X, cell.Y)
	}
	return position
}
