package show

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
)

// Slider returns a whole number from low to high.
//
// On the built-in kernel it displays a slider that starts at value; moving it
// runs the cell again with the new number. Everywhere else it returns value,
// and says that the reader can edit it. A value out of range ends the cell
// with a sentence. The controls of one cell need different labels.
func Slider(label string, low, high, value int) int {
	Require(low <= high, "the slider %q has no values: it runs from %d to %d", label, low, high)
	Require(low <= value && value <= high, "choose %q from %d to %d; %d is outside that range", label, low, high, value)
	chosen, _ := display.Current().Value(label)
	if moved, err := strconv.Atoi(chosen); err == nil {
		// The range may have shrunk, if it depends on another control.
		value = min(max(moved, low), high)
	}
	control := pipe.Control{Kind: pipe.KindSlider, Label: label, Min: low, Max: high, Value: strconv.Itoa(value)}
	offer(control, control.Value, fmt.Sprintf("%d to %d; edit the last number of show.Slider and run the cell again", low, high))
	return value
}

// Choice returns one of options: the first, until the reader picks another.
// It is live or static as [Slider] is.
func Choice(label string, options ...string) string {
	Require(len(options) > 0, "the choice %q has no options", label)
	value := options[0]
	if picked, ok := display.Current().Value(label); ok && slices.Contains(options, picked) {
		value = picked
	}
	offer(pipe.Control{Kind: pipe.KindChoice, Label: label, Options: options, Value: value}, value,
		strings.Join(options, " or ")+"; edit show.Choice to put yours first and run the cell again")
	return value
}

// Text returns the contents of a text box that starts as value. It is live or
// static as [Slider] is.
func Text(label, value string) string {
	if typed, ok := display.Current().Value(label); ok {
		value = typed
	}
	offer(pipe.Control{Kind: pipe.KindText, Label: label, Value: value}, `"`+value+`"`,
		"edit the last text of show.Text and run the cell again")
	return value
}

// offer displays a control. The static form is always there: it is what a
// stored notebook keeps, and what a page with no widget support shows.
func offer(control pipe.Control, value, advice string) {
	host := display.Current()
	Require(host.Claim(control.Label), "two controls in this cell have the label %q; give each its own", control.Label)
	value, advice = display.Clip(value, maxCell), display.Clip(advice, maxText)
	d := display.HTML(
		fmt.Sprintf(`<div style="margin:2px 0"><b>%s = %s</b> <span style="opacity:0.75">(%s)</span></div>`,
			display.Escape(control.Label), display.Escape(value), display.Escape(advice)),
		fmt.Sprintf("%s = %s (%s)", control.Label, value, advice))
	if host.Live() {
		d.Data[pipe.MIMEControl] = control.Fields()
	}
	display.Send(d)
}
