//go:build !js

package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/pipe"
)

// A Workshop builds programs out of a notebook's declarations, for the commands
// that release and mark it. It runs nothing, and obeys no cell's commands. Its
// programs may import the course's internal packages. It does one thing at a time.
type Workshop struct {
	// Rewrite, if it is set, changes the source of each program that Build links.
	Rewrite func(source string) string

	s     *Session
	built *cell.Program
}

// OpenWorkshop returns a workshop for a notebook in dir. One that is for the
// sandbox builds WebAssembly, and fetches no module that the course does not require.
func OpenWorkshop(dir string, sandbox bool) (*Workshop, error) {
	s, err := Open(dir)
	if err != nil {
		return nil, err
	}
	s.builder.Module = toolchain.Module + "/workshop"
	if sandbox {
		s.RunIn(nil, "wasip1", "wasm")
		s.builder.AutoGet, s.builder.Symbols = false, true
	}
	return &Workshop{s: s}, nil
}

// Dir returns a temporary folder that lasts until Close.
func (w *Workshop) Dir() string { return w.s.keeper.Dir }

// Close removes the workshop's programs.
func (w *Workshop) Close() error { return w.s.Close() }

// Compile reports whether a cell compiles, with what it needs of some declarations
// from [cell.Read]. If not, the error is an [*report.Error].
func (w *Workshop) Compile(ctx context.Context, others cell.Memory, source string) error {
	_, err := w.build(ctx, others, source, build.Check)
	return err
}

// Build is Compile, and also links the program, which lasts until it is released.
func (w *Workshop) Build(ctx context.Context, others cell.Memory, source string) (*Program, error) {
	exe, err := w.build(ctx, others, source, build.Program)
	if err != nil {
		return nil, err
	}
	p := w.s.program(exe, nil, w.built)
	return p, p.Keep()
}

func (w *Workshop) build(ctx context.Context, others cell.Memory, source string, mode build.Mode) (string, error) {
	scope, err := w.scope(ctx, others, cell.Split(source))
	if err != nil {
		return "", report.Explain(ctx, err)
	}
	w.built = scope.Program
	text, imports := scope.Program.Source(scope.Packages)
	if w.Rewrite != nil && mode == build.Program {
		text = w.Rewrite(text)
	}
	exe, err := w.s.builder.Build(ctx, text, imports, mode)
	return exe, explain(ctx, err, scope)
}

func explain(ctx context.Context, err error, scope report.Scope) error {
	if failure, ok := errors.AsType[*build.Error](err); ok {
		err = report.Compile(failure.Output, scope)
	}
	return report.Explain(ctx, err)
}

// scope selects the program of a cell.
func (w *Workshop) scope(ctx context.Context, others cell.Memory, c *cell.Cell) (scope report.Scope, err error) {
	decls, err := c.Parse()
	if err == nil {
		err = w.s.refresh(ctx)
	}
	if err == nil {
		err = w.s.nameImports(ctx, decls)
	}
	if err != nil {
		return scope, err
	}
	memory, taken := cell.Memory{}.With(decls).Borrow(others, c)
	if err := w.s.nameImports(ctx, taken); err != nil {
		return scope, err
	}
	b := w.s.builder
	return report.Scope{Cell: c, Memory: memory, Program: memory.For(c), Packages: b.Index(ctx), Dir: b.Dir, Course: b.Course}, nil
}

// A Member is one cell of a bundle.
type Member struct {
	Cell   *cell.Cell
	Others cell.Memory // what the cells above it declare

	Cells map[string]*cell.Cell // that its program is made of, once it is built
	Fault error                 // why it was left out, if it was
}

// Bundle builds several cells into one program, in which [pipe.EnvCell] chooses
// the one to run by its key. It returns nil if none of them compiles.
func (w *Workshop) Bundle(ctx context.Context, members map[int]*Member) ([]byte, error) {
	if err := w.s.refresh(ctx); err != nil {
		return nil, err
	}
	indexes := slices.Sorted(maps.Keys(members))
	bundle := w.s.builder.NewBundle(indexes)
	for _, i := range indexes {
		m := members[i]
		scope, err := w.scope(ctx, m.Others, m.Cell)
		if err == nil {
			text, imports := scope.Program.Source(scope.Packages)
			m.Cells, err = scope.Program.Cells(), bundle.Add(ctx, i, text, imports)
		}
		m.Fault = explain(ctx, err, scope)
	}
	return bundle.Link(ctx)
}

// Kit compiles some packages and all that they import, for a builder that has no go command.
func (w *Workshop) Kit(ctx context.Context, patterns []string) (*build.Kit, error) {
	if err := w.s.refresh(ctx); err != nil {
		return nil, err
	}
	return w.s.builder.Kit(ctx, patterns)
}

// Result runs a workshop's program with some more environment, and decodes the JSON that it
// writes to file descriptor 3. It passes on some files as the next descriptors.
// It may be called by several goroutines at once.
func (p *Program) Result(ctx context.Context, result any, env string, files ...*os.File) error {
	r, w, err := os.Pipe()
	if err != nil {
		return err
	}
	defer r.Close() //nolint:errcheck // it is only read
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, p.Exe)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.ExtraFiles, cmd.WaitDelay = p.Dir, []string{env, "TMPDIR=" + p.keeper.Dir}, &stderr, append([]*os.File{w}, files...), time.Second
	err = cmd.Start()
	if _ = w.Close(); err != nil {
		return err
	}
	unread := json.NewDecoder(r).Decode(result)
	ending := cmd.Wait()
	if unread == nil {
		return nil
	}
	said := strings.TrimSpace(markedLine.ReplaceAllString(stderr.String(), ""))
	if strings.Contains(said, "\ngoroutine ") {
		return report.Explain(ctx, report.Crash(said, p.Cells))
	}
	if said == "" && !cmd.ProcessState.Exited() {
		said = "the check was stopped: " + ending.Error()
	}
	return report.Explain(ctx, errors.New(cmp.Or(said, "it ends without a result")))
}

var markedLine = regexp.MustCompile(pipe.Mark + ".*\n")
