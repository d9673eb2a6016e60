package output

import (
	"slices"

	"github.com/invariants/invariants/internal/notebook"
)

// Collector gathers events into the outputs that a notebook stores, the same
// for every run of the same program. Its zero value is ready to use.
type Collector struct{ events []Event }

// Add takes the next event. An update replaces the display that it names.
func (c *Collector) Add(e Event) {
	if !e.Update {
		c.events = append(c.events, e)
		return
	}
	for i := range c.events {
		if c.events[i].DisplayID == e.DisplayID {
			c.events[i].Output = e.Output
		}
	}
}

// Outputs returns the outputs so far, [Settled].
func (c *Collector) Outputs() []notebook.Output {
	var outputs []notebook.Output
	for _, e := range c.events {
		outputs = append(outputs, e.Output)
	}
	return Settled(outputs)
}

// Settled returns outputs in a form that does not depend on timing: between two
// displays, all of standard output, and then all of standard error.
func Settled(outputs []notebook.Output) []notebook.Output {
	var ordered, stderr []notebook.Output
	for _, o := range outputs {
		switch {
		case o.Type != notebook.Stream:
			ordered, stderr = append(append(ordered, stderr...), o), nil
		case o.Name == "stderr":
			stderr = append(stderr, o)
		default:
			ordered = append(ordered, o)
		}
	}
	return notebook.JoinStreams(append(ordered, stderr...))
}

// Takes reports whether an event is new, or updates a display that was added here.
func (c *Collector) Takes(e Event) bool {
	return !e.Update || slices.ContainsFunc(c.events, func(old Event) bool { return old.DisplayID == e.DisplayID })
}
