package workcopy

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// manifestName is the record that marks a working copy.
const manifestName = ".invariants.json"

// Report lists what [Write] did, by slash-separated path.
type Report struct {
	Added   []string // were missing
	Updated []string // were another version's, untouched: replaced, or removed if the course dropped them
	Kept    []string // differ from the course's because the user changed them
	Left    []string // the course dropped them, but the user had changed them

	Foreign bool // the folder is a checkout or a handout, so only Added can be set
}

// Write brings dir up to date with a course, creating it if need be. It never
// replaces or removes a file that the user changed. A checkout or a handout does
// not become a working copy. It only gets its missing files, and no source file
// among them unless its others are of this version, since two would not compile together.
func Write(course fs.FS, dir string) (Report, error) {
	report, err := write(course, dir)
	if err != nil {
		err = fmt.Errorf("cannot write the course in %s: %w", dir, err)
	}
	return report, err
}

func write(course fs.FS, dir string) (Report, error) {
	if module := toolchain.ModuleOf(dir); module != "" && module != toolchain.Module {
		return Report{}, fmt.Errorf("it holds another Go module, %s, so choose a new folder", module)
	}
	names, err := Files(course)
	if err != nil {
		return Report{}, err
	}
	files := map[string][]byte{}
	for _, name := range names {
		if files[name], err = fs.ReadFile(course, name); err != nil {
			return Report{}, err
		}
	}
	if isForeign(dir) {
		return topUp(files, dir)
	}
	f, err := folder.Open(dir, manifestName)
	if err != nil {
		return Report{}, err
	}
	defer f.Close()
	plan := f.Plan(files)
	return Report{Added: plan.Added, Updated: slices.Concat(plan.Updated, plan.Removed), Kept: plan.Kept, Left: plan.Left}, f.Write(plan)
}

// isForeign reports whether dir is a checkout or a handout.
func isForeign(dir string) bool {
	return isCourse(dir) && !folder.Has(os.DirFS(dir), ".", manifestName)
}

// topUp keeps a record only while it writes.
func topUp(files map[string][]byte, dir string) (Report, error) {
	const passing = ".invariants-restoring.json"
	f, err := folder.Open(dir, passing)
	if err != nil {
		return Report{}, err
	}
	defer f.Close()
	defer os.Remove(filepath.Join(dir, passing)) //nolint:errcheck // there is none if nothing was missing
	plan := f.Plan(files)
	if slices.ContainsFunc(plan.Kept, isSource) {
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return isSource(name) })
		plan = f.Plan(files)
	}
	if len(plan.Added) > 0 {
		err = f.Write(plan)
	}
	return Report{Added: plan.Added, Foreign: true}, err
}

// DefaultName is the folder that [Open] writes when it is given none.
const DefaultName = "invariants-course"

// Open returns the course folder that dir stands for, ready to use. An empty dir
// means the course around the current folder, or else a working copy under it.
// A working copy is written or brought up to date. A checkout or a handout is
// left exactly as it is.
func Open(course fs.FS, dir string) (string, Report, error) {
	root, inside := Root(dir)
	lessons, _ := fs.Glob(os.DirFS(dir), "*.ipynb")
	switch {
	case inside && (dir == "" || len(lessons) > 0):
		dir = root
	case dir == "":
		dir = DefaultName
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", Report{}, err
	}
	if isForeign(dir) {
		return dir, Report{Foreign: true}, nil
	}
	report, err := Write(course, dir)
	return dir, report, err
}
