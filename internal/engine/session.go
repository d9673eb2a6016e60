// Package engine runs the cells of a GoNB notebook. The Jupyter kernel and
// "invariants run" are two fronts on it.
//
//	s, err := engine.Open("notebooks")
//	defer s.Close()
//	outputs, err := s.Run(ctx, "%%\nfmt.Println(6 * 7)")
package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Session is one notebook's state. It does one thing at a time.
type Session struct {
	keeper  *process.Keeper
	builder *build.Builder // also holds the environment
	dir     string         // $GONB_DIR
	ready   bool           // go.mod has been written
	count   int            // of the cells given to Run

	memory cell.Memory
	locals map[string]int  // for hints: the variables of earlier mains, and their cells' counts
	shown  map[string]bool // the display ids in use
}

// maxRemembered bounds Session.locals and Session.shown.
const maxRemembered = 10000

// Open starts a session whose cells run in dir.
func Open(dir string) (*Session, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	keeper, err := process.NewKeeper()
	if err != nil {
		return nil, err
	}
	// The cell's module is in no workspace of the caller's, nor its program in the caller's cell.
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GOWORK", pipe.EnvOut, pipe.EnvBack, pipe.EnvControls}, name)
	})
	builder, err := build.New(keeper, env)
	if err != nil {
		return nil, errors.Join(err, keeper.Close())
	}
	s := &Session{keeper: keeper, builder: builder, dir: dir, locals: map[string]int{}, shown: map[string]bool{}}
	s.setenv("GONB_DIR", dir)
	s.setenv("GONB_TMP_DIR", builder.Dir)
	return s, nil
}

// Close stops whatever the cells left running and removes the session's files.
func (s *Session) Close() error { return s.keeper.Close() }

func (s *Session) setenv(name, value string) {
	others := slices.DeleteFunc(slices.Clone(s.builder.Env), func(setting string) bool { return strings.HasPrefix(setting, name+"=") })
	s.builder.Env = append(others, name+"="+value)
}

// Run executes a cell with no input and no live controls, and returns its
// outputs as a notebook stores them. If the cell fails, it returns the outputs
// so far and an [*Error].
func (s *Session) Run(ctx context.Context, source string) ([]notebook.Output, error) {
	var outputs output.Collector
	s.count++
	err := s.Execute(ctx, Request{Source: source, Count: s.count, Emit: outputs.Add})
	return outputs.Outputs(), err
}

// Request is a cell to execute.
type Request struct {
	Source string
	CellID string // optional
	Count  int    // the cell's number in messages: In[Count]
	Emit   func(output.Event)
	Ask    process.Asker // nil if the reader cannot be asked for input

	// Live invites the program to describe its controls. It is called just before
	// the program starts; see [Program.Keep].
	Live func(*Program)
}

// Execute runs a cell's commands in order, and then its Go. Ending ctx
// interrupts it. Every failure is an [*Error], and leaves the session usable.
func (s *Session) Execute(ctx context.Context, r Request) error {
	c := cell.Split(r.Source)
	c.ID, c.Count = r.CellID, r.Count
	if len(s.shown) > maxRemembered {
		clear(s.shown)
	}
	x := &execution{Session: s, Request: r, cell: c}
	x.relay = output.NewRelay(x.emit, s.shown)
	err := x.run(ctx)
	x.relay.End(false)
	if x.capture != nil {
		err = errors.Join(err, x.capture.Close())
	}
	return explain(ctx, err)
}

// execution is one cell on its way through a session.
type execution struct {
	*Session
	Request
	cell  *cell.Cell
	relay *output.Relay

	// What the cell's commands have asked for.
	args    []string
	test    bool
	hasMain bool
	prompt  *pipe.InputRequest // for the next shell command
	capture *os.File
}

func (x *execution) emit(e output.Event) {
	if x.capture != nil && !e.Update {
		_, _ = x.capture.WriteString(e.Text + e.Data.Text("text/plain")) // the reader still gets it
	}
	x.Emit(e)
}

func (x *execution) printf(format string, args ...any) {
	x.relay.Text("stdout", fmt.Appendf(nil, format, args...))
}

func (x *execution) run(ctx context.Context) error {
	_ = x.prepare(ctx) // commands can do without, and may be the cure; compile reports it
	for _, command := range x.cell.Commands {
		if err := x.command(ctx, command); err != nil {
			return commandError(x.cell, command, err)
		}
	}
	x.relay.Flush()
	decls, err := x.cell.Parse()
	if syntax, ok := errors.AsType[*cell.SyntaxError](err); ok {
		return syntaxError(x.cell, syntax)
	}
	if len(decls) == 0 && !x.test {
		return nil
	}
	program, err := x.compile(ctx, decls)
	if program == nil {
		return err
	}
	var env []string
	if x.Live != nil {
		x.Live(program)
		env = []string{pipe.EnvControls + "={}"}
	}
	return program.run(ctx, x.relay, x.Ask, env)
}

// prepare makes sure of the module. It is not part of Open, so that a fault,
// such as a missing go command, reaches the reader as a cell's error.
func (s *Session) prepare(ctx context.Context) error {
	if s.ready {
		return nil
	}
	err := s.builder.InitModule(ctx, s.dir)
	s.ready = err == nil
	return err
}

// refresh readies the builder for a build or for questions.
func (s *Session) refresh(ctx context.Context) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	return s.builder.Refresh(ctx)
}
