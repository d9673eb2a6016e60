package cell

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/module"
)

// Decl is the unit that is remembered and replaced: one import, function,
// method, type or variable, a const block, or variables that share one call.
type Decl struct {
	Kind token.Token // IMPORT, CONST, TYPE, VAR or FUNC
	// Names holds what it declares, without blanks. A method is "Type.Method".
	// Parse cannot know the name of an import that gives none, and leaves it out.
	Names    []string
	Path     string   // of an import
	Locals   []string // of a function: its parameters and variables
	Result   string   // of a function: the type of its result, if it has just one
	LastCall string   // of a function: its last statement, if that is a call
	Line     int
	Cell     *Cell

	text     string   // Go source, with line directives that point into the cell
	alias    string   // of an import: the name given, "_", "." or ""
	receiver string   // of a method: its type
	isAlias  bool     // of a type: declared with =
	acts     bool     // it may do something at start-up even if nothing uses it
	dormant  bool     // even so, it is left out of the programs that do not use it
	orphan   bool     // its cell has been deleted, or no longer has it
	uses     []string // names from outside it, and "name.Member" for each selection from one
}

// Is reports whether d declares a name.
func (d Decl) Is(name string) bool { return slices.Contains(d.Names, name) }

// Uses reports whether d mentions a name from outside it, or a selection such as "fmt.Println".
func (d Decl) Uses(name string) bool { return slices.Contains(d.uses, name) }

// Source returns d as a cell of its own would have it.
func (d Decl) Source() string {
	source, _, _ := strings.Cut(lineDirective.ReplaceAllString(d.text, ""), "; func init() { init_")
	return source
}

// Unnamed reports whether d is an import that takes its package's own name.
func (d Decl) Unnamed() bool { return d.Kind == token.IMPORT && d.alias == "" }

// SyntaxError is the first fault in a cell that does not parse.
type SyntaxError struct {
	Line, Column int
	Message      string
	InMain       bool // it lies after %%
}

func (e *SyntaxError) Error() string { return e.Message }

// tolerated lists the parser's complaints that leave its tree whole. The first
// does not apply to cells. The second is for the compiler to make or not, since
// it may be newer than this parser: methods have type parameters from Go 1.27.
var tolerated = []string{"imports must appear before other declarations", "method must have no type parameters"}

// Parse returns the cell's declarations in order, or a [*SyntaxError].
func (c *Cell) Parse() ([]Decl, error) {
	p := declParser{cell: c, fset: token.NewFileSet(), src: "package main\n" + c.code}
	file, err := parser.ParseFile(p.fset, "", p.src, parser.ParseComments|parser.AllErrors)
	faults, _ := errors.AsType[scanner.ErrorList](err)
	for _, fault := range faults {
		if !slices.Contains(tolerated, fault.Msg) {
			return nil, c.syntaxError(fault)
		}
	}
	p.file = file
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			p.function(decl)
		case *ast.GenDecl:
			p.group(decl)
		}
	}
	return p.decls, nil
}

func (c *Cell) syntaxError(fault *scanner.Error) *SyntaxError {
	e := &SyntaxError{Line: max(fault.Pos.Line-1, 1), Column: fault.Pos.Column, Message: fault.Msg}
	last := len(c.Lines)
	for last > 1 && strings.TrimSpace(c.Lines[last-1]) == "" {
		last--
	}
	if e.Line > last {
		e.Line, e.Column = last, len(c.Lines[last-1])+1
	}
	e.InMain = c.mainLine > 0 && e.Line > c.mainLine
	return e
}

// Read is Split and Parse for a cell that is not run, but lies at some place in a
// notebook. It guesses the names of imports, which will do until one is needed.
func Read(source string, place int) (*Cell, []Decl, error) {
	c := Split(source)
	c.Place = place
	decls, err := c.Parse()
	for i, d := range decls {
		if d.Unnamed() {
			prefix, _, _ := module.SplitPathVersion(d.Path)
			decls[i].Names = []string{strings.TrimPrefix(path.Base(prefix), "go-")}
		}
	}
	return c, decls, err
}

type declParser struct {
	cell  *Cell
	fset  *token.FileSet
	file  *ast.File
	src   string
	decls []Decl
}

// quote returns a node's source, marked with its place in the cell.
func (p *declParser) quote(n ast.Node) string { return p.quoteAfter("", n) }

