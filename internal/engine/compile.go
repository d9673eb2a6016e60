package engine

import (
	"context"
	"errors"
	"fmt"
	"go/token"
	"runtime"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/toolchain"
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
	memory, borrowed, err := x.borrow(ctx, x.memory.With(decls).Gone(x.replaces), x.cell)
	if err != nil {
		return nil, err
	}
	if x.test {
		x.args = testArgs(x.args, decls)
	}
	exe, err := x.build(ctx, memory)
	if failure, ok := errors.AsType[*build.Error](err); ok {
		complaint := report.Compile(failure.Output, x.scope)
		if exe, ok = x.buildWithoutOrphans(ctx, memory); !ok {
			return nil, complaint
		}
	} else if err != nil {
		return nil, err
	}
	memory = x.scope.Memory
	x.memory, _ = memory.Without("main")
	for _, d := range decls {
		for _, name := range d.Locals {
			if d.Is("main") {
				x.locals[name] = x.cell.Name()
			}
		}
	}
	if note := x.borrowingNote(x.cell, borrowed); note != "" {
		x.printf("%s\n", note)
	}
	if exe == "" {
		return nil, nil
	}
	return x.program(exe, x.args, x.scope.Program), nil
}

// build builds the cell with a memory, and leaves what it built in x.scope. It
// returns the executable, or "" if there is nothing to run.
func (x *execution) build(ctx context.Context, memory cell.Memory) (string, error) {
	selection, mode := memory.For(x.cell), build.Program
	switch {
	case x.test:
		selection, mode = memory.AllFor(x.cell), build.Test
	case x.builder.HasOtherFiles():
		selection = memory.AllFor(x.cell)
	case !selection.Acts():
		mode = build.Check
	}
	x.scope = report.Scope{
		Cell: x.cell, Memory: memory, Program: selection, Packages: x.builder.Index(ctx),
		Dir: x.builder.Dir, Course: x.builder.Course, Expired: x.locals, Unnamed: x.Unnamed,
		Notebook: slices.DeleteFunc(x.saved.decls(), func(d cell.Decl) bool { return x.deleted[d.Cell.ID] }),
	}
	source, imports := selection.Source(x.scope.Packages)
	exe, err := x.builder.Build(ctx, source, imports, mode)
	if mode == build.Check {
		exe = ""
	}
	return exe, err
}

// buildWithoutOrphans tries a cell that did not compile again, without what
// edited and deleted cells have left behind, such as a variable called min:
// first each of those alone, and then all together.
func (x *execution) buildWithoutOrphans(ctx context.Context, memory cell.Memory) (exe string, ok bool) {
	const most = 5
	orphans := x.scope.Program.Orphans()
	guesses := slices.Collect(slices.Chunk(orphans[:min(len(orphans), most)], 1))
	if len(orphans) > 1 {
		guesses = append(guesses, orphans)
	}
	for _, names := range guesses {
		rest := memory
		for _, name := range names {
			rest, _ = rest.Without(name)
		}
		if exe, err := x.build(ctx, rest); err == nil {
			x.printf("[Forgot %s, which a cell since edited or deleted had left in the way.]\n", strings.Join(names, ", "))
			return exe, true
		}
	}
	return "", false
}

// nameImports checks that the imported packages exist, and fills in their names.
func (s *Session) nameImports(ctx context.Context, decls []cell.Decl) error {
	var paths []string
	for _, d := range decls {
		if strings.HasPrefix(d.Path+"/", "github.com/janpfeifer/gonb/") {
			return report.At(d.Cell, d.Line, 0, "Unsupported",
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

func (s *Session) importError(d cell.Decl, missing *build.MissingError) error {
	if strings.HasPrefix(d.Path, toolchain.Module+"/") {
		e := report.At(d.Cell, d.Line, 0, "ImportError", fmt.Sprintf("cannot find the package %q", d.Path))
		if s.builder.Course == "" {
			return e.Hint("the course's packages need a notebook inside the course's folder, such as `invariants init` writes.")
		}
		return e.Hint("check the name: the course in " + s.builder.Course + " has no such package.")
	}
	e := report.At(d.Cell, d.Line, 0, "ImportError", missing.Error())
	if first, _, _ := strings.Cut(d.Path, "/"); !s.builder.AutoGet && runtime.GOOS != "js" && strings.Contains(first, ".") {
		return e.Hint("%noautoget is on. Put %autoget in the cell to fetch the package.")
	}
	return e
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
