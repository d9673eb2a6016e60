// The tests in this folder hold the lessons to their rules: see docs/authoring.md.
package notebooks_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/notebook"
)

// A lesson is a notebook whose name starts with two digits.
type lesson struct {
	*notebook.Notebook
	path string
}

// eachLesson runs test on every lesson, in parallel.
func eachLesson(t *testing.T, test func(*testing.T, lesson)) {
	t.Helper()
	paths, err := filepath.Glob("[0-9][0-9]-*.ipynb")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no lessons found: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(path, ".ipynb"), func(t *testing.T) {
			t.Parallel()
			nb, err := notebook.Read(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, lesson{nb, path})
		})
	}
}

func (l lesson) cells(kind string) (cells []notebook.Cell) {
	for _, cell := range l.Cells {
		if cell.Type == kind {
			cells = append(cells, cell)
		}
	}
	return cells
}

// source joins the cells of one kind.
func (l lesson) source(kind string) string {
	var all strings.Builder
	for _, cell := range l.cells(kind) {
		all.WriteString(cell.Source + "\n\n")
	}
	return all.String()
}

// plain returns outputs as text.
func plain(outputs []notebook.Output) string {
	var all strings.Builder
	for _, out := range outputs {
		all.WriteString(out.Text + out.Data.Text("text/plain") + "\n")
	}
	return all.String()
}

func isFigure(out notebook.Output) bool {
	return out.Data.Text("image/png") != "" || out.Data.Text("image/gif") != ""
}

// touchSources makes go test's cache depend on the code that cells compile,
// which it would not otherwise know about.
func touchSources(t *testing.T) {
	t.Helper()
	for _, dir := range []string{"exercise", "../plots", "../solvers", "../internal/display", "../internal/pipe"} {
		err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			if err == nil {
				_, err = os.Stat(path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
