package boards

import (
	"slices"
	"strings"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/num"
)

// Pegs plays peg solitaire on a picture of up to 16 by 16, given as in package
// linear. A jump is two moves, such as "lift (3, 1)" and "land on (3, 3)".
func Pegs(picture string, example ...string) { jump(newTable(picture), 0, example) }

// Soldiers is [Pegs] with an army of 65 below a line, and five empty rows above it.
func Soldiers(example ...string) {
	const width, depth = 13, 5
	jump(newTable(strings.Repeat(strings.Repeat("o", width)+"/", depth)+strings.Repeat(strings.Repeat("x", width)+"/", depth)), depth, example)
}

// jump has so many rows above a line, if that is not 0.
func jump(t table, above int, example []string) {
	var jumps [][]int // from, over and to
	for _, line := range t.placings([][]int{{1, 1, 1}}) {
		jumps = append(jumps, line, []int{line[2], line[1], line[0]})
	}
	slices.SortFunc(jumps, slices.Compare)
	held, farthest := -1, 0
	name := func(i int) string { return t.name(pick(held < 0, "lift", "land on"), i) }

	moves := func(offer show.Offer) {
		last := -1
		for _, j := range jumps {
			switch {
			case t.counts[j[0]] == 0 || t.counts[j[1]] == 0 || t.counts[j[2]] > 0:
			case held < 0 && j[0] != last:
				last = j[0]
				offer(name(j[0]), func() { held = j[0] })
			case held == j[0]:
				offer(name(j[2]), func() {
					t.counts[j[0]], t.counts[j[1]], t.counts[j[2]] = 0, 0, 1
					held, farthest = -1, max(farthest, above-t.Board[j[2]].Y)
				})
			}
		}
	}
	draw := func() show.Figure {
		var pegs []string
		for i, count := range t.counts {
			if count > 0 {
				pegs = append(pegs, t.name("", i))
			}
		}
		over := true
		moves(func(string, func()) { over = false })
		title := num.Counted(len(pegs), "peg") + " left"
		if above > 0 {
			title = pick(over, "No jump is left: you got ", "Farthest so far: ") + num.Counted(farthest, "row") + " past the line"
		} else if over {
			title = pick(len(pegs) == 1, "Solved, with "+title+"!", "Stuck, with "+title)
		}
		return t.draw(pick(held < 0, title, "Choose where to land"), name, func(pen *plots.Pen) {
			for i, count := range t.counts {
				if x, y := t.at(i); count > 0 {
					pen.Disc(pick(i == held, plots.Amber, plots.Blue), x, y, 0.33*t.side, "")
				}
			}
			if y := t.side * float64(above); above > 0 {
				pen.Line(plots.Rust, 3, 0, y, t.side*float64(t.columns), y)
			}
		}).Described("Pegs stand on" + strings.Join(pegs, ","))
	}
	show.Play(pick(above > 0, "soldiers", "pegs"), show.Game{Moves: moves, Draw: draw}, example...)
}
