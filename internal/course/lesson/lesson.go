// Package lesson reads a teacher's notebook, and runs none of it: what in it is
// for the teacher alone, what its code declares, and what it asks of a student.
package lesson

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/notebook"
)

// The tags that give a cell a part in a lesson. See [Tagged].
const (
	SetupTag    = "setup"
	ExerciseTag = "exercise"
	ProofTag    = "proof"
	AnswerTag   = "your-proof"
	KeepTag     = "for-students" // no keyword in the cell's tags or folds withholds anything

	HideCodeTag = "hide-input"  // a page shows the cell's outputs without its code
	JupyterTag  = "jupyter"     // the cell is about Jupyter, and means nothing on a page
	PaperTag    = "paper-only"  // only a worksheet and its key show the cell
	ScreenTag   = "screen-only" // they leave it out
)

// Unanswered is the text of a cell that waits for a proof.
const Unanswered = "*Your proof goes here.*"

// Lesson is a notebook with its code parsed. Cells are named by their indexes.
type Lesson struct {
	*notebook.Notebook
	Code  []*cell.Cell  // nil for a cell that is not code
	Decls [][]cell.Decl // none for one that does not parse
}

// Read parses a notebook's code.
func Read(nb *notebook.Notebook) *Lesson {
	l := &Lesson{Notebook: nb, Code: make([]*cell.Cell, len(nb.Cells)), Decls: make([][]cell.Decl, len(nb.Cells))}
	for i, c := range nb.Cells {
		if c.Type == notebook.Code {
			l.Code[i], l.Decls[i], _ = cell.Read(c.Source, i+1)
		}
	}
	return l
}

// Memory returns what is declared once a cell, and all those above it, have run.
func (l *Lesson) Memory(last int) (memory cell.Memory) {
	for _, decls := range l.Decls[:last+1] {
		memory, _ = memory.Without("main")
		memory = memory.With(decls)
	}
	return memory
}

// Index returns the cell of a declaration.
func Index(d cell.Decl) int { return d.Cell.Place - 1 }

// Find returns the declaration of a name.
func Find(memory cell.Memory, name string) (d cell.Decl, ok bool) {
	if i := slices.IndexFunc(memory, func(d cell.Decl) bool { return d.Is(name) }); i >= 0 {
		return memory[i], true
	}
	return d, false
}

// Needs returns the declaration of a name, and all that it mentions.
func Needs(memory cell.Memory, name string) cell.Memory {
	return memory.Needed(func(d cell.Decl) bool { return d.Is(name) })
}

// The calls that students must not get as they are.
const (
	Define = "exercise.New"
	Draw   = "exercise.Draw"
)

// Reaches reports whether a name's declaration leads to a call, such as [Draw].
func Reaches(memory cell.Memory, name, call string) bool {
	return slices.ContainsFunc(Needs(memory, name), func(d cell.Decl) bool { return d.Uses(call) })
}

// Uses reports whether any code mentions a call.
func (l *Lesson) Uses(call string) bool {
	return slices.ContainsFunc(slices.Concat(l.Decls...), func(d cell.Decl) bool { return d.Uses(call) })
}

// IsSheet reports whether the notebook is plainly homework: it draws numbers, or hides tests.
func (l *Lesson) IsSheet() bool {
	return l.Uses(Draw) || l.Uses(Define) && slices.ContainsFunc(slices.Concat(l.Decls...), func(d cell.Decl) bool {
		return len(Calls(d, "Hidden")) > 0
	})
}

// A Call is a call of a method or of a package's function, as source.
type Call struct {
	Callee string
	Args   []string
}

// Calls lists the calls in a declaration of whatever has some name, or with "" all of them.
func Calls(d cell.Decl, name string) (calls []Call) {
	for node, text := range nodes(d) {
		if call, ok := node.(*ast.CallExpr); ok && (name == "" || strings.HasSuffix(strings.Join(strings.Fields(text(call.Fun)), ""), "."+name)) {
			calls = append(calls, Call{Callee: text(call.Fun)})
			for _, arg := range call.Args {
				calls[len(calls)-1].Args = append(calls[len(calls)-1].Args, text(arg))
			}
		}
	}
	return calls
}

// nodes goes through a declaration's syntax, with a function that gives a node's source.
func nodes(d cell.Decl) func(yield func(ast.Node, func(ast.Node) string) bool) {
	source := "package main\n" + d.Source()
	file, _ := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
	text := func(n ast.Node) string { return source[n.Pos()-1 : n.End()-1] }
	return func(yield func(ast.Node, func(ast.Node) string) bool) {
		for node := range ast.Preorder(file) {
			if !yield(node, text) {
				return
			}
		}
	}
}

// Files lists the relative paths that a notebook links to, and the strings in its code that may be paths.
func (l *Lesson) Files() (paths []string) {
	for i, c := range l.Cells {
		for _, target := range markup.Targets(c.Source) {
			if path, local := markup.Path(target); local && c.Type == notebook.Markdown {
				paths = append(paths, path)
			}
		}
		for _, d := range l.Decls[i] {
			for node := range nodes(d) {
				if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING && strings.Contains(literal.Value, ".") {
					path, _ := strconv.Unquote(literal.Value)
					paths = append(paths, path)
				}
			}
		}
	}
	return paths
}

// Place names a cell, counting from 1 as a reader would.
func Place(index int) string { return fmt.Sprint("cell ", index+1) }
