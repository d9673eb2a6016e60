package show

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/solvers/num"
)

// Slider returns a whole number from low to high.
//
// On the built-in kernel it displays a slider that starts at value; moving it
// runs the cell again with the new number, which is saved with the notebook and
// resumed until value is edited. Everywhere else it returns value,
// and says that the reader can edit it. A value out of range ends the cell
// with a sentence. The controls of one cell need different labels.
func Slider(label string, low, high, value int) int {
	Require(low <= high, "the slider %q has no values: it runs from %d to %d", label, low, high)
	Require(low <= value && value <= high, "choose %q from %d to %d; %d is outside that range", label, low, high, value)
	control := pipe.Control{Kind: pipe.KindSlider, Label: label, Min: low, Max: high, Default: strconv.Itoa(value)}
	chosen, _ := claim(label).Value(label, control.Default)
	if moved, err := strconv.Atoi(chosen); err == nil {
		// The range may have shrunk, if it depends on another control.
		value = min(max(moved, low), high)
	}
	control.Value = strconv.Itoa(value)
	offer(control, control.Value, fmt.Sprintf("%d to %d; ", low, high))
	return value
}

// FloatSlider is [Slider] for a number with a fraction. It moves in steps
// of a power of ten, of which there are from 100 to 1000 between its ends.
func FloatSlider(label string, low, high, value float64) float64 {
	Require(low < high && max(-low, high) <= 1e12 && high-low >= 1e-9*max(1, -low, high), "the slider %q cannot run from %v to %v: give the lower end first, with ends up to 1e12 that differ in their first nine digits", label, low, high)
	Require(low <= value && value <= high, "choose %q from %v to %v; %v is outside that range", label, low, high, value)
	text := func(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
	step := math.Pow10(int(math.Floor(math.Log10(high-low)+1e-9)) - 2)
	control := pipe.Control{Kind: pipe.KindFloat, Label: label, Options: []string{text(low), text(high), text(step)}, Default: text(value)}
	chosen, _ := claim(label).Value(label, control.Default)
	if moved, err := strconv.ParseFloat(chosen, 64); err == nil && !math.IsNaN(moved) {
		moved, _ = strconv.ParseFloat(strconv.FormatFloat(moved, 'g', 14, 64), 64) // a browser adds up its steps, and their rounding errors
		value = min(max(moved, low), high)
	}
	control.Value = text(value)
	offer(control, control.Value, text(low)+" to "+text(high)+"; ")
	return value
}

// Choice returns one of options: the first, until the reader picks another.
// It is live or static as [Slider] is.
func Choice(label string, options ...string) string {
	Require(len(options) > 0, "the choice %q has no options", label)
	control := pipe.Control{Kind: pipe.KindChoice, Label: label, Options: options, Default: options[0], Value: options[0]}
	if picked, ok := claim(label).Value(label, control.Default); ok && slices.Contains(options, picked) {
		control.Value = picked
	}
	offer(control, control.Value, strings.Join(options, " or ")+"; ")
	return control.Value
}

// Text returns the contents of a text box that starts as value. It is live or
// static as [Slider] is.
func Text(label, value string) string {
	control := pipe.Control{Kind: pipe.KindText, Label: label, Default: value, Value: value}
	if typed, ok := claim(label).Value(label, value); ok {
		control.Value = typed
	}
	offer(control, `"`+control.Value+`"`, "")
	return control.Value
}

// Ints returns the whole numbers in a text box that starts as value, and shows
// back what it read. It reads them as num.Ints does, so 10^6 and 1<<30 will do.
func Ints(label, value string) []int {
	numbers := Must(num.Ints(Text(label, value)))
	read := "Read as no numbers."
	if len(numbers) > 0 {
		read = fmt.Sprintf("Read as %s: %s", num.Counted(len(numbers), "number"), strings.Trim(fmt.Sprint(numbers), "[]"))
	}
	read = display.Clip(read, maxCell)
	display.Send(display.HTML(`<div style="margin:2px 0;opacity:0.75">`+display.Escape(read)+"</div>", read))
	return numbers
}

// claim takes a label for a control.
func claim(label string) *display.Host {
	host := display.Current()
	Require(host.Claim(label), "two controls in this cell have the label %q; give each its own", label)
	return host
}

// offer displays a control whose static form is a line of text.
func offer(control pipe.Control, value, choices string) {
	sendControl(control, staticForm(control.Label, value, choices+"run the cell to change it, or edit its code"))
}

func staticForm(label, value, advice string) pipe.Display {
	value, advice = display.Clip(value, maxCell), display.Clip(advice, maxText)
	return display.HTML(
		fmt.Sprintf(`<div style="margin:2px 0"><b>%s = %s</b> <span style="opacity:0.75">(%s)</span></div>`,
			display.Escape(label), display.Escape(value), display.Escape(advice)),
		fmt.Sprintf("%s = %s (%s)", label, value, advice))
}

// sendControl displays a control. The static form is always there: it is what a
// stored notebook keeps, and what a page with no widget support shows.
func sendControl(control pipe.Control, static pipe.Display) {
	if display.Current().Live() {
		static.Data[pipe.MIMEControl] = control.Fields()
	}
	display.Send(static)
}
