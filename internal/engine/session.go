// Package engine runs the cells of a GoNB notebook. The Jupyter kernel and
// "invariants run" are two fronts on it.
//
//	s, err := engine.Open("notebooks")
//	defer s.Close()
//	outputs, err := s.Run(ctx, "%%\nfmt.Println(6 * 7)")
package engine

import (
	"context"
	"crypto/rand"
	"errors"
	"go/parser"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/launch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Session is one notebook's state. It does one thing at a time.
type Session struct {
	// Notebook is the path of the saved notebook, if that is known. A cell then
	// takes the declarations that it lacks from the cells above it there.
	Notebook string
	Unnamed  bool // a client runs its cells, and has not given that path

	keeper  *process.Keeper
	place   launch.Place
	builder *build.Builder // also holds the environment
	dir     string         // $GONB_DIR
	version string         // of Go, once the module is ready
	warned  bool           // that Go is newer than this program
	count   int            // of the cells given to Run

	memory  cell.Memory
	saved   savedNotebook
	ran     map[string]bool   // the id and the file of each cell that was run
	deleted map[string]bool   // by id
	locals  map[string]string // for hints: the variables of earlier mains, and their cells' names
	shown   map[string]bool   // the display ids in use
}

// maxRemembered bounds each of a Session's maps.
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
	// A cell is in no workspace of the caller's, nor in the caller's cell.
	env := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains([]string{"GOWORK", pipe.EnvOut, pipe.EnvBack, pipe.EnvControls}, name)
	})
	builder, err := build.New(keeper, env)
	if err != nil {
		return nil, errors.Join(err, keeper.Close())
	}
	s := &Session{
		keeper: keeper, place: keeper, builder: builder, dir: dir,
		ran: map[string]bool{}, deleted: map[string]bool{}, locals: map[string]string{}, shown: map[string]bool{},
	}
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
// so far and an [*report.Error].
func (s *Session) Run(ctx context.Context, source string) ([]notebook.Output, error) {
	var outputs output.Collector
	s.count++
	err := s.Execute(ctx, Request{Source: source, Count: s.count, Emit: outputs.Add})
	return outputs.Outputs(), err
}

// Request is a cell to execute.
type Request struct {
	Source  string
	CellID  string   // optional
	Deleted []string // the ids of the cells deleted since the last request
	Count   int      // the cell's number in messages: In[Count]
	Emit    func(output.Event)
	Ask     process.Asker // nil if the reader cannot be asked for input

	// Live invites the program to describe its controls. It is called just before
	// the program starts; see [Program.Keep].
	Live   func(*Program)
	Values map[string]string // of those controls, as for [Program.Rerun]
}

// Execute runs a cell's commands in order, and then its Go. Ending ctx
// interrupts it. Every failure is an [*report.Error], and leaves the session usable.
func (s *Session) Execute(ctx context.Context, r Request) error {
	c := cell.Split(r.Source)
	c.ID, c.Count = r.CellID, r.Count
	if max(len(s.shown), len(s.ran), len(s.deleted), len(s.locals)) > maxRemembered {
		clear(s.shown)
		clear(s.ran)
		clear(s.deleted)
		clear(s.locals)
	}
	s.memory = s.memory.Gone(func(c *cell.Cell) bool { return c.ID != "" && slices.Contains(r.Deleted, c.ID) })
	for _, id := range r.Deleted {
		s.deleted[id] = id != ""
	}
	s.ran[c.File], s.ran[c.ID] = true, c.ID != ""
	delete(s.deleted, c.ID) // deleting can be undone
	x := &execution{Session: s, Request: r, cell: c}
	x.relay = output.NewRelay(func(e output.Event) {
		x.spoke = true
		r.Emit(e)
	}, s.shown)
	err := x.run(ctx)
	x.relay.End(false)
	if x.capture != nil {
		err = errors.Join(err, x.capture.Close())
	}
	return report.Explain(ctx, err)
}

// Evaluate returns a Go expression's value as it prints, and remembers nothing.
func (s *Session) Evaluate(ctx context.Context, expression string) (string, error) {
	if _, err := parser.ParseExpr(expression); err != nil {
		return "", report.New("SyntaxError", "this is not a Go expression: "+err.Error())
	}
	memory, mark := s.memory, rand.Text() // initialisers may print too
	defer func() { s.memory = memory }()
	var printed strings.Builder
	err := s.Execute(ctx, Request{Source: "%%\nfmt.Print(`" + mark + "`, " + expression + ")", Emit: func(e output.Event) {
		if e.Name == "stdout" {
			printed.WriteString(e.Text)
		}
	}})
	_, value, _ := strings.Cut(printed.String(), mark)
	return value, err
}

// prepare makes sure of the module. It is not part of Open, so that a fault,
// such as a missing go command, reaches the reader as a cell's error.
func (s *Session) prepare(ctx context.Context) error {
	if s.version != "" {
		return nil
	}
	settings, version, err := s.builder.Prepare(ctx, s.dir)
	if err != nil {
		return err
	}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		s.setenv(name, value)
	}
	s.version = version
	return nil
}

// refresh readies the builder for a build or for questions.
func (s *Session) refresh(ctx context.Context) error {
	if err := s.prepare(ctx); err != nil {
		return err
	}
	s.builder.Locate(s.dir)
	return s.builder.Refresh(ctx)
}
