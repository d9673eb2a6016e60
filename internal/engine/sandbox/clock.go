package sandbox

import (
	"context"
	"fmt"
	"syscall"
	"time"
)

// A clock keeps a program's time. Real time plays no part in it, so a machine
// that is busy or suspended costs the program nothing.
type clock struct {
	limit       time.Duration
	now, asleep time.Duration
}

// read gives the time that the program sees.
func (c *clock) read() int64 {
	c.now += time.Millisecond
	return int64(c.now)
}

// sleep returns at once, and ends a program that has slept for longer than its limit.
func (c *clock) sleep(nanoseconds int64) {
	span := min(time.Duration(nanoseconds), c.limit)
	if c.now, c.asleep = c.now+span, c.asleep+span; c.asleep >= c.limit {
		c.expire()
	}
}

// watch ends a program that has used its limit of processor time.
func (c *clock) watch(running context.Context) {
	used := func() time.Duration {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only for a wrong argument
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	for start := used(); running.Err() == nil; time.Sleep(50 * time.Millisecond) {
		if used()-start >= c.limit {
			c.expire()
		}
	}
}

func (c *clock) expire() {
	fail(fmt.Sprintf("is still running after %g seconds. Look for a loop that never ends, or for a quicker method.", c.limit.Seconds()))
}
