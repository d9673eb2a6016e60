// Package controls keeps the state of cells' sliders, boards and other controls,
// and runs a cell's program again when one moves. It knows neither how a program
// runs nor how a control is drawn: those are a [Program] and a [View].
//
// From a cell's first control on, each output is a display with an id of its
// own: a slot. A later run fills the same slots by updating them, so nothing is
// cleared, the control in the reader's hand is not redrawn, and figures remain
// ordinary outputs that are saved with the notebook. What a program writes
// before its first control, or that board's moves, cannot depend on one, and is left as it is.
package controls

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/invariants/invariants/internal/engine/output"
)

// Program is a built cell.
type Program interface {
	// Keep makes the program last until Release.
	Keep() error
	Release()
	// Rerun runs it with the reader's values: see [Panel.Values].
	Rerun(ctx context.Context, values map[string]string, emit func(output.Event)) error
}

// View shows one cell's outputs to the reader.
type View interface {
	// Show adds an output or updates one. If live is set, the output is that control's static form.
	Show(e output.Event, live *Control)
	// Sync is called before a control is first shown, and whenever a run describes it.
	Sync(*Control)
	// Close is called once a control is shown no more.
	Close(*Control)
	// Settle is called, on an attended page, when a panel's slots have changed.
	// The run that changed them may not be over.
	Settle(p *Panel, over bool)
}

// maxPanels bounds the cells whose controls are live. The least recently used is retired.
const maxPanels = 40

// Set holds the live controls of one notebook. Its zero value is ready to use.
// A Set and its panels do one thing at a time.
type Set struct {
	panels   []*Panel // least recently used first
	attended bool
}

// A Cell is what a client says of the cell that it runs.
type Cell struct {
	ID, Source string
	Metadata   json.RawMessage // optional, as is the ID
}

// Begin returns the Panel for a cell that is about to run, which resumes what the
// reader last chose there. It retires the controls of that cell's last run. It
// retires those of deleted cells too, unless the page can find them again when pasted.
func (s *Set) Begin(cell Cell, deleted []string, view View) *Panel {
	next := &Panel{set: s, Cell: cell, view: view, values: map[string]string{}, choices: choicesIn(cell.Metadata)}
	next.Cell.Metadata = nil
	s.retire(func(p *Panel) bool {
		same := p.Cell.ID == cell.ID && (cell.ID != "" || p.Cell.Source == cell.Source)
		if same && cell.ID != "" { // the page may not have heard of the latest yet
			next.choices = maps.Clone(p.choices)
		}
		return same || !s.attended && p.Cell.ID != "" && slices.Contains(deleted, p.Cell.ID)
	})
	return next
}

// Attend takes the news that a page has come which can show boards and guesses,
// and keeps cells in step with their panels. It tells the page of every panel.
func (s *Set) Attend(ctx context.Context) {
	s.attended = true
	for _, p := range s.panels {
		if p.moved = p.moved || p.wanting; p.moved {
			p.Refresh(ctx)
		} else {
			p.Settle()
		}
	}
}

// Close retires every control, so that the notebook is left with their static forms.
func (s *Set) Close() { s.retire(func(*Panel) bool { return true }) }

func (s *Set) retire(which func(*Panel) bool) {
	s.panels = slices.DeleteFunc(s.panels, func(p *Panel) bool {
		retire := which(p)
		if retire {
			p.retire()
		}
		return retire
	})
}

// use makes a panel the most recently used.
func (s *Set) use(p *Panel) {
	s.panels = append(slices.DeleteFunc(s.panels, func(other *Panel) bool { return other == p }), p)
	if len(s.panels) > maxPanels {
		s.panels[0].Retire()
	}
}
