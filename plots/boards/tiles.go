package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/tiles"
)

// Swipes lets the reader merge a row of 1 to 16 tiles, given by their values. A 0
// is an empty cell, which closes up at once. A move is "swipe left" or "swipe right".
func Swipes(values []int, example ...string) {
	row := show.Must(tiles.NewRow(slices.DeleteFunc(slices.Clone(values), func(v int) bool { return v == 0 })...))
	require("the number of tiles", len(row), 1, 16)
	pitch := min(56, widest/float64(len(row)))
	width, rows, swipes := max(narrowest, pitch*float64(len(row))), []tiles.Row{row}, []tiles.Direction{}
	sides := []tiles.Direction{tiles.Left, tiles.Right}
	stuck := func() bool { return len(row.Swipe(tiles.Left)) == len(row) }

	moves := func(offer show.Offer) {
		for _, side := range sides {
			if !stuck() {
				offer("swipe "+side.String(), func() {
					row = row.Swipe(side)
					rows, swipes = append(rows, row), append(swipes, side)
				})
			}
		}
	}
	draw := func() show.Figure {
		title := "Merge the row into one tile"
		if len(row) == 1 {
			title = "One tile, after " + num.Counted(len(swipes), "swipe") + "!"
		} else if stuck() {
			title = "Stuck, with " + num.Counted(len(row), "tile")
		}
		tally := pick(len(swipes) > 0, "Swipes: "+latest(swipes, 8), "No swipes yet")
		return plots.Draw(title, width, 168, func(pen *plots.Pen) {
			for j, tile := range rows[max(len(rows)-2, 0)] {
				if len(rows) > 1 {
					pen.Card(plots.Mist, pitch*(float64(j)+0.5), 13, pitch-5, 24, tile)
				}
			}
			for j, tile := range row {
				pen.Tile(tile, pitch*(float64(j)+0.5), 56, pitch-5, 44)
			}
			for i, side := range sides {
				if x := 64 + 136*float64(i); !stuck() {
					pen.Card(plots.PaleBlue, x, 112, 120, 28, pick(side == tiles.Left, "← left", "right →"))
					pen.Target("swipe "+side.String(), x, 112, 128, 38)
				}
			}
			pen.TextFrom(plots.Ink, 0, 156, 14, tally)
		}).Described(fmt.Sprintf("The row is %v. %s", row, tally))
	}
	show.Play("row of tiles", show.Game{Moves: moves, Draw: draw}, example...)
}
