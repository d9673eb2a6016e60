package python

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"time"
)

// probeLimit is how long an index has to deliver one small package.
var probeLimit = 15 * time.Second

// An installer runs a route's commands. Their chatter goes to the log, and its
// latest line to progress every few seconds.
type installer struct {
	ctx      context.Context
	log      *os.File
	progress io.Writer
}

// run runs a command with some more environment variables.
func (in installer) run(settings []string, argv ...string) error {
	fmt.Fprintln(in.log, "$", strings.Join(argv, " "))
	cmd := exec.CommandContext(in.ctx, argv[0], argv[1:]...)
	cmd.Env = append(append(os.Environ(), "NO_COLOR=1"), settings...)
	cmd.Stdout, cmd.Stderr = in.log, in.log
	// Installers start helpers of their own, which must stop with them.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }

	done := make(chan error)
	go func() { done <- cmd.Run() }()
	for start := time.Now(); ; {
		select {
		case <-time.After(5 * time.Second):
			fmt.Fprintf(in.progress, "  %3.0f s  %.70s\n", time.Since(start).Seconds(), cmp.Or(in.latest(), "working"))
		case err := <-done:
			if _, exited := errors.AsType[*exec.ExitError](err); exited {
				return fmt.Errorf("%.200s", cmp.Or(in.latest(), err.Error()))
			}
			return err
		}
	}
}

// probe runs a command that fetches probePackage.
func (in installer) probe(settings []string, argv ...string) error {
	ctx, cancel := context.WithTimeout(in.ctx, probeLimit)
	defer cancel()
	in.ctx = ctx
	err := in.run(settings, argv...)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return errors.New("its package index does not answer")
	}
	return fmt.Errorf("it cannot get packages from its index (%w)", err)
}

// errorLine matches the lines in which the installers name a cause.
var errorLine = regexp.MustCompile(`(?i)error(:| \(?\d)`)

// latest returns the current command's last line that reports an error, or
// failing that its last line.
func (in installer) latest() string {
	text, _ := os.ReadFile(in.log.Name())
	last, cause := "", ""
	for line := range strings.Lines(strings.ReplaceAll(string(text), "\r", "\n")) {
		switch line = strings.TrimSpace(line); {
		case strings.HasPrefix(line, "$ "):
			last, cause = "", ""
		case errorLine.MatchString(line):
			cause = line
		case line != "":
			last = line
		}
	}
	return cmp.Or(cause, last)
}
