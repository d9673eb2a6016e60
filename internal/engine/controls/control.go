package controls

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Control is one live input of a cell, with its present range and value.
type Control struct {
	pipe.Control
	ID    string // unique, and the same from run to run
	Panel *Panel

	Static notebook.Output // the program's own form of it, from the latest run

	left leftGame
}

// accepts says, for each kind of control, which values a reader can give it.
// The program brings a slider's into range, since the range may be about to change.
var accepts = map[string]func(c pipe.Control, value string) bool{
	pipe.KindSlider: func(_ pipe.Control, value string) bool { _, err := strconv.Atoi(value); return err == nil },
	pipe.KindFloat:  func(_ pipe.Control, value string) bool { _, err := strconv.ParseFloat(value, 64); return err == nil },
	pipe.KindChoice: func(c pipe.Control, value string) bool { return slices.Contains(c.Options, value) },
	pipe.KindGuess:  func(c pipe.Control, value string) bool { return value == "" || slices.Contains(c.Options, value) },
	pipe.KindText:   func(pipe.Control, string) bool { return true },
	pipe.KindBoard:  func(pipe.Control, string) bool { return true },
}

// Move takes the reader's new value, and reports whether that changed anything.
// The outputs follow at the panel's next Refresh.
func (c *Control) Move(value string) bool {
	p := c.Panel
	if value == c.latest() || !accepts[c.Kind](c.Control, value) || !slices.Contains(p.controls, c) {
		return false
	}
	if p.values[key(c.Control)], p.moved = value, true; c.Kind != pipe.KindBoard {
		c.Value = value // a board's stays with its picture
	}
	p.set.use(p)
	return true
}

// latest returns the value that the next run will be given.
func (c *Control) latest() string {
	if value, moved := c.Panel.values[key(c.Control)]; moved {
		return value
	}
	return c.Value
}

// Described returns the control that an output describes, if any.
func Described(o notebook.Output) (c pipe.Control, ok bool) {
	encoded, _ := o.Data[pipe.MIMEControl].(json.RawMessage)
	if encoded == nil || json.Unmarshal(encoded, &c) != nil {
		return c, false
	}
	return c, accepts[c.Kind] != nil && (c.Kind != pipe.KindFloat || len(c.Options) == 3)
}

// event returns the display by which a program would describe the control as it is now.
func (c *Control) event() output.Event {
	e := output.Event{Output: c.Static}
	encoded, _ := json.Marshal(c.Control)
	e.Data = maps.Clone(e.Data)
	e.Data[pipe.MIMEControl] = json.RawMessage(encoded)
	return e
}

// undescribed returns an output without its description of a control.
func undescribed(o notebook.Output) notebook.Output {
	o.Data = maps.Clone(o.Data)
	delete(o.Data, pipe.MIMEControl)
	delete(o.Data, pipe.MIMEStandIn)
	return o
}

// newID returns a name that no other control or slot has, even in another kernel.
func newID() string { return fmt.Sprintf("%016x%016x", rand.Uint64(), rand.Uint64()) }
