// Package boards puts puzzles in the reader's hands: the course's, and with [Game], [Puzzle] and [Board] their own.
//
//	boards.Cups(7, 2, "turn cup 1", "turn cup 2")
//	boards.Game(puzzle.New(moves), start)
//
// Each function shows one board. Its last arguments are the moves of a worked
// example, which is what appears where nothing can be clicked. A move that is
// not legal there is answered with the names of those that are.
//
// Those against the computer are each a [Board]. The rest use show.Play directly, since they show more than a position.
package boards

import (
	"fmt"
	"strings"

	"github.com/invariants/invariants/plots/show"
)

// A board is between these widths, and keeps its size through a game, so that
// nothing moves under the reader's finger. The narrowest holds a title on one line.
const (
	narrowest = 400.0
	widest    = 680.0
)

func require(what string, value, low, high int) {
	show.Require(low <= value && value <= high, "for this board, %s must be from %d to %d, not %d", what, low, high, value)
}

// latest joins the last few items.
func latest[T any](items []T, most int) string {
	var words []string
	if len(items) > most {
		words, items = []string{"…"}, items[len(items)-most:]
	}
	for _, item := range items {
		words = append(words, fmt.Sprint(item))
	}
	return strings.Join(words, ", ")
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
