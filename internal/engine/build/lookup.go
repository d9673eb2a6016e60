//go:build !js

package build

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/invariants/invariants/internal/engine/cell"
)

// What an [Index] asks of the go command.

// standard reads the folders of the standard library, which takes a hundredth
// of the time of "go list std". A few of them are for other platforms.
func (x Index) standard() map[string][]string {
	s := x.b.setup
	if s.standard != nil {
		return s.standard
	}
	_ = fs.WalkDir(os.DirFS(s.goEnv["GOROOT"]+"/src"), ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && (slices.Contains([]string{"builtin", "cmd", "internal", "testdata", "vendor"}, entry.Name()) || entry.Name()[0] == '_') {
			return fs.SkipDir
		}
		dir := path.Dir(file)
		prefix, _, _ := module.SplitPathVersion(dir)
		if name := path.Base(prefix); strings.HasSuffix(file, ".go") && dir != "." && !slices.Contains(s.standard[name], dir) {
			put(&s.standard, name, likeliestFirst(append(s.standard[name], dir)))
		}
		return nil
	})
	return s.standard
}

func (x Index) others() map[string][]string {
	s := x.b.setup
	if s.others != nil {
		return s.others
	}
	patterns := []string{"work"}
	content, _ := os.ReadFile(x.b.Dir + "/go.mod")
	if mod, err := modfile.ParseLax("go.mod", content, nil); err == nil {
		for _, required := range mod.Require {
			patterns = append(patterns, required.Mod.Path+"/...")
		}
	}
	packages, _ := x.b.list(x.ctx, []string{"-find"}, patterns)
	for _, p := range packages {
		if p.Name != "" && p.Name != "main" && !isInternal(p.ImportPath) {
			put(&s.others, p.Name, likeliestFirst(append(s.others[p.Name], p.ImportPath)))
		}
	}
	return s.others
}

// lists returns the packages by name, in the order to look in them.
func (x Index) lists() []func() map[string][]string {
	afresh := func() map[string][]string { // the package may be newer than the list
		x.b.setup.others = nil
		return x.others()
	}
	return []func() map[string][]string{x.standard, func() map[string][]string { return x.b.setup.others }, afresh}
}

// Package returns the package at an import path, or nil.
func (x Index) Package(path string) *Package {
	_, _ = x.b.names(x.ctx, false, []string{path})
	return x.b.setup.found[path]
}

// Compile compiles several packages at once, which is quicker than asking for each archive in turn.
func (x Index) Compile(paths []string) { _, _ = x.b.load(x.ctx, false, paths) }

// Archive compiles a package if need be, and returns the file that describes its types.
func (x Index) Archive(path string) (string, error) {
	if _, err := x.b.load(x.ctx, false, []string{path}); err != nil {
		return "", err
	}
	return x.b.setup.compiled[path].Export, nil
}

// Results maps the names that a package exports to the type of each one's
// result, as its source spells it, if it is a function with just one.
func (x Index) Results(path string) map[string]string {
	if names, ok := x.b.setup.exports[path]; ok {
		return names
	}
	p, names := x.Package(path), map[string]string{}
	if p == nil {
		return nil
	}
	for _, name := range slices.Concat(p.GoFiles, p.CgoFiles) {
		file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, 0)
		if file == nil || file.Scope == nil { //nolint:staticcheck // enough for the names at the top of a file
			continue
		}
		for name, object := range file.Scope.Objects { //nolint:staticcheck
			if f, isFunc := object.Decl.(*ast.FuncDecl); isFunc && ast.IsExported(name) {
				names[strings.Clone(name)] = cell.SoleResult(f)
			} else if ast.IsExported(name) {
				names[strings.Clone(name)] = ""
			}
		}
	}
	put(&x.b.setup.exports, path, names)
	return names
}
