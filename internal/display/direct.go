//go:build wasm || invariants_direct

package display

import (
	"os"

	"github.com/invariants/invariants/internal/pipe"
)

// stdout is the program's own, which an exercise replaces for a while.
var stdout = os.Stdout

// connect returns the way to the engine, or nil if there is none. It speaks in marked lines.
func connect() func(pipe.Display) {
	out, back := stdout, (*os.File)(nil)
	if os.Getenv(pipe.EnvInline) == "" {
		if out, back = openFIFOs(); out == nil {
			return nil
		}
	}
	return func(d pipe.Display) {
		if _, err := out.Write(d.Line()); err != nil {
			printPlain(d)
		} else if back != nil {
			_, _ = back.Read(make([]byte, 1)) // so that what is printed next comes after it
		}
	}
}
