package controls

import (
	"crypto/rand"
	"maps"
	"reflect"
	"strings"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/jupyter/wire"
	"github.com/invariants/invariants/internal/notebook"
)

// slot is one display in the cell. A display cannot be removed, so a slot that
// a run does not need is left blank.
type slot struct {
	id      string
	content notebook.Output
	widget  *widget // the one it shows, if any
}

var blank = output.Display(notebook.Bundle{"text/plain": ""}).Output

// arrange puts this run's outputs into the slots, in order. A control stays in
// its slot unless the outputs before it need the room. Until the run is over,
// the slots that it has not reached keep what they show.
func (p *Panel) arrange(over bool) {
	next := 0
	blankUpTo := func(end int) {
		for ; next < end; next++ {
			p.fill(next, blank, nil)
		}
	}
	outputs := p.outputs.Outputs()
	if over {
		p.noteStaticForms(outputs)
	}
	for _, o := range outputs {
		if c, ok := controlIn(o); ok {
			w := p.widgetFor(c, o)
			blankUpTo(p.slotOf(w, next))
			p.fill(next, w.view(), w)
		} else if o.Type == notebook.Stream {
			text := output.Display(textBundle(o.Name, o.Text)).Output
			text.Metadata = o.Metadata
			p.fill(next, text, nil)
		} else {
			p.fill(next, o, nil)
		}
		next++
	}
	if over {
		blankUpTo(len(p.slots))
		p.closeHidden()
	}
}

// staticFormsKey is the output metadata that jupyter_server_config.py reads on saving.
const staticFormsKey = "invariants_controls"

// noteStaticForms lets a saved notebook name the values that made its outputs.
// A live control's own display cannot be updated, so the present static forms,
// by widget, ride on the first output that is not a control.
func (p *Panel) noteStaticForms(outputs []notebook.Output) {
	forms, carrier := wire.Object{}, -1
	for i, o := range outputs {
		if c, ok := controlIn(o); ok {
			forms[p.widgetFor(c, o).main.id] = withoutControl(o.Data)
		} else if carrier < 0 {
			carrier = i
		}
	}
	if carrier >= 0 {
		metadata := wire.Object{staticFormsKey: forms}
		maps.Copy(metadata, outputs[carrier].Metadata)
		outputs[carrier].Metadata = metadata
	}
}

// textBundle returns a display that looks like a stream, since a stream cannot be replaced.
func textBundle(stream, text string) notebook.Bundle {
	text = strings.TrimSuffix(text, "\n")
	if stream == "stderr" {
		return notebook.Bundle{"text/plain": text, "application/vnd.jupyter.stderr": text}
	}
	return notebook.Bundle{"text/plain": text}
}

// slotOf returns the first slot from an index on that shows a widget, or -1.
func (p *Panel) slotOf(w *widget, from int) int {
	for i := from; i < len(p.slots); i++ {
		if p.slots[i].widget == w {
			return i
		}
	}
	return -1
}

// fill shows content in a slot, or in a new one just past the last.
func (p *Panel) fill(i int, content notebook.Output, w *widget) {
	parent, update := p.cause, i < len(p.slots)
	if !update {
		// A client adds a display to the cell whose request it answers, however late.
		parent, p.slots = p.origin, append(p.slots, slot{id: rand.Text()})
	}
	s := &p.slots[i]
	if update && s.widget == w && (w != nil || reflect.DeepEqual(s.content, content)) {
		return // showing a widget again would take it out of the reader's hand
	}
	s.content, s.widget = content, w
	p.publishOutput(parent, output.Event{Output: content, DisplayID: s.id, Update: update})
}

func (p *Panel) publishOutput(parent *wire.Message, e output.Event) {
	if e.Type == notebook.Stream {
		p.board.out.Publish(parent, "stream", nil, wire.Object{"name": e.Name, "text": e.Text})
		return
	}
	kind, content := "display_data", wire.Object{"data": withoutControl(e.Data), "metadata": wire.Object{}, "transient": wire.Object{}}
	if e.Update {
		kind = "update_display_data"
	}
	if e.Metadata != nil {
		content["metadata"] = e.Metadata
	}
	if e.DisplayID != "" {
		content["transient"] = wire.Object{"display_id": e.DisplayID}
	}
	p.board.out.Publish(parent, kind, nil, content)
}
