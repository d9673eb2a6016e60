package export

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// manifestName is the file in which an export records what it wrote.
const manifestName = ".invariants-export.json"

// manifestVersion is the format that docs/export.md describes. Every later binary must read it.
const manifestVersion = 1

type manifest struct {
	Version int               `json:"version"`
	Kind    string            `json:"kind"`
	Files   map[string]string `json:"files"` // the SHA-256 of each
}

func digest(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

// Write puts the export in dir, creating it if need be. It replaces an earlier
// export of the same kind and leaves other files alone. If it would have to
// overwrite a file that the user made or changed, it writes nothing.
func (e *Export) Write(dir string) error {
	if err := e.write(filepath.Clean(dir)); err != nil {
		return fmt.Errorf("cannot export to %s: %w", dir, cause(err))
	}
	return nil
}

func (e *Export) write(dir string) (err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return errors.New("it is a file, not a folder")
	}
	var made []string
	for d := dir; d != filepath.Dir(d) && isMissing(os.Lstat(d)); d = filepath.Dir(d) {
		made = append(made, d)
	}
	defer func() {
		for i := 0; err != nil && i < len(made); i++ {
			_ = os.Remove(made[i])
		}
	}()
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()

	var old manifest
	if text, err := root.ReadFile(manifestName); err == nil && json.Unmarshal(text, &old) != nil {
		old = manifest{} // with no record, every file that differs counts as the user's
	}
	if old.Version > manifestVersion {
		return errors.New("a newer invariants exported there, so use that one or choose another folder")
	}
	if old.Kind != "" && old.Kind != e.kind {
		return fmt.Errorf("it holds the exported %s, so choose another folder for the %s", old.Kind, e.kind)
	}
	names := slices.Sorted(maps.Keys(e.files))
	fresh := manifest{manifestVersion, e.kind, map[string]string{}}
	for _, name := range names {
		fresh.Files[name] = digest(e.files[name])
		if !isMissing(root.Lstat(name)) && !holds(root, name, fresh.Files[name], old.Files[name]) {
			return fmt.Errorf("that would overwrite your %s; move it away or choose another folder", name)
		}
	}
	files := maps.Clone(e.files)
	if files[manifestName], err = json.MarshalIndent(fresh, "", " "); err != nil {
		return err
	}
	if err := install(root, append(names, manifestName), files); err != nil {
		return err
	}
	for name, sum := range old.Files {
		if _, current := files[name]; !current && holds(root, name, sum) {
			for name != "." && root.Remove(name) == nil { // and each folder that this empties
				name = path.Dir(name)
			}
		}
	}
	return nil
}

func isMissing(_ fs.FileInfo, err error) bool { return errors.Is(err, fs.ErrNotExist) }

// holds reports whether name is an ordinary file with one of the given digests.
func holds(root *os.Root, name string, digests ...string) bool {
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, err := root.ReadFile(name)
	return err == nil && slices.Contains(digests, digest(data))
}

// install writes every file to a hidden folder before it moves any into place,
// so that a full disk changes nothing.
func install(root *os.Root, names []string, files map[string][]byte) error {
	stage := ".invariants-export-" + rand.Text()
	if err := root.Mkdir(stage, 0o700); err != nil {
		return err
	}
	defer func() { _ = root.RemoveAll(stage) }()
	for _, name := range names {
		staged := path.Join(stage, name)
		if err := cmp.Or(root.MkdirAll(path.Dir(staged), 0o777), root.WriteFile(staged, files[name], 0o666)); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := cmp.Or(root.MkdirAll(path.Dir(name), 0o777), root.Rename(path.Join(stage, name), name)); err != nil {
			return err
		}
	}
	return nil
}
