//go:build !js

package build

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/pipe"
)

// Linking is most of the time of an edited cell, and grows with all that the
// program imports, used or not. So packages are compiled with no debugging
// information, with no gob for displays (see [pipe.Tag]), and against a lean copy of gonum/plot (see gonum.go). A program
// that may need what the copy leaves out is given it back.

var tagsFlag = regexp.MustCompile(`(?:^|\s)--?tags=(\S+)`)

func leanFlags(goEnv map[string]string) []string {
	tags := pipe.Tag
	for _, match := range tagsFlag.FindAllStringSubmatch(goEnv["GOFLAGS"], -1) {
		tags = match[1] + "," + pipe.Tag
	}
	return append(slices.Clone(toolchain.QuickFlags), "-tags="+tags)
}

// flags returns the build flags of the go command.
func (b *Builder) flags() []string {
	if b.setup.compile == nil {
		return b.Flags
	}
	return leanFlags(b.setup.goEnv)
}

// leanWorkspace returns the GOWORK that is the Builder's own with the lean copy
// put in, or just its own if that cannot be done.
func (b *Builder) leanWorkspace(ctx context.Context, goEnv map[string]string) string {
	content, _ := os.ReadFile(b.goWork)
	work, err := modfile.ParseWork(b.goWork, content, nil)
	if err != nil || len(work.Use) == 0 || b.Course == "" || goEnv["GOOS"] != runtime.GOOS && goEnv["GOARCH"] != "wasm" {
		return b.goWork
	}
	lean := b.rooted(work, filepath.Dir(b.goWork))
	replacements := slices.Clone(lean.Replace)
	for _, use := range lean.Use {
		content, _ := os.ReadFile(filepath.Join(use.Path, "go.mod"))
		if mod, err := modfile.Parse("go.mod", content, nil); err == nil {
			replacements = append(replacements, mod.Replace...)
		}
	}
	if slices.ContainsFunc(replacements, func(r *modfile.Replace) bool { return r.Old.Path == gonum || r.Old.Path == liberation }) {
		return b.goWork // the user has a copy of their own
	}
	dir, err := b.leanGonum(ctx, goEnv["GOARCH"] == "wasm")
	path := filepath.Join(b.work, "lean.work")
	if err != nil || lean.AddReplace(gonum, leanVersion, dir, "") != nil || os.WriteFile(path, modfile.Format(lean.Syntax), 0o600) != nil {
		return b.goWork
	}
	return path
}

var commentLine = regexp.MustCompile(`(?m)^\s*//.*`)

// behindSave marks a file that asks for a format only when its own Save is called.
const behindSave = "\n//invariants:save\n"

// wanted reads a program, and those of its packages that use gonum/plot.
func (s *sources) wanted(source string, packages []*Package) (all wants) {
	for _, p := range packages {
		if inGonum(p.ImportPath) || !slices.ContainsFunc(p.Deps, inGonum) {
			continue
		}
		one, known := s.wants[p.ImportPath]
		if !known {
			for _, name := range p.GoFiles {
				content, _ := os.ReadFile(filepath.Join(p.Dir, name))
				if !bytes.Contains(content, []byte(behindSave)) {
					one = one.with(commentLine.ReplaceAllString(string(content), ""))
				}
			}
			put(&s.wants, p.ImportPath, one)
		}
		all = wants{all.formats || one.formats, all.latex || one.latex}
	}
	if slices.ContainsFunc(packages, func(p *Package) bool { return inGonum(p.ImportPath) }) {
		all = all.with(source)
	}
	return all
}
