//go:build !js

package build

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/pipe"
)

// A Bundle is several cells' programs in one file, which holds what they share only once.
//
// Each is compiled as a package of its own. Only the chosen one may run its
// initialisers, so a package that they all import marks the others' as done.
type Bundle struct {
	b        *Builder
	chooser  string // its source
	indexes  []int  // of the cells that have compiled
	packages map[string]*Package
}

const chooserSource = `package choose
import ("syscall"; _ "unsafe")
var Main func()
var chosen, _ = syscall.Getenv("` + pipe.EnvCell + `")
`

// skipSource sets the state that the runtime keeps for a package's initialisers.
const skipSource = `
//go:linkname task%[1]d cell%[1]d..inittask
var task%[1]d struct{ state, functions uint32 }
func init() { if chosen != "%[1]d" { task%[1]d.state = 2 } }
`

// NewBundle starts a bundle for cells with some indexes. The caller has called [Builder.Refresh].
func (b *Builder) NewBundle(indexes []int) *Bundle {
	x := &Bundle{b: b, chooser: chooserSource, packages: map[string]*Package{}}
	for _, index := range indexes {
		x.chooser += fmt.Sprintf(skipSource, index)
	}
	return x
}

// Add compiles a program, which is then chosen by an index.
func (x *Bundle) Add(ctx context.Context, index int, source string, imports []string) error {
	if !x.b.isPlain(source, imports) {
		return cmp.Or(x.b.setup.whyNot, errUnusual)
	}
	source, packages, err := x.b.complete(ctx, source, append(imports, "syscall"))
	if err != nil {
		return err
	}
	for _, p := range packages {
		x.packages[p.ImportPath] = p
	}
	if x.packages["choose"] == nil {
		err = x.compile(ctx, "choose", x.chooser)
	}
	if err == nil {
		err = x.compile(ctx, fmt.Sprint("cell", index), withImports(source, `_choose "choose"`)+"\nfunc init() { _choose.Main = main }\n")
	}
	if err == nil {
		x.indexes = append(x.indexes, index)
	}
	return err
}

// Link returns the program, or nil if nothing was added.
func (x *Bundle) Link(ctx context.Context) ([]byte, error) {
	if x.indexes == nil {
		return nil, nil
	}
	main := "package main\nimport \"choose\"\nfunc main() { choose.Main() }\n"
	for _, index := range x.indexes {
		main = withImports(main, fmt.Sprintf(`_ "cell%d"`, index))
	}
	if err := x.compile(ctx, "main", main); err != nil {
		return nil, err
	}
	exe := filepath.Join(x.b.work, "bundle")
	_, err := x.b.tool(ctx, x.b.setup.env, strings.NewReader(x.config()),
		slices.Concat(withoutID(x.b.setup.link), []string{"-s", "-w", "-importcfg", "/dev/stdin", "-o", exe, x.packages["main"].Export}))
	if err != nil {
		return nil, err
	}
	return os.ReadFile(exe)
}

func (x *Bundle) config() string { return importConfig(slices.Collect(maps.Values(x.packages))) }

func (x *Bundle) compile(ctx context.Context, path, source string) error {
	archive := filepath.Join(x.b.work, path+".a")
	if err := x.b.writeSource(source, Program); err != nil {
		return err
	}
	_, err := x.b.tool(ctx, x.b.setup.env, strings.NewReader(x.config()),
		slices.Concat(x.b.setup.compile, []string{"-p", path, "-trimpath", x.b.Dir, "-importcfg", "/dev/stdin", "-o", archive, "main.go"}))
	if err == nil {
		x.packages[path] = &Package{ImportPath: path, Export: archive}
	}
	return err
}
