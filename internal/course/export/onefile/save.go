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
func seal(page []byte, forStudents bool) []byte {
	reader := map[bool]string{true: "students", false: "teachers"}[forStudents]
	return fmt.Appendf(nil, "\n<!-- invariants page, version 1, for %s, SHA-256 %s -->\n", reader, folder.Digest(page))
}

// Earlier reports whether the page at a path, if there is one, was made for students. Its error says why none may be saved there.
func Earlier(path string) (forStudents bool, err error) {
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path))) {
		return false, fmt.Errorf("cannot export to %s: the name of a page must end in .html", path)
	}
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	} else if err == nil && !info.Mode().IsRegular() {
		err = errors.New("it is not an ordinary file")
	}
	var old []byte
	if err == nil {
		old, err = os.ReadFile(path)
	}
	if err == nil {
		end := max(0, bytes.LastIndex(old, []byte("\n<!--")))
		if forStudents = bytes.Equal(old[end:], seal(old[:end], true)); forStudents || bytes.Equal(old[end:], seal(old[:end], false)) {
			return forStudents, nil
		}
		err = errors.New("that would overwrite a file that you made or changed; move it, or choose another name")
	}
	return false, fmt.Errorf("cannot export to %s: %w", path, folder.Cause(err))
}

// Save writes a page in one step. It replaces only a page that it saved, and that has not been changed since.
func Save(path string, page []byte, forStudents bool) error {
	if _, err := Earlier(path); err != nil {
		return err
	}
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		err = renameio.WriteFile(path, slices.Concat(page, seal(page, forStudents)), 0o666, renameio.WithTempDir(filepath.Dir(path)))
	}
	if err != nil {
		return fmt.Errorf("cannot export to %s: %w", path, folder.Cause(err))
	}
	return nil
}
