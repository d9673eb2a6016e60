package folder

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// version is that of both records: .invariants.json in docs/install.md, and
// .invariants-export.json in docs/export.md. Every later binary must go on reading 1.
const version = 1

// A Label is kept in the record, for folders that can hold several kinds of thing.
type Label struct {
	Kind      string `json:"kind,omitempty"`
	Source    string `json:"source,omitempty"`    // what it was made from
	Lessons   string `json:"lessons,omitempty"`   // the lessons that were chosen
	Solutions string `json:"solutions,omitempty"` // and those that keep their solutions
}

// ReadLabel returns the label of a folder's record, or an empty one.
func ReadLabel(dir, recordName string) Label {
	r, _, _ := readRecord(filepath.Join(dir, recordName))
	return r.Label
}

// Names lists the files in a folder's record that are still there.
func Names(dir, recordName string) []string {
	r, _, _ := readRecord(filepath.Join(dir, recordName))
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Files)), func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err != nil || !filepath.IsLocal(name)
	})
}

// The names of the records.
const (
	WorkingCopy = ".invariants.json"
	Export      = ".invariants-export.json" // also that of homework and of marks
)

// A record holds the SHA-256 of each file as it was handed to the user.
type record struct {
	Version int `json:"version"`
	Label
	Files map[string]string `json:"files"`
}

// errNewer is the refusal of a folder whose record this binary cannot read.
var errNewer = errors.New("a newer invariants wrote it, so use that one or choose another folder")

// readRecord returns an empty record in place of a missing or damaged one. That
// is safe: with no record, every file that differs counts as the user's.
func readRecord(path string) (r record, found bool, err error) {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return r, false, err
	}
	damaged := json.Unmarshal(text, &r) != nil
	if r.Version > version {
		return record{}, true, errNewer
	}
	if damaged || r.Files == nil {
		r = record{Files: map[string]string{}}
	}
	return r, err == nil, nil
}

func (r record) write(path string) error {
	r.Version = version
	text, err := json.MarshalIndent(r, "", " ")
	if err != nil {
		return err
	}
	return create(path, append(text, '\n'))
}

// create writes a file that must be new, so that it follows no link.
func create(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return cmp.Or(err, file.Sync(), file.Close())
}

// Digest returns the SHA-256 of some content, in hexadecimal.
func Digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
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
			return Digest(content), true
		}
	}
	return "unknown", true
}
