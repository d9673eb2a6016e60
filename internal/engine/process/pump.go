//go:build !js

package process

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"github.com/invariants/invariants/internal/pipe"
)

const (
	tickMillis = 25
	maxDisplay = 24 << 20 // bytes in one message on the display pipe
	maxPipe    = 16 << 20 // more than any pipe holds; the usual sizes are 64 kB and 1 MB
)

// pump carries one program's output to a Receiver. A single loop polls standard
// output, standard error and the display pipe, which is what keeps them in order.
type pump struct {
	out            Receiver
	stdout, stderr descriptor
	displays, acks descriptor
	woken          descriptor // readable once the program has exited
	wake           *os.File
	input          *input
	cleanup        []func()

	exited bool
	budget int       // bytes that the current display may still take
	buf    [2][]byte // for standard output and standard error
}

// descriptor is a file descriptor that never blocks, or -1.
type descriptor int

func (d descriptor) read(buf []byte) int {
	n, _ := unix.Read(int(d), buf)
	return max(n, 0)
}

// drain returns all that is waiting, in buf if it fits. It does not wait for more.
func (d descriptor) drain(buf []byte) []byte {
	for buf = buf[:0]; len(buf) < maxPipe; {
		buf = slices.Grow(buf, 4<<10)
		if buf = buf[:len(buf)+d.read(buf[len(buf):cap(buf)])]; len(buf) < cap(buf) {
			break
		}
	}
	return buf
}

func (d descriptor) Write(data []byte) (int, error) {
	n, err := unix.Write(int(d), data)
	return max(n, 0), err
}

func (p *pump) connect(cmd *exec.Cmd, c Command, dir string) error {
	var errs [6]error
	p.stdout, cmd.Stdout, errs[0] = p.newPipe()
	p.stderr, cmd.Stderr, errs[1] = p.newPipe()
	p.woken, p.wake, errs[2] = p.newPipe()
	p.displays, p.acks = -1, -1
	if c.Displays {
		dir, err := os.MkdirTemp(dir, "pipe")
		if err != nil {
			return err
		}
		p.cleanup = append(p.cleanup, func() { _ = os.RemoveAll(dir) })
		out, back := filepath.Join(dir, "out"), filepath.Join(dir, "back")
		p.displays, errs[3] = p.newFIFO(out)
		p.acks, errs[4] = p.newFIFO(back)
		cmd.Env = append(cmd.Env, pipe.EnvOut+"="+out, pipe.EnvBack+"="+back)
	}
	if c.Ask != nil {
		if p.input, errs[5] = newInput(c); errs[5] == nil {
			cmd.Stdin = p.input.program
			p.cleanup = append(p.cleanup, p.input.close)
		}
	}
	return errors.Join(errs[:]...)
}

// newPipe keeps both ends open to the last, so the reading end never reports an end of file.
func (p *pump) newPipe() (descriptor, *os.File, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return -1, nil, err
	}
	p.cleanup = append(p.cleanup, func() {
		_ = w.Close()
		go func() { // a process left in the background must not die of a broken pipe
			_, _ = io.Copy(io.Discard, r)
			_ = r.Close()
		}()
	})
	fd := int(r.Fd())
	return descriptor(fd), w, unix.SetNonblock(fd, true)
}

// newFIFO opens both ends at once, so the program's own open never waits.
func (p *pump) newFIFO(path string) (descriptor, error) {
	if err := unix.Mkfifo(path, 0o600); err != nil {
		return -1, err
	}
	fd, err := unix.Open(path, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err == nil {
		p.cleanup = append(p.cleanup, func() { _ = unix.Close(fd) })
	}
	return descriptor(fd), err
}

func (p *pump) close() {
	for _, f := range p.cleanup {
		f()
	}
}

// run returns nil once the program has exited and all that it wrote is
// delivered, and an error at once if its display pipe cannot be read.
func (p *pump) run(ctx context.Context, pid int) error {
	if p.input != nil {
		p.input.start(ctx, pid)
	}
	defer p.drainText()
	in := bufio.NewReaderSize(p, 64<<10) // gob reads no further than it must from one of these
	dec, enc := gob.NewDecoder(in), gob.NewEncoder(p.acks)
	for {
		if !p.exited { // after that, only a stray descendant can keep writing
			p.budget = maxDisplay
		}
		var d pipe.Display
		first, err := in.Peek(1)
		marked := err == nil && first[0] == pipe.Mark[0]
		if marked {
			err = readLine(in, &d)
		} else if err == nil {
			err = dec.Decode(&d)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("the program sent a display that cannot be shown: %w", err)
		}
		p.drainText()
		if p.handle(d, enc); marked {
			_, _ = p.acks.Write([]byte{0})
		}
	}
}

func readLine(in *bufio.Reader, d *pipe.Display) error {
	line, err := in.ReadBytes('\n')
	if err != nil {
		return err
	}
	return json.Unmarshal(bytes.TrimPrefix(line, []byte(pipe.Mark)), d)
}

func (p *pump) handle(d pipe.Display, enc *gob.Encoder) {
	if value, ok := d.Data[pipe.MIMEValue].(pipe.Value); ok {
		if value.Address == pipe.AddressSync {
			// This fails only for a program that never reads its replies.
			_ = enc.Encode(pipe.Value{Address: pipe.AddressSyncAck, Value: value.Value})
		}
	} else if request, ok := d.Data[pipe.MIMEInput].(pipe.InputRequest); !ok {
		p.out.Display(d)
	} else if p.input != nil {
		p.out.Flush()
		p.input.request(request)
	}
}

// Read reads the display pipe. While it waits, it does the pump's other work.
func (p *pump) Read(buf []byte) (int, error) {
	if p.budget <= 0 {
		return 0, fmt.Errorf("it is larger than %d MB", maxDisplay>>20)
	}
	for {
		p.out.Tick()
		if n := p.displays.read(buf); n > 0 {
			p.budget -= n
			return n, nil
		}
		if p.exited {
			return 0, io.EOF
		}
		fds := []unix.PollFd{{Fd: int32(p.woken)}, {Fd: int32(p.stdout)}, {Fd: int32(p.stderr)}, {Fd: int32(p.displays)}}
		for i := range fds {
			fds[i].Events = unix.POLLIN
		}
		ready, err := unix.Poll(fds, tickMillis)
		p.exited = fds[0].Revents != 0
		p.drainText()
		if p.input != nil && err == nil && p.input.wanted(ready == 0) {
			p.drainText()
			p.out.Flush()
			p.input.request(pipe.InputRequest{})
		}
	}
}

// drainText delivers the text written so far. It reads standard error first and
// delivers it last, so that a crash report follows all that was printed before it.
func (p *pump) drainText() {
	p.buf[1] = p.stderr.drain(p.buf[1])
	p.buf[0] = p.stdout.drain(p.buf[0])
	for i, stream := range []string{"stdout", "stderr"} {
		if len(p.buf[i]) > 0 {
			p.out.Text(stream, p.buf[i])
		}
	}
}
