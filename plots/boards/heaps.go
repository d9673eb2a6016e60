package boards

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/nim"
	"github.com/invariants/invariants/solvers/puzzle"
)

const bitPitch = 38.0

// heapBoard returns a board of heaps in so much room, on which a move takes from one of them as some rule allows.
func heapBoard(label string, heaps []int, allows func(take int) bool, top, room float64) Board[[]int] {
	require("the number of heaps", len(heaps), 1, 8)
	for _, heap := range heaps {
		require("a heap", heap, 0, abreast)
	}
	rows := newHeapRows(heaps, heaps, nil, top, room)
	return Board[[]int]{
		Label: label, Start: heaps, Width: rows.width, Height: rows.height,
		Rules: puzzle.New(func(heaps []int) (next [][]int) {
			for i, heap := range heaps {
				for take := 1; take <= heap; take++ {
					if allows(take) {
						next = append(next, withHeap(heaps, i, heap-take))
					}
				}
			}
			return next
		}),
		Name:     func(from, to []int) string { return taking(from, to).String() },
		Describe: func(heaps []int) string { return "The heaps are " + latest(heaps, len(heaps)) },
		Draw:     func(pen *plots.Pen, s Scene[[]int]) { drawHeaps(pen, rows, s, slices.Clip) },
	}
}

func withHeap(heaps []int, i, size int) []int {
	return slices.Replace(slices.Clone(heaps), i, i+1, size)
}

func taking(from, to []int) nim.Move[int] {
	i, _ := firstChange(from, to)
	return nim.Move[int]{Heap: i, From: from[i], To: to[i]}
}

func nimBoard(rule nim.Rule, heaps []int, top, room float64) Board[[]int] {
	show.Must(nim.NewMatch(rule, heaps...))
	b := heapBoard(rule.String()+" Nim", heaps, func(int) bool { return true }, top, room)
	b.Reply = func(heaps []int) []int {
		move, _ := show.Must(nim.NewMatch(rule, heaps...)).Best()
		return withHeap(heaps, move.Heap, move.To)
	}
	if rule == nim.Misere {
		b.Rules = b.Rules.Misere()
	}
	return b
}

// winningOr returns the first winning move. With none, it plays for time with the first legal one.
func winningOr[Move any](winning []Move, legal iter.Seq[Move]) Move {
	return slices.AppendSeq(winning, legal)[0]
}

// Nim plays against the computer, from 1 to 8 heaps of up to 20 counters. A move
// is "take 2 from heap C, leaving 1", or at the start "let the computer start".
func Nim(rule nim.Rule, heaps []int, example ...string) {
	nimBoard(rule, heaps, 0, widest).Play(example...)
}

// NimColumns is [Nim] with the heaps in binary beside it. It says when you have let a win slip.
func NimColumns(rule nim.Rule, heaps []int, example ...string) {
	const top = 20
	width := 1
	for _, heap := range heaps {
		width = max(width, bits.Len(uint(heap)))
	}
	b := nimBoard(rule, heaps, top, widest-bitPitch*float64(min(width, 5)))
	left, bottom, plain := max(b.Width, 240), b.Height, b
	b.Width, b.Height = left+bitPitch*float64(width), bottom+30
	sum := func(heaps []int) int { return show.Must(nim.Analyze(rule, heaps...)).Sum }
	b.Describe = func(heaps []int) string {
		return fmt.Sprintf("%s. In binary they are %0*b, with XOR %0*b", plain.Describe(heaps), width, heaps, width, sum(heaps))
	}
	b.Draw = func(pen *plots.Pen, s Scene[[]int]) {
		plain.Draw(pen, s)
		for bit := range width {
			x, odd := left+bitPitch*(float64(width-bit)-0.5), sum(s.Now)>>bit&1 == 1
			pen.Text(plots.Slate, x, 8, 12, 1<<bit)
			for i, heap := range s.Now {
				pen.Card(pick(heap>>bit&1 == 1, plots.Blue, plots.Mist), x, top+heapRow*(float64(i)+0.5), bitPitch-4, 28, heap>>bit&1)
			}
			pen.Card(pick(odd, plots.Amber, plots.Mist), x, bottom+14, bitPitch-2, 22, pick(odd, "odd", "even"))
		}
	}
	b.after = func(s Scene[[]int]) {
		if len(s.Latest) > 0 && !s.Latest[0].Computer {
			yours := s.Latest[0]
			if winning := show.Must(nim.Analyze(rule, yours.From...)).Moves; len(winning) > 0 && !slices.Contains(winning, taking(yours.From, yours.To)) {
				show.Printf("You let a win slip: a winning move was to %v.", winning[0])
			}
		}
		if rule == nim.Misere && slices.Max(s.Now) == 1 {
			show.Printf("No heap is above 1, so now it is an odd column that loses.")
		}
	}
	b.Play(example...)
}

// Subtraction is [Nim] under normal play, but a move must take one of some amounts.
func Subtraction(takes, heaps []int, example ...string) {
	game := show.Must(grundy.Subtraction(takes...))
	b := heapBoard("subtraction game", heaps, func(take int) bool { return slices.Contains(takes, take) }, 0, widest)
	b.Reply = func(heaps []int) []int {
		move := winningOr(show.Must(game.Analyze(heaps...)).Moves, game.Moves(heaps...))
		return withHeap(heaps, move.Heap, heaps[move.Heap]-move.Take)
	}
	describe := b.Describe
	b.Describe = func(heaps []int) string { return describe(heaps) + ". The amounts to take are " + latest(takes, 20) }
	b.Play(example...)
}
