package check

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// maxOptions is the most options of one choice that are tried, half from each end.
const maxOptions = 12

// controls runs a cell again with each of its controls at each end, and then with all of them there.
func (c *checker) controls(i int, program *engine.Program, outputs []notebook.Output) {
	var settings []map[string]string
	low, high := map[string]string{}, map[string]string{}
	for _, o := range outputs {
		if control, ok := controls.Described(o); ok {
			c.Controls++
			values := ends(control)
			for _, value := range values {
				settings = append(settings, map[string]string{control.Label: value})
			}
			if control.Kind == pipe.KindSlider || control.Kind == pipe.KindFloat {
				low[control.Label], high[control.Label] = values[0], values[1]
			}
		}
	}
	if len(low) > 1 {
		settings = append(settings, low, high)
	}
	for _, values := range settings {
		var parts []string
		for _, label := range slices.Sorted(maps.Keys(values)) {
			parts = append(parts, fmt.Sprintf("%s = %q", label, values[label]))
		}
		values[pipe.KeyAttended] = ""
		if _, err := c.try(func(ctx context.Context, emit func(output.Event)) error { return program.Rerun(ctx, values, emit) }); err != nil {
			c.fault(i, "it fails with %s: %v", strings.Join(parts, " and "), err)
			return
		}
	}
}

func ends(c pipe.Control) []string {
	switch n := len(c.Options); {
	case c.Kind == pipe.KindSlider:
		return []string{strconv.Itoa(c.Min), strconv.Itoa(c.Max)}
	case c.Kind == pipe.KindFloat:
		return c.Options[:2]
	case c.Kind == pipe.KindText:
		return []string{""}
	case c.Kind == pipe.KindBoard && n > 2:
		return []string{c.Options[0], c.Options[n-1]}
	case n > maxOptions:
		return slices.Concat(c.Options[:maxOptions/2], c.Options[n-maxOptions/2:])
	}
	return c.Options
}
