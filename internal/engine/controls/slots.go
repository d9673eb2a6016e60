package controls

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// A Slot is one display in the cell. A display cannot be removed, so a slot that
// a run does not need is left blank.
type Slot struct {
	Static  notebook.Output // what a saved notebook should have there
	Control *Control        // the one it shows, if any
	Hidden  bool            // it stands in for a board that is live

	id string
}

// Shown returns what a live page has in the slot, or under its control.
func (s Slot) Shown() notebook.Output {
	if s.Hidden {
		return blank
	}
	return s.Static
}

var blank = output.Display(notebook.Bundle{"text/plain": ""}).Output

// arrange puts this run's outputs into the slots, in order. A control stays in
// its slot unless the outputs before it need the room. Until the run is over,
// the slots that it has not reached keep what they show.
func (p *Panel) arrange(over bool) {
	outputs := boardsFirst(p.outputs.Outputs())
	live := make([]*Control, len(outputs))
	for i, o := range outputs {
		if d, ok := Described(o); ok && needsPage(d.Kind) && !p.set.attended {
			p.wanting = true
		} else if ok {
			live[i] = p.controlFor(d, o)
		} else if o.Type == notebook.Stream {
			outputs[i] = output.Display(textBundle(o.Name, o.Text)).Output
		}
	}
	if carrier := slices.Index(live, nil); over && carrier >= 0 && !p.set.attended {
		noteStaticForms(&outputs[carrier], live)
	}
	next := 0
	blankUpTo := func(end int) {
		for ; next < end; next++ {
			p.fill(next, Slot{Static: blank})
		}
	}
	for i, o := range outputs {
		if live[i] != nil {
			blankUpTo(p.slotOf(live[i], next))
		}
		p.fill(next, Slot{Static: undescribed(o), Control: live[i], Hidden: p.set.attended && o.Data[pipe.MIMEStandIn] != nil})
		next++
	}
	if over {
		blankUpTo(len(p.slots))
		p.closeHidden()
	}
}

// staticFormsKey is the output metadata that jupyter_server_config.py reads on saving.
const staticFormsKey = "invariants_controls"

// noteStaticForms lets a saved notebook name the values that made its outputs
// when the page is not attended.
// A live control's own display cannot be updated, so the present static forms,
// by ID, ride on an output that is not a control.
func noteStaticForms(carrier *notebook.Output, live []*Control) {
	forms := map[string]any{}
	for _, c := range live {
		if c != nil {
			forms[c.ID] = c.Static.Data
		}
	}
	metadata := map[string]any{staticFormsKey: forms}
	maps.Copy(metadata, carrier.Metadata)
	carrier.Metadata = metadata
}

// textBundle returns a display that looks like a stream, since a stream cannot be replaced.
func textBundle(stream, text string) notebook.Bundle {
	text = strings.TrimSuffix(text, "\n")
	if stream == "stderr" {
		return notebook.Bundle{"text/plain": text, "application/vnd.jupyter.stderr": text}
	}
	return notebook.Bundle{"text/plain": text}
}

// slotOf returns the first slot from an index on that shows a control, or -1.
func (p *Panel) slotOf(c *Control, from int) int {
	for i := from; i < len(p.slots); i++ {
		if p.slots[i].Control == c {
			return i
		}
	}
	return -1
}

// fill replaces a slot, or adds one just past the last.
func (p *Panel) fill(i int, s Slot) {
	update := i < len(p.slots)
	if !update {
		p.slots = append(p.slots, Slot{id: newID()})
	}
	old := p.slots[i]
	s.id = old.id
	p.slots[i] = s
	if update && old.Control == s.Control && (s.Control != nil || reflect.DeepEqual(old.Shown(), s.Shown())) {
		return // showing a control again would take it out of the reader's hand
	}
	p.view.Show(output.Event{Output: s.Shown(), DisplayID: s.id, Update: update}, s.Control)
}
