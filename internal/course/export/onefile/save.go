package onefile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"github.com/invariants/invariants/internal/course/folder"
)

// seal is a page's last line. With no record beside the file, this is what tells an export from a user's own work.
func seal(page []byte) []byte {
	return fmt.Appendf(nil, "\n<!-- invariants page, version 1, SHA-256 %s -->\n", folder.Digest(page))
}

// CanSave returns the reason, if there is one, why a page may not be saved at a path.
func CanSave(path string) error {
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path))) {
		return fmt.Errorf("cannot export to %s: the name of a page must end in .html", path)
	}
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not an ordinary file")
	}
	var old []byte
	if err == nil {
		old, err = os.ReadFile(path)
	}
	if end := len(old) - len(seal(nil)); err == nil && (end < 0 || !bytes.Equal(old[end:], seal(old[:end]))) {
		err = errors.New("that would overwrite a file that you made or changed; move it, or choose another name")
	}
	if err != nil {
		return fmt.Errorf("cannot export to %s: %w", path, folder.Cause(err))
	}
	return nil
}

// Save writes a page in one step. It replaces only a page that it saved, and that has not been changed since.
func Save(path string, page []byte) error {
	if err := CanSave(path); err != nil {
		return err
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = renameio.WriteFile(path, slices.Concat(page, seal(page)), 0o666, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("cannot export to %s: %w", path, folder.Cause(err))
	}
	return nil
}
