package cell

import (
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// Closers returns what would close the brackets that are open at the end of the
// cell, innermost first, not counting the body of a %% line.
func (c *Cell) Closers() string {
	closers, _ := c.open()
	return closers
}

// Unfinished reports whether the cell ends inside a bracket, a raw string or a
// comment, or in the body of a %% line with no blank line to end it.
func (c *Cell) Unfinished() bool {
	closers, inText := c.open()
	return closers != "" || inText || c.mainLine > 0 && strings.TrimSpace(c.Lines[len(c.Lines)-1]) != ""
}

// HasMain reports whether the cell has a %% or %main line.
func (c *Cell) HasMain() bool { return c.mainLine > 0 }

func (c *Cell) open() (closers string, inText bool) {
	code := c.code
	if c.mainLine > 0 {
		code = strings.Replace(strings.TrimSuffix(code, "}"), mainOpening, "", 1)
	}
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), func(_ token.Position, message string) {
		inText = inText || message == "raw string literal not terminated" || message == "comment not terminated"
	}, 0)
	var stack []byte
	for {
		switch _, tok, _ := s.Scan(); tok {
		case token.LPAREN:
			stack = append(stack, ')')
		case token.LBRACK:
			stack = append(stack, ']')
		case token.LBRACE:
			stack = append(stack, '}')
		case token.RPAREN, token.RBRACK, token.RBRACE:
			stack = stack[:max(0, len(stack)-1)]
		case token.EOF:
			slices.Reverse(stack)
			return string(stack), inText
		}
	}
}