// quoteAfter puts the mark after the node's keyword, so that it does not part the node from its doc comment.
func (p *declParser) quoteAfter(keyword string, n ast.Node) string {
	from, to := p.fset.PositionFor(n.Pos()+token.Pos(len(keyword)), false), p.fset.PositionFor(n.End(), false)
	return fmt.Sprintf("%s/*line /%s:%d:%d*/%s", keyword, p.cell.File, from.Line-1, from.Column, p.src[from.Offset:to.Offset])
}

// add records a declaration made of the given nodes, with its doc comment.
func (p *declParser) add(d Decl, doc *ast.CommentGroup, nodes ...ast.Node) {
	d.Cell, d.Line = p.cell, p.fset.PositionFor(nodes[0].Pos(), false).Line-1
	d.Names = slices.DeleteFunc(d.Names, func(name string) bool { return name == "_" })
	d.uses = freeNames(p.file, nodes)
	if doc != nil {
		for _, comment := range slices.Backward(doc.List) {
			d.text = comment.Text + "\n" + d.text
			d.acts = d.acts || strings.HasPrefix(comment.Text, "//export ") // C may call it
		}
	}
	p.decls = append(p.decls, d)
}

func (p *declParser) function(f *ast.FuncDecl) {
	name := f.Name.Name
	d := Decl{Kind: token.FUNC, Names: []string{name}, Locals: locals(f), Result: SoleResult(f), LastCall: lastCall(f), text: p.quoteAfter("func", f)}
	switch {
	case f.Recv.NumFields() > 0:
		d.receiver = typeName(f.Recv.List[0].Type)
		d.Names[0] = d.receiver + "." + name
	case name == "main", name == "init":
		d.acts = true
	case strings.HasPrefix(name, "init_") && f.Type.Params.NumFields() == 0:
		d.acts = true
		d.text += "; func init() { " + name + "() }"
	}
	p.add(d, f.Doc, f)
}

func (p *declParser) group(g *ast.GenDecl) {
	if g.Tok == token.CONST { // iota ties its lines together
		d := Decl{Kind: token.CONST, text: p.quoteAfter("const", g)}
		for _, spec := range g.Specs {
			d.Names = append(d.Names, identNames(spec.(*ast.ValueSpec).Names)...)
		}
		p.add(d, g.Doc, g)
		return
	}
	doc := func(own *ast.CommentGroup) *ast.CommentGroup {
		if own != nil {
			return own
		}
		return g.Doc
	}
	for _, spec := range g.Specs {
		switch spec := spec.(type) {
		case *ast.ImportSpec:
			d := Decl{Kind: token.IMPORT, text: "import " + p.quote(spec)}
			d.Path, _ = strconv.Unquote(spec.Path.Value)
			if spec.Name != nil {
				d.alias, d.acts = spec.Name.Name, spec.Name.Name == "_"
			}
			if d.alias != "" && d.alias != "." {
				d.Names = []string{d.alias}
			}
			p.add(d, doc(spec.Doc), spec.Path)
		case *ast.TypeSpec:
			d := Decl{Kind: token.TYPE, Names: []string{spec.Name.Name}, text: "type " + p.quote(spec), isAlias: spec.Assign.IsValid()}
			p.add(d, doc(spec.Doc), spec)
		case *ast.ValueSpec:
			p.variables(spec, doc(spec.Doc))
		}
	}
}

// variables makes a declaration of each variable, unless they share one value.
func (p *declParser) variables(spec *ast.ValueSpec, doc *ast.CommentGroup) {
	if len(spec.Values) > 0 && len(spec.Values) != len(spec.Names) {
		p.add(Decl{Kind: token.VAR, Names: identNames(spec.Names), text: "var " + p.quote(spec), acts: mayAct(spec)}, doc, spec)
		return
	}
	for i, name := range spec.Names {
		d := Decl{Kind: token.VAR, Names: []string{name.Name}, text: "var " + p.quote(name)}
		nodes := []ast.Node{name}
		if spec.Type != nil {
			d.text += " " + p.quote(spec.Type)
			nodes = append(nodes, spec.Type)
		}
		if len(spec.Values) > 0 {
			d.text += " = " + p.quote(spec.Values[i])
			d.acts = mayAct(spec.Values[i])
			nodes = append(nodes, spec.Values[i])
		}
		p.add(d, doc, nodes...)
	}
}
