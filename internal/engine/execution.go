package engine

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"os"
	"runtime"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/launch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/pipe"
)

// execution is one cell on its way through a session.
type execution struct {
	*Session
	Request
	cell  *cell.Cell
	relay *output.Relay
	scope report.Scope // once it is built
	spoke bool         // it has shown something

	// What the cell's commands have asked for.
	args    []string
	test    bool
	hasMain bool
	prompt  *pipe.InputRequest // for the next shell command
	capture *os.File
}

func (x *execution) printf(format string, args ...any) {
	x.relay.Text("stdout", fmt.Appendf(nil, format, args...))
}

func (x *execution) run(ctx context.Context) error {
	_ = x.prepare(ctx) // commands can do without, and may be the cure; compile reports it
	for _, command := range x.cell.Commands {
		if err := x.command(ctx, command); err != nil {
			return report.At(x.cell, command.Line, 0, "CommandError", err.Error())
		}
	}
	x.relay.Flush()
	decls, err := x.cell.Parse()
	if syntax, ok := errors.AsType[*cell.SyntaxError](err); ok {
		return x.doubt(report.Syntax(x.cell, syntax))
	}
	if len(decls) == 0 && !x.test {
		x.memory = x.memory.Gone(x.replaces)
		return nil
	}
	if line := report.Power(x.cell); line != "" {
		x.printf("%s\n", line)
	}
	program, err := x.compile(ctx, decls)
	for err != nil && ctx.Err() == nil && x.cell.Rewrap() {
		decls, _ = x.cell.Parse() // it parsed before
		program, err = x.compile(ctx, decls)
	}
	if program == nil {
		return err
	}
	var env []string
	if x.Live != nil {
		x.Live(program)
		if env, err = launch.ControlsEnv(x.Values); err != nil { // they were saved by hand, and the cell must still run
			env, _ = launch.ControlsEnv(nil)
		}
	}
	x.relay.Flush()
	x.spoke = false
	steps, err := program.Run(ctx, x.relay, x.Ask, env)
	if err == nil && !x.spoke {
		if line := report.Silence(x.scope); line != "" {
			x.printf("%s\n", line)
		}
	}
	var culprit *cell.Decl
	if x.memory, culprit = x.memory.AfterStartUp(program.selection, x.cell, steps); culprit != nil && culprit.Cell != x.cell {
		x.relay.Text("stderr", fmt.Appendf(nil, "This cell stopped at its start, in line %d of %s. From now on, that line runs only for the cells that use what it declares.\n",
			culprit.Line, culprit.Cell.Name()))
	}
	return err
}

// replaces reports whether a cell is this one, as it was when it last ran.
func (x *execution) replaces(c *cell.Cell) bool { return c != x.cell && c.ID != "" && c.ID == x.CellID }

// doubt adds to a syntax error that has no cure that the fault may be this
// program's, if the Go that builds cells is a later release. It does so once.
func (s *Session) doubt(e *report.Error) *report.Error {
	own := toolchain.Version(runtime.Version())
	if s.warned || e.HasHint() || version.Compare(version.Lang(s.version), version.Lang(own)) <= 0 {
		return e
	}
	s.warned = true
	return e.Hint(fmt.Sprintf("if that is right in %s, this invariants is too old for it, as it was built with %s. To rebuild it, "+
		"run `go install ./cmd/invariants` in a checkout of the course, or start with scripts/lab there.", s.version, own))
}
