//go:build !js

package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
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
	indexes  []int
	packages map[string]*Package
}

const chooser = "choose"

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

// NewBundle starts a bundle. The caller has called [Builder.Refresh], and builds nothing else meanwhile.
func (b *Builder) NewBundle() *Bundle { return &Bundle{b: b, packages: map[string]*Package{}} }

// Add compiles a program, which is then chosen by an index.
func (x *Bundle) Add(ctx context.Context, index int, source string, imports []string) error {
	if !x.b.isPlain(source, imports) {
		return errUnusual
	}
	source, packages, err := x.b.complete(ctx, source, append(imports, "syscall"))
	if err != nil {
		return err
	}
	for _, p := range packages {
		x.packages[p.ImportPath] = p
	}
	if x.packages[chooser] == nil {
		err = x.compile(ctx, chooser, chooserSource)
	}
	if err == nil {
		err = x.compile(ctx, fmt.Sprint("cell", index), withImports(source, `_choose "choose"`)+"\nfunc init() { _choose.Main = main }\n")
	}
	if err == nil {
		x.indexes = append(x.indexes, index)
	}
	return err
}

// Link returns the file, which lasts until the next bundle, or "" if nothing was added.
func (x *Bundle) Link(ctx context.Context) (string, error) {
	if x.indexes == nil {
		return "", nil
	}
	choose, main := chooserSource, "package main\nimport \"choose\"\nfunc main() { choose.Main() }\n"
	for _, index := range x.indexes {
		choose, main = choose+fmt.Sprintf(skipSource, index), withImports(main, fmt.Sprintf(`_ "cell%d"`, index))
	}
	// What the chooser exports has not changed, so the cells still fit it.
	if err := errors.Join(x.compile(ctx, chooser, choose), x.compile(ctx, "main", main)); err != nil {
		return "", err
	}
	exe := filepath.Join(x.b.work, "bundle")
	_, err := x.b.tool(ctx, x.b.setup.env, strings.NewReader(x.config()),
		slices.Concat(x.b.setup.link, []string{"-s", "-w", "-buildid=", "-importcfg", "/dev/stdin", "-o", exe, x.packages["main"].Export}))
	return exe, err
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
