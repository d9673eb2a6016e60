package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/puzzle"
)

// Wythoff plays Wythoff's game against the computer, as a queen on the square
// (a, b), each from 0 to 20, that moves left, down or both. Whoever brings her to
// (0, 0) wins. A move is "move to (3, 5)", or at the start "let the computer start".
func Wythoff(a, b int, example ...string) {
	require("each heap", a, 0, 20)
	require("each heap", b, 0, 20)
	const side, axis = 30.0, 24.0
	type square = grundy.WythoffMove
	x := func(across int) float64 { return axis + side*(float64(across)+0.5) }
	y := func(up int) float64 { return side * (float64(b-up) + 0.5) }
	Board[square]{
		Label: "Wythoff's queen", Start: square{A: a, B: b}, Width: x(a) + side/2, Height: y(0) + side/2 + axis,
		Rules: puzzle.New(func(q square) []square { return slices.Collect(grundy.WythoffMoves(q.A, q.B)) }),
		Reply: func(q square) square {
			return winningOr(show.Must(grundy.Wythoff(q.A, q.B)).Moves, grundy.WythoffMoves(q.A, q.B))
		},
		Name: func(_, to square) string { return to.String() },
		Describe: func(q square) string {
			return fmt.Sprintf("The queen stands on (%d, %d), and her goal is (0, 0)", q.A, q.B)
		},
		Draw: func(pen *plots.Pen, s Scene[square]) {
			for across := range a + 1 {
				pen.Text(plots.Slate, x(across), y(0)+side/2+10, 12, across)
				for up := range b + 1 {
					reached := slices.Contains(s.Next, square{A: across, B: up})
					pen.Card(pick(across+up == 0, plots.Amber, pick(reached, plots.PaleBlue, plots.Mist)), x(across), y(up), side-2, side-2, "")
				}
			}
			for _, to := range s.Next {
				s.Target(to, x(to.A), y(to.B), side-2, side-2)
			}
			for up := range b + 1 {
				pen.Text(plots.Slate, 10, y(up), 12, up)
			}
			for _, t := range s.Turns {
				pen.Line(pick(t.Computer, plots.Rust, plots.Slate), 2, x(t.From.A), y(t.From.B), x(t.To.A), y(t.To.B))
				pen.Disc(plots.Slate, x(t.From.A), y(t.From.B), 3, "")
			}
			u, v := x(s.Now.A), y(s.Now.B)
			pen.Disc(plots.Blue, u, v, 13.5, "")
			pen.Polygon(plots.Paper, u-9, v-5, u-4, v, u, v-8, u+4, v, u+9, v-5, u+6, v+7, u-6, v+7)
		},
	}.Play(example...)
}
