package controls

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/jupyter/wire"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Panel is the output of one execution of a cell, which may turn out to have controls.
type Panel struct {
	board   *Board
	cell    string
	origin  *wire.Message // the execute_request
	cause   *wire.Message // the request being answered
	program *engine.Program

	widgets []*widget
	slots   []slot
	values  map[string]string // what the reader has chosen, by label
	moved   bool              // since the last run

	outputs *output.Collector // of this run; nil until its first control
}

// Attach is an [engine.Request.Live].
func (p *Panel) Attach(program *engine.Program) { p.program = program }

// Emit publishes an event of the cell's first run.
func (p *Panel) Emit(e output.Event) {
	if _, ok := controlIn(e.Output); ok && p.outputs == nil && p.program != nil && p.program.Keep() == nil {
		p.outputs = &output.Collector{}
		p.board.use(p)
	}
	if p.outputs != nil && p.outputs.Takes(e) {
		p.outputs.Add(e)
		p.arrange(false)
	} else {
		p.publishOutput(p.origin, e)
	}
}

// ShowError shows the failure of the first run in a slot, where a better value
// will replace it. It reports false if the cell has no controls.
func (p *Panel) ShowError(failure *engine.Error) bool {
	if p.outputs != nil {
		p.Emit(errorEvent(failure))
	}
	return p.outputs != nil
}

func errorEvent(failure *engine.Error) output.Event {
	return output.Display(textBundle("stderr", strings.Join(failure.Report, "\n")))
}

// patience is how long a run may take before its output so far is shown.
const patience = 300 * time.Millisecond

// Refresh runs the program again if a control has moved, and replaces its output.
func (p *Panel) Refresh(ctx context.Context, cause *wire.Message) {
	if !p.moved {
		return
	}
	p.moved, p.cause, p.outputs = false, cause, nil
	start := time.Now()
	err := p.program.Rerun(ctx, p.values, func(e output.Event) {
		if _, ok := controlIn(e.Output); ok && p.outputs == nil {
			p.outputs = &output.Collector{}
		}
		if p.outputs != nil {
			p.outputs.Add(e)
			if time.Since(start) > patience {
				p.arrange(false)
			}
		}
	})
	failure, failed := errors.AsType[*engine.Error](err)
	if p.outputs == nil { // it never reached a control, and the reader needs them to recover
		p.outputs = &output.Collector{}
		for _, s := range p.slots {
			if s.widget != nil {
				p.outputs.Add(s.widget.event())
			}
		}
	}
	if failed {
		p.outputs.Add(errorEvent(failure))
	}
	p.arrange(true)
}

// controlIn returns the control that an output describes, if any.
func controlIn(o notebook.Output) (c pipe.Control, ok bool) {
	encoded, _ := o.Data[pipe.MIMEControl].(json.RawMessage)
	if encoded == nil || json.Unmarshal(encoded, &c) != nil {
		return c, false
	}
	_, ok = kinds[c.Kind]
	return c, ok
}

// event returns the display by which a program would describe the widget as it is now.
func (w *widget) event() output.Event {
	e := output.Event{Output: w.static}
	encoded, _ := json.Marshal(w.control)
	e.Data = maps.Clone(e.Data)
	e.Data[pipe.MIMEControl] = json.RawMessage(encoded)
	return e
}

// widgetFor opens the widget of a control, or brings it up to date.
func (p *Panel) widgetFor(c pipe.Control, static notebook.Output) *widget {
	i := slices.IndexFunc(p.widgets, func(w *widget) bool { return w.control.Label == c.Label && w.control.Kind == c.Kind })
	if i < 0 {
		i, p.widgets = len(p.widgets), append(p.widgets, newWidget(c))
		for _, m := range p.widgets[i].models() {
			p.board.out.Publish(p.cause, "comm_open", wire.Object{"version": protocolVersion}, wire.Object{
				"comm_id": m.id, "target_name": commTarget, "data": wire.Object{"state": m.state, "buffer_paths": []any{}},
			})
		}
	}
	w := p.widgets[i]
	if changed := w.set(c); len(changed) > 0 {
		p.sendState(&w.main, "update", changed)
	}
	if _, chosen := p.values[c.Label]; chosen {
		p.values[c.Label] = c.Value // the program may have brought it into range
	}
	w.static = static
	w.static.Data = withoutControl(static.Data)
	return w
}

func withoutControl(data notebook.Bundle) notebook.Bundle {
	data = maps.Clone(data)
	delete(data, pipe.MIMEControl)
	return data
}

func (p *Panel) sendState(m *model, method string, state wire.Object) {
	p.board.out.Publish(p.cause, "comm_msg", nil, wire.Object{
		"comm_id": m.id, "data": wire.Object{"method": method, "state": state, "buffer_paths": []any{}},
	})
}

// Owns reports whether a comm belongs to one of the panel's controls.
func (p *Panel) Owns(comm string) bool {
	w, _ := p.find(comm)
	return w != nil
}

func (p *Panel) find(comm string) (*widget, *model) {
	for _, w := range p.widgets {
		for _, m := range w.models() {
			if m.id == comm {
				return w, m
			}
		}
	}
	return nil, nil
}

// closeHidden closes the widgets that no slot shows.
func (p *Panel) closeHidden() {
	p.widgets = slices.DeleteFunc(p.widgets, func(w *widget) bool {
		if p.slotOf(w, 0) >= 0 {
			return false
		}
		for _, m := range slices.Backward(w.models()) {
			p.board.out.Publish(p.cause, "comm_close", nil, wire.Object{"comm_id": m.id, "data": wire.Object{}})
		}
		return true
	})
}

// retire leaves each control in its static form.
func (p *Panel) retire() {
	for i, s := range p.slots {
		if s.widget != nil {
			p.fill(i, s.widget.static, nil)
		}
	}
	p.closeHidden()
	p.program.Release()
}
