// Package assist completes and explains the name at the cursor in a cell. It
// type-checks the cell with the remembered declarations, so it needs no gopls.
package assist

import (
	"context"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/cell"
)

// Candidate is one way to complete a name.
type Candidate struct {
	Name string
	Kind string // "func", "type", "package" and so on
}

var (
	commandLine = regexp.MustCompile(`(?:^|\n)(?://gonb:)?(%%?\w*)$`)
	importPath  = regexp.MustCompile(`\bimport\s*(?:\([^)]*?)?(?:[\w.]+\s+)?"([\w./-]*)$`)
)

// Complete returns, sorted, what could replace source[from:cursor]. Both count bytes.
func Complete(ctx context.Context, s *engine.Session, source string, cursor int) (from int, candidates []Candidate) {
	from = wordStart(source, cursor)
	kinds := map[string]string{}
	if match := commandLine.FindStringSubmatchIndex(source[:cursor]); match != nil {
		from = match[2]
		for _, name := range engine.Commands() {
			kinds[name] = "command"
		}
	} else if match := importPath.FindStringSubmatchIndex(source[:cursor]); match != nil {
		from = match[2]
		if _, index, err := s.Draft(ctx, nil); err == nil {
			for _, paths := range index.All() {
				for _, path := range paths {
					kinds[path] = "package"
				}
			}
		}
	} else if v := look(ctx, s, source, from, wordEnd(source, cursor)); v != nil {
		if v.selector == nil {
			for name := range v.importable() {
				kinds[name] = "package"
			}
			for tok := token.BREAK; tok.IsKeyword(); tok++ {
				kinds[tok.String()] = "keyword"
			}
		}
		for name, object := range v.objects() {
			kinds[name] = kindOf(object)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		if strings.HasPrefix(name, source[from:cursor]) {
			candidates = append(candidates, Candidate{name, kinds[name]})
		}
	}
	return from, candidates
}

func kindOf(object types.Object) string {
	switch object.(type) {
	case *types.Func, *types.Builtin:
		return "func"
	case *types.TypeName:
		return "type"
	case *types.PkgName:
		return "package"
	case *types.Const:
		return "const"
	}
	return "var"
}

// Explain returns the declaration and doc comment of the name at the cursor, or
// else of the function whose arguments the cursor is among, or "".
func Explain(ctx context.Context, s *engine.Session, source string, cursor int) string {
	for _, at := range []int{cursor, openCall(source, cursor)} {
		from, to := wordStart(source, at), wordEnd(source, at)
		if from == to {
			continue
		}
		if v := look(ctx, s, source, from, to); v != nil {
			if text := v.explain(source[from:to]); text != "" {
				return text
			}
		}
	}
	return ""
}

// openCall returns the offset of the parenthesis that is open at the cursor, or the cursor.
func openCall(source string, cursor int) int {
	const reach = 2000 // each step reads the cell again
	depth := len(cell.Split(source[:cursor]).Closers())
	for at := cursor - 1; at >= max(0, cursor-reach) && depth > 0; at-- {
		if source[at] == '(' && len(cell.Split(source[:at]).Closers()) < depth {
			return at
		}
	}
	return cursor
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordStart(source string, at int) int { return len(strings.TrimRightFunc(source[:at], inWord)) }

func wordEnd(source string, at int) int {
	return len(source) - len(strings.TrimLeftFunc(source[at:], inWord))
}
