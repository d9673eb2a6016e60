//go:build !js

package process

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"syscall"
	"time"

	"github.com/invariants/invariants/internal/pipe"
)

// grace is how long a program has to act on SIGINT before it is killed.
const grace = 500 * time.Millisecond

// Run runs a program to its end and returns [*exec.ExitError] if it fails. If
// ctx ends first, Run stops the program and its descendants and returns the
// cause. What a program leaves in the background lives until the Keeper closes.
func (k *Keeper) Run(ctx context.Context, c Command, out Receiver) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir, cmd.Env = c.Dir, append(slices.Clone(c.Env), "PWD="+c.Dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = grace
	cmd.Stdin = c.Stdin
	p := &pump{out: out}
	defer p.close()
	if err := p.connect(cmd, c, k.Dir); err != nil {
		return fmt.Errorf("cannot connect to the program: %w", err)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	pid := cmd.Process.Pid
	_, _ = fmt.Fprintln(k.tell, pid) // without a guard the program can still be run and interrupted

	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var err error
	exited, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		err = cmd.Wait()
		close(exited)
		_, _ = p.wake.Write([]byte{0})
	}()
	go func() {
		defer close(stopped)
		stopOnCancel(ctx, pid, exited)
	}()
	if err := p.run(ctx, pid); err != nil {
		cancel(err)
	}
	<-exited
	<-stopped
	if err != nil {
		awaitInterrupt(ctx, cmd.ProcessState)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// awaitInterrupt gives ctx time to end. A client may send SIGINT to a program before its kernel, and that is no crash.
// A shell that is interrupted exits with 130, and the go command as for any other failure.
func awaitInterrupt(ctx context.Context, state *os.ProcessState) {
	patience := 10 * time.Millisecond
	if status, _ := state.Sys().(syscall.WaitStatus); status.Signal() == syscall.SIGINT || status.ExitStatus() == 130 {
		patience = grace
	}
	select {
	case <-ctx.Done():
	case <-time.After(patience):
	}
}

func stopOnCancel(ctx context.Context, pid int, exited <-chan struct{}) {
	select {
	case <-exited:
		return
	case <-ctx.Done():
	}
	groups := withDescendants([]int{pid}) // now, while the parents are alive to show the links
	signalGroups(groups, syscall.SIGINT)
	select {
	case <-exited:
	case <-time.After(grace):
	}
	signalGroups(withDescendants(groups), syscall.SIGKILL)
}

// Output runs a tool and returns what it printed.
func (k *Keeper) Output(ctx context.Context, c Command) (stdout, stderr []byte, err error) {
	var b buffers
	err = k.Run(ctx, c, &b)
	return b.stdout.Bytes(), b.stderr.Bytes(), err
}

type buffers struct{ stdout, stderr bytes.Buffer }

func (b *buffers) Text(stream string, text []byte) {
	if stream == "stdout" {
		b.stdout.Write(text)
	} else {
		b.stderr.Write(text)
	}
}

func (*buffers) Display(pipe.Display) {}
func (*buffers) Tick()                {}
func (*buffers) Flush()               {}
