package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/pipe"
)

// A Place runs built programs. A session's own is the system, through a [process.Keeper].
type Place interface {
	// Run runs a program to its end. If it fails, the error has a method ExitCode.
	Run(ctx context.Context, c process.Command, out process.Receiver) error
}

// RunIn makes the session build its programs for another system, and run them in a place that can.
func (s *Session) RunIn(place Place, goos, goarch string) {
	s.place = place
	s.setenv("GOOS", goos)
	s.setenv("GOARCH", goarch)
}

// Program is a built cell, with the arguments, folder and environment it first ran in.
type Program struct {
	place     Place
	exe       string
	args      []string
	dir       string
	env       []string
	selection *cell.Program
	tmp, kept string // the session's folder, and the one that Keep made in it
}

// Keep makes the program outlast later builds, until Release.
func (p *Program) Keep() error {
	dir, err := os.MkdirTemp(p.tmp, "kept")
	if err != nil {
		return err
	}
	p.kept = dir
	exe := filepath.Join(dir, "program")
	if err := os.Link(p.exe, exe); err != nil { // not every file system has hard links
		content, err := os.ReadFile(p.exe)
		if err == nil {
			err = os.WriteFile(exe, content, 0o700)
		}
		if err != nil {
			return err
		}
	}
	p.exe = exe
	return nil
}

// Path returns the program's file.
func (p *Program) Path() string { return p.exe }

// Release removes a kept program.
func (p *Program) Release() { _ = os.RemoveAll(p.kept) }

// maxValues is below the 128 KiB that Linux allows an environment variable.
const maxValues = 120_000

// Rerun runs a kept program with the values of its controls, by label, and no
// input. A failure is an [*report.Error].
func (p *Program) Rerun(ctx context.Context, values map[string]string, emit func(output.Event)) error {
	env, err := controlsEnv(values)
	if err == nil {
		_, err = p.run(ctx, output.NewRelay(emit, map[string]bool{}), nil, env)
	}
	return report.Explain(ctx, err)
}

func controlsEnv(values map[string]string) ([]string, error) {
	if values == nil {
		values = map[string]string{}
	}
	encoded, err := json.Marshal(values)
	if len(encoded) > maxValues {
		err = fmt.Errorf("the text or the game is too long: a cell's controls can hold %d kB in all", maxValues/1000)
	}
	return []string{pipe.EnvControls + "=" + string(encoded)}, err
}

// run also returns the steps of its start-up that the program announced.
func (p *Program) run(ctx context.Context, relay *output.Relay, ask process.Asker, env []string) (steps []string, err error) {
	out := newReceiver(relay, p.selection.Cells())
	err = p.place.Run(ctx, process.Command{
		Args: append([]string{p.exe}, p.args...), Dir: p.dir, Env: slices.Concat(p.env, env),
		Displays: true, Ask: ask, Reads: p.selection.ReadsInput(),
	}, out)
	out.stdout.End()
	out.stderr.End()
	exit := report.Exit(err)
	switch crash := relay.End(exit != nil); {
	case crash != "":
		err = report.Crash(crash, p.selection.Cells())
	case exit != nil:
		err = exit
	case errors.Is(err, fs.ErrPermission):
		err = fmt.Errorf("%w; if programs may not run from that folder, set TMPDIR to another before starting", err)
	}
	return out.steps, err
}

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
		if len(r.steps) < maxRemembered {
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
