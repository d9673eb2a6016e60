//go:build !js

package engine

import (
	"context"
	"errors"
	"os/exec"
	"strings"

	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/pipe"
)

// What only a session with a machine of its own can do.

// shell runs a command line. Its failure is reported, but does not fail the cell.
func (x *execution) shell(ctx context.Context, line, dir, stdin string) error {
	shell := process.LookPath(x.builder.Env, "bash")
	if shell == "" {
		shell = "/bin/sh"
	}
	command := process.Command{Args: []string{shell, "-c", line}, Dir: dir, Env: x.builder.Env, Stdin: strings.NewReader(stdin)}
	if prompt := x.prompt; prompt != nil && x.Ask != nil && stdin == "" {
		command.Reads = true
		command.Ask = func(ctx context.Context, _ pipe.InputRequest) (string, error) { return x.Ask(ctx, *prompt) }
	}
	x.prompt = nil
	err := x.keeper.Run(ctx, command, x.relay)
	x.relay.End(false)
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		x.relay.Text("stderr", []byte(exit.Error()+"\n"))
		return nil
	}
	return err
}

// Warm fetches and compiles the packages that some patterns match, as cells that import them would.
func (s *Session) Warm(ctx context.Context, patterns []string) error {
	if err := s.refresh(ctx); err != nil {
		return err
	}
	return s.builder.Warm(ctx, patterns)
}
