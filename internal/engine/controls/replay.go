package controls

import (
	"slices"

	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// A program makes the reader's moves before it can draw their board, so what the moves
// write comes first. It is shown after the board, which then stays under the reader's hand.

func isReplay(o notebook.Output) bool { return o.Data[pipe.MIMEReplay] != nil }

// IsBoard reports whether an output is a board.
func IsBoard(o notebook.Output) bool {
	c, ok := Described(o)
	return ok && c.Kind == pipe.KindBoard
}

// replaying reports whether a run has begun to make some moves, and has yet to show their board.
func replaying(outputs []notebook.Output) bool {
	for _, o := range slices.Backward(outputs) {
		if isReplay(o) || IsBoard(o) {
			return isReplay(o)
		}
	}
	return false
}

// boardsFirst puts each board in the place of the [pipe.MIMEReplay] before it.
func boardsFirst(outputs []notebook.Output) (ordered []notebook.Output) {
	place := -1
	for _, o := range outputs {
		switch {
		case isReplay(o):
			place = len(ordered)
		case place >= 0 && IsBoard(o):
			ordered, place = slices.Insert(ordered, place, o), -1
		default:
			ordered = append(ordered, o)
		}
	}
	return ordered
}
