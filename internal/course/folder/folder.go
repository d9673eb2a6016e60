// Package folder brings a folder up to date with a set of files, and never
// replaces or removes one that the user made or changed. A record in the folder
// tells which those are.
//
// A write first notes what it will do in a journal, which is the next record
// under another name. It then writes each file beside its place, and only then
// moves them all in, the journal last. So a full disk changes nothing, and
// [Open] can tidy up after a write that was killed at any point.
package folder

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
)

// Folder is a folder that is open for writing. Files in it are named by slash-separated paths.
type Folder struct {
	Label

	dir, recordName string
	recorded        bool              // it had a record
	label           Label             // the record's
	files           map[string]string // the record's
	made            []string          // the folders that Open created, innermost first
	lock            *os.File
}

// Open creates dir if need be, and waits for any other writer there.
func Open(dir, recordName string) (f *Folder, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, errors.New("it is a file, not a folder")
	}
	f = &Folder{dir: filepath.Clean(dir), recordName: recordName}
	for d := f.dir; d != filepath.Dir(d); d = filepath.Dir(d) {
		if _, err := os.Lstat(d); errors.Is(err, fs.ErrNotExist) {
			f.made = append(f.made, d)
		}
	}
	if err = os.MkdirAll(dir, 0o777); err == nil {
		f.lock, err = os.Open(dir)
	}
	if err == nil {
		_ = syscall.Flock(int(f.lock.Fd()), syscall.LOCK_EX) // not every file system has locks
		err = f.load()
	}
	if err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Has reports whether a write with a record of that name has begun in dir.
func Has(files fs.FS, dir, recordName string) bool {
	return slices.ContainsFunc([]string{"", journalSuffix}, func(suffix string) bool {
		_, err := fs.Stat(files, path.Join(dir, recordName+suffix))
		return err == nil
	})
}

// Close lets other writers in, and removes the folder again if it is new and nothing was written.
func (f *Folder) Close() {
	for _, dir := range f.made {
		_ = os.Remove(dir)
	}
	_ = f.lock.Close()
}

func (f *Folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// journalSuffix makes the name of a journal from that of its record.
const journalSuffix = ".next"

func (f *Folder) journal() string { return f.path(f.recordName + journalSuffix) }

// draft returns where a file is written before it is moved into place.
func (f *Folder) draft(name string) string {
	return f.path(path.Join(path.Dir(name), ".invariants-draft-"+Digest([]byte(name))[:16]))
}

// load reads the record. If there is a journal, the files that its write had
// moved in join the record, and all else that it left is removed.
func (f *Folder) load() error {
	old, found, err := readRecord(f.path(f.recordName))
	if err != nil {
		return err
	}
	f.Label, f.label, f.recorded, f.files = old.Label, old.Label, found, old.Files
	next, interrupted, err := readRecord(f.journal())
	if !interrupted || err != nil {
		return err
	}
	landed := false
	for name, sum := range next.Files {
		if !filepath.IsLocal(name) {
			continue
		}
		_ = os.Remove(f.draft(name))
		f.prune(name)
		if now, _ := digestFile(f.path(name)); now == sum && f.files[name] != sum {
			f.files[name], landed = sum, true
		}
	}
	_ = os.Remove(f.draft(f.recordName))
	if landed {
		f.Label, f.label, f.recorded = next.Label, next.Label, true
		err = record{Label: f.Label, Files: f.files}.write(f.draft(f.recordName))
		if err == nil {
			err = os.Rename(f.draft(f.recordName), f.path(f.recordName))
		}
	}
	if err != nil {
		return err
	}
	return os.Remove(f.journal())
}

// prune removes the folders round a file, as far as they are empty.
func (f *Folder) prune(name string) {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		_ = syscall.Rmdir(f.path(dir))
	}
}

// step is called between the steps of a write. Tests end the program there.
var step = func() {}

// Write carries out a plan.
func (f *Folder) Write(p Plan) error {
	f.sweep(p)
	fresh := slices.Concat(p.Added, p.Updated)
	if len(fresh) == 0 && f.recorded && f.Label == f.label && maps.Equal(p.sums, f.files) {
		return nil
	}
	err := f.write(p, fresh)
	if err != nil {
		_ = f.load() // which tidies up, or leaves the journal for the next try
	}
	return err
}

func (f *Folder) write(p Plan, fresh []string) error {
	if err := (record{Label: f.Label, Files: p.sums}).write(f.journal()); err != nil {
		return err
	}
	for _, name := range fresh {
		step()
		if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
			return err
		}
		if err := create(f.draft(name), p.files[name]); err != nil {
			return err
		}
		if info, err := os.Stat(f.path(name)); err == nil {
			_ = os.Chmod(f.draft(name), info.Mode().Perm())
		} else if !errors.Is(err, fs.ErrNotExist) { // such as a name that is too long
			return err
		}
	}
	for _, name := range fresh {
		step()
		if err := os.Rename(f.draft(name), f.path(name)); err != nil {
			return err
		}
	}
	for _, name := range p.Removed {
		step()
		if err := os.Remove(f.path(name)); err != nil {
			return err
		}
		f.prune(name)
	}
	step()
	return os.Rename(f.journal(), f.path(f.recordName))
}

// stray matches what the first release's writers left when they were killed: an
// export's hidden folder, or a working copy's hidden file with a random number.
var stray = regexp.MustCompile(`^(?:\.invariants-export-[A-Z2-7]{26}|\.(.+?)\d{15,19})$`)

func (f *Folder) sweep(p Plan) {
	dirs := map[string]bool{".": true}
	for name := range p.files {
		dirs[path.Dir(name)] = true
	}
	for dir := range dirs {
		entries, _ := os.ReadDir(f.path(dir))
		for _, entry := range entries {
			match := stray.FindStringSubmatch(entry.Name())
			if match != nil && (match[1] == "" || match[1] == f.recordName || p.sums[path.Join(dir, match[1])] != "") {
				_ = os.RemoveAll(f.path(path.Join(dir, entry.Name())))
			}
		}
	}
}
