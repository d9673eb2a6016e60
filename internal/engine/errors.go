package engine

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/engine/cell"
)

// Error is why a cell failed.
type Error struct {
	Name    string   // the kind: "CompileError", "Panic", "Interrupted" and so on
	Message string   // one line, with the place if there is one
	Report  []string // for the reader: the message, the source it points at, and any hint
}

func (e *Error) Error() string { return e.Message }

func newError(name, message string) *Error {
	lines := strings.Split(message, "\n")
	return &Error{name, lines[0], lines}
}

// explain makes an Error of any failure.
func explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if cause := context.Cause(ctx); errors.Is(cause, context.Canceled) {
		return newError("Interrupted", "interrupted")
	} else if cause != nil {
		return newError("Interrupted", cause.Error())
	}
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return newError("Error", err.Error())
}

// pointAt returns an error about a place in a cell. Column 0 means the whole line.
func pointAt(c *cell.Cell, line, column int, name, message string) *Error {
	e := newError(name, place(c, line)+": "+message)
	e.Report = append(e.Report, excerpt(c, line, column)...)
	return e
}

func place(c *cell.Cell, line int) string { return fmt.Sprintf("In[%d], line %d", c.Count, line) }

// excerpt quotes a line of a cell, with a caret under a column, which counts bytes.
func excerpt(c *cell.Cell, line, column int) []string {
	if line < 1 || line > len(c.Lines) {
		return nil
	}
	text := c.Lines[line-1]
	expand := func(s string) string { return strings.ReplaceAll(s, "\t", "    ") }
	lines := []string{fmt.Sprintf("%5d | %s", line, expand(text))}
	if column >= 1 && column <= len(text)+1 {
		lines = append(lines, "      | "+strings.Repeat(" ", len([]rune(expand(text[:column-1]))))+"^")
	}
	return lines
}

func (e *Error) hint(format string, args ...any) {
	e.Report = append(e.Report, "Hint: "+fmt.Sprintf(format, args...))
}

func commandError(c *cell.Cell, command cell.Command, err error) *Error {
	return pointAt(c, command.Line, 0, "CommandError", err.Error())
}

// cellFile matches a place in a cell as the Go tools print it: the file, the line and the column.
var cellFile = regexp.MustCompile(`(?:\.\./)*/?(` + cell.FilePattern + `)(?::(\d+)(?::(\d+))?)?(?:\[[^\]]*\.go:[\d:]+\])?`)

// locate reads a match of cellFile. The cell is nil if it is not one of these.
func locate(match []string, cells map[string]*cell.Cell) (c *cell.Cell, line, column int) {
	if match == nil || cells[match[1]] == nil {
		return nil, 0, 0
	}
	c = cells[match[1]]
	line, _ = strconv.Atoi(match[2])
	column, _ = strconv.Atoi(match[3])
	return c, min(line, len(c.Lines)), column // main's closing brace is past the end
}

// nameCells rewrites each cell's file name in text as its number.
func nameCells(text string, cells map[string]*cell.Cell) string {
	if !strings.Contains(text, "cell_") {
		return text
	}
	return cellFile.ReplaceAllStringFunc(text, func(found string) string {
		if c, line, _ := locate(cellFile.FindStringSubmatch(found), cells); line > 0 {
			return place(c, line)
		}
		return found
	})
}

// compileError rewrites a tool's messages to point into the cells.
func (x *execution) compileError(output string, program *cell.Program) *Error {
	e, cells, hints := &Error{Name: "CompileError"}, program.Cells(), &Error{}
	var source []string // goes below the message and its continuation lines
	for text := range strings.SplitSeq(output, "\n") {
		if strings.HasPrefix(text, "# ") {
			continue
		}
		if !strings.HasPrefix(text, "\t") {
			e.Report, source = append(e.Report, source...), nil
		}
		match := cellFile.FindStringSubmatch(text)
		if c, line, column := locate(match, cells); c != nil && strings.HasPrefix(text, match[0]+": ") {
			source = excerpt(c, line, column)
			if hints.Report == nil {
				x.addHint(hints, c, text[len(match[0])+2:], program)
			}
		}
		e.Report = append(e.Report, nameCells(text, cells))
	}
	e.Report = append(append(e.Report, source...), hints.Report...)
	if len(e.Report) > 0 {
		e.Message = e.Report[0]
	}
	return e
}
