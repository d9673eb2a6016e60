package render

import (
	"fmt"
	"go/scanner"
	"go/token"
	"html"
	"html/template"
	"regexp"
	"strings"
)

var (
	commandLine = regexp.MustCompile(`^(%%|%[a-z]|![*a-z./]).*`)
	predeclared = regexp.MustCompile(`^(any|bool|byte|comparable|complex(64|128)|error|float(32|64)|u?int(8|16|32|64|ptr)?|rune|string)$`)
)

// listing renders Go source, which may hold a cell's % and ! lines. Each line
// records its indent, so that a long one can wrap beneath its own start.
func listing(source string) template.HTML {
	var b strings.Builder
	for line := range strings.Lines(highlight(source)) {
		tabs := len(line) - len(strings.TrimLeft(line, "\t"))
		spaces := len(line) - len(strings.TrimLeft(line, " "))
		fmt.Fprintf(&b, `<span class="line" style="--indent:%d">%s</span>`, tabs+spaces/2, line)
	}
	return template.HTML(`<pre class="listing"><code>` + b.String() + `</code></pre>`)
}

// highlight returns source as HTML, with a span round each token that has a colour.
// No span crosses a line. Text that is not Go is kept as it is.
func highlight(source string) string {
	source = strings.ReplaceAll(source, "\r", "")
	var b strings.Builder
	done := 0
	paint := func(class string, start, length int) {
		stop := min(start+length, len(source))
		b.WriteString(html.EscapeString(source[done:start]))
		open := `<span class="` + class + `">`
		b.WriteString(open + strings.ReplaceAll(html.EscapeString(source[start:stop]), "\n", "</span>\n"+open) + "</span>")
		done = stop
	}
	// A command is not Go, so the scan starts afresh after each one.
	for base := 0; base < len(source); {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(source)-base)
		s.Init(file, []byte(source[base:]), nil, scanner.ScanComments)
		for {
			pos, tok, literal := s.Scan()
			start := base + file.Offset(pos)
			if tok == token.EOF {
				base = len(source)
				break
			}
			if start == 0 || source[start-1] == '\n' {
				if command := commandLine.FindString(source[start:]); command != "" {
					paint("command", start, len(command))
					base = done
					break
				}
			}
			if class := tokenClass(tok, literal); class != "" && start >= done {
				paint(class, start, len(literal))
			}
		}
	}
	return b.String() + html.EscapeString(source[done:])
}

func tokenClass(tok token.Token, literal string) string {
	switch {
	case tok.IsKeyword():
		return "keyword"
	case tok == token.COMMENT:
		return "comment"
	case tok == token.STRING, tok == token.CHAR:
		return "string"
	case tok != token.IDENT && tok.IsLiteral(), literal == "true", literal == "false", literal == "nil":
		return "number"
	case tok == token.IDENT && predeclared.MatchString(literal):
		return "type"
	}
	return ""
}
