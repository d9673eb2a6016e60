// Package sandbox runs cells as WebAssembly, with no files, network or shell.
//
//	box := sandbox.New(ctx)
//	defer box.Close(ctx)
//	session.RunIn(box, "wasip1", "wasm")
package sandbox

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
	"github.com/tetratelabs/wazero/sys"

	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/pipe"
)

// Sandbox is an [engine.Place]. It keeps each program in machine code until it
// is closed, and every run gets a new memory, so variables start afresh.
type Sandbox struct{ runtime wazero.Runtime }

// New returns a Sandbox, which must be closed.
func New(ctx context.Context) *Sandbox {
	runtime := wazero.NewRuntimeWithConfig(ctx, wazero.NewRuntimeConfig().WithCloseOnContextDone(true))
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	return &Sandbox{runtime}
}

// Close frees the programs.
func (s *Sandbox) Close(ctx context.Context) error { return s.runtime.Close(ctx) }

// Run runs a program that was built for wasip1. Of its environment it sees only
// the values of its controls, and its input is empty. Ending ctx stops it.
func (s *Sandbox) Run(ctx context.Context, c process.Command, out process.Receiver) error {
	code, err := os.ReadFile(c.Args[0])
	if err != nil {
		return err
	}
	config := wazero.NewModuleConfig().WithName("").WithArgs(append([]string{"cell"}, c.Args[1:]...)...).
		WithStdout(stream{"stdout", out}).WithStderr(stream{"stderr", out}).
		WithEnv(pipe.EnvInline, "1").WithEnv(pipe.EnvControls, process.Getenv(c.Env, pipe.EnvControls)).
		WithRandSource(rand.Reader).WithSysWalltime().WithSysNanotime().
		WithNanosleep(func(ns int64) {
			out.Tick()
			select {
			case <-time.After(time.Duration(ns)):
			case <-ctx.Done():
			}
		})
	compiled, err := s.runtime.CompileModule(ctx, code)
	if err != nil {
		return err
	}
	module, err := s.runtime.InstantiateModule(ctx, compiled, config)
	if err == nil {
		return module.Close(ctx)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	} else if exit, ok := errors.AsType[*sys.ExitError](err); ok {
		return exitError(exit.ExitCode())
	}
	first, _, _ := strings.Cut(err.Error(), "\n") // the rest is WebAssembly's own stack
	return errors.New(first)
}

type exitError int

func (e exitError) Error() string { return fmt.Sprint("exit status ", int(e)) }
func (e exitError) ExitCode() int { return int(e) }

type stream struct {
	name string
	out  process.Receiver
}

func (s stream) Write(text []byte) (int, error) {
	s.out.Text(s.name, text)
	s.out.Tick()
	return len(text), nil
}
