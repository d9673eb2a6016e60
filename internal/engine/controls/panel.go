package controls

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Panel is the output of one execution of a cell, which may turn out to have controls.
type Panel struct {
	set     *Set
	cell    string
	view    View
	program Program

	controls []*Control
	slots    []slot
	values   map[string]string // what the reader has chosen, by label
	moved    bool              // since the last run

	outputs *output.Collector // of this run; nil until its first control
}

// Attach gives the panel its program, just before the first run.
func (p *Panel) Attach(program Program) { p.program = program }

// Emit shows an event of the cell's first run.
func (p *Panel) Emit(e output.Event) {
	if _, ok := described(e.Output); ok && p.outputs == nil && p.program != nil && p.program.Keep() == nil {
		p.outputs = &output.Collector{}
		p.set.use(p)
	}
	if p.outputs != nil && p.outputs.Takes(e) {
		p.outputs.Add(e)
		p.arrange(false)
	} else {
		e.Output = undescribed(e.Output)
		p.view.Show(e, nil)
	}
}

// ShowError shows the failure of the first run in a slot, where a better value
// will replace it. It reports false if the cell has no controls.
func (p *Panel) ShowError(failure error) bool {
	if p.outputs != nil {
		p.Emit(errorEvent(failure))
	}
	return p.outputs != nil
}

func errorEvent(failure error) output.Event {
	return output.Display(textBundle("stderr", strings.Join(report.From(failure).Report, "\n")))
}

// patience is how long a run may take before its output so far is shown.
const patience = 300 * time.Millisecond

// Refresh runs the program again if a control has moved, and replaces its output.
func (p *Panel) Refresh(ctx context.Context) {
	if !p.moved {
		return
	}
	p.moved, p.outputs = false, nil
	start := time.Now()
	err := p.program.Rerun(ctx, p.values, func(e output.Event) {
		if _, ok := described(e.Output); ok && p.outputs == nil {
			p.outputs = &output.Collector{}
		}
		if p.outputs != nil {
			p.outputs.Add(e)
			if time.Since(start) > patience {
				p.arrange(false)
			}
		}
	})
	if p.outputs == nil { // it never reached a control, and the reader needs them to recover
		p.outputs = &output.Collector{}
		for _, s := range p.slots {
			if s.control != nil {
				p.outputs.Add(s.control.event())
			}
		}
	}
	if err != nil {
		p.outputs.Add(errorEvent(err))
	}
	p.arrange(true)
}

// controlFor makes the control that a run describes, or brings it up to date.
func (p *Panel) controlFor(d pipe.Control, static notebook.Output) *Control {
	i := slices.IndexFunc(p.controls, func(c *Control) bool { return c.Label == d.Label && c.Kind == d.Kind })
	if i < 0 {
		i, p.controls = len(p.controls), append(p.controls, &Control{ID: rand.Text(), Panel: p})
	}
	c := p.controls[i]
	c.Control, c.static = d, undescribed(static)
	if _, chosen := p.values[c.Label]; chosen {
		p.values[c.Label] = c.Value // the program may have brought it into range
	}
	p.view.Sync(c)
	return c
}

// closeHidden closes the controls that no slot shows.
func (p *Panel) closeHidden() {
	p.controls = slices.DeleteFunc(p.controls, func(c *Control) bool {
		hidden := p.slotOf(c, 0) < 0
		if hidden {
			p.view.Close(c)
		}
		return hidden
	})
}

// Retire leaves each control in its static form, and lets the program go.
func (p *Panel) Retire() { p.set.retire(func(other *Panel) bool { return other == p }) }

func (p *Panel) retire() {
	for i, s := range p.slots {
		if s.control != nil {
			p.fill(i, s.control.static, nil)
		}
	}
	p.closeHidden()
	p.moved = false
	p.program.Release()
}
