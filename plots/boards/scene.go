package boards

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/puzzle"
)

func oneLine(text string, most int) string {
	if letters := []rune(text); len(letters) > most {
		text = string(letters[:most-1]) + "…"
	}
	return strings.ReplaceAll(text, "\n", "/")
}

func (m *match[P]) title() string {
	moves := num.Counted(len(m.scene.Turns), "move")
	switch over := len(m.options) == 0; {
	case m.solved():
		return "Solved, in " + moves + "!"
	case m.tied:
		return "A draw"
	case m.Alone && over:
		return "No move is left, after " + moves
	case over:
		yourTurn := m.scene.Turns == nil || m.scene.Turns[len(m.scene.Turns)-1].Computer
		return pick(show.Must(m.Rules.Loses(m.scene.Now)) != yourTurn, "You win!", "The computer wins")
	case m.held != nil:
		return "Finish your move"
	case m.Alone:
		return "Your move: " + moves + " so far"
	}
	return "Your move"
}

// hint returns some advice, and the option that it speaks of or -1. It is worked out
// only for the picture, so that an old hint neither slows a replay nor changes a reply.
func (m *match[P]) hint() (string, int) {
	if m.Goal != nil {
		path, err := m.Rules.PathTo(m.scene.Now, m.Goal)
		if errors.Is(err, puzzle.ErrTooLarge) {
			return "Not known: the search for the goal is too large.", -1
		} else if len(show.Must(path, err)) < 2 {
			return "The goal cannot be reached from here.", -1
		}
		i := m.index(path[1])
		return fmt.Sprintf("%s to go: %s.", num.Counted(len(path)-1, "move"), m.options[i].name), i
	}
	outcome := show.Must(m.Rules.Outcome(m.scene.Now))
	if outcome == puzzle.Lose {
		return "Every move from here loses to perfect play.", -1
	}
	i := m.index(show.Must(m.Rules.Best(m.scene.Now)))
	return pick(outcome == puzzle.Win, "To win, ", "To keep a draw, ") + m.options[i].name + ".", i
}

// figure draws the position, and under it the latest moves and the buttons.
func (m *match[P]) figure() show.Figure {
	advice, advised, described := "", -1, slices.Clone(m.told)
	if m.hinting {
		advice, advised = m.hint()
		described = append(described, "Hint: "+strings.TrimSuffix(advice, "."))
	}
	if m.Describe != nil {
		described = append(described, m.Describe(puzzle.Clone(m.scene.Now)))
	} else {
		described = append(described, "The position is "+display.Words(m.scene.Now))
	}
	if m.aim != "" {
		described = append(described, "The goal is "+m.aim)
	}
	if m.held != nil {
		described = append(described, "You have chosen "+strings.Join(m.held, " and "))
	}
	width, height, draw := m.Width, m.Height, m.Draw
	if m.view != nil {
		width, height, draw = m.sketch()
	}
	show.Require(width > 0 && height > 0, "a board with a drawing needs its Width and Height, in pixels")
	width = max(narrowest, width)
	title, below, onPaper := m.title(), pick(m.hints(), 82.0, 46), display.Current().OnPaper()
	if onPaper {
		title, below = "The start", 0
	}
	return plots.Draw(title, width, height+below, func(pen *plots.Pen) {
		var marked [][4]float64
		place := func(click string, x, y, w, h float64) {
			if pen.Target(click, x, y, w, h); slices.Contains(m.held, click) || m.held == nil && advised >= 0 && slices.Contains(m.options[advised].clicks, click) {
				marked = append(marked, [4]float64{x, y, w, h})
			}
		}
		scene := m.scene
		scene.Now, scene.place = puzzle.Clone(scene.Now), place
		scene.target = func(i int, x, y, w, h float64) { place(m.options[i].clicks[0], x, y, w, h) }
		if draw(pen, scene); onPaper {
			return
		}
		for _, box := range marked {
			x, y, w, h := box[0], box[1], box[2]/2-1, box[3]/2-1
			pen.Line(plots.Green, 3, x, y-h, x+w, y-h, x+w, y+h, x-w, y+h, x-w, y-h, x, y-h)
		}
		for i, line := range m.told {
			pen.TextFrom(pick(m.scene.Latest[i].Computer, plots.Rust, plots.Slate), 0, height+17+20*float64(i), 14, oneLine(line, int(width/6.5)))
		}
		button := func(name string, y, w float64) {
			pen.Card(plots.Mist, w/2, height+y, w, 26, name)
			pen.Target(name, w/2, height+y, w+4, 32)
		}
		if m.mayGoSecond() {
			button(goSecond, 28, 180)
		}
		if m.hinting {
			pen.TextFrom(plots.Green, 0, height+66, 14, oneLine(advice, int(width/6.5)))
		} else if m.hints() && len(m.options) > 0 {
			button(askHint, 66, 64)
		}
	}).Described(strings.Join(described, ". "))
}

// ghost draws the outline of something round that has just been taken.
func ghost(pen *plots.Pen, byComputer bool, x, y, radius float64) {
	pen.Disc(pick(byComputer, plots.Rust, plots.Silver), x, y, radius, "")
	pen.Disc(plots.Paper, x, y, radius-1.5, "")
}
