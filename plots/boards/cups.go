package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/num"
)

// Cups stands 1 to 12 cups upside down, to be set upright by turning perMove of
// them at a time. The reader turns them one by one: "turn cup 1".
func Cups(cups, perMove int, example ...string) {
	require("the number of cups", cups, 1, 12)
	require("the number turned in a move", perMove, 1, cups)
	down, counts := slices.Repeat([]bool{true}, cups), []int{cups}
	var held []int // turned in the move that is under way
	solved := func() bool { return counts[len(counts)-1] == 0 }
	name := func(i int) string { return fmt.Sprint("turn cup ", i+1) }
	upsideDown := func() (numbers []int) {
		for i := range down {
			if down[i] {
				numbers = append(numbers, i+1)
			}
		}
		return numbers
	}

	moves := func(offer show.Offer) {
		for i := 0; i < cups && !solved(); i++ {
			if !slices.Contains(held, i) {
				offer(name(i), func() {
					down[i], held = !down[i], append(held, i)
					if len(held) == perMove {
						held, counts = nil, append(counts, len(upsideDown()))
					}
				})
			}
		}
	}
	draw := func() show.Figure {
		title := "Turn any " + num.Counted(perMove, "cup")
		if solved() {
			title = "All upright, in " + num.Counted(len(counts)-1, "move") + "!"
		} else if len(held) > 0 {
			title = fmt.Sprintf("Turn %d more to finish the move", perMove-len(held))
		}
		tally := "Upside down after each move: " + latest(counts, 7)
		return plots.Draw(title, max(narrowest, 56*float64(cups)), 112, func(pen *plots.Pen) {
			for i := range cups {
				x := 28 + 56*float64(i)
				if slices.Contains(held, i) {
					pen.Card(plots.Mist, x, 38, 52, 76, "")
				}
				pen.Cup(x, 30, 44, down[i])
				pen.Text(plots.Slate, x, 64, 13, i+1)
				pen.Target(name(i), x, 38, 52, 76)
			}
			pen.TextFrom(plots.Ink, 0, 102, 14, tally)
		}).Described(fmt.Sprintf("Of %d cups, these are upside down: %v. %s", cups, upsideDown(), tally))
	}
	show.Play("cups", show.Game{Moves: moves, Draw: draw}, example...)
}
