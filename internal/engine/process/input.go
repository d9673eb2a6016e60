//go:build !js

package process

import (
	"context"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"golang.org/x/sys/unix"

	"github.com/invariants/invariants/internal/pipe"
)

// quietTicks is how long a program that is expected to read must be silent
// before it is presumed to be waiting.
const quietTicks = 12

// input is a program's standard input, filled a line at a time on demand.
type input struct {
	program, feed *os.File
	ask           Asker
	expected      bool
	pid           int
	quiet         int // ticks since the last output or question

	requests chan pipe.InputRequest
	open     atomic.Int32 // requests not yet answered
	cancel   context.CancelFunc
	asking   sync.WaitGroup
}

func newInput(c Command) (*input, error) {
	r, w, err := os.Pipe()
	return &input{program: r, feed: w, ask: c.Ask, expected: c.Reads, requests: make(chan pipe.InputRequest, 64), cancel: func() {}}, err
}

func (in *input) start(ctx context.Context, pid int) {
	in.pid = pid
	ctx, in.cancel = context.WithCancel(ctx)
	in.asking.Go(func() {
		for request := range in.requests {
			line, err := in.ask(ctx, request)
			if err == nil {
				_, err = io.WriteString(in.feed, line+"\n")
			}
			if err != nil {
				_ = in.feed.Close()
				return // the request stays open, so no other is made
			}
			in.open.Add(-1)
		}
	})
}

func (in *input) request(r pipe.InputRequest) {
	select {
	case in.requests <- r:
		in.open.Add(1)
	default: // it is asking faster than anyone can answer
	}
}

// wanted reports whether the program is waiting for a line that nobody has been asked for.
func (in *input) wanted(silent bool) bool {
	if !silent || in.open.Load() > 0 {
		in.quiet = 0
		return false
	}
	if unread, _ := unix.Poll([]unix.PollFd{{Fd: int32(in.program.Fd()), Events: unix.POLLIN}}, 0); unread != 0 {
		return false
	}
	in.quiet++
	if waits, known := waitsForInput(in.pid); known {
		return waits
	}
	return in.expected && in.quiet >= quietTicks
}

func (in *input) close() {
	in.cancel()
	close(in.requests)
	_ = in.feed.Close()
	in.asking.Wait()
	_ = in.program.Close()
}
