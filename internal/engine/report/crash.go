package report

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/cell"
)

// maxFrames is how many places of a crash are shown.
const maxFrames = 5

// Crash shortens the Go runtime's report of a crash to its message and the
// lines of the notebook that led there.
func Crash(report string, cells map[string]*cell.Cell) *Error {
	message, stacks := splitReport(report)
	e := New("Panic", message)
	var seen []string
	for stack := range strings.SplitSeq(stacks, "\n\n") {
		if len(seen) > 0 && !strings.Contains(message, "deadlock") {
			break // the other goroutines are bystanders
		}
		function := ""
		for text := range strings.SplitSeq(stack, "\n") {
			c, line, _ := locate(cellFile.FindStringSubmatch(text), cells)
			if c == nil {
				function = functionName(text)
			} else if where := place(c, line); len(seen) < maxFrames && !slices.Contains(seen, where) {
				seen = append(seen, where)
				e.Report = append(append(e.Report, where+", in "+function), excerpt(c, line, 0)...)
			}
		}
	}
	if len(seen) > 0 {
		e.Message = seen[0] + ": " + e.Message
	} else { // it is all in some package's goroutine, so give its own words
		lines := strings.Split(strings.TrimSpace(stacks), "\n")
		e.Report = append(e.Report, lines[:min(len(lines), 1+2*maxFrames)]...)
	}
	switch {
	case strings.Contains(message, "stack overflow"):
		return e.Hint("a function kept calling itself. Check the case that should stop it.")
	case strings.Contains(message, "deadlock"):
		return e.Hint("every goroutine is waiting for another, so none can go on.")
	case strings.Contains(message, "assignment to entry in nil map"):
		return e.Hint("a map must be made before it is filled: m := map[int]int{}")
	}
	return e
}

// splitReport separates the message from the stack traces, and drops the runtime's own notes.
func splitReport(report string) (message, stacks string) {
	const maxLines, maxLength = 20, 2000
	var lines []string
	for line := range strings.Lines(report) {
		if strings.HasSuffix(line, "]:\n") && strings.HasPrefix(line, "goroutine ") || line == "runtime stack:\n" {
			break
		}
		report = report[len(line):]
		line = strings.TrimSuffix(line, "\n")
		if line != "" && !strings.HasPrefix(line, "runtime: ") && !strings.HasPrefix(line, "[signal ") && len(lines) < maxLines {
			if len(line) > maxLength {
				line = line[:maxLength] + "…"
			}
			lines = append(lines, strings.ToValidUTF8(line, ""))
		}
	}
	return strings.Join(lines, "\n"), report
}

// cellPackage matches a cell's package, which has a number in a bundle.
var cellPackage = regexp.MustCompile(`^(?:main|cell\d+)\.`)

// functionName reads "f" from a stack trace's "main.f(0x1, 0x2)".
func functionName(line string) string {
	if creator, ok := strings.CutPrefix(line, "created by "); ok {
		line, _, _ = strings.Cut(creator, " ")
	} else if i := strings.LastIndexByte(line, '('); i > 0 {
		line = line[:i]
	}
	line, _, _ = strings.Cut(line, "-range") // the body of a loop over a function
	return strings.ReplaceAll(cellPackage.ReplaceAllString(line, ""), "[...]", "")
}

// Exit returns the error of a program that failed without a report, or nil if err is not about how one ended.
func Exit(err error) *Error {
	exit, ok := errors.AsType[interface {
		error
		ExitCode() int
	}](err)
	if !ok {
		return nil
	}
	signal, signalled := strings.CutPrefix(exit.Error(), "signal: ")
	if !signalled {
		return New("ExitError", fmt.Sprintf("the program ended with exit status %d", exit.ExitCode()))
	}
	e := New("ExitError", "the program was stopped by a signal: "+signal)
	if signal == "killed" {
		return e.Hint("it may have run out of memory.")
	}
	return e
}
