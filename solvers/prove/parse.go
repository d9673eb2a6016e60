package prove

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
	"unicode"

	"github.com/invariants/invariants/solvers/num"
)

const maxLength = 4000 // of one expression, in bytes

// An expression is a move or a claim, as it was typed and as Go reads it.
type expression struct {
	text string
	tree ast.Expr
}

// The slips that Go's parser would explain badly, or would take for a comment.
var slips = [][2]string{
	{"//", "write / to divide, and leave comments out"}, {"/*", "leave comments out"}, {"**", "there are no powers"},
	{"≤", "write <="}, {"≥", "write >="}, {"≠", "write !="}, {"−", "write a plain -"}, {"×", "write *"}, {"⊕", "write ^"},
	{"=<", "write <="}, {"=>", "write >="}, {"===", "write =="}, {"<-", "put a space between < and -"},
	{" and ", "write &&"}, {" or ", "write ||"}, {"not ", "write !"}, {" mod ", "write %"}, {" xor ", "write ^"},
}

func parse(text string) expression {
	e := expression{text: strings.Join(strings.Fields(text), " ")}
	if e.text == "" {
		refuse(`a move or a claim is empty; write a condition such as "A < a" or "a == b"`)
	} else if len(e.text) > maxLength {
		refuse("%.30q… has %d characters, and the limit is %d", e.text, len(e.text), maxLength)
	}
	for _, slip := range slips {
		if at := strings.Index(strings.Map(asciiLower, e.text), slip[0]); at >= 0 && (slip[0] != "not " || at == 0 || !unicode.IsLetter(rune(e.text[at-1]))) {
			e.fault(at, at+len(slip[0]), "is not Go: "+slip[1])
		}
	}
	var err error
	var faults scanner.ErrorList
	if e.tree, err = parser.ParseExprFrom(token.NewFileSet(), "", e.text, parser.SkipObjectResolution); !errors.As(err, &faults) {
		return e
	}
	at := faults[0].Pos.Offset
	switch rest := e.text[min(at, len(e.text)):]; {
	case strings.Count(e.text, "(") != strings.Count(e.text, ")"):
		refuse("in %s, the brackets do not pair up", quoted(e.text))
	case rest == "":
		refuse("%s ends too soon", quoted(e.text))
	case rest[0] == '=':
		e.fault(at, at+1, "does not compare: write ==")
	case rest[0] == ',' || rest[0] == ';':
		e.fault(at, at+1, "does not join conditions: write &&, or give each kind of move a string of its own")
	case at > 0 && unicode.IsDigit(rune(e.text[at-1])) && unicode.IsLetter(rune(rest[0])):
		e.fault(at-1, at+1, "needs a * to multiply")
	}
	e.fault(at, len(e.text), "cannot be read")
	return e
}

func asciiLower(r rune) rune {
	if 'A' <= r && r <= 'Z' {
		return unicode.ToLower(r)
	}
	return r
}

// fault refuses an expression, and points at a part of it.
func (e expression) fault(from, to int, what string) {
	if part := strings.TrimSpace(e.text[from:to]); part != e.text {
		refuse("in %s, %s %s", quoted(e.text), quoted(part), what)
	}
	refuse("%s %s", quoted(e.text), what)
}

// blame is fault for a part of the tree, whose positions count from 1.
func (e expression) blame(part ast.Node, format string, args ...any) {
	e.fault(int(part.Pos())-1, int(part.End())-1, fmt.Sprintf(format, args...))
}

func quoted(text string) string {
	if r := []rune(text); len(r) > 120 {
		text = string(r[:120]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// letters returns the names of one letter that an expression uses.
func (e expression) letters() (found []string) {
	ast.Inspect(e.tree, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok && len([]rune(name.Name)) == 1 {
			if letter := asciiLower(rune(name.Name[0])); letter < 'a' || letter > 'z' {
				e.blame(n, "cannot name a heap: use a letter from a to z")
			}
			found = append(found, name.Name)
		}
		return true
	})
	slices.Sort(found)
	return slices.Compact(found)
}

func (e expression) literal(l *ast.BasicLit) int {
	n, err := num.Parse(l.Value)
	if err != nil || !n.IsInt64() || n.Int64() > maxConstant {
		e.blame(l, "is not a whole number up to 2·10^18")
	}
	return int(n.Int64())
}

func (e expression) source(part ast.Node) string { return e.text[part.Pos()-1 : part.End()-1] }

// rewritten returns the text, with each name replaced.
func (e expression) rewritten(replace func(name string) string) string {
	var text strings.Builder
	at := token.Pos(1)
	ast.Inspect(e.tree, func(n ast.Node) bool {
		if name, ok := n.(*ast.Ident); ok {
			text.WriteString(e.text[at-1:name.Pos()-1] + replace(name.Name))
			at = name.End()
		}
		return true
	})
	return text.String() + e.text[at-1:]
}
