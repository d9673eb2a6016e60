// Package cell understands GoNB's dialect. [Split] separates a cell's commands
// from its Go, [Cell.Parse] cuts the Go into declarations, a [Memory] carries
// them from cell to cell, and a [Program] is what one cell needs of them.
package cell

import (
	"fmt"
	"go/scanner"
	"go/token"
	"hash/fnv"
	"strings"
	"unicode"
)

// Cell is the source of one code cell, split into commands and Go.
type Cell struct {
	// File names the cell in the compiler's messages and in stack traces. It
	// depends on the source alone, so an unchanged cell gives an unchanged program.
	File     string
	Lines    []string
	Commands []Command
	ID       string // the notebook's id for the cell, if the caller knows it
	Count    int    // the execution count, if the caller knows it
	Place    int    // of a cell that was not run but read from the notebook: its number there, from 1

	code       string // the Go, line for line, with main written out
	mainLine   int    // the line of %% or %main, or 0
	expression *expression
}

// Name returns what the reader knows the cell by.
func (c *Cell) Name() string {
	if c.Place > 0 {
		return fmt.Sprintf("cell %d of the notebook", c.Place)
	}
	return fmt.Sprintf("In[%d]", c.Count)
}

// Main returns the cell's text from its %% line on, or "" if it has none.
func (c *Cell) Main() string {
	if c.mainLine == 0 {
		return ""
	}
	return strings.Join(c.Lines[c.mainLine-1:], "\n")
}

// FilePattern is a regular expression for Cell.File.
const FilePattern = `cell_[0-9a-f]{12}\.go`

// Command is a line that starts with % or !, with its continuations.
type Command struct {
	Line int
	Name string // "!", "!*", "%%", "%env", "%%bash" and so on
	Text string // the rest of the line
	Body string // the rest of the cell, for a command such as %%bash
}

// TakesCell reports whether the command, like %%bash, takes the rest of the cell as its input.
func (c Command) TakesCell() bool { return len(c.Name) > 2 && strings.HasPrefix(c.Name, "%%") }

const commandPrefix = "//gonb:"

// Split finds the commands in a cell. A line is a command only where it cannot
// be Go: never in a raw string or a comment, and with ! never in mid-expression.
func Split(source string) *Cell {
	source = strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n")
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(source)) // it never fails
	c := &Cell{File: fmt.Sprintf("cell_%012x.go", (hash.Sum64()^hash.Sum64()>>48)&(1<<48-1)), Lines: strings.Split(source, "\n")}
	var code strings.Builder
	for rest, line := []byte(source), 1; len(rest) > 0; {
		start := nextCommand(rest)
		code.Write(rest[:start])
		line += strings.Count(string(rest[:start]), "\n")
		if rest = rest[start:]; len(rest) == 0 {
			break
		}
		cmd, lines := readCommand(c.Lines[line-1:])
		cmd.Line = line
		c.Commands = append(c.Commands, cmd)
		switch {
		case (cmd.Name == "%%" || cmd.Name == "%main") && c.mainLine == 0:
			c.mainLine = line
			code.WriteString(mainOpening)
		case cmd.Name == "%exec" && cmd.Text != "":
			code.WriteString(mainOpening + strings.Fields(cmd.Text)[0] + "() }")
		}
		for _, text := range c.Lines[line-1:][:lines] {
			rest = rest[min(len(text)+1, len(rest)):]
			code.WriteByte('\n')
		}
		line += lines
	}
	if c.mainLine > 0 {
		code.WriteString("\n}")
	}
	c.code = code.String()
	c.findExpression()
	return c
}

// flagPackage is the name under which a program imports flag, leaving "flag" to the user.
const (
	flagPackage = "_flag"
	mainOpening = "func main() { " + flagPackage + ".Parse(); "
)

// nextCommand returns the offset of the first command in src, or its length.
// It overwrites any package clause before that with spaces.
func nextCommand(src []byte) int {
	file := token.NewFileSet().AddFile("", -1, len(src))
	var s scanner.Scanner
	s.Init(file, src, nil, scanner.ScanComments)
	for previous, previousAt := token.SEMICOLON, 0; ; {
		pos, tok, text := s.Scan()
		at := file.Offset(pos)
		switch {
		case tok == token.EOF:
			return len(src)
		case previous == token.PACKAGE && tok == token.IDENT:
			for i := previousAt; i < at+len(text); i++ {
				if src[i] != '\n' {
					src[i] = ' '
				}
			}
		case at > 0 && src[at-1] != '\n':
		case tok == token.SEMICOLON:
		case src[at] == '%', src[at] == '!' && previous == token.SEMICOLON,
			strings.HasPrefix(text, commandPrefix+"%"), strings.HasPrefix(text, commandPrefix+"!"):
			return at
		}
		if tok != token.COMMENT {
			previous, previousAt = tok, at
		}
	}
}

// readCommand reads the command that starts lines, and says how many it takes.
func readCommand(lines []string) (cmd Command, taken int) {
	text, taken := strings.TrimPrefix(lines[0], commandPrefix), 1
	for ; strings.HasSuffix(text, `\`) && taken < len(lines); taken++ {
		text = text[:len(text)-1] + " " + strings.TrimPrefix(lines[taken], commandPrefix)
	}
	end := strings.IndexFunc(text+" ", unicode.IsSpace)
	if strings.HasPrefix(text, "!*") {
		end = 2
	} else if strings.HasPrefix(text, "!") {
		end = 1
	}
	cmd = Command{Name: text[:end], Text: strings.TrimSpace(text[end:])}
	if cmd.TakesCell() {
		cmd.Body, taken = strings.Join(lines[taken:], "\n"), len(lines)
		if cmd.Body != "" && !strings.HasSuffix(cmd.Body, "\n") {
			cmd.Body += "\n"
		}
	}
	return cmd, taken
}
