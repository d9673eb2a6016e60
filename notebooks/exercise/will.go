package exercise

import (
	"os"
	"runtime"
	"time"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/pipe"
)

// maxNamed is how many of the first inputs a will names. Writing one takes longer than most calls.
const maxNamed = 100

// A will stands in for [watch] in a browser, where that never gets its turn. See [pipe.PathWill].
type will struct {
	*suite
	file  *os.File // nil elsewhere
	calls int
}

func newWill(s *suite) *will {
	w := &will{suite: s}
	if runtime.GOOS == "wasip1" {
		w.file, _ = os.OpenFile(pipe.PathWill, os.O_WRONLY, 0)
	}
	return w
}

func (w *will) before(in input) {
	if w.calls++; w.file == nil || w.calls > maxNamed+1 {
		return
	}
	subject := w.name
	if w.calls <= maxNamed {
		subject = w.written(in)
	}
	verdict := func(failure string) []byte {
		return display.Boxed(display.Warning, marking.Wrong+" "+subject+" "+failure).Line()
	}
	_, _ = w.file.Write(append(verdict(tooSlow(pipe.WillSeconds*time.Second)), verdict(tooDeep+" A browser allows a few thousand calls inside each other.")...))
}

func (w *will) revoke() {
	if w.file != nil {
		_, _ = w.file.WriteString("\n")
		_ = w.file.Close()
	}
}
