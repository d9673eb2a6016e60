package boards

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/puzzle"
)

// Game plays any game against a perfect opponent, with a hint button.
//
//	boards.Game(puzzle.New(chomp), []int{5, 5, 5})
//
// A number or a list of numbers is drawn as heaps. A table, or a row of bools or letters, is drawn as a
// grid, in which you click the cells that your move changes. Of a struct, the first such field is drawn.
// Anything else is written out, with a button for each move. For a drawing of your own, use a [Board].
func Game[P any](rules *puzzle.Rules[P], start P, example ...string) {
	Board[P]{Rules: rules, Start: start}.Play(example...)
}

// Puzzle is [Game] for one player, who must reach a goal. A hint is the first move of a shortest way there.
func Puzzle[P any](rules *puzzle.Rules[P], start, goal P, example ...string) {
	simplest := show.Must(rules.Simplest(goal))
	Board[P]{Rules: rules, Start: start, Goal: func(p P) bool { return puzzle.Equal(show.Must(rules.Simplest(p)), simplest) }, aim: display.Words(goal)}.Play(example...)
}

// A Board makes some rules playable. It needs only Rules and Start, and is then the same as [Game].
type Board[P any] struct {
	Rules *puzzle.Rules[P]
	Start P
	Label string // names its saved game

	// Goal makes it a puzzle for one player, which ends at a position for which Goal is true.
	Goal func(P) bool
	// Alone makes it a puzzle for one player even with no Goal.
	Alone bool
	// Reply gives the computer's move, for a game that is too large to search. There is then no hint button.
	Reply func(P) P

	// Draw draws a position in Width by Height pixels, and says where to click for each move.
	Draw          func(pen *plots.Pen, scene Scene[P])
	Width, Height float64
	// Name says a move in a few words, such as "take 3". No two moves from one position may have the same.
	Name func(from, to P) string
	// Describe says a position in words, for a reader who cannot see it.
	Describe func(P) string

	aim   string         // the goal, in words
	after func(Scene[P]) // shows something below the board
}

// A Turn is a move that has been made.
type Turn[P any] struct {
	From, To P
	Computer bool // whether the computer made it
}

// A Scene is what a [Board] has to draw.
type Scene[P any] struct {
	Now   P
	Next  []P       // the positions that the reader can move to
	Turns []Turn[P] // all so far
	// Latest is the end of Turns: the reader's last move, and the computer's reply.
	Latest []Turn[P]

	place  func(click string, x, y, w, h float64)
	target func(next int, x, y, w, h float64)
}

// Target makes a click in a rectangle move to a position, if that is a legal move. The rectangle
// is given by its centre, width and height. A move with no target gets a button under the picture.
func (s Scene[P]) Target(next P, x, y, w, h float64) {
	if i := slices.IndexFunc(s.Next, func(p P) bool { return puzzle.Equal(p, next) }); i >= 0 {
		s.target(i, x, y, w, h)
	}
}

// Play shows the board. The example is the moves, by name, that are shown where nothing can be clicked.
func (b Board[P]) Play(example ...string) {
	openings := show.Must(b.Rules.Moves(b.Start))
	// With nothing remembered, the computer's replies depend only on the game so far, which each click replays.
	b.Rules, b.Alone = b.Rules.Fresh(), b.Alone || b.Goal != nil
	m := &match[P]{Board: b}
	if b.Draw == nil {
		m.view = viewOf(b.Start, openings)
	}
	if !b.Alone && b.Reply == nil {
		show.Must(b.Rules.Outcome(b.Start)) // so that a game too large is refused before its first click
	}
	m.arrive(puzzle.Clone(b.Start))
	stem := cmp.Or(b.Label, pick(b.Alone, "puzzle", "game"))
	label := stem
	for n := 2; b.Label == "" && display.Current().Claimed(label); n++ {
		label = fmt.Sprint(stem, " ", n)
	}
	show.Play(label, show.Game{Moves: m.moves, Draw: m.figure}, example...)
	if b.after != nil {
		b.after(m.scene)
	}
}

// The moves that are not the game's.
const (
	goSecond = "let the computer start"
	askHint  = "hint"
)

// A match is a board in play.
type match[P any] struct {
	Board[P]
	view    *view // if the board has no drawing
	scene   Scene[P]
	options []option // for each of the scene's Next
	told    []string // the names of its Latest
	held    []string // the clicks of a move that is under way
	hinting bool
	tied    bool // the only move changes nothing
}

