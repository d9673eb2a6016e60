package assist

import (
	"go/ast"
	"go/doc/comment"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// explain describes what a name means at the cursor, or returns "".
func (v *view) explain(name string) string {
	object := v.objects()[name]
	if imported, ok := object.(*types.PkgName); ok {
		return v.explainPackage(imported.Imported().Path())
	}
	switch {
	case object == nil && v.selector == nil:
		if path := v.importable()[name]; path != "" {
			return v.explainPackage(path)
		}
		return ""
	case object == nil:
		return ""
	case object.Pkg() == nil:
		return v.explainBuiltin(name)
	}
	return join(v.declaration(object), v.comment(object))
}

// declaration writes an object as Go would, with a type's visible fields and methods.
func (v *view) declaration(object types.Object) string {
	qualifier := func(p *types.Package) string {
		if p == v.pkg {
			return ""
		}
		return p.Name()
	}
	text := types.ObjectString(object, qualifier)
	visible := func(o types.Object) bool { return o.Exported() || o.Pkg() == v.pkg }
	switch object := object.(type) {
	case *types.Const:
		text += " = " + object.Val().String()
	case *types.TypeName:
		if fields, ok := object.Type().Underlying().(*types.Struct); ok {
			text = "type " + types.TypeString(object.Type(), qualifier) + " struct {\n"
			for field := range fields.Fields() {
				if visible(field) {
					text += "    " + field.Name() + " " + types.TypeString(field.Type(), qualifier) + "\n"
				}
			}
			text += "}"
		}
		for _, method := range typeutil.IntuitiveMethodSet(object.Type(), nil) {
			if visible(method.Obj()) && !types.IsInterface(object.Type()) {
				text += "\n" + types.ObjectString(method.Obj(), qualifier)
			}
		}
	}
	return text
}

// comment returns an object's doc comment.
func (v *view) comment(object types.Object) string {
	if object.Pkg() == v.pkg {
		return commentOn(v.file, func(id *ast.Ident) bool { return id.Pos() == object.Pos() })
	}
	place, p := v.fset.Position(object.Pos()), v.index.Package(object.Pkg().Path())
	if p == nil {
		return ""
	}
	return commentOn(v.parse(p.Dir, filepath.Base(place.Filename)), func(id *ast.Ident) bool {
		return id.Name == object.Name() && v.fset.Position(id.Pos()).Line == place.Line
	})
}

// parse returns an empty file if it cannot do better.
func (v *view) parse(dir, name string) *ast.File {
	if file, _ := parser.ParseFile(v.fset, filepath.Join(dir, name), nil, parser.ParseComments|parser.SkipObjectResolution); file != nil {
		return file
	}
	return &ast.File{Name: &ast.Ident{}}
}

// commentOn returns the comment on the declaration of the first name that matches.
func commentOn(file *ast.File, matches func(*ast.Ident) bool) (text string) {
	found := false
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); !ok || found || !matches(id) {
			return !found
		}
		found = true
		switch parent := stack[len(stack)-1].(type) {
		case *ast.FuncDecl:
			text = parent.Doc.Text()
		case *ast.Field:
			text = parent.Doc.Text() + parent.Comment.Text()
		case *ast.TypeSpec:
			text = parent.Doc.Text() + parent.Comment.Text()
		case *ast.ValueSpec:
			text = parent.Doc.Text() + parent.Comment.Text()
		}
		if group, ok := stack[max(0, len(stack)-2)].(*ast.GenDecl); ok && text == "" {
			text = group.Doc.Text()
		}
		return false
	})
	return text
}

func (v *view) explainPackage(path string) string {
	p := v.index.Package(path)
	if p == nil {
		return ""
	}
	text := ""
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(v.fset, filepath.Join(p.Dir, name), nil, parser.ParseComments|parser.PackageClauseOnly)
		if err == nil {
			text += file.Doc.Text()
		}
	}
	return join("package "+p.Name+` // import "`+path+`"`, text)
}

// explainBuiltin reads the package that documents len, int and their like.
func (v *view) explainBuiltin(name string) string {
	p := v.index.Package("builtin")
	if p == nil {
		return ""
	}
	file := v.parse(p.Dir, "builtin.go")
	heading, declared := name, map[token.Pos]bool{}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.FuncDecl:
			if declared[n.Name.Pos()] = true; n.Name.Name == name {
				heading = "func " + name + strings.TrimPrefix(types.ExprString(n.Type), "func")
			}
		case *ast.TypeSpec:
			declared[n.Name.Pos()] = true
		case *ast.ValueSpec:
			declared[n.Names[0].Pos()] = true
		}
	}
	return join(heading, commentOn(file, func(id *ast.Ident) bool { return id.Name == name && declared[id.Pos()] }))
}

// join puts a doc comment, laid out as go doc does, under a declaration.
func join(declaration, doc string) string {
	parser := comment.Parser{LookupSym: func(string, string) bool { return true }}
	return strings.TrimSpace(declaration + "\n\n" + string(new(comment.Printer).Text(parser.Parse(doc))))
}
