package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/puzzle"
)

// A position has a 1 for each skittle that stands, and a 0 for each that is down. All the course's
// games have lists of ints for positions, since each further type would add to what a browser fetches.

func knock(up []int, first, count int) []int {
	return slices.Concat(up[:first], make([]int, count), up[first+count:])
}

// standingRows returns where each row of skittles starts, and how long it is.
func standingRows(up []int) (firsts, lengths []int) {
	for i, stands := range up {
		if stands == 1 && (i == 0 || up[i-1] == 0) {
			firsts, lengths = append(firsts, i), append(lengths, 0)
		}
		if stands == 1 {
			lengths[len(lengths)-1]++
		}
	}
	return firsts, lengths
}

// Kayles plays against the computer, with a row of 1 to 20 skittles. A move is
// "knock down 3", "knock down 3 and 4", or at the start "let the computer start".
func Kayles(skittles int, example ...string) {
	require("the number of skittles", skittles, 1, 20)
	game, pitch := show.Must(grundy.Octal(grundy.Kayles)), min(40, widest/float64(skittles))
	x := func(i int) float64 { return pitch * (float64(i) + 0.5) }
	Board[[]int]{
		Label: "Kayles", Start: slices.Repeat([]int{1}, skittles), Width: pitch * float64(skittles), Height: 100,
		Rules: puzzle.New(func(up []int) (next [][]int) {
			for count := 1; count <= 2; count++ {
				for first := range skittles - count + 1 {
					if up[first] == 1 && up[first+count-1] == 1 {
						next = append(next, knock(up, first, count))
					}
				}
			}
			return next
		}),
		Reply: func(up []int) []int {
			firsts, lengths := standingRows(up)
			move := winningOr(show.Must(game.Analyze(lengths...)).Moves, game.Moves(lengths...))
			if len(move.Left) == 2 {
				firsts[move.Heap] += move.Left[0]
			}
			return knock(up, firsts[move.Heap], move.Take)
		},
		Name: func(from, to []int) string {
			first, count := firstChange(from, to)
			return fmt.Sprint("knock down ", first+1, pick(count == 2, fmt.Sprint(" and ", first+2), ""))
		},
		Describe: func(up []int) string {
			_, lengths := standingRows(up)
			return fmt.Sprintf("Of %d skittles, rows of these lengths still stand: %v", skittles, lengths)
		},
		Draw: func(pen *plots.Pen, s Scene[[]int]) {
			for _, next := range s.Next {
				first, count := firstChange(s.Now, next)
				if at := x(first); count == 1 {
					pen.Polygon(plots.Blue, at-3, 14, at+3, 14, at+10, 34, at+6, 50, at-6, 50, at-10, 34)
					pen.Disc(plots.Blue, at, 11, 6, "")
					s.Target(next, at, 34, pitch-2, 68)
				} else {
					pen.Line(plots.Slate, 1.5, at+8, 79, at+8, 89, at+pitch-8, 89, at+pitch-8, 79)
					s.Target(next, at+pitch/2, 85, pitch-2, 28)
				}
			}
			for _, turn := range s.Latest {
				first, count := firstChange(turn.From, turn.To)
				for j := range count {
					ghost(pen, turn.Computer, x(first+j), 40, 9)
				}
			}
			for i := range skittles {
				pen.Text(plots.Slate, x(i), 59, 12, i+1)
			}
		},
	}.Play(example...)
}
