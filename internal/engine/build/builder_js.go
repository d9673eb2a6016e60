package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/web/machine/page"
)

// Builder builds one session's programs from a [Kit], with the compiler and the
// linker that the page runs. Its fields are those of a machine's Builder.
type Builder struct {
	Dir, Course string
	Env, Flags  []string
	AutoGet     bool

	keeper *process.Keeper
	kit    Kit
	named  map[bool]map[string][]string // the paths by name: in the standard library, and outside it
	built  []string                     // least recently used first
}

// maxBuilt bounds the programs that are kept for cells run again unchanged.
const maxBuilt = 8

// New returns a Builder.
func New(keeper *process.Keeper, env []string) (*Builder, error) {
	return &Builder{Dir: "/tmp", Course: "this site", Env: env, keeper: keeper}, nil
}

// Prepare reads the kit, and returns the version of its Go.
func (b *Builder) Prepare(context.Context, string) (settings []string, version string, err error) {
	data, err := os.ReadFile(page.Parts + "kit")
	if err == nil {
		err = json.Unmarshal(data, &b.kit)
	}
	b.named = map[bool]map[string][]string{true: {}, false: {}}
	for _, path := range slices.Sorted(maps.Keys(b.kit.Packages)) {
		if p := b.kit.Packages[path]; p.Results != nil && path != "builtin" {
			b.named[p.Standard][p.Name] = likeliestFirst(append(b.named[p.Standard][p.Name], path))
		}
	}
	return nil, b.kit.Go, err
}

// InitModule does nothing, as a browser has no module.
func (*Builder) InitModule(string) error { return nil }

// Locate does nothing, as a browser has one course.
func (*Builder) Locate(string) {}

// Refresh does nothing, as a kit never changes.
func (*Builder) Refresh(context.Context) error { return nil }

// HasOtherFiles is always false.
func (*Builder) HasOtherFiles() bool { return false }

// Names returns the name of the package at each import path.
func (b *Builder) Names(_ context.Context, paths []string) (map[string]string, error) {
	if _, err := b.kit.Closure(paths); err != nil {
		return nil, err
	}
	names := map[string]string{}
	for _, path := range paths {
		if names[path] = b.kit.Packages[path].Name; isInternal(path) {
			return nil, &MissingError{path, "it is internal"}
		}
	}
	return names, nil
}

// Build compiles a main package of one file with the given imports, and returns the name of its program.
func (b *Builder) Build(ctx context.Context, source string, imports []string, mode Mode) (string, error) {
	if mode == Test || len(b.Flags) > 0 {
		return "", errors.New("%test and %goflags need the go command, which a browser does not have")
	}
	packages, err := b.kit.Closure(append(slices.Clone(imports), "runtime"))
	asks := func(p *Package) bool {
		return b.kit.Packages[p.ImportPath].Formats || p.ImportPath == gonum && (wants{}).with(source).formats
	}
	if slices.ContainsFunc(packages, asks) {
		source, imports = withFormats(source), slices.Concat(imports, Formats)
		packages, err = b.kit.Closure(imports)
	}
	if err != nil {
		return "", err
	}
	exe := b.keeper.Name(digest(source))
	if i := slices.Index(b.built, exe); i >= 0 {
		b.built = append(slices.Delete(b.built, i, i+1), exe)
		return exe, nil
	}
	archive := b.keeper.Name("main.a")
	run := page.Command{
		Program: "compile", Args: slices.Concat(b.kit.Compile, []string{"-importcfg", "importcfg", "-o", "main.a", "main.go"}),
		Env: []string{"GOOS=wasip1", "GOARCH=wasm", "GOROOT=", "GOGC=off", "GOMEMLIMIT=600MiB", "PWD=/tmp"}, Tool: true,
		Texts: map[string]string{"/tmp/main.go": source, "/tmp/importcfg": importConfig(packages)},
		Parts: map[string]string{}, Keep: map[string]string{"/tmp/main.a": archive},
	}
	for _, p := range packages {
		if p.Export != "" && slices.Contains(imports, p.ImportPath) {
			run.Parts[p.Export] = path.Base(p.Export)
		}
	}
	if err := tool(ctx, run); err != nil || mode == Check {
		return "", err
	}
	run.Program, run.Args = "link", slices.Concat(b.kit.Link, []string{"-s", "-w", "-importcfg", "importcfg", "-o", "program", "main.a"})
	var codes []*Package
	clear(run.Parts)
	for _, p := range packages {
		if code := b.kit.Packages[p.ImportPath].Code; code != "" {
			codes = append(codes, &Package{ImportPath: p.ImportPath, Export: code})
			run.Parts[path.Dir(code)] = path.Base(path.Dir(code))
		}
	}
	run.Texts["/tmp/importcfg"] = importConfig(codes)
	run.Made, run.Keep = run.Keep, map[string]string{"/tmp/program": exe}
	if err := tool(ctx, run); err != nil {
		return "", err
	}
	if b.built = append(b.built, exe); len(b.built) > maxBuilt {
		page.Forget(b.built[0])
		b.built = b.built[1:]
	}
	return exe, nil
}

func tool(ctx context.Context, c page.Command) error {
	var said []byte
	end, err := page.Run(ctx, c, func(_ string, text []byte) { said = append(said, text...) }, func() {})
	if err == nil && end.Trap != "" {
		return fmt.Errorf("the browser could not %s this cell: %s", c.Program, end.Trap)
	} else if err == nil && end.Status != 0 {
		return &Error{strings.TrimSpace(string(said))}
	}
	return err
}

func (x Index) standard() map[string][]string { return x.b.named[true] }
func (x Index) others() map[string][]string   { return x.b.named[false] }

func (x Index) lists() []func() map[string][]string {
	return []func() map[string][]string{x.standard, x.others}
}

// Package returns the package at an import path, or nil.
func (x Index) Package(path string) *Package {
	if p := x.b.kit.Packages[path]; p != nil {
		return &p.Package
	}
	return nil
}

// Compile does nothing, as the packages come compiled.
func (Index) Compile([]string) {}

// Archive returns the file that describes a package's types.
func (x Index) Archive(path string) (string, error) {
	if _, err := x.b.kit.Closure([]string{path}); err != nil {
		return "", err
	}
	return x.b.kit.Packages[path].Export, nil
}

// Results maps the names that a package exports to the type of each one's result.
func (x Index) Results(path string) map[string]string {
	if p := x.b.kit.Packages[path]; p != nil {
		return p.Results
	}
	return nil
}
