// Package report puts a cell's failures into words: what went wrong, the line of
// the notebook where it did, and the usual cure.
package report

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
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

// New returns an Error with no place.
func New(name, message string) *Error {
	lines := strings.Split(message, "\n")
	return &Error{name, lines[0], lines}
}

// From makes an Error of any failure.
func From(err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	return cmp.Or(fullDisk(err.Error()), New("Error", err.Error()))
}

var noRoom = regexp.MustCompile(`(?m)^.*: (?:no space left on device|dis[kc] quota exceeded)$`)

// fullDisk returns the error of a failure that some line of text puts down to a full disk, or nil.
func fullDisk(text string) *Error {
	line, temp := noRoom.FindString(text), filepath.Clean(os.TempDir())
	if line == "" {
		return nil
	} else if strings.Contains(line, temp+"/") || !strings.Contains(line, " /") { // the Go tools have short names for their own files
		return New("Error", "the temporary folder "+temp+" is full; free some space, or set TMPDIR to another folder")
	}
	return New("Error", "the disk is full: "+line)
}

// Explain returns nil, or the Error of some work that ctx may have interrupted.
func Explain(ctx context.Context, err error) error {
	switch cause := context.Cause(ctx); {
	case err == nil:
		return nil
	case errors.Is(cause, context.Canceled):
		return New("Interrupted", "interrupted")
	case cause != nil:
		return New("Interrupted", cause.Error())
	}
	return From(err)
}

// At returns an error about a place in a cell. Column 0 means the whole line.
func At(c *cell.Cell, line, column int, name, message string) *Error {
	e := New(name, place(c, line)+": "+message)
	e.Report = append(e.Report, excerpt(c, line, column)...)
	return e
}

// Hint adds a cure, unless it is empty, and returns e.
func (e *Error) Hint(cure string) *Error {
	if cure != "" {
		e.Report = append(e.Report, "Hint: "+cure)
	}
	return e
}

// HasHint reports whether e has a cure.
func (e *Error) HasHint() bool { return strings.HasPrefix(e.Report[len(e.Report)-1], "Hint: ") }

func place(c *cell.Cell, line int) string { return fmt.Sprintf("%s, line %d", c.Name(), line) }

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

// NameCells rewrites each cell's file name in text as its number.
func NameCells(text string, cells map[string]*cell.Cell) string {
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
