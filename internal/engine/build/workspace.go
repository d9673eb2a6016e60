//go:build !js

package build

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// workspace returns the GOWORK to build in. That is the one that the user named,
// or the go.work beside the cell, and never one further up. If the course is not
// in it, it is a copy that has the course too, kept where it is in nobody's way.
func (b *Builder) workspace() (string, error) {
	if named := process.Getenv(b.Env, "GOWORK"); named != "" {
		return named, nil
	}
	own, mod := filepath.Join(b.Dir, "go.work"), filepath.Join(b.Dir, "go.mod")
	content, err := os.ReadFile(own)
	if err != nil {
		own, content = "off", []byte("use .\n")
	}
	modContent, _ := os.ReadFile(mod)
	work, err := modfile.ParseWork(own, content, nil)
	isCourse := func(dir string) bool { return toolchain.ModuleOf(within(b.Dir, dir)) == toolchain.Module }
	if err != nil || b.Course == "" || b.forbidsWorkspace() || slices.ContainsFunc(slices.Concat(localModules(own, content), localModules(mod, modContent)), isCourse) {
		return own, nil // the go command reports a fault in it
	}
	joined, path := b.rooted(work, b.Dir), filepath.Join(b.work, "go.work")
	return path, errors.Join(joined.AddUse(b.Course, ""), os.WriteFile(path, modfile.Format(joined.Syntax), 0o600))
}

// forbidsWorkspace reports whether the notebook itself has asked for a -mod that only a lone module can have.
func (b *Builder) forbidsWorkspace() (forbids bool) {
	for _, flag := range append(strings.Fields(process.Getenv(b.Env, "GOFLAGS")), b.Flags...) {
		if mode, ok := strings.CutPrefix(flag, "-mod="); ok {
			forbids = mode != "readonly"
		}
	}
	return forbids
}

// rooted returns a copy of the workspace in a folder that means the same anywhere.
func (b *Builder) rooted(work *modfile.WorkFile, dir string) *modfile.WorkFile {
	copied := &modfile.WorkFile{Syntax: &modfile.FileSyntax{}}
	_ = copied.AddGoStmt(b.version) // none of these fails on what has been parsed
	for _, setting := range work.Godebug {
		_ = copied.AddGodebug(setting.Key, setting.Value)
	}
	for _, use := range work.Use {
		_ = copied.AddUse(within(dir, use.Path), "")
	}
	for _, r := range work.Replace {
		if r.New.Version == "" {
			r.New.Path = within(dir, r.New.Path)
		}
		_ = copied.AddReplace(r.Old.Path, r.Old.Version, r.New.Path, r.New.Version)
	}
	return copied
}

// within returns a path as seen from a folder.
func within(dir, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// localModules returns the folders that a go.mod or a go.work points to.
func localModules(path string, content []byte) (dirs []string) {
	var replacements []*modfile.Replace
	if filepath.Base(path) == "go.mod" {
		if mod, err := modfile.Parse(path, content, nil); err == nil {
			replacements = mod.Replace
		}
	} else if work, err := modfile.ParseWork(path, content, nil); err == nil {
		replacements = work.Replace
		for _, use := range work.Use {
			dirs = append(dirs, use.Path)
		}
	}
	for _, r := range replacements {
		if r.New.Version == "" {
			dirs = append(dirs, r.New.Path)
		}
	}
	return dirs
}
