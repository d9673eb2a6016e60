package batch

import (
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
)

// Printer writes outputs as text, as they are made. A display that can be
// updated is written once, in the form it has when something else follows it.
type Printer struct {
	Stdout, Stderr io.Writer
	held           *output.Event
}

// Print is a [Runner.Watch].
func (p *Printer) Print(e output.Event) {
	if p.held != nil && p.held.DisplayID != e.DisplayID {
		p.Flush()
	}
	switch {
	case e.DisplayID != "":
		p.held = &e
	case e.Name == "stderr":
		_, _ = io.WriteString(p.Stderr, e.Text)
	default:
		_, _ = io.WriteString(p.Stdout, asText(e.Output))
	}
}

// Flush writes the display that is being held, if any.
func (p *Printer) Flush() {
	if p.held != nil {
		_, _ = io.WriteString(p.Stdout, asText(p.held.Output))
		p.held = nil
	}
}

func asText(o notebook.Output) string {
	switch o.Type {
	case notebook.Stream:
		return o.Text
	case notebook.Error:
		return strings.Join(o.Traceback, "\n") + "\n"
	}
	for _, mime := range []string{"text/plain", "text/markdown"} {
		if text := o.Data.Text(mime); text != "" {
			return strings.TrimSuffix(text, "\n") + "\n"
		}
	}
	return "[" + strings.Join(slices.Sorted(maps.Keys(o.Data)), ", ") + "]\n"
}
