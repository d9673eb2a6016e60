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
	square := func(m grundy.WythoffMove) []int { return []int{m.A, m.B} }
	x := func(across int) float64 { return axis + side*(float64(across)+0.5) }
	y := func(up int) float64 { return side * (float64(b-up) + 0.5) }
	Board[[]int]{
		Label: "Wythoff's queen", Start: []int{a, b}, Width: x(a) + side/2, Height: y(0) + side/2 + axis,
		Rules: puzzle.New(func(q []int) (next [][]int) {
			for move := range grundy.WythoffMoves(q[0], q[1]) {
				next = append(next, square(move))
			}
			return next
		}),
		Reply: func(q []int) []int {
			return square(winningOr(show.Must(grundy.Wythoff(q[0], q[1])).Moves, grundy.WythoffMoves(q[0], q[1])))
		},
		Name: func(_, to []int) string { return grundy.WythoffMove{A: to[0], B: to[1]}.String() },
		Describe: func(q []int) string {
			return fmt.Sprintf("The queen stands on (%d, %d), and her goal is (0, 0)", q[0], q[1])
		},
		Draw: func(pen *plots.Pen, s Scene[[]int]) {
			for across := range a + 1 {
				pen.Text(plots.Slate, x(across), y(0)+side/2+10, 12, across)
				for up := range b + 1 {
					reached := slices.ContainsFunc(s.Next, func(q []int) bool { return q[0] == across && q[1] == up })
					pen.Card(pick(across+up == 0, plots.Amber, pick(reached, plots.PaleBlue, plots.Mist)), x(across), y(up), side-2, side-2, "")
				}
			}
			for _, to := range s.Next {
				s.Target(to, x(to[0]), y(to[1]), side-2, side-2)
			}
			for up := range b + 1 {
				pen.Text(plots.Slate, 10, y(up), 12, up)
			}
			for _, t := range s.Turns {
				pen.Line(pick(t.Computer, plots.Rust, plots.Slate), 2, x(t.From[0]), y(t.From[1]), x(t.To[0]), y(t.To[1]))
				pen.Disc(plots.Slate, x(t.From[0]), y(t.From[1]), 3, "")
			}
			u, v := x(s.Now[0]), y(s.Now[1])
			pen.Disc(plots.Blue, u, v, 13.5, "")
			pen.Polygon(plots.Paper, u-9, v-5, u-4, v, u, v-8, u+4, v, u+9, v-5, u+6, v+7, u-6, v+7)
		},
	}.Play(example...)
}
