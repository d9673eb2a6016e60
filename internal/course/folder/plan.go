package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Plan is what writing some files would do.
type Plan struct {
	Added   []string // are missing
	Updated []string // are as an earlier write left them, and will be replaced
	Removed []string // are as an earlier write left them, and are no longer wanted
	Kept    []string // are the user's, and stand where a different file would go
	Left    []string // are no longer wanted, but the user has changed them

	files map[string][]byte
	sums  map[string]string // for the next record
}

// Plan compares the folder with the files that it should hold.
func (f *Folder) Plan(files map[string][]byte) Plan {
	p := Plan{files: files, sums: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		p.sums[name] = Digest(files[name])
		switch sum, exists := digestFile(f.path(name)); {
		case !exists:
			p.Added = append(p.Added, name)
		case sum == p.sums[name]:
		case sum == f.files[name]:
			p.Updated = append(p.Updated, name)
		default:
			p.Kept = append(p.Kept, name)
			p.sums[name] = cmp.Or(f.files[name], p.sums[name]) // if the user undoes the change, it can be updated again
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.files)) {
		if _, wanted := files[name]; wanted || !filepath.IsLocal(name) {
			continue
		}
		if sum, exists := digestFile(f.path(name)); sum == f.files[name] {
			p.Removed = append(p.Removed, name)
		} else if exists {
			p.Left, p.sums[name] = append(p.Left, name), f.files[name]
		}
	}
	return p
}

// Handed returns the digest of a file as it was last written, or "".
func (f *Folder) Handed(name string) string { return f.files[name] }

// Claim lets a file be replaced if it still has some content, which the caller has taken in.
func (f *Folder) Claim(name string, content []byte) { f.files[name] = Digest(content) }

// Inherit takes over another record in the folder: all of it if the folder has none of its own, and
// otherwise the files that are still as it has them, which an interrupted write did not reach.
func (f *Folder) Inherit(recordName string) {
	other, _, _ := readRecord(f.path(recordName))
	for name, sum := range other.Files {
		if now, _ := digestFile(f.path(name)); !f.recorded || now == sum {
			f.files[name] = sum
		}
	}
}

// OpenFor opens a folder to hold one kind of thing that a command makes, and refuses one that holds another.
func OpenFor(dir, kind string) (*Folder, error) {
	f, err := Open(dir, Export)
	if err != nil {
		return nil, err
	} else if f.Kind != "" && f.Kind != kind {
		f.Close()
		return nil, fmt.Errorf("it holds the exported %s, so choose another folder for the %s", f.Kind, kind)
	}
	f.Kind = kind
	return f, nil
}

// Replace writes all of some files, or none if that would overwrite one that the user made or changed.
func (f *Folder) Replace(files map[string][]byte) (Plan, error) {
	plan := f.Plan(files)
	if len(plan.Kept) > 0 {
		return plan, fmt.Errorf("that would overwrite your %s; move it away or choose another folder", plan.Kept[0])
	}
	root, err := os.OpenRoot(f.dir)
	if err != nil {
		return plan, err
	}
	defer root.Close() //nolint:errcheck // it is only read
	for _, name := range slices.Concat(plan.Added, plan.Updated, plan.Removed) {
		if _, err := root.Lstat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return plan, fmt.Errorf("its %s would be behind a link that leads out of it", name)
		}
	}
	return plan, f.Write(plan)
}

// Cause strips the operation and the path from a file error.
func Cause(err error) error {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	return err
}
