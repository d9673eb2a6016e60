// Package coursetest helps tests to write a teacher's files.
package coursetest

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/notebook"
)

// Must unwraps a result, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var divider = regexp.MustCompile(`(?m)^@@ (.*)\n`)

// Notebook makes a notebook of text in which each cell follows a line such as
// "@@ code exercise": its type, and then its tags. Their ids are c1, c2 and so on.
func Notebook(text string) *notebook.Notebook {
	nb, sources := &notebook.Notebook{Minor: 5}, divider.Split(text, -1)
	for i, head := range divider.FindAllStringSubmatch(text, -1) {
		words := strings.Fields(head[1])
		nb.Cells = append(nb.Cells, notebook.Cell{
			Type: words[0], ID: fmt.Sprint("c", i+1), Metadata: map[string]any{"tags": words[1:]},
			Source: strings.ReplaceAll(strings.TrimRight(sources[i+1], "\n"), "´", "`"), // which a raw string cannot hold
		})
	}
	return nb
}

// Put writes a file, and the folders that it needs, and returns its path. One
// whose name ends in .ipynb may be given as text for [Notebook].
func Put(dir, name, content string) string {
	path := filepath.Join(dir, name)
	if workcopy.IsNotebook(name) && divider.MatchString(content) {
		content = string(Must(Notebook(content).Marshal()))
	}
	Must(0, os.MkdirAll(filepath.Dir(path), 0o700))
	Must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// Course returns a new working copy.
func Course(t testing.TB) string {
	dir := t.TempDir()
	Must(workcopy.Write(workcopy.Course(), dir, true))
	return dir
}

// Files returns the content of every file under a folder, by slash-separated path.
func Files(dir string) map[string]string {
	files := map[string]string{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			files[name] = string(data)
		}
		return nil
	})
	return files
}
