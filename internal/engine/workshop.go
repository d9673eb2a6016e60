package engine

import (
	"context"
	"errors"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// A Workshop builds programs out of a notebook's declarations, for the commands
// that release and mark it. It runs nothing, and obeys no cell's commands. Its
// programs may import the course's internal packages. It does one thing at a time.
type Workshop struct{ s *Session }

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
	return &Workshop{s}, nil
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
	p := &Program{exe: exe, tmp: w.s.keeper.Dir}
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
	text, imports := scope.Program.Source(scope.Packages)
	exe, err = b.Build(ctx, text, imports, mode)
	if failure, ok := errors.AsType[*build.Error](err); ok {
		err = report.Compile(failure.Output, scope)
	}
	return exe, err
}
