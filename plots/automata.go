package plots

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/invariants/invariants/solvers/automaton"
	"github.com/invariants/invariants/solvers/num"
)

// What the pictures of automata have room for.
const (
	maxTabled  = 60  // states in a table
	maxDrawn   = 24  // states in a diagram
	maxLinks   = 80  // arrows in a diagram
	maxNumbers = 12  // that are read at once
	maxColumns = 256 // different ones

	tallestMachine = 1500 // pixels
)

var (
	stateFont  = labelFont.sized(13).strong()
	columnFont = labelFont.sized(13)
)

// A machine is an automaton that is ready to draw, as a diagram or else as a table.
type machine struct {
	automaton.Automaton
	numbers int      // how many it reads
	columns []string // all that lead anywhere, in order
	size    image.Point
	legend  string // how to read it, with %[1]s for the word "column" or "digit"
	move    string // what shows where a column leads
	draw    func(p *Pen, now moment)
}

// A moment of a walk is the state that it is in, and the state and column that led
// there. A state is −1 if there is none, and at a dead end the column leads nowhere.
type moment struct {
	state, from int
	column      string
}

// Automaton draws an automaton's states as discs, with an arrow for each pair that some
// columns join. No label, arrowhead or state lies on another, or on another's arrow. If that
// cannot be managed, or there are over 24 states or 80 arrows, it draws a table of where each
// column leads. It takes up to 60 states, which read up to 12 numbers in up to 256 different columns.
func Automaton(a automaton.Automaton) *Figure {
	m, err := newMachine(a)
	if err != nil {
		return failed(err)
	}
	title := "An automaton with " + num.Counted(len(a.States), "state")
	return m.figure(title, m.described(), m.size, func(p *Pen) { m.draw(p, moment{state: -1, from: -1}) })
}

func newMachine(a automaton.Automaton) (*machine, error) {
	numbers, err := a.Width()
	if err = cmp.Or(err, within("the number of states", len(a.States), 1, maxTabled), within("the number of digits in a column", numbers, 1, maxNumbers)); err != nil {
		return nil, err
	}
	m := &machine{Automaton: a, numbers: numbers}
	m.States = nil // and then a copy, which the reader cannot change before it is painted
	for _, s := range a.States {
		m.States = append(m.States, automaton.State{Name: brief(s.Name), Accepts: s.Accepts, Next: map[string]int{}})
	}
	for code := range 1 << numbers {
		column, used := fmt.Sprintf("%0*b", numbers, code), false
		for i, s := range a.States {
			if to, ok := s.Next[column]; ok {
				m.States[i].Next[column], used = to, true
			}
		}
		if used {
			m.columns = append(m.columns, column)
		}
	}
	if err := within("the number of different columns", len(m.columns), 0, maxColumns); err != nil {
		return nil, err
	} else if !m.asDiagram() && !m.asTable() {
		return nil, fmt.Errorf("an automaton with %s and %d different columns is too large to draw, even as a table; print it instead", num.Counted(len(a.States), "state"), len(m.columns))
	}
	return m, nil
}

// brief is a name on one line, of a length that is quick to measure.
func brief(name string) string { return strings.Join(strings.Fields(fmt.Sprintf("%.60s", name)), " ") }

func (m *machine) name(state int) string { return cmp.Or(m.States[state].Name, whole(state)) }

// pixels rounds a text's width up. The tie is moved to where rounding errors cannot decide it.
func (f face) pixels(s string) int { return int(f.width(s) + 0.9973) }

// names returns the states' names, cut to a width, and the width of the widest.
func (m *machine) names(f face) (names []string, widest int) {
	for state := range m.States {
		names = append(names, f.shorten(m.name(state), 90))
		widest = max(widest, f.pixels(names[state]))
	}
	return names, widest
}

func (m *machine) colour(state int) color.RGBA { return pick(m.States[state].Accepts, blue, mist) }

// figure puts a drawing under a note on how to read it.
func (m *machine) figure(title, description string, size image.Point, s sketch) *Figure {
	var names []string
	for _, name := range m.Names {
		names = append(names, noteFont.shorten(brief(name), 70))
	}
	note := fmt.Sprintf("It reads %s in %v, from the %s. ", cmp.Or(inWords(names), num.Counted(m.numbers, "number")), m.Digits, pick(m.LowFirst, "right", "left"))
	if m.numbers > 1 {
		note += "A column has a digit of each, in order. "
	}
	note += fmt.Sprintf(m.legend, pick(m.numbers > 1, "column", "digit"))
	f := sheet(float64(max(size.X, min(fullWidth, max(420, noteFont.pixels(note)/3+70)))), float64(size.Y), s)
	f.title, f.note, f.description = title, note, description
	return f.keyed(swatch{blue, "accepts"}, swatch{mist, "does not accept"})
}

// inWords joins words as a sentence would.
func inWords(words []string) string {
	if last := len(words) - 1; last > 0 {
		return strings.Join(words[:last], ", ") + " and " + words[last]
	}
	return strings.Join(words, "")
}

func (m *machine) described() string {
	var accepting, moves []string
	for state, s := range m.States {
		var leads []string
		for _, column := range m.columns {
			if to, ok := s.Next[column]; ok {
				leads = append(leads, column+" to "+m.name(to))
			}
		}
		if moves = append(moves, fmt.Sprintf("From state %s: %s", m.name(state), listed(leads, ", "))); s.Accepts {
			accepting = append(accepting, m.name(state))
		}
	}
	return fmt.Sprintf("It starts in state %s. States that accept: %s. %s", m.name(0), listed(accepting, "; "), listed(moves, ". "))
}
