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

// editionKind is in the record of a working copy that follows a teacher's edition, and not the binary's course.
const editionKind = "edition"

// Report lists what [Write] did, by slash-separated path.
type Report struct {
	Added   []string // were missing
	Updated []string // were another version's, and untouched
	Removed []string // the course dropped them, and they were untouched
	Kept    []string // differ from the course's because the user changed them
	Left    []string // the course dropped them, but the user had changed them

	Restored  []string // the notebooks among Added that the user had deleted or renamed
	Deleted   []string // the notebooks that the user has deleted or renamed, and that stay so
	Corrected []string // among Added and Updated: new versions of Kept notebooks, beside them and with the user's work in them

	Foreign bool // the folder is a checkout, a handout or a copy of an edition, so only Added can be set
}

// Write brings dir up to date with a course, creating it if need be. It never
// replaces or removes a file that the user changed. A checkout or a handout does
// not become a working copy. It only gets its missing files, and no source file
// among them unless its others are of this version, since two would not compile together.
// A handout gets no notebook, and no teacher's guide.
// A notebook that the user deleted comes back only with restore.
func Write(course fs.FS, dir string, restore bool) (Report, error) {
	names, err := Files(course)
	var files map[string][]byte
	if err == nil {
		files, err = Read(course, names)
	}
	if err != nil {
		return Report{}, err
	}
	return write(files, dir, "", restore)
}

// Follow is [Write] for a student who follows a teacher's edition. A notebook that
// both have changed arrives beside the student's own. A copy of the handouts can follow one too.
func Follow(edition map[string][]byte, dir string, restore bool) (Report, error) {
	return write(edition, dir, editionKind, restore)
}

func write(files map[string][]byte, dir, kind string, restore bool) (report Report, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot write the course in %s: %w", dir, err)
		}
	}()
	if module := toolchain.ModuleOf(dir); module != "" && module != toolchain.Module {
		return report, fmt.Errorf("it holds another Go module, %s, so choose a new folder", module)
	} else if kind == "" && isForeign(dir) {
		return topUp(files, dir)
	}
	f, err := folder.Open(dir, folder.WorkingCopy)
	if err != nil {
		return report, err
	}
	defer f.Close()
	var beside, worked []string
	if f.Kind = kind; kind == editionKind {
		f.Inherit(folder.Export)
		beside, worked = addCorrections(f, dir, files)
	}
	plan := f.Plan(files)
	deleted := func(name string) bool { return IsNotebook(name) && f.Handed(name) != "" }
	if restore {
		report.Restored = only(plan.Added, deleted)
	} else {
		report.Deleted, plan.Added = only(plan.Added, deleted), slices.DeleteFunc(plan.Added, deleted)
	}
	report.Corrected = only(slices.Concat(plan.Added, plan.Updated), func(name string) bool { return slices.Contains(beside, name) })
	report.Updated, report.Removed, report.Kept = plan.Updated, plan.Removed, plan.Kept
	report.Left = only(plan.Left, func(name string) bool { return !slices.Contains(worked, name) })
	report.Added = append(report.Added, plan.Added...)
	return report, f.Write(plan)
}

func only(names []string, wanted func(string) bool) (kept []string) {
	for _, name := range names {
		if wanted(name) {
			kept = append(kept, name)
		}
	}
	return kept
}

// isForeign reports whether dir is a course that the binary's own must not be mixed into.
func isForeign(dir string) bool {
	return isCourse(dir) && (!folder.Has(os.DirFS(dir), ".", folder.WorkingCopy) || folder.ReadLabel(dir, folder.WorkingCopy).Kind == editionKind)
}

// topUp keeps a record only while it writes.
func topUp(files map[string][]byte, dir string) (Report, error) {
	const passing = ".invariants-restoring.json"
	f, err := folder.Open(dir, passing)
	if err != nil {
		return Report{}, err
	}
	defer f.Close()
	defer os.Remove(filepath.Join(dir, passing))                                //nolint:errcheck // there is none if nothing was missing
	if _, err := os.Stat(filepath.Join(dir, "cmd", "invariants")); err != nil { // it is a student's
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return IsNotebook(name) || name == TeachersGuide })
	}
	plan := f.Plan(files)
	if slices.ContainsFunc(plan.Kept, IsSource) {
		maps.DeleteFunc(files, func(name string, _ []byte) bool { return IsSource(name) })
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
	report, err := Write(course, dir, false)
	return dir, report, err
}
