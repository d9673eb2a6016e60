package controls

import (
	"context"
	"maps"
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
	Cell Cell

	set     *Set
	view    View
	program Program

	controls []*Control
	head     output.Collector // what came before the first of them
	slots    []Slot
	values   map[string]string // what the reader has set, by key
	choices  map[string]Choice // what is to be saved, by label
	moved    bool              // since the last run
	wanting  bool              // it shows a control as static, for want of an attended page
	retired  bool

	outputs *output.Collector // of this run; nil until its first control
}

// Attach gives the panel its program, just before the first run.
func (p *Panel) Attach(program Program) { p.program = program }

// Emit shows an event of the cell's first run.
func (p *Panel) Emit(e output.Event) {
	if p.outputs == nil && depends(e.Output) && p.program != nil && p.program.Keep() == nil {
		p.outputs = &output.Collector{}
		p.set.use(p)
	}
	if p.outputs != nil && p.outputs.Takes(e) {
		p.take(e)
		p.arrange(false)
	} else {
		if e.Output = undescribed(e.Output); p.Cell.ID != "" {
			p.head.Add(e)
		}
		p.view.Show(e, nil)
	}
}

// depends reports whether what a run writes after an output can depend on the reader.
func depends(o notebook.Output) bool {
	_, described := Described(o)
	return described || isReplay(o)
}

// take adds an event of the run in progress.
func (p *Panel) take(e output.Event) {
	if d, ok := Described(e.Output); ok {
		p.confirm(d)
	}
	p.outputs.Add(e)
}

// Settle tells an attended page of the panel, if it has controls. Call it when the first run is over.
func (p *Panel) Settle() { p.settle(true) }

func (p *Panel) settle(over bool) {
	if p.set.attended && len(p.slots) > 0 {
		p.view.Settle(p, over)
	}
}

// Head returns the outputs before the first slot.
func (p *Panel) Head() []notebook.Output { return p.head.Outputs() }

// Slots returns the outputs from the first control on.
func (p *Panel) Slots() []Slot { return p.slots }

// Retired reports whether the controls are static for good.
func (p *Panel) Retired() bool { return p.retired }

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
	p.moved, p.wanting, p.outputs = false, false, nil
	start := time.Now()
	err := p.program.Rerun(ctx, p.Values(), func(e output.Event) {
		if p.outputs == nil && depends(e.Output) {
			p.outputs = &output.Collector{}
		}
		if p.outputs != nil {
			p.take(e)
			if time.Since(start) > patience && !replaying(p.outputs.Outputs()) {
				p.arrange(false)
				p.settle(false)
			}
		}
	})
	p.keepWayBack()
	if err != nil {
		p.outputs.Add(errorEvent(err))
	}
	p.arrange(true)
	maps.DeleteFunc(p.values, func(key, _ string) bool { return pipe.IsKeyIfDefault(key) }) // a move that failed is not made
	p.Settle()
}

// keepWayBack adds to a run's outputs the controls that the reader needs to
// recover: all of them if it reached none, or else a board whose move failed.
func (p *Panel) keepWayBack() {
	if p.outputs == nil {
		p.outputs = &output.Collector{}
	}
	reached := map[string]bool{}
	for _, o := range p.outputs.Outputs() {
		if d, ok := Described(o); ok {
			reached[d.Label] = true
		}
	}
	for _, s := range p.slots {
		if c := s.Control; c != nil && !reached[c.Label] && (len(reached) == 0 || c.latest() != c.Value) {
			p.outputs.Add(c.event())
		}
	}
}

// controlFor makes the control that a run describes, or brings it up to date.
func (p *Panel) controlFor(d pipe.Control, static notebook.Output) *Control {
	i := slices.IndexFunc(p.controls, func(c *Control) bool { return c.Label == d.Label && c.Kind == d.Kind })
	if i < 0 {
		i, p.controls = len(p.controls), append(p.controls, &Control{ID: newID(), Panel: p})
	}
	c := p.controls[i]
	c.Control, c.Static = d, undescribed(static)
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
		p.fill(i, Slot{Static: s.Static})
	}
	p.moved, p.retired = false, true
	p.Settle()
	p.closeHidden()
	p.program.Release()
}
