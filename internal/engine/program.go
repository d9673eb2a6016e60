package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/pipe"
)

// Program is a built cell, with the arguments, folder and environment it first ran in.
type Program struct {
	keeper *process.Keeper
	exe    string
	args   []string
	dir    string
	env    []string
	cells  map[string]*cell.Cell
	reads  bool
	kept   string // the folder that Keep made
}

// Keep makes the program outlast later builds, until Release.
func (p *Program) Keep() error {
	dir, err := os.MkdirTemp(p.keeper.Dir, "kept")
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

// Release removes a kept program.
func (p *Program) Release() { _ = os.RemoveAll(p.kept) }

// maxValues is below the 128 KiB that Linux allows an environment variable.
const maxValues = 120_000

// Rerun runs a kept program with the values of its controls, by label, and no
// input. A failure is an [*Error].
func (p *Program) Rerun(ctx context.Context, values map[string]string, emit func(output.Event)) error {
	encoded, err := json.Marshal(values)
	if len(encoded) > maxValues {
		err = fmt.Errorf("the text is too long: a cell's controls can hold %d kB in all", maxValues/1000)
	}
	if err == nil {
		err = p.run(ctx, output.NewRelay(emit, map[string]bool{}), nil, []string{pipe.EnvControls + "=" + string(encoded)})
	}
	return explain(ctx, err)
}

func (p *Program) run(ctx context.Context, relay *output.Relay, ask process.Asker, env []string) error {
	err := p.keeper.Run(ctx, process.Command{
		Args: append([]string{p.exe}, p.args...), Dir: p.dir, Env: slices.Concat(p.env, env),
		Displays: true, Ask: ask, Reads: p.reads,
	}, namingCells{relay, p.cells})
	exit, failed := errors.AsType[*exec.ExitError](err)
	report := relay.End(failed)
	switch {
	case report != "":
		return crashError(report, p.cells)
	case failed:
		return exitError(exit)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w; if programs may not run from that folder, set TMPDIR to another before starting", err)
	}
	return err
}

// namingCells writes In[3] for a cell's file name in standard output, where
// tests and log lines give their places.
type namingCells struct {
	*output.Relay
	cells map[string]*cell.Cell
}

func (n namingCells) Text(stream string, text []byte) {
	if stream == "stdout" {
		text = []byte(nameCells(string(text), n.cells))
	}
	n.Relay.Text(stream, text)
}
