package workcopy

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2"
)

// manifestName is the file that marks a working copy. Its format is in
// docs/install.md, and every later binary must go on reading version 1.
const manifestName = ".invariants.json"

const manifestVersion = 1

// manifest records the SHA-256 of each file as it was handed to the user.
type manifest struct {
	Version int               `json:"version"`
	Files   map[string]string `json:"files"`
}

// readManifest returns an empty manifest in place of a missing or damaged one.
// That is safe: with no record, every file that differs counts as the user's.
func readManifest(dir string) (m manifest, found bool, err error) {
	text, err := os.ReadFile(filepath.Join(dir, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, false, nil
	}
	if err != nil {
		return manifest{}, false, err
	}
	err = json.Unmarshal(text, &m)
	if m.Version > manifestVersion {
		return manifest{}, true, errors.New("a newer invariants made it, so use that one")
	}
	if err != nil {
		m = manifest{}
	}
	return m, true, nil
}

func writeManifest(dir string, files map[string]string) error {
	text, err := json.MarshalIndent(manifest{manifestVersion, files}, "", " ")
	if err != nil {
		return err
	}
	return writeFile(filepath.Join(dir, manifestName), append(text, '\n'))
}

// writeFile never leaves half a file, which would later pass for the user's work.
func writeFile(path string, content []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return renameio.WriteFile(path, content, 0o666, renameio.WithTempDir(dir))
}

func digest(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}
