package cell

import (
	"fmt"
	"go/parser"
	"go/token"
	"regexp"
)

// showPackage is the name under which a program imports the course's package show.
const showPackage = "_show"

// wrappers are the ways to make a main of a cell that is only an expression, in the order to try them. Only
// the compiler can tell that a call has no value, or that the course has no show.Value or is not there at all.
var wrappers = []string{showPackage + ".Value(%s)", "%s", "fmt.Println(%s)"}

// showsItself matches a call that is made for what it prints.
var showsItself = regexp.MustCompile(`^(fmt\.F?[Pp]rint|boards\.|show\.(Value|Print|Plot|Play)\w*\()`)

// An expression is all of a cell's Go, but for the comments round it.
type expression struct {
	before, text, after string
	wrapper             int
}

// IsExpression reports whether the cell is only an expression, whose value is shown. GoNB refuses such a cell.
func (c *Cell) IsExpression() bool { return c.expression != nil }

func (c *Cell) findExpression() {
	files := token.NewFileSet()
	node, err := parser.ParseExprFrom(files, "", c.code, parser.SkipObjectResolution)
	if err != nil || len(c.Commands) > 0 {
		return
	}
	from, to := files.Position(node.Pos()), files.Position(node.End())
	e := &expression{c.code[:from.Offset], c.code[from.Offset:to.Offset], c.code[to.Offset:], -1}
	if showsItself.MatchString(e.text) {
		e.wrapper++
	}
	e.text, c.expression = fmt.Sprintf("/*line /%s:%d:%d*/%s", c.File, from.Line, from.Column, e.text), e
	c.Rewrap()
}

// Rewrap moves on to the next way to run a cell that is only an expression, and reports whether there is one.
func (c *Cell) Rewrap() bool {
	e := c.expression
	if e == nil || e.wrapper+1 == len(wrappers) {
		return false
	}
	e.wrapper++
	c.code = e.before + mainOpening + fmt.Sprintf(wrappers[e.wrapper], e.text) + "}" + e.after
	return true
}
