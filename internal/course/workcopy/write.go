package workcopy

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Report lists what [Write] did, by slash-separated path.
type Report struct {
	Added   []string // were missing
	Updated []string // were another version's, untouched: replaced, or removed if the course dropped them
	Kept    []string // differ from the course's because the user changed them
}

// Write brings dir up to date with a course, creating it if need be. It never
// replaces or removes a file that the user changed. A checkout or a handout only
// gets its missing files, and does not become a working copy.
func Write(course fs.FS, dir string) (Report, error) {
	report, err := write(course, dir)
	if err != nil {
		err = fmt.Errorf("cannot write the course in %s: %w", dir, err)
	}
	return report, err
}

func write(course fs.FS, dir string) (Report, error) {
	var report Report
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return report, errors.New("it is a file, not a folder")
	}
	if module := moduleOf(dir); module != "" && module != Module {
		return report, fmt.Errorf("it holds another Go module, %s, so choose a new folder", module)
	}
	names, err := Files(course)
	if err != nil {
		return report, err
	}
	old, managed, err := readManifest(dir)
	if err != nil {
		return report, err
	}
	if !managed && !isCourse(dir) {
		// Mark the folder first, so that an interrupted copy is finished next time.
		if err := writeManifest(dir, map[string]string{}); err != nil {
			return report, err
		}
		managed = true
	}

	handed := map[string]string{}
	for _, name := range names {
		fresh, err := fs.ReadFile(course, name)
		if err != nil {
			return report, err
		}
		handed[name] = digest(fresh)
		path := filepath.Join(dir, filepath.FromSlash(name))
		switch sum, exists := digestFile(path); {
		case !exists:
			report.Added = append(report.Added, name)
			err = writeFile(path, fresh)
		case sum == handed[name]:
		case sum == old.Files[name]:
			report.Updated = append(report.Updated, name)
			err = writeFile(path, fresh)
		default:
			report.Kept = append(report.Kept, name)
			if was, ok := old.Files[name]; ok {
				handed[name] = was // if the user undoes the change, it can be updated again
			}
		}
		if err != nil {
			return report, err
		}
	}
	// A source file that the course has dropped could stop its package compiling.
	for _, name := range slices.Sorted(maps.Keys(old.Files)) {
		if _, current := handed[name]; current || !filepath.IsLocal(name) {
			continue
		}
		path := filepath.Join(dir, filepath.FromSlash(name))
		if sum, exists := digestFile(path); exists && sum == old.Files[name] {
			report.Updated = append(report.Updated, name)
			if err := os.Remove(path); err != nil {
				return report, err
			}
		}
	}
	if !managed || maps.Equal(handed, old.Files) {
		return report, nil
	}
	return report, writeManifest(dir, handed)
}

// digestFile gives a link, a folder or an unreadable file a sum that matches no
// record, so that it is kept.
func digestFile(path string) (sum string, exists bool) {
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false
	}
	if err == nil && info.Mode().IsRegular() {
		if content, err := os.ReadFile(path); err == nil {
			return digest(content), true
		}
	}
	return "unknown", true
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
	if _, managed, err := readManifest(dir); err == nil && !managed && isCourse(dir) {
		return dir, Report{}, nil
	}
	report, err := Write(course, dir)
	return dir, report, err
}
