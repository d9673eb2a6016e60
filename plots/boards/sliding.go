package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/puzzle"
)

// Sliding plays the 15 puzzle, or one of another size up to 6 by 6. The tiles are
// given row by row, with 0 for the gap. A move is "slide 7".
func Sliding(width int, tiles []int, example ...string) {
	require("the width", width, 2, 6)
	show.Require(len(tiles)%width == 0, "rows of %d cannot hold %s", width, num.Counted(len(tiles), "number"))
	require("the number of rows", len(tiles)/width, 2, 6)
	for tile := range tiles {
		show.Require(slices.Contains(tiles, tile), "the tiles must be 0 to %d, once each, and %d is missing", len(tiles)-1, tile)
	}
	const side = 58.0
	slid := 0
	solved := func() bool { return tiles[len(tiles)-1] == 0 && slices.IsSorted(tiles[:len(tiles)-1]) }

	moves := func(offer show.Offer) {
		for _, next := range puzzle.Slides(width)(tiles) {
			offer(fmt.Sprint("slide ", next[slices.Index(tiles, 0)]), func() { tiles, slid = next, slid+1 })
		}
	}
	draw := func() show.Figure {
		title := pick(solved(), "In order, after "+num.Counted(slid, "move")+"!", "Put the tiles in order: "+num.Counted(slid, "move")+" so far")
		return plots.Draw(title, narrowest, side*float64(len(tiles)/width), func(pen *plots.Pen) {
			for at, tile := range tiles {
				if x, y := side*(float64(at%width)+0.5), side*(float64(at/width)+0.5); tile > 0 {
					pen.Card(pick(tile == at+1, plots.Blue, plots.Amber), x, y, side-8, side-8, tile)
					pen.Target(fmt.Sprint("slide ", tile), x, y, side-2, side-2)
				}
			}
		}).Described(fmt.Sprintf("With 0 for the gap, the rows are %v", slices.Collect(slices.Chunk(tiles, width))))
	}
	show.Play("sliding tiles", show.Game{Moves: moves, Draw: draw}, example...)
}
