package process

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/internal/web/machine/page"
)

// Keeper has the page run programs, which the page also holds, by name.
type Keeper struct {
	Dir   string            // stands for a folder of its own, in those names
	Parts map[string]string // files that every program gets: see [page.Command]
}

// NewKeeper returns a Keeper.
func NewKeeper() (*Keeper, error) { return &Keeper{Dir: "made/"}, nil }

// Close does nothing, as the page lets go of a worker's programs when it ends that worker.
func (*Keeper) Close() error { return nil }

// Name returns a name under which to keep what a tool writes.
func (k *Keeper) Name(file string) string { return k.Dir + file }

var copies int

// Keep returns a name for a built program that outlasts later builds, until it is released.
func (k *Keeper) Keep(exe string) (kept string, release func(), err error) {
	copies++
	kept = k.Name(strconv.Itoa(copies))
	page.Copy(exe, kept)
	return kept, func() { page.Forget(kept) }, nil
}

type exitError int

func (e exitError) Error() string { return "exit status " + strconv.Itoa(int(e)) }
func (e exitError) ExitCode() int { return int(e) }

var errOverdue = errors.New("the program has outlived its will")

// Run runs a program to its end. If ctx ends first, Run stops it and returns the cause.
func (k *Keeper) Run(ctx context.Context, c Command, out Receiver) error {
	if c.Reads {
		out.Text("stderr", []byte("In a browser a program's input is empty. To ask for something, use show.Text.\n"))
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	var will []byte
	var since time.Time
	end, err := page.Run(ctx, page.Command{
		Program: c.Args[0], Args: c.Args[1:], Env: append(slices.Clip(c.Env), pipe.EnvInline+"=1", "PWD="+c.Dir), Folder: c.Dir, Parts: k.Parts,
	}, func(stream string, text []byte) {
		if stream != "will" {
			out.Text(stream, text)
			return
		} else if will == nil {
			since = time.Now()
		}
		if will = text; len(text) == 1 {
			will = nil
		}
	}, func() {
		if out.Tick(); will != nil && time.Since(since) > pipe.WillSeconds*time.Second {
			cancel(errOverdue)
		}
	})
	switch slow, deep, _ := bytes.Cut(will, []byte("\n")); {
	case errors.Is(err, errOverdue):
		out.Text("stdout", append(slow, '\n'))
	case err != nil:
		return err
	case end.Deep && will != nil:
		out.Text("stdout", deep)
	case end.Deep:
		return errors.New("the calls went deeper than a browser allows, which is a few thousand: check the case that should stop the recursion, or use a loop")
	case end.Trap != "":
		return errors.New("the browser ended the program: " + end.Trap)
	case end.Status != 0:
		return exitError(end.Status)
	}
	return nil
}
