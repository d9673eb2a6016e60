package engine

import (
	"context"
	"errors"
	"go/token"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
)

// compile builds the cell's program and, if that succeeds, remembers its
// declarations. It returns no program if there is nothing to run.
func (x *execution) compile(ctx context.Context, decls []cell.Decl) (*Program, error) {
	if err := x.refresh(ctx); err != nil {
		return nil, err
	}
	if err := x.nameImports(ctx, decls); err != nil {
		return nil, err
	}
	memory := x.memory.With(decls)
	selection, mode := memory.For(x.cell), build.Program
	switch {
	case x.test:
		selection, mode = memory.Whole(), build.Test
		x.args = testArgs(x.args, decls)
	case x.builder.HasOtherFiles():
		selection = memory.Whole()
	case !selection.Acts():
		mode = build.Check
	}
	source, imports := selection.Source(x.builder.Index(ctx))
	exe, err := x.builder.Build(ctx, source, imports, mode)
	if failure, ok := errors.AsType[*build.Error](err); ok {
		return nil, x.compileError(failure.Output, selection)
	} else if err != nil {
		return nil, err
	}
	x.memory, _ = memory.Without("main")
	if len(x.locals) > maxRemembered {
		clear(x.locals)
	}
	for _, d := range decls {
		for _, name := range d.Locals {
			x.locals[name] = x.Count
		}
	}
	if mode == build.Check {
		return nil, nil
	}
	return &Program{
		keeper: x.keeper, exe: exe, args: x.args, dir: x.dir, env: x.builder.Env,
		cells: selection.Cells(), reads: selection.ReadsInput(),
	}, nil
}

// nameImports checks that the imported packages exist, and fills in their names.
func (s *Session) nameImports(ctx context.Context, decls []cell.Decl) error {
	var paths []string
	for _, d := range decls {
		if strings.HasPrefix(d.Path+"/", "github.com/janpfeifer/gonb/") {
			return pointAt(d.Cell, d.Line, 0, "Unsupported",
				"the built-in kernel does not support gonbui or its widgets: run this notebook on GoNB itself")
		}
		if d.Kind == token.IMPORT {
			paths = append(paths, d.Path)
		}
	}
	names, err := s.builder.Names(ctx, paths)
	if missing, ok := errors.AsType[*build.MissingError](err); ok {
		if i := slices.IndexFunc(decls, func(d cell.Decl) bool { return d.Path == missing.Path }); i >= 0 {
			return s.importError(decls[i], missing)
		}
	}
	for i, d := range decls {
		if d.Unnamed() && err == nil {
			decls[i].Names = []string{names[d.Path]}
		}
	}
	return err
}

// testArgs returns the arguments of a %test cell: those given, or else the ones
// that run the cell's own tests and benchmarks.
func testArgs(given []string, decls []cell.Decl) []string {
	if len(given) > 0 {
		return given
	}
	matching := func(prefixes ...string) (names []string) {
		for _, d := range decls {
			for _, prefix := range prefixes {
				if d.Kind == token.FUNC && len(d.Names) == 1 && strings.HasPrefix(d.Names[0], prefix) {
					names = append(names, d.Names[0])
				}
			}
		}
		return names
	}
	pattern := func(names []string) string { return "^(" + strings.Join(names, "|") + ")$" }
	tests, benchmarks := matching("Test", "Example", "Fuzz"), matching("Benchmark")
	args := []string{"-test.v"}
	if len(tests)+len(benchmarks) > 0 {
		args = append(args, "-test.run="+pattern(tests))
	}
	if len(benchmarks) > 0 {
		args = append(args, "-test.bench="+pattern(benchmarks))
	}
	return args
}
