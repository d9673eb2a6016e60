package engine

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"regexp"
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
		s.builder.AutoGet = false
	}
	return &Workshop{s: s}, nil
}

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
	p := &Program{exe: exe, tmp: w.s.keeper.Dir, dir: w.s.dir, selection: w.built}
	return p, p.Keep()
}

func (w *Workshop) build(ctx context.Context, others cell.Memory, source string, mode build.Mode) (exe string, err error) {
	defer func() { err = report.Explain(ctx, err) }()
	c := cell.Split(source)
	decls, err := c.Parse()
	if err == nil {
		err = w.s.refresh(ctx)
	}
	if err == nil {
		err = w.s.nameImports(ctx, decls)
	}
	if err != nil {
		return "", err
	}
	memory, taken := cell.Memory{}.With(decls).Borrow(others, c)
	if err := w.s.nameImports(ctx, taken); err != nil {
		return "", err
	}
	b := w.s.builder
	scope := report.Scope{Cell: c, Memory: memory, Program: memory.For(c), Packages: b.Index(ctx), Dir: b.Dir, Course: b.Course}
	w.built = scope.Program
	text, imports := scope.Program.Source(scope.Packages)
	exe, err = b.Build(ctx, text, imports, mode)
	if failure, ok := errors.AsType[*build.Error](err); ok {
		err = report.Compile(failure.Output, scope)
	}
	return exe, err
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
	cmd := exec.CommandContext(ctx, p.exe)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.ExtraFiles, cmd.WaitDelay = p.dir, []string{env, "TMPDIR=" + p.tmp}, &stderr, append([]*os.File{w}, files...), time.Second
	err = cmd.Start()
	if _ = w.Close(); err != nil {
		return err
	}
	unread := json.NewDecoder(r).Decode(result)
	if _ = cmd.Wait(); unread == nil {
		return nil
	}
	said := strings.TrimSpace(markedLine.ReplaceAllString(stderr.String(), ""))
	if strings.Contains(said, "\ngoroutine ") {
		return report.Explain(ctx, report.Crash(said, p.selection.Cells()))
	}
	return report.Explain(ctx, errors.New(cmp.Or(said, "it ends without a result")))
}

var markedLine = regexp.MustCompile(pipe.Mark + ".*\n")
