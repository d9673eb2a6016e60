package prove

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A literal plays a game by trying every number for every name. It shares no code with the package.
type literal struct {
	heaps []string
	kinds []kind
	reach func(p []int) int // no name is larger than this in a move from p
	known map[string]bool
}

type kind struct {
	names []string // capitals and chosen numbers
	holds func(env map[string]int) int
}

func newLiteral(moves []string) *literal {
	l := &literal{known: map[string]bool{}}
	grows := false
	for _, text := range moves {
		k := kind{holds: interpret(text)}
		for _, name := range regexp.MustCompile(`\b[A-Za-z]+\b\(?`).FindAllString(text, -1) {
			if len(name) == 1 {
				l.heaps = append(l.heaps, strings.ToLower(name))
			}
			if (len(name) > 1 || name < "a") && !strings.HasSuffix(name, "(") && !slices.Contains(k.names, name) {
				k.names = append(k.names, name)
			}
		}
		l.kinds, grows = append(l.kinds, k), grows || regexp.MustCompile(`[A-Z] (== [^&]*[+*]|>=? [a-z])`).MatchString(text)
	}
	slices.Sort(l.heaps)
	l.heaps = slices.Compact(l.heaps)
	if l.reach = slices.Max[[]int]; grows {
		l.reach = func(p []int) int { return 2*slices.Max(p) + 10 }
	}
	return l
}

func interpret(text string) func(map[string]int) int {
	tree, err := parser.ParseExpr(text)
	if err != nil {
		panic(err)
	}
	return func(env map[string]int) int { return valueOf(tree, env) }
}

func valueOf(e ast.Expr, env map[string]int) int {
	truth := func(b bool) int {
		if b {
			return 1
		}
		return 0
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return env[e.Name]
	case *ast.BasicLit:
		n, _ := strconv.Atoi(e.Value)
		return n
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return 1 - valueOf(e.X, env)
		}
		return -valueOf(e.X, env)
	case *ast.CallExpr:
		var args []int
		for _, arg := range e.Args {
			args = append(args, valueOf(arg, env))
		}
		return map[string]int{"min": slices.Min(args), "max": slices.Max(args), "abs": max(args[0], -args[0])}[fmt.Sprint(e.Fun)]
	}
	b := ast.Unparen(e).(*ast.BinaryExpr)
	x := valueOf(b.X, env)
	if b.Op == token.LAND && x == 0 {
		return 0
	}
	switch y := valueOf(b.Y, env); b.Op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	case token.QUO:
		return (x - (x%y+y)%y) / y
	case token.REM:
		return (x%y + y) % y
	case token.XOR:
		return x ^ y
	case token.AND, token.LAND:
		return x & y
	case token.OR, token.LOR:
		return x | y
	case token.AND_NOT:
		return x &^ y
	case token.EQL, token.NEQ:
		return truth(x == y == (b.Op == token.EQL))
	case token.LSS, token.GEQ:
		return truth(x < y == (b.Op == token.LSS))
	default:
		return truth(x > y == (b.Op == token.GTR))
	}
}

// box lists the positions whose heaps are all below side.
func box(heaps, side int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for p := make([]int, heaps); yield(slices.Clone(p)); {
			i := 0
			for ; i < heaps && p[i] == side-1; i++ {
				p[i] = 0
			}
			if i == heaps {
				return
			}
			p[i]++
		}
	}
}

func (l *literal) env(p []int) map[string]int {
	env := map[string]int{}
	for i, name := range l.heaps {
		env[name] = p[i]
	}
	return env
}

func (l *literal) options(p []int) (all [][]int) {
	env := l.env(p)
	for _, k := range l.kinds {
		for values := range box(len(k.names), l.reach(p)+1) {
			for i, name := range k.names {
				env[name] = values[i]
			}
			if k.holds(env) == 1 {
				q := slices.Clone(p)
				for i, name := range l.heaps {
					if slices.Contains(k.names, strings.ToUpper(name)) {
						q[i] = env[strings.ToUpper(name)]
					}
				}
				all = append(all, q)
			}
		}
	}
	return all
}

func (l *literal) joins(p, q []int) bool {
	return slices.ContainsFunc(l.options(p), func(option []int) bool { return slices.Equal(option, q) })
}

func (l *literal) loses(p []int) bool {
	key := fmt.Sprint(p)
	if _, ok := l.known[key]; !ok {
		l.known[key] = !slices.ContainsFunc(l.options(p), l.loses)
	}
	return l.known[key]
}
