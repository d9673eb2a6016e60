//go:build !js

package build

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/invariants/invariants/internal/engine/toolchain"
)

// list runs go list.
func (b *Builder) list(ctx context.Context, options, patterns []string) ([]*Package, error) {
	const fields = "-json=ImportPath,Name,Dir,Export,Standard,GoFiles,CgoFiles,EmbedPatterns,Imports,Deps,Error"
	out, err := b.goCommand(ctx, []string{"GOWORK=" + b.setup.leanWork}, slices.Concat([]string{"list", "-e", fields}, options, b.flags(), []string{"--"}, patterns)...)
	if err != nil {
		return nil, err
	}
	var packages []*Package
	for dec := json.NewDecoder(bytes.NewReader(out)); dec.More(); {
		p := &Package{}
		if err := dec.Decode(p); err != nil {
			return nil, &Error{string(out)}
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// require lists packages that must all exist, and watches the folders that can
// be edited. With get, it fetches the modules of those that do not.
func (b *Builder) require(ctx context.Context, get bool, options, paths []string) ([]*Package, error) {
	for _, path := range paths {
		if err := module.CheckImportPath(path); err != nil || slices.Contains([]string{"all", "cmd", "std", "tool", "work"}, path) {
			return nil, &MissingError{path, "that is not an import path"}
		}
	}
	for ; ; get = false {
		start := time.Now()
		packages, err := b.list(ctx, options, paths)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			if p.Dir != "" && !p.Standard && !strings.HasPrefix(p.Dir, b.setup.goEnv["GOMODCACHE"]+"/") && !isLeanCopy(p.Dir) {
				b.setup.watch(folder{p.Dir, len(p.EmbedPatterns) > 0}, start)
			}
		}
		// A broken file is no reason not to find its package: only the cells that use that should fail.
		i := slices.IndexFunc(packages, func(p *Package) bool { return p.Error != nil && (p.Dir == "" || !slices.Contains(options, "-find")) })
		if i < 0 {
			return packages, nil
		}
		p := packages[i]
		if p.Dir != "" {
			return nil, &Error{strings.TrimPrefix(p.Error.Pos+": "+strings.TrimSpace(p.Error.Err), ": ")}
		}
		if !get || !b.mayFetch(p.ImportPath) {
			reason, _, _ := strings.Cut(p.Error.Err, "; to add")
			return nil, &MissingError{p.ImportPath, reason}
		}
		var missing []string
		for _, p := range packages {
			if p.Dir == "" {
				missing = append(missing, p.ImportPath)
			}
		}
		if err := b.fetch(ctx, missing); err != nil {
			return nil, err
		}
	}
}

func (b *Builder) mayFetch(importPath string) bool {
	if !strings.HasPrefix(importPath+"/", toolchain.Module+"/") {
		first, _, _ := strings.Cut(importPath, "/")
		if strings.Contains(first, ".") {
			return true
		}
	}
	content, _ := os.ReadFile(b.Dir + "/go.mod")
	mod, err := modfile.Parse("go.mod", content, nil)
	return err == nil && slices.ContainsFunc(mod.Replace, func(r *modfile.Replace) bool {
		return strings.HasPrefix(importPath+"/", r.Old.Path+"/")
	})
}

// fetch adds to go.mod the modules of some packages, and of all that they import.
// Unlike go get, this takes a replaced module from its folder without asking the network.
func (b *Builder) fetch(ctx context.Context, paths []string) error {
	missing := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !b.mayFetch(path) })
	if len(missing) == 0 {
		return nil
	}
	list := func(paths []string) ([]byte, error) {
		return b.goCommand(ctx, []string{"GOWORK=off"}, append([]string{"list", "-mod=mod", "-deps", "-f={{if not .Standard}}{{.ImportPath}}{{end}}", "--"}, paths...)...)
	}
	deps, err := list(missing)
	if err == nil { // go.mod gets the modules of only those packages that are named
		_, err = list(strings.Fields(string(deps)))
	}
	if err != nil && ctx.Err() == nil {
		return &MissingError{missing[0], err.Error()}
	}
	return b.Refresh(ctx)
}

// Names returns the name of the package at each import path.
func (b *Builder) Names(ctx context.Context, paths []string) (map[string]string, error) {
	return b.names(ctx, b.AutoGet, paths)
}

func (b *Builder) names(ctx context.Context, get bool, paths []string) (map[string]string, error) {
	names := map[string]string{"C": "C"}
	var unknown []string
	for _, path := range paths {
		if p := b.setup.found[path]; p != nil {
			names[path] = p.Name
		} else if path != "C" {
			unknown = append(unknown, path)
		}
	}
	if len(unknown) == 0 {
		return names, nil
	}
	packages, err := b.require(ctx, get, []string{"-find"}, unknown)
	for _, p := range packages {
		if names[p.ImportPath] = p.Name; p.Error != nil { // the broken file may be the one that named it
			names[p.ImportPath] = filepath.Base(p.Dir)
			continue
		}
		put(&b.setup.found, p.ImportPath, p)
	}
	return names, err
}

// load returns the packages at paths and all that they import, compiled and sorted by path.
func (b *Builder) load(ctx context.Context, get bool, paths []string) ([]*Package, error) {
	if packages, ok := b.setup.closure(paths); ok {
		return packages, nil
	}
	packages, err := b.require(ctx, get, []string{"-export", "-deps"}, paths)
	if err != nil {
		return nil, err
	}
	for _, p := range packages {
		put(&b.setup.compiled, p.ImportPath, p)
	}
	slices.SortFunc(packages, byPath)
	return packages, nil
}

// Warm compiles the packages that some patterns match into the build cache.
func (b *Builder) Warm(ctx context.Context, patterns []string) error {
	_, err := b.goCommand(ctx, []string{"GOWORK=" + b.setup.leanWork}, slices.Concat([]string{"list", "-export"}, b.flags(), patterns)...)
	return err
}

// closure is load from memory. It fails if the build cache has been cleaned since.
func (s *sources) closure(paths []string) ([]*Package, bool) {
	seen := map[string]*Package{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		if path := queue[0]; seen[path] == nil && path != "C" {
			p := s.compiled[path]
			if p == nil || p.Export != "" && stamp(p.Export) == (fileStamp{}) {
				return nil, false
			}
			seen[path], queue = p, append(queue, p.Imports...)
			if len(p.CgoFiles) > 0 && path != "runtime/cgo" { // cgo adds imports of its own
				queue = append(queue, "runtime/cgo", "syscall")
			}
		}
	}
	return slices.SortedFunc(maps.Values(seen), byPath), true
}
