package output

import (
	"slices"

	"github.com/invariants/invariants/internal/notebook"
)

// Collector gathers events into the outputs that a notebook stores, the same
// for every run of the same program. Its zero value is ready to use.
type Collector struct{ events []Event }

// Add takes the next event. An update replaces the display that it names.
// Between two displays, all of standard output goes before all of standard
// error, since their order is a matter of timing.
func (c *Collector) Add(e Event) {
	if e.Update {
		for i := range c.events {
			if c.events[i].DisplayID == e.DisplayID {
				c.events[i].Output = e.Output
			}
		}
		return
	}
	at := len(c.events)
	for i := at - 1; e.Type == notebook.Stream && i >= 0 && c.events[i].Type == notebook.Stream; i-- {
		if c.events[i].Name == e.Name {
			c.events[i].Text += e.Text
			return
		}
		if e.Name == "stdout" {
			at = i
		}
	}
	c.events = slices.Insert(c.events, at, e)
}

// Outputs returns the outputs so far.
func (c *Collector) Outputs() []notebook.Output {
	var outputs []notebook.Output
	for _, e := range c.events {
		outputs = append(outputs, e.Output)
	}
	return outputs
}

// Takes reports whether an event is new, or updates a display that was added here.
func (c *Collector) Takes(e Event) bool {
	return !e.Update || slices.ContainsFunc(c.events, func(old Event) bool { return old.DisplayID == e.DisplayID })
}
