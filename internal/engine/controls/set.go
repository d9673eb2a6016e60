// Package controls keeps the state of cells' sliders, choices and text boxes,
// and runs a cell's program again when one moves. It knows neither how a program
// runs nor how a control is drawn: those are a [Program] and a [View].
//
// From a cell's first control on, each output is a display with an id of its
// own: a slot. A later run fills the same slots by updating them, so nothing is
// cleared, the control in the reader's hand is not redrawn, and figures remain
// ordinary outputs that are saved with the notebook. What a program writes
// before its first control cannot depend on one, and is left as it is.
package controls

import (
	"context"
	"slices"

	"github.com/invariants/invariants/internal/engine/output"
)

// Program is a built cell.
type Program interface {
	// Keep makes the program last until Release.
	Keep() error
	Release()
	// Rerun runs it with the reader's values, by label.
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
}

// maxPanels bounds the cells whose controls are live. The least recently used is retired.
const maxPanels = 40

// Set holds the live controls of one notebook. Its zero value is ready to use.
// A Set and its panels do one thing at a time.
type Set struct {
	panels []*Panel // least recently used first
}

// Begin returns the Panel for a cell that is about to run. It retires the
// controls of that cell's last run, and those of deleted cells.
func (s *Set) Begin(cell string, deleted []string, view View) *Panel {
	s.retire(func(p *Panel) bool { return p.cell == cell || slices.Contains(deleted, p.cell) })
	return &Panel{set: s, cell: cell, view: view, values: map[string]string{}}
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
