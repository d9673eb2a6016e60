package engine

import (
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/launch"
	"github.com/invariants/invariants/internal/engine/process"
)

// RunIn makes the session build its programs for another system, and run them in a place that can.
func (s *Session) RunIn(place launch.Place, goos, goarch string) {
	s.place = place
	s.setenv("GOOS", goos)
	s.setenv("GOARCH", goarch)
}

// Program is a cell that a session has built.
type Program struct {
	launch.Program
	selection *cell.Program
	keeper    *process.Keeper
	release   func()
}

func (s *Session) program(exe string, args []string, selection *cell.Program) *Program {
	return &Program{
		launch.Program{Place: s.place, Exe: exe, Args: args, Dir: s.dir, Env: s.builder.Env, Cells: selection.Cells(), Reads: selection.ReadsInput()},
		selection, s.keeper, func() {},
	}
}

// Keep makes the program outlast later builds, until Release.
func (p *Program) Keep() error {
	kept, release, err := p.keeper.Keep(p.Exe)
	if err == nil {
		p.Exe, p.release = kept, release
	}
	return err
}

// Release removes a kept program.
func (p *Program) Release() { p.release() }
