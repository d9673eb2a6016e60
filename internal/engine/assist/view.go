package assist

import (
	"context"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/cell"
)

// marker stands in for the word at the cursor, so that "fmt." parses.
const marker = "_cursor_"

// view is a type-checked program, seen from the cursor.
type view struct {
	archives types.Importer
	checked  map[string]*types.Package // those that were read from their source
	memory   cell.Memory
	index    build.Index
	fset     *token.FileSet

	file     *ast.File
	pkg      *types.Package
	info     types.Info
	at       token.Pos
	selector *ast.SelectorExpr // if the cursor follows a dot
	literal  *ast.CompositeLit // if it is an element or a key of one
}

// look returns the view from the word source[from:to], or nil if that is not in Go code.
func look(ctx context.Context, s *engine.Session, source string, from, to int) *view {
	decls := parseDraft(source[:from], source[from:to], source[to:])
	if decls == nil {
		return nil
	}
	v := &view{checked: map[string]*types.Package{}, fset: token.NewFileSet()}
	v.archives = importer.ForCompiler(v.fset, "gc", v.openArchive)
	var err error
	if v.memory, v.index, err = s.Draft(ctx, decls); err != nil {
		return nil
	}
	program, imports := v.memory.Whole().Source(v.index)
	if v.file, _ = parser.ParseFile(v.fset, "", program, parser.ParseComments); v.file == nil {
		return nil
	}
	ast.PreorderStack(v.file, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && strings.HasPrefix(id.Name, marker) {
			v.settle(id, stack)
		}
		return true
	})
	if !v.at.IsValid() {
		return nil
	}
	v.index.Compile(imports)
	v.info.Types, v.info.Uses = map[ast.Expr]types.TypeAndValue{}, map[*ast.Ident]types.Object{}
	config := types.Config{Importer: v, Error: func(error) {}, FakeImportC: true}
	v.pkg, _ = config.Check("main", v.fset, []*ast.File{v.file}, &v.info)
	return v
}

// settle notes where the marker is, and gives back the word that it replaced.
func (v *view) settle(id *ast.Ident, stack []ast.Node) {
	v.at = id.Pos()
	if word := id.Name[len(marker):]; word != "" {
		id.Name = word
	}
	switch parent := stack[len(stack)-1].(type) {
	case *ast.SelectorExpr:
		if parent.Sel == id {
			v.selector = parent
		}
	case *ast.CompositeLit:
		if parent.Type != id {
			v.literal = parent
		}
	case *ast.KeyValueExpr:
		if parent.Key == id {
			v.literal, _ = stack[len(stack)-2].(*ast.CompositeLit)
		}
	}
}

// parseDraft parses a half-written cell with its word marked. It tries the whole
// cell, then the part before the cursor with its brackets closed, and at last
// the chain of selectors alone.
func parseDraft(before, word, after string) []cell.Decl {
	head := before + marker + word
	closers := cell.Split(head).Closers()
	inner := len(closers) - len(strings.TrimLeft(closers, ")]"))
	line, rest, _ := strings.Cut(after, "\n")
	chain := before[len(strings.TrimRightFunc(before, func(r rune) bool { return inWord(r) || r == '.' })):]
	drafts := []string{
		head + after,
		head + closers[:inner] + "\n" + rest,
		head + line + " {}\n" + rest,
		head + closers,
		head + closers[:inner] + " {}" + closers[inner:], // the head of an if, a for or a func
		head + ";; {}" + closers,
		head + "; {}" + closers,
		head + ":" + closers, // a case
	}
	if !cell.Split(head).HasMain() {
		for _, draft := range slices.Clone(drafts) {
			drafts = append(drafts, "%%\n"+draft)
		}
	}
	for _, draft := range append(drafts, "%%\n"+chain+marker+word) {
		if decls, err := cell.Split(draft).Parse(); err == nil {
			return decls
		}
	}
	return nil
}

// importable returns the path of each package that a name would stand for.
func (v *view) importable() map[string]string {
	paths := map[string]string{}
	for name, list := range v.index.All() {
		paths[name] = list[0]
	}
	for _, d := range v.memory {
		if d.Kind == token.IMPORT && len(d.Names) > 0 {
			paths[d.Names[0]] = d.Path
		}
	}
	return paths
}

// objects returns what the word at the cursor could name.
func (v *view) objects() map[string]types.Object {
	objects := map[string]types.Object{}
	add := func(o types.Object) {
		if name := o.Name(); objects[name] == nil && !strings.HasPrefix(name, "_") && (o.Exported() || o.Pkg() == v.pkg || o.Pkg() == nil) {
			objects[name] = o
		}
	}
	if v.selector != nil {
		v.members(add)
		return objects
	}
	if v.literal != nil {
		addFields(v.info.TypeOf(v.literal), add)
	}
	innermost := v.pkg.Scope().Innermost(v.at)
	for scope := innermost; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			o := scope.Lookup(name)
			if _, visible := innermost.LookupParent(name, v.at); visible == o || o.Pos() == v.at {
				add(o)
			}
		}
	}
	delete(objects, "main")
	return objects
}

func (v *view) members(add func(types.Object)) {
	if id, ok := v.selector.X.(*ast.Ident); ok {
		if name, ok := v.info.Uses[id].(*types.PkgName); ok {
			for _, member := range name.Imported().Scope().Names() {
				add(name.Imported().Scope().Lookup(member))
			}
			return
		}
	}
	t := v.info.TypeOf(v.selector.X)
	if t == nil { // the checker gave up on the statement around it
		if types.CheckExpr(v.fset, v.pkg, v.selector.Pos(), v.selector.X, &v.info) != nil {
			return
		}
		if t = v.info.TypeOf(v.selector.X); t == nil {
			return
		}
	}
	addFields(t, add)
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		add(method.Obj())
	}
}

// addFields adds a struct's fields, and then those of the structs that it embeds.
func addFields(t types.Type, add func(types.Object)) {
	seen := map[types.Type]bool{nil: true}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		if t = queue[0]; seen[t] {
			continue
		}
		seen[t] = true
		switch t := t.Underlying().(type) {
		case *types.Pointer:
			queue = append(queue, t.Elem())
		case *types.Struct:
			for field := range t.Fields() {
				if add(field); field.Embedded() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
}
