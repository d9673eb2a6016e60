// Package workcopy finds the course on disk and writes working copies of it.
//
// A course folder is any folder with the project's go.mod and a notebooks
// folder: a checkout, a handout or a working copy. A working copy also has a
// manifest, which tells the files that the user changed from those that a newer
// binary may replace.
package workcopy

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants"
	"github.com/invariants/invariants/internal/course/folder"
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

// InOutput reports whether a file belongs to an export, homework or marks that were written inside the course.
func InOutput(course fs.FS, name string) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if folder.Has(course, dir, folder.Export) {
			return true
		}
	}
	return false
}

// OpenOutput is [folder.OpenFor], but refuses a folder that holds a part of a course, which would then be taken to be [InOutput].
func OpenOutput(dir, kind string) (*folder.Folder, error) {
	place, _ := filepath.EvalSymlinks(dir)
	place, _ = filepath.Abs(cmp.Or(place, dir))
	if root, ok := Root(place); ok {
		course := os.DirFS(root)
		names, _ := Files(course)
		for _, name := range names {
			inside := place != root && strings.HasPrefix(filepath.Join(root, name), place+string(filepath.Separator))
			if inside && (IsNotebook(name) || IsOurs(name)) && !InOutput(course, name) {
				return nil, fmt.Errorf("it holds the course's own %s, so choose another folder for the %s", name, kind)
			}
		}
	}
	return folder.OpenFor(dir, kind)
}

// IsOurs reports whether the course that the binary carries has a file of some name.
func IsOurs(name string) bool {
	_, err := fs.Stat(Course(), name)
	return err == nil
}

// Read returns the content of some files.
func Read(course fs.FS, names []string) (files map[string][]byte, err error) {
	files = map[string][]byte{}
	for _, name := range names {
		if files[name], err = fs.ReadFile(course, name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// TeachersGuide is the one page of the manual that students do not get.
const TeachersGuide = "docs/teaching.md"

// IsNotebook reports whether a file's name is that of a notebook.
func IsNotebook(name string) bool { return strings.EqualFold(path.Ext(name), ".ipynb") }
