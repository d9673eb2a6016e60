package controls

import (
	"strings"

	"github.com/invariants/invariants/internal/pipe"
)

// An Action is what a click on a board or a guess asks for.
type Action struct {
	Do    string `json:"do"`    // move, undo, restart or example
	Move  string `json:"move"`  // its name
	Start string `json:"start"` // the Default of the board that the reader saw, if the page says
}

// needsPage reports whether only an attended page can show a kind of control.
func needsPage(kind string) bool { return kind == pipe.KindBoard || kind == pipe.KindGuess }

// Act is Move for a click. Clicks add up until the panel's next Refresh, when the
// program leaves out any move that was not legal by then. A click on the picture
// of one game does nothing in another.
func (c *Control) Act(a Action) bool {
	if !needsPage(c.Kind) || a.Start != "" && a.Start != c.Default || strings.Contains(a.Move, "\n") && c.Kind == pipe.KindBoard {
		return false
	}
	now, next := c.latest(), ""
	switch a.Do {
	case "move":
		if next = a.Move; c.Kind == pipe.KindBoard && now != "" {
			next = now + "\n" + a.Move
		}
	case "example":
		next = c.Example
	case "undo":
		if next = now[:max(0, strings.LastIndex(now, "\n"))]; c.canReturn(now) {
			next = c.left.game
		}
	case "restart":
	default:
		return false
	}
	if next != now && c.Kind == pipe.KindBoard && a.Do != "move" {
		if c.left = (leftGame{}); a.Do != "undo" {
			c.left = leftGame{c.Default, now, next}
		}
	}
	return c.Move(next)
}

// A leftGame was given up for another by one click, which Undo can take back.
type leftGame struct{ start, game, instead string }

func (c *Control) canReturn(now string) bool {
	return c.left.start == c.Default && c.left.instead == now && c.left.game != now
}

// CanUndo reports whether there is anything to take back.
func (c *Control) CanUndo() bool { return c.Value != "" || c.canReturn("") }
