package boards

import (
	"fmt"
	"math/bits"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/puzzle"
)

// Skittles are a set of bits: bit i is 1 if skittle i+1 stands.

// knocked returns the first skittle that a move knocks down, from 0, and how many it does.
func knocked(from, to uint) (first, count int) {
	return bits.TrailingZeros(from ^ to), bits.OnesCount(from ^ to)
}

// standingRows returns where each row of skittles starts, and how long it is.
func standingRows(up uint) (firsts, lengths []int) {
	for up != 0 {
		first := bits.TrailingZeros(up)
		length := bits.TrailingZeros(^(up >> first))
		firsts, lengths, up = append(firsts, first), append(lengths, length), up>>(first+length)<<(first+length)
	}
	return firsts, lengths
}

// Kayles plays against the computer, with a row of 1 to 20 skittles. A move is
// "knock down 3", "knock down 3 and 4", or at the start "let the computer start".
func Kayles(skittles int, example ...string) {
	require("the number of skittles", skittles, 1, 20)
	game, pitch := show.Must(grundy.Octal(grundy.Kayles)), min(40, widest/float64(skittles))
	x := func(i int) float64 { return pitch * (float64(i) + 0.5) }
	Board[uint]{
		Label: "Kayles", Start: 1<<skittles - 1, Width: pitch * float64(skittles), Height: 100,
		Rules: puzzle.New(func(up uint) (next []uint) {
			for _, ball := range []uint{0b1, 0b11} {
				for ; ball <= up; ball <<= 1 {
					if up&ball == ball {
						next = append(next, up^ball)
					}
				}
			}
			return next
		}),
		Reply: func(up uint) uint {
			firsts, lengths := standingRows(up)
			move := winningOr(show.Must(game.Analyze(lengths...)).Moves, game.Moves(lengths...))
			if len(move.Left) == 2 {
				firsts[move.Heap] += move.Left[0]
			}
			return up ^ (1<<move.Take-1)<<firsts[move.Heap]
		},
		Name: func(from, to uint) string {
			first, count := knocked(from, to)
			return fmt.Sprint("knock down ", first+1, pick(count == 2, fmt.Sprint(" and ", first+2), ""))
		},
		Describe: func(up uint) string {
			_, lengths := standingRows(up)
			return fmt.Sprintf("Of %d skittles, rows of these lengths still stand: %v", skittles, lengths)
		},
		Draw: func(pen *plots.Pen, s Scene[uint]) {
			for _, next := range s.Next {
				first, count := knocked(s.Now, next)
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
				first, count := knocked(turn.From, turn.To)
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