// An option is a legal move, and the clicks that choose it, in any order.
type option struct {
	name   string
	clicks []string
}

func (m *match[P]) solved() bool { return m.Goal != nil && m.Goal(puzzle.Clone(m.scene.Now)) }

// arrive makes a position the present one, and names its moves.
func (m *match[P]) arrive(p P) {
	m.scene.Now, m.scene.Next, m.options, m.held, m.hinting = p, nil, nil, nil, false
	if !m.solved() {
		m.scene.Next = show.Must(m.Rules.Moves(p))
	}
	if m.tied = !m.Alone && len(m.scene.Next) == 1 && puzzle.Equal(m.scene.Next[0], p); m.tied {
		m.scene.Next = nil
	}
	uses := map[string]int{}
	for _, next := range m.scene.Next {
		var o option
		if m.view != nil {
			o = m.view.option(p, next)
		}
		if m.Name != nil {
			o.name = m.Name(puzzle.Clone(p), puzzle.Clone(next))
		}
		uses[o.name]++
		m.options = append(m.options, o)
	}
	for i := range m.options {
		o := &m.options[i]
		if m.Name == nil && (o.name == "" || uses[o.name] > 1) {
			if o.name = "move to " + oneLine(display.Words(m.scene.Next[i]), 44); uses[o.name] > 0 {
				o.name += fmt.Sprintf(" (%d)", i+1)
			}
			uses[o.name]++
		}
		show.Require(m.Name == nil || uses[o.name] == 1, "two moves from %s have the name %q; give each its own", oneLine(display.Words(p), 80), o.name)
		if o.clicks == nil {
			o.clicks = []string{o.name}
		}
	}
}

func (m *match[P]) move(i int, computer bool) {
	turn := Turn[P]{m.scene.Now, m.scene.Next[i], computer}
	if !computer {
		m.scene.Latest, m.told = nil, nil
	}
	m.scene.Turns, m.scene.Latest = append(m.scene.Turns, turn), append(m.scene.Latest, turn)
	m.told = append(m.told, pick(computer, "The computer: ", "You: ")+m.options[i].name)
	if m.arrive(turn.To); !computer && !m.Alone && len(m.options) > 0 {
		m.answer()
	}
}

func (m *match[P]) index(next P) int {
	i := slices.IndexFunc(m.scene.Next, func(p P) bool { return puzzle.Equal(p, next) })
	show.Require(i >= 0, "there is no move from %s to %s", oneLine(display.Words(m.scene.Now), 80), oneLine(display.Words(next), 80))
	return i
}

func (m *match[P]) answer() {
	if m.Reply != nil {
		m.move(m.index(m.Reply(puzzle.Clone(m.scene.Now))), true)
	} else {
		m.move(m.index(show.Must(m.Rules.Best(m.scene.Now))), true)
	}
}

// fitting returns the options that have all of some clicks.
func (m *match[P]) fitting(clicks []string) (found []int) {
	for i, o := range m.options {
		if !slices.ContainsFunc(clicks, func(click string) bool { return !slices.Contains(o.clicks, click) }) {
			found = append(found, i)
		}
	}
	return found
}

// moves offers each click that some move has. A move is made once no other fits the clicks so far, but after one click
// only if it has no more, or is a tile's. One whose clicks are all made while others still fit is offered by its name.
func (m *match[P]) moves(offer show.Offer) {
	offered := slices.Clone(m.held)
	for _, i := range m.fitting(m.held) {
		if o := m.options[i]; len(o.clicks) == len(m.held) {
			offer(o.name, func() { m.move(i, false) })
		}
		for _, click := range m.options[i].clicks {
			if !slices.Contains(offered, click) {
				offered = append(offered, click)
				offer(click, func() {
					m.held = append(m.held, click)
					if fit := m.fitting(m.held); len(fit) == 1 && (len(m.held) > 1 || len(m.options[fit[0]].clicks) == 1 || m.view.tiles) {
						m.move(fit[0], false)
					}
				})
			}
		}
	}
	if m.mayGoSecond() {
		offer(goSecond, m.answer)
	}
	if m.hints() && len(m.options) > 0 && !m.hinting {
		offer(askHint, func() { m.hinting, m.held = true, nil })
	}
}

func (m *match[P]) mayGoSecond() bool {
	return !m.Alone && m.scene.Turns == nil && len(m.options) > 0
}

func (m *match[P]) hints() bool { return m.Goal != nil || !m.Alone && m.Reply == nil }
