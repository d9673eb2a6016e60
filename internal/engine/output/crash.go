package output

import (
	"bytes"
	"regexp"
	"time"
)

// crashCatcher holds back standard error from the point where it starts to look
// like the Go runtime's report of a crash. If the program then fails, the report
// becomes the cell's error. If it carries on, the text was its own and is released.
type crashCatcher struct {
	held      []byte
	since     time.Time
	confirmed bool // a stack trace has begun
}

var (
	crashOpenings = []string{"panic: ", "fatal error: ", "runtime: goroutine stack exceeds", "runtime: out of memory"}
	stackOpening  = regexp.MustCompile(`(?m)^(goroutine \d+ .*\]:|runtime stack:)$`)
)

const (
	maxReport = 256 << 10
	// Printing the trace of an overflowed stack takes seconds.
	unconfirmedWait, confirmedWait = 500 * time.Millisecond, 30 * time.Second
)

// filter returns the part of text to show now.
func (c *crashCatcher) filter(text []byte) (show []byte) {
	if c.held == nil {
		start := len(text)
		for _, opening := range crashOpenings {
			if i := bytes.Index(text, []byte(opening)); i >= 0 {
				start = min(start, i)
			}
		}
		if start == len(text) {
			return text
		}
		show, text, c.since = text[:start], text[start:], time.Now()
	}
	if len(c.held) > maxReport && c.confirmed { // the stacks of thousands of goroutines
		return nil
	}
	c.held = append(c.held, text...)
	c.confirmed = c.confirmed || stackOpening.Match(c.held)
	if len(c.held) > maxReport && !c.confirmed {
		return append(bytes.Clone(show), c.take()...)
	}
	return show
}

func (c *crashCatcher) overdue() bool {
	wait := unconfirmedWait
	if c.confirmed {
		wait = confirmedWait
	}
	return c.held != nil && time.Since(c.since) > wait
}

func (c *crashCatcher) take() []byte {
	held := c.held
	*c = crashCatcher{}
	return held
}
