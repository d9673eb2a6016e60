// Package display is a program's side of whatever runs it. All that a run of a
// cell takes from outside, or does to it, goes through one [Host].
package display

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/invariants/invariants/internal/pipe"
)

// Plain is the MIME type that every display must include.
const Plain = "text/plain"

// A Host is the surroundings of one run of a cell: the values of its controls,
// the labels that it has used, where its displays go, and how it ends early.
type Host struct {
	values map[string]string  // by label; nil if controls are not live
	sink   func(pipe.Display) // nil outside a notebook
	stop   func(status int)   // does not return

	mu     sync.Mutex // held while sending, which keeps displays whole
	labels map[string]bool
	ended  bool
}

var (
	running atomic.Pointer[Host]

	// process is the host of a program that runs its cell once, as its main function.
	process = sync.OnceValue(func() *Host {
		return &Host{values: pipe.ReadValues(os.Getenv(pipe.EnvControls)), sink: connect(), stop: os.Exit}
	})
)

// Current returns the host of the run in progress.
func Current() *Host {
	if h := running.Load(); h != nil {
		return h
	}
	return process()
}

// Run runs a cell under a host of its own, and returns when the cell returns or
// stops. A program may call it any number of times, one at a time. With nil
// values the controls are static, and with a nil sink the displays go where the
// program's own do.
//
// Package-level variables keep their values from run to run, and goroutines go
// on. So a cell that changes the one or leaves the other needs a new program.
func Run(values map[string]string, sink func(pipe.Display), cell func()) {
	if sink == nil {
		sink = process().sink
	}
	over, stdout := make(chan struct{}), os.Stdout
	h := &Host{values: values, sink: sink}
	end := sync.OnceFunc(func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		h.ended = true
		close(over)
	})
	h.stop = func(int) {
		end()
		select {} // like os.Exit, this runs no deferred call and cannot be recovered from
	}
	running.Store(h)
	go func() {
		cell()
		end()
	}()
	<-over
	running.Store(nil)
	if os.Stdout != stdout { // it stopped while an exercise was listening
		os.Stdout = stdout
	}
}

// Live reports whether the reader can move the controls.
func (h *Host) Live() bool { return h.values != nil }

// Attended reports whether the reader can also play boards and make guesses.
func (h *Host) Attended() bool {
	_, attended := h.values[pipe.KeyAttended]
	return attended
}

// OnPaper reports whether the boards are to be printed.
func (h *Host) OnPaper() bool { return h.values[pipe.KeyAttended] == pipe.OnPaper }

// Value returns what the reader chose for a control with some default, if anything.
func (h *Host) Value(label, dflt string) (value string, chosen bool) {
	if value, chosen = h.values[label]; !chosen {
		value, chosen = h.values[pipe.KeyIfDefault(label, dflt)]
	}
	return value, chosen
}

// Claim takes a label for a control, and reports false if this run has used it.
func (h *Host) Claim(label string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.labels == nil {
		h.labels = map[string]bool{}
	}
	fresh := !h.labels[label]
	h.labels[label] = true
	return fresh
}

// Claimed reports whether this run has used a label.
func (h *Host) Claimed(label string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.labels[label]
}

// Stop ends the run with a sentence, and does not return. In a notebook that is
// no failure, so that "Run All" goes on.
func (h *Host) Stop(sentence string) {
	if h.sink == nil {
		fmt.Fprintln(os.Stderr, sentence)
		h.stop(1)
	}
	Notice(Warning, sentence)
	h.End()
}

// End ends the run in silence, and does not return.
func (h *Host) End() { h.stop(0) }

// InNotebook reports whether displays reach a reader as more than text.
func InNotebook() bool { return Current().sink != nil }

// Send shows d, and returns once the host has it. Outside a notebook it prints d's plain text.
func Send(d pipe.Display) {
	h := Current()
	h.mu.Lock()
	defer h.mu.Unlock()
	switch {
	case h.ended:
	case h.sink == nil:
		printPlain(d)
	default:
		h.sink(d)
	}
}

func printPlain(d pipe.Display) {
	text, _ := d.Data[Plain].(string)
	fmt.Println(strings.TrimSuffix(text, "\n"))
}

// openFIFOs returns the kernel's two pipes, or nils if there are none.
func openFIFOs() (out, back *os.File) {
	out, err := os.OpenFile(os.Getenv(pipe.EnvOut), os.O_WRONLY, 0)
	if err != nil {
		return nil, nil
	}
	if back, err = os.Open(os.Getenv(pipe.EnvBack)); err != nil {
		_ = out.Close()
		return nil, nil
	}
	return out, back
}
