// Player keeps the controls of an exported page, in a worker. It takes the
// orders of live.js, and tells it what each cell is to show.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/engine/launch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/internal/web"
	"github.com/invariants/invariants/internal/web/machine/page"
)

// An order is the Order of live.js.
type order struct {
	Do     string // start, stop, set or act
	Cell   int
	Serial int

	Program string // for start, as are the next four
	Args    []string
	Files   map[string]string
	Sources map[string]*cell.Cell
	Saved   json.RawMessage // what the reader chose before a reload

	Control string
	Value   string
	Action  controls.Action
}

// impatience is how long a run may have taken and still be waited for, once its slider has moved on.
const impatience = time.Second

// A player has one cell. Cells do not wait for each other.
type player struct {
	launch.Program
	cell, serial int
	orders       *page.Queue[order]
	controls     map[string]*controls.Control

	began time.Time
	stop  context.CancelCauseFunc // ends the latest run
}

func main() {
	players := map[int]*player{}
	page.Listen(func(message []byte) {
		var o order
		_ = json.Unmarshal(message, &o)
		switch p := players[o.Cell]; {
		case o.Do == "start":
			players[o.Cell] = &player{cell: o.Cell, serial: o.Serial, orders: page.NewQueue[order](), controls: map[string]*controls.Control{}, stop: func(error) {}}
			go players[o.Cell].play(o)
		case p == nil:
		case o.Do == "stop":
			p.orders.Take()
			p.serial = o.Serial
			p.stop(errors.New("Stopped.")) //nolint:staticcheck // it is shown as it is
		default:
			if p.orders.Put(o); o.Do == "set" && time.Since(p.began) > impatience {
				p.stop(errors.New("Working…")) //nolint:staticcheck
			}
		}
	})
}

func (p *player) begin() (ctx context.Context) {
	ctx, p.stop = context.WithCancelCause(context.Background())
	p.began = time.Now()
	return ctx
}

// open runs the cell for the first time.
func (p *player) open(saved json.RawMessage) (*controls.Panel, error) {
	var set controls.Set
	set.Attend(context.Background())
	metadata, _ := json.Marshal(map[string]any{controls.MetadataKey: saved})
	panel := set.Begin(controls.Cell{ID: "live", Metadata: metadata}, nil, p)
	panel.Attach(p)
	return panel, p.Rerun(p.begin(), panel.Values(), panel.Emit)
}

func (p *player) play(start order) {
	p.Program = launch.Program{
		Place: &process.Keeper{Parts: start.Files}, Exe: start.Program, Args: start.Args, Dir: "/drive",
		Env: []string{pipe.EnvCell + "=" + strconv.Itoa(p.cell)}, Cells: start.Sources,
	}
	panel, err := p.open(start.Saved)
	if len(p.controls) == 0 && start.Saved != nil { // a newer program cannot replay the game, and has left no way out of it
		panel, err = p.open(nil)
	}
	if err != nil && !panel.ShowError(err) {
		page.Tell(map[string]any{"cell": p.cell, "serial": p.serial, "over": true, "failure": err.Error()})
		return
	}
	for p.Settle(panel, true); ; {
		<-p.orders.Ready
		moved := false
		for _, o := range p.orders.Take() { // during a fast drag only the last move is run
			if c := p.controls[o.Control]; c != nil {
				moved = o.Do == "set" && c.Move(o.Value) || o.Do == "act" && c.Act(o.Action) || moved
			}
			p.serial = o.Serial
		}
		if panel.Refresh(p.begin()); !moved {
			p.Settle(panel, true)
		}
	}
}

func (*player) Keep() error                          { return nil }
func (*player) Release()                             {}
func (*player) Show(output.Event, *controls.Control) {}
func (p *player) Sync(c *controls.Control)           { p.controls[c.ID] = c }
func (p *player) Close(c *controls.Control)          { delete(p.controls, c.ID) }

// Settle sends the News of live.js.
func (p *player) Settle(panel *controls.Panel, over bool) {
	items := []map[string]any{}
	show := func(o notebook.Output) {
		if o.Type == notebook.Stream {
			o.Data = notebook.Bundle{"text/plain": o.Text}
		}
		items = append(items, map[string]any{"data": o.Data, "metadata": o.Metadata})
	}
	for _, o := range panel.Head() {
		show(o)
	}
	for _, s := range panel.Slots() {
		if c := s.Control; c != nil {
			items = append(items, map[string]any{"id": c.ID, "min": c.Min, "max": c.Max, "state": web.StateOf(c)})
		} else {
			show(s.Shown())
		}
	}
	page.Tell(map[string]any{"cell": p.cell, "serial": p.serial, "over": over, "items": items, "saved": panel.Saved()})
}
