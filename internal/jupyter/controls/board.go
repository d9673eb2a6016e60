// Package controls shows a program's sliders, choices and text boxes as Jupyter
// widgets, and runs the program again when one moves.
//
// From a cell's first control on, each output is a display with an id of its
// own: a slot. A later run fills the same slots by updating them, so nothing is
// cleared, the control in the reader's hand is not redrawn, and figures remain
// ordinary outputs that are saved with the notebook. What a program writes
// before its first control cannot depend on one, and is left as it is.
package controls

import (
	"encoding/json"
	"slices"

	"github.com/invariants/invariants/internal/jupyter/wire"
)

// maxPanels bounds the cells whose controls are live. The least recently used is retired.
const maxPanels = 40

// Publisher sends a message to every client. [*wire.Server] is one.
type Publisher interface {
	Publish(parent *wire.Message, kind string, metadata, content wire.Object)
}

// Board holds the live controls of one kernel. It does one thing at a time.
type Board struct {
	out    Publisher
	panels []*Panel // least recently used first
}

// NewBoard returns an empty Board.
func NewBoard(out Publisher) *Board { return &Board{out: out} }

// Begin returns the Panel for a cell that is about to run. It retires the
// controls of that cell's last run, and those of deleted cells. A cell with no
// id is known by its source.
func (b *Board) Begin(request *wire.Message, source, id string, deleted []string) *Panel {
	if id == "" {
		id = source
	}
	b.retire(func(p *Panel) bool { return p.cell == id || slices.Contains(deleted, p.cell) })
	return &Panel{board: b, cell: id, origin: request, cause: request, values: map[string]string{}}
}

// Close retires every control, so that the notebook is left with their static forms.
func (b *Board) Close() { b.retire(func(*Panel) bool { return true }) }

// Closed takes note that a client has closed a comm, as one without widgets does at once.
func (b *Board) Closed(comm string) { b.retire(func(p *Panel) bool { return p.Owns(comm) }) }

func (b *Board) retire(which func(*Panel) bool) {
	b.panels = slices.DeleteFunc(b.panels, func(p *Panel) bool {
		retire := which(p)
		if retire {
			p.retire()
		}
		return retire
	})
}

// use makes a panel the most recently used.
func (b *Board) use(p *Panel) {
	b.panels = append(slices.DeleteFunc(b.panels, func(other *Panel) bool { return other == p }), p)
	if oldest := b.panels[0]; len(b.panels) > maxPanels {
		b.retire(func(p *Panel) bool { return p == oldest })
	}
}

// Comms lists the open comms of a target, or of all targets for "", as comm_info_reply does.
func (b *Board) Comms(target string) wire.Object {
	comms := wire.Object{}
	for _, p := range b.panels {
		for _, w := range p.widgets {
			for _, m := range w.models() {
				if target == "" || target == commTarget {
					comms[m.id] = wire.Object{"target_name": commTarget}
				}
			}
		}
	}
	return comms
}

// Receive takes the data of a client's comm_msg. It returns the panel that the
// comm belongs to, which should then be refreshed, or nil.
func (b *Board) Receive(message *wire.Message, comm string, data json.RawMessage) *Panel {
	i := slices.IndexFunc(b.panels, func(p *Panel) bool { return p.Owns(comm) })
	if i < 0 {
		return nil
	}
	p := b.panels[i]
	b.use(p)
	p.cause = message
	var content struct {
		Method string
		State  wire.Object
	}
	_ = json.Unmarshal(data, &content) // anything else has no method, and is ignored
	switch w, m := p.find(comm); {
	case content.Method == "request_state":
		p.sendState(m, "update", m.state)
	case content.Method == "update" && m == &w.main:
		if moved := w.move(content.State); moved != nil {
			p.sendState(m, "echo_update", moved) // for the notebook's other windows
			p.values[w.control.Label], p.moved = w.control.Value, true
		}
	}
	return p
}
