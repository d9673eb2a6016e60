package sandbox

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// maxTurns lets an endless loop print, or panic, as it would have.
const maxTurns = 1000

// newTrap returns the function that an endless loop calls on each turn.
func newTrap() func(line uint32) {
	turns := 0
	return func(line uint32) {
		if turns++; turns > maxTurns {
			fail(fmt.Sprintf("is still running after %d turns of the loop on line %d, which has no way to end.", maxTurns, line))
		}
	}
}

// TrapLoops returns a program's source with a trap in each loop that plainly
// cannot end, so that the sandbox need not wait for the time limit. It never
// changes a program that would have given an answer, and it misses many loops.
func TrapLoops(source string) string {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, 0)
	if err != nil || has(file, outlivesLoop) {
		return source
	}
	var loops []*ast.ForStmt
	ast.PreorderStack(file, nil, func(n ast.Node, outer []ast.Node) bool {
		if loop, ok := n.(*ast.ForStmt); ok && !leaves(loop) {
			for _, function := range slices.Backward(outer) {
				if isFunction(function) {
					if loop.Cond == nil || steady(loop.Cond, loop, function) {
						loops = append(loops, loop)
					}
					break
				}
			}
		}
		return true
	})
	if loops == nil {
		return source
	}
	slices.SortFunc(loops, func(a, b *ast.ForStmt) int { return int(b.Body.Lbrace - a.Body.Lbrace) })
	for _, loop := range loops {
		at := files.PositionFor(loop.Body.Lbrace, false).Offset + 1
		source = fmt.Sprintf("%s_endless(%d);%s", source[:at], files.Position(loop.For).Line, source[at:])
	}
	return source + "\n//go:wasmimport sandbox endless\nfunc _endless(uint32)\n"
}

func has(root ast.Node, wanted func(ast.Node) bool) bool {
	for n := range ast.Preorder(root) {
		if wanted(n) {
			return true
		}
	}
	return false
}

func isFunction(n ast.Node) bool {
	switch n.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}

// outlivesLoop reports whether n may let a program go on although a loop in it does not end.
func outlivesLoop(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.GoStmt, *ast.ChanType, *ast.SelectStmt:
		return true
	case *ast.Ident:
		return slices.Contains([]string{"recover", "Pull", "Pull2", "Go", "AfterFunc"}, n.Name)
	}
	return false
}

// leaves reports whether a loop's body has a statement that may leave it.
func leaves(loop *ast.ForStmt) (found bool) {
	ast.PreorderStack(loop.Body, nil, func(n ast.Node, outer []ast.Node) bool {
		switch n := n.(type) {
		case *ast.ReturnStmt:
			found = true
		case *ast.BranchStmt:
			found = found || n.Label != nil || n.Tok == token.BREAK && !slices.ContainsFunc(outer, takesBreak)
		}
		return !isFunction(n)
	})
	return found
}

func takesBreak(n ast.Node) bool {
	switch n.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt:
		return true
	}
	return false
}

// steady reports whether an expression has the same value on every turn of a loop in some function.
func steady(e ast.Expr, loop *ast.ForStmt, function ast.Node) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		return true
	case *ast.BinaryExpr:
		return steady(e.X, loop, function) && steady(e.Y, loop, function)
	case *ast.UnaryExpr:
		return (e.Op == token.NOT || e.Op == token.SUB) && steady(e.X, loop, function)
	case *ast.CallExpr:
		name, ok := e.Fun.(*ast.Ident)
		return ok && name.Obj == nil && name.Name == "len" && len(e.Args) == 1 && isList(e.Args[0]) && steady(e.Args[0], loop, function)
	case *ast.Ident:
		if e.Obj == nil {
			return e.Name == "true"
		}
		return within(e.Obj.Pos(), function) && !changes(e, loop, function)
	}
	return false
}

func within(at token.Pos, n ast.Node) bool { return n.Pos() <= at && at < n.End() }

// isList reports whether e is a parameter that is written as a slice or an array.
// Only an assignment changes the length of that, unlike a map's, and it has no methods.
func isList(e ast.Expr) (ok bool) {
	if name, _ := e.(*ast.Ident); name != nil && name.Obj != nil {
		if field, _ := name.Obj.Decl.(*ast.Field); field != nil {
			_, ok = field.Type.(*ast.ArrayType)
		}
	}
	return ok
}

// changes reports whether a function's own variable may change while one of its loops runs.
func changes(variable *ast.Ident, loop *ast.ForStmt, function ast.Node) (found bool) {
	is := func(e ast.Expr) bool {
		name, ok := ast.Unparen(e).(*ast.Ident)
		return ok && name.Obj == variable.Obj
	}
	isSlice := isList(variable) && variable.Obj.Decl.(*ast.Field).Type.(*ast.ArrayType).Len == nil
	ast.PreorderStack(function, nil, func(n ast.Node, outer []ast.Node) bool {
		assigned, shared := false, false
		switch n := n.(type) {
		case *ast.AssignStmt:
			assigned = slices.ContainsFunc(n.Lhs, is)
		case *ast.IncDecStmt:
			assigned = is(n.X)
		case *ast.RangeStmt:
			assigned = is(n.Key) || is(n.Value)
		case *ast.UnaryExpr:
			shared = n.Op == token.AND && is(n.X)
		case *ast.SelectorExpr:
			shared = is(n.X)
		case *ast.IndexExpr:
			shared = is(n.X) && !isSlice
		case *ast.SliceExpr:
			shared = is(n.X) && !isSlice
		}
		found = found || shared || assigned && (within(n.Pos(), loop) && n != loop.Init || slices.ContainsFunc(outer[1:], isFunction))
		return true
	})
	return found
}
