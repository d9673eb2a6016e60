package cell

import (
	"go/ast"
	"go/printer"
	"go/token"
	"slices"
	"strings"
)

// freeNames returns, sorted, the names in nodes that are not local, and
// "name.Member" for each selection from one. Without types it cannot tell a
// struct literal's field from a map literal's key, and counts both.
func freeNames(file *ast.File, nodes []ast.Node) []string {
	// The parser's own resolution is deprecated for the doubt just named. It is
	// what goimports uses, and unlike go/types it needs no imported package.
	free := func(id *ast.Ident) bool {
		return id.Obj == nil || file.Scope.Lookup(id.Name) == id.Obj //nolint:staticcheck
	}
	var names []string
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			if id, ok := n.X.(*ast.Ident); ok && free(id) {
				names = append(names, id.Name+"."+n.Sel.Name)
			}
			ast.Inspect(n.X, visit)
			return false
		case *ast.Ident:
			if free(n) {
				names = append(names, n.Name)
			}
		}
		return true
	}
	for _, n := range nodes {
		ast.Inspect(n, visit)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// mayAct reports whether evaluating n may call a function, wait on a channel or panic.
func mayAct(n ast.Node) bool {
	acts := false
	ast.Inspect(n, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr, *ast.IndexExpr, *ast.SliceExpr, *ast.TypeAssertExpr:
			acts = true
		case *ast.BinaryExpr:
			acts = acts || n.Op == token.QUO || n.Op == token.REM
		case *ast.UnaryExpr:
			acts = acts || n.Op == token.ARROW
		}
		return !acts
	})
	return acts
}

// typeName returns T from a receiver such as *T[K, V].
func typeName(receiver ast.Expr) string {
	for n := range ast.Preorder(receiver) {
		if id, ok := n.(*ast.Ident); ok {
			return id.Name
		}
	}
	return ""
}

func identNames(ids []*ast.Ident) []string {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.Name
	}
	return names
}

// locals returns the names that are declared inside a function.
func locals(f *ast.FuncDecl) (names []string) {
	for n := range ast.Preorder(f) {
		if id, ok := n.(*ast.Ident); ok && id != f.Name && id.Obj != nil && id.Obj.Pos() == id.Pos() { //nolint:staticcheck // see freeNames
			names = append(names, id.Name)
		}
	}
	return names
}

// SoleResult returns the type of a function's result, or "" unless it has exactly one, not counting an error after it.
func SoleResult(f *ast.FuncDecl) string {
	if n := f.Type.Results.NumFields(); n != 1 && (n != 2 || written(f.Type.Results.List[len(f.Type.Results.List)-1].Type) != "error") {
		return ""
	}
	return written(f.Type.Results.List[0].Type)
}

func lastCall(f *ast.FuncDecl) string {
	if f.Body == nil || len(f.Body.List) == 0 {
		return ""
	}
	if last, ok := f.Body.List[len(f.Body.List)-1].(*ast.ExprStmt); ok {
		if call, ok := last.X.(*ast.CallExpr); ok {
			return written(call)
		}
	}
	return ""
}

// written returns an expression on one line. Package go/types would add a fifth to every exported page's player.
func written(expr ast.Expr) string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), expr) // a Builder takes everything
	return strings.Join(strings.Fields(text.String()), " ")
}
