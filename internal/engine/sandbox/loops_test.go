package sandbox_test

import (
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/engine/sandbox"
)

func TestOnlyALoopThatCannotEndIsTrapped(t *testing.T) {
	t.Parallel()
	for want, bodies := range map[int][]string{
		0: {
			"for n > 0 { n-- }",
			"for i := 0; i < n; i++ {}",
			"for n > 0 { (n), _ = 0, 1 }",
			"for n > 0 { for n = range 1 {} }",
			"for { if n > 0 { break } }",
			"for { return }",
			"for { goto out }; out:",
			"out: for range 3 { for { continue out } }",
			"p := &n; for n > 0 { *p-- }",
			"less := func() { n-- }; for n > 0 { less() }",
			"less := func() { n-- }; func() { for n > 0 { less() } }()",
			"for global > 0 { g() }",
			"for g() {}",
			"for list[0] > 0 { g(list) }",
			"for len(list) > 0 { list = list[1:] }",
			"for len(set) > 0 { clear(set) }",
			"for pair != other { pair[0]++ }",
			"s := pair[:]; for pair != other { s[0]++ }",
			"var c counter; for c < 3 { c.add() }",
			"defer func() { recover() }(); for i := 0; ; i++ { _ = list[i] }",
			"go func() { for { g() } }()",
			"iter.Pull(func(yield func(int) bool) { for { yield(1) } })",
			"true := 1 > 0; for true { true = false }",
		},
		1: {
			"for {}",
			"for true { g() }",
			"for i := 0; ; i++ { switch { case i > 0: break } }",
			"n--; for n > 0 && !(n == 3) { n := n / 2; g(n) }; n++",
			"for i := 0; i < len(list); { n += list[i] }",
			"for { g(func() { return }) }",
			"for i := 0; i < n; i++ { for j := 0; j < n; i++ {} }",
		},
		2: {"for { for {} }"},
	} {
		for _, body := range bodies {
			got := sandbox.TrapLoops("package main\nvar global int\nfunc f(n int, list []int, set map[int]bool, pair, other [2]int) { " + body + " }")
			if _, err := parser.ParseFile(token.NewFileSet(), "", got, 0); err != nil || strings.Count(got, "_endless(3)") != want {
				t.Errorf("got %s and %v, want %d traps", got, err, want)
			}
		}
	}
}
