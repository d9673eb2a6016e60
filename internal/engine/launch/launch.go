// Package launch runs a cell's program once it is built, and makes outputs of what
// it writes. It is all of the engine that an exported page needs.
package launch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/pipe"
)

// A Place runs built programs. The usual one is a [process.Keeper].
type Place interface {
	// Run runs a program to its end. If it fails, the error has a method ExitCode.
	Run(ctx context.Context, c process.Command, out process.Receiver) error
}

// Program is a built cell, with the arguments, folder and environment that it runs in.
type Program struct {
	Place Place
	Exe   string
	Args  []string
	Dir   string
	Env   []string
	Cells map[string]*cell.Cell // that it is made of, by file
	Reads bool                  // its own code mentions standard input
}

// maxValues is below the 128 KiB that Linux allows an environment variable.
const maxValues = 120_000

// Rerun runs the program with the values of its controls, by label, and no
// input. A failure is an [*report.Error].
func (p *Program) Rerun(ctx context.Context, values map[string]string, emit func(output.Event)) error {
	env, err := ControlsEnv(values)
	if err == nil {
		_, err = p.Run(ctx, output.NewRelay(emit, map[string]bool{}), nil, env)
	}
	return report.Explain(ctx, err)
}

// ControlsEnv returns the environment that makes controls live, with some values.
func ControlsEnv(values map[string]string) ([]string, error) {
	if values == nil {
		values = map[string]string{}
	}
	encoded, err := json.Marshal(values)
	if len(encoded) > maxValues {
		err = fmt.Errorf("the text or the game is too long: a cell's controls can hold %d kB in all", maxValues/1000)
	}
	return []string{pipe.EnvControls + "=" + string(encoded)}, err
}

// Run runs the program with some more environment, and returns the steps of its start-up that it announced.
func (p *Program) Run(ctx context.Context, relay *output.Relay, ask process.Asker, env []string) (steps []string, err error) {
	out := newReceiver(relay, p.Cells)
	err = p.Place.Run(ctx, process.Command{
		Args: append([]string{p.Exe}, p.Args...), Dir: p.Dir, Env: slices.Concat(p.Env, env),
		Displays: true, Ask: ask, Reads: p.Reads,
	}, out)
	out.stdout.End()
	out.stderr.End()
	exit := report.Exit(err)
	switch crash := relay.End(exit != nil); {
	case crash != "":
		err = report.Crash(crash, p.Cells)
	case exit != nil:
		err = exit
	case errors.Is(err, fs.ErrPermission):
		err = fmt.Errorf("%w; if programs may not run from that folder, set TMPDIR to another before starting", err)
	}
	return out.steps, err
}

// maxSteps bounds what a program can make the engine remember.
const maxSteps = 10_000

// A receiver takes from a program's text what is meant for the engine: inline
// displays on standard output, and the steps of start-up on standard error.
type receiver struct {
	*output.Relay
	stdout, stderr output.Sieve
	steps          []string
}

func newReceiver(relay *output.Relay, cells map[string]*cell.Cell) *receiver {
	r := &receiver{Relay: relay}
	// Tests and log lines give their places as a cell's file name.
	r.stdout.Text = func(text []byte) { relay.Text("stdout", []byte(report.NameCells(string(text), cells))) }
	r.stdout.Marked = func(line []byte) {
		var d pipe.Display
		if json.Unmarshal(line, &d) == nil {
			relay.Display(d)
		}
	}
	r.stderr.Text = func(text []byte) { relay.Text("stderr", text) }
	r.stderr.Marked = func(line []byte) {
		if len(r.steps) < maxSteps {
			r.steps = append(r.steps, string(line))
		}
	}
	return r
}

func (r *receiver) Text(stream string, text []byte) {
	if stream == "stdout" {
		r.stdout.Take(text)
	} else {
		r.stderr.Take(text)
	}
}
