// Package workcopy finds the course on disk and writes working copies of it.
//
// A course folder is any folder with the project's go.mod and a notebooks
// folder: a checkout, a handout or a working copy. A working copy also has a
// manifest, which tells the files that the user changed from those that a newer
// binary may replace.
package workcopy

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// Course returns the course that the binary carries. List it with [Files].
func Course() fs.FS { return invariants.Course }

// Files lists what belongs in a copy of a course, which may be [Course] or
// os.DirFS of a course folder. Tests, checkpoints and hidden files are left out,
// and so is the source of the invariants command.
func Files(course fs.FS) ([]string, error) {
	// The go:embed line is the one list of the course's parts.
	top, _ := fs.Glob(Course(), "*")
	internal, _ := fs.Glob(Course(), "internal/*")
	var names []string
	for _, part := range slices.Concat(top, internal) {
		if part == "internal" {
			continue
		}
		err := fs.WalkDir(course, part, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			base := entry.Name()
			skip := strings.HasPrefix(base, ".") || strings.HasSuffix(base, "_test.go") ||
				base == "testdata" || base == "__pycache__"
			if skip && entry.IsDir() {
				return fs.SkipDir
			}
			if !skip && !entry.IsDir() {
				names = append(names, name)
			}
			return nil
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	slices.Sort(names)
	return names, nil
}

// Root returns the absolute path of the course folder that holds dir.
func Root(dir string) (string, bool) {
	root := toolchain.Root(dir)
	return root, root != "" && isCourse(root)
}

func isCourse(dir string) bool {
	info, err := os.Stat(filepath.Join(dir, "notebooks"))
	return err == nil && info.IsDir() && toolchain.ModuleOf(dir) == toolchain.Module
}
