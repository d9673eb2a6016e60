package linear

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Moves returns a move for each way to lay one of some shapes on the board, turned
// or flipped. A shape is rows of what it adds to each cell, and its zeros may hang over
// the edge. A domino is {{1, 1}}, and a jump in peg solitaire is {{-1, -1, 1}}.
func (b Board) Moves(shapes ...[][]int) ([][]int, error) { return b.Lay(Laying{}, shapes...) }

// A Laying changes how shapes may lie on a board.
type Laying struct {
	// CutOff lays a shape's middle on each cell in turn, and drops whatever is off the board, as in
	// Lights Out. The shape must have an odd width and height, to which zeros can bring it.
	CutOff bool
	// OneSided lets a shape be turned, but not flipped.
	OneSided bool
}

// Lay is [Board.Moves] with a choice of how the shapes may lie. If there is one shape, which
// is cut off and looks the same however it lies, then move i has its middle on cell i.
func (b Board) Lay(how Laying, shapes ...[][]int) ([][]int, error) {
	if len(b) > maxCounts {
		return nil, fmt.Errorf("a board has at most %d cells", maxCounts)
	}
	index := map[Cell]int{}
	for i, cell := range b {
		index[cell] = i
	}
	var moves [][]int
	for _, shape := range shapes {
		ways, err := how.turnings(shape)
		if err != nil {
			return nil, err
		}
		for _, pieces := range ways {
			for _, anchor := range b {
				place := func(p piece) (int, bool) { i, on := index[Cell{anchor.X + p.X, anchor.Y + p.Y}]; return i, on }
				if !how.CutOff && slices.ContainsFunc(pieces, func(p piece) bool { _, on := place(p); return !on }) {
					continue
				}
				if len(moves) == maxEntries/len(b) {
					return nil, fmt.Errorf("these shapes fit in more than %d ways, which is the limit on this board", len(moves))
				}
				move := make([]int, len(b))
				for _, p := range pieces {
					if i, on := place(p); on {
						move[i] = p.adds
					}
				}
				moves = append(moves, move)
			}
		}
	}
	if moves == nil {
		return nil, errors.New("there is no move: no shape fits on the board")
	}
	return moves, nil
}

type piece struct {
	Cell
	adds int
}

// turnings returns the different ways that a shape can lie. Each has its
// middle at (0, 0) if it may be cut off, and otherwise its first cell.
func (how Laying) turnings(shape [][]int) (all [][]piece, err error) {
	width := 0
	for _, row := range shape {
		width = max(width, len(row))
	}
	if how.CutOff && width*len(shape)%2 == 0 {
		return nil, fmt.Errorf("a shape that is cut off needs a middle cell, and one of %d by %d has none: add zeros to make both odd", width, len(shape))
	}
	var pieces []piece
	for y, row := range shape {
		for x, adds := range row {
			if adds != 0 {
				pieces = append(pieces, piece{Cell{x - width/2, y - len(shape)/2}, adds})
			}
		}
	}
	for flips := 0; flips < 8 && pieces != nil; flips++ {
		slices.SortFunc(pieces, func(a, b piece) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
		origin, lying := pieces[0].Cell, make([]piece, len(pieces))
		if how.CutOff {
			origin = Cell{}
		}
		for i, p := range pieces {
			lying[i] = piece{Cell{p.X - origin.X, p.Y - origin.Y}, p.adds}
			if pieces[i].Cell = (Cell{p.Y, p.X}); flips%2 == 1 { // two mirrors, by turns, give all eight
				pieces[i].Cell = Cell{-p.X, p.Y}
			}
		}
		if (flips%2 == 0 || !how.OneSided) && !slices.ContainsFunc(all, func(other []piece) bool { return slices.Equal(other, lying) }) {
			all = append(all, lying)
		}
	}
	return all, nil
}
