package show

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/solvers/num"
)

// A Game is a puzzle to [Play]. Its position is in variables of your own, which
// both functions share. The same moves must always lead to the same position.
type Game struct {
	// Moves offers each move that is legal in the position. With none, the game is over.
	Moves func(offer Offer)
	// Draw draws the position. A move is made by clicking its target, if the
	// figure has one (see plots.Pen), and otherwise by a button underneath.
	Draw func() Figure
}

// An Offer takes a legal move: its name, which is one line that no other move
// has, and a function that makes it. A screen reader reads the name.
type Offer func(name string, move func())

// maxMoves is the most moves that a position may offer.
const maxMoves = 1000

// Play shows a game as a board, and returns with the reader's moves made.
//
//	heap := 21
//	show.Play("twenty-one", show.Game{
//		Moves: func(offer show.Offer) {
//			for take := 1; take <= min(3, heap); take++ {
//				offer(fmt.Sprint("take ", take), func() { heap -= take })
//			}
//		},
//		Draw: func() show.Figure { return plots.Heaps(heap) },
//	}, "take 1", "take 3")
//
// Each click runs the cell again, which replays the game. What the moves print appears
// under the board, and a move that ends the cell, as [Require] can, is not made. Where nothing
// can be clicked, as on GoNB, the board shows the position after the example's moves.
// A game in progress is set aside if the start or the example changes.
func Play(label string, game Game, example ...string) {
	Require(game.Moves != nil && game.Draw != nil, "the game %q needs both of its functions, Moves and Draw", label)
	host := claim(label)
	openings := game.legal()
	start := fmt.Appendf(nil, "%s %q %q", game.figure().Description(), slices.Sorted(slices.Values(openings)), example)
	control := pipe.Control{Kind: pipe.KindBoard, Label: label, Default: fmt.Sprintf("%08x", crc32.ChecksumIEEE(start))}
	if len(example) > 0 && slices.Contains(openings, example[0]) { // another control may have changed the start
		control.Example = strings.Join(example, "\n")
	}
	var played []string
	chosen, resumed := host.Value(label, control.Default)
	if resumed || host.Attended() {
		if chosen != "" {
			display.Send(pipe.Display{Data: map[string]any{display.Plain: "", pipe.MIMEReplay: map[string]any{}}})
		}
		for name := range strings.SplitSeq(chosen, "\n") {
			if game.play(name) { // a second click may come before the picture that rules it out
				played = append(played, name)
			}
		}
	} else {
		for i, name := range example {
			if !game.play(name) {
				stop(fmt.Sprintf("move %d of the example, %q, cannot be played, so edit or delete it: %s", i+1, name, alternatives(game.legal())))
			}
		}
		played = example
	}
	control.Value, control.Options = strings.Join(played, "\n"), game.legal()

	figure := game.figure()
	picture := Must(figure.Render())
	control.Targets = targets(figure, picture.Rect, control.Options)
	sendControl(control, still(picture, figure.Description()))

	caption := staticForm(label, num.Counted(len(played), "move"), "run the cell to play on")
	if !resumed && !host.Attended() {
		caption = staticForm(label, cmp.Or(strings.Join(example, "; "), "no moves"), "a worked example: run the cell to play, or edit the moves in its code")
	}
	if host.Live() {
		caption.Data[pipe.MIMEStandIn] = map[string]any{}
	}
	display.Send(caption)
}

func (g Game) figure() Figure {
	figure := g.Draw()
	Require(figure != nil, "the game's Draw returned no figure")
	return figure
}

// play makes a move, if it is on offer.
func (g Game) play(name string) (legal bool) {
	var chosen func()
	g.Moves(func(offered string, move func()) {
		if offered == name {
			chosen = move
		}
	})
	if chosen != nil {
		chosen()
	}
	return chosen != nil
}

func (g Game) legal() (names []string) {
	g.Moves(func(name string, move func()) {
		Require(name != "" && len(name) <= maxCell && !strings.Contains(name, "\n") && utf8.ValidString(name),
			"a move's name must be one line of 1 to %d bytes, and %.40q is not", maxCell, name)
		Require(move != nil, "the move %q has no function to make it", name)
		Require(!slices.Contains(names, name), "two moves have the name %q; give each its own", name)
		Require(len(names) < maxMoves, "a position can offer at most %d moves", maxMoves)
		names = append(names, name)
	})
	return names
}

func alternatives(legal []string) string {
	const most = 12
	switch {
	case len(legal) == 0:
		return "the game is over by then"
	case len(legal) > most:
		return fmt.Sprintf(`the legal moves there are "%s" and %d more`, strings.Join(legal[:most], `", "`), len(legal)-most)
	}
	return `the legal moves there are "` + strings.Join(legal, `", "`) + `"`
}

// targets returns the Targets of a [pipe.Control].
func targets(figure Figure, picture image.Rectangle, moves []string) (boxes []int) {
	var areas map[string]image.Rectangle
	if marked, ok := figure.(interface {
		Targets() map[string]image.Rectangle
	}); ok {
		areas = marked.Targets()
	}
	for _, move := range moves {
		area := areas[move].Intersect(picture)
		boxes = append(boxes, area.Min.X-picture.Min.X, area.Min.Y-picture.Min.Y, area.Dx(), area.Dy())
	}
	return boxes
}

// Guess asks the reader to commit to one of some answers, and returns it. Until
// they have, the cell ends here, so what follows is the reveal.
//
// Where nothing can be clicked it shows the question and returns "". A stored
// lesson, a page and a slide then hold back the rest of the cell until asked.
func Guess(question string, answers ...string) string {
	Require(len(answers) >= 2 && !slices.Contains(answers, ""), "the question %q needs two or more answers to choose from", question)
	host := claim(question)
	control := pipe.Control{Kind: pipe.KindGuess, Label: question, Options: answers}
	asked, rest := "Guess, then reveal: "+question, strings.Join(answers, " · ")
	if guess, _ := host.Value(question, ""); slices.Contains(answers, guess) {
		control.Value, asked, rest = guess, question, "You guessed: "+guess
	} else if host.Attended() {
		rest += " (run the cell to choose)"
	}
	// JupyterLab writes the first line as it stands on an output that is folded, so that has no tags.
	asked, rest = display.Clip(asked, maxText), display.Clip(rest, maxText)
	d := display.HTML(display.Escape(asked)+"\n<br><b>"+display.Escape(rest)+"</b>", asked+"\n"+rest)
	d.Metadata = map[string]any{pipe.MetadataGuess: true}
	sendControl(control, d)
	if control.Value == "" && host.Attended() {
		host.End()
	}
	return control.Value
}
