package invariants_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/check"
	"github.com/invariants/invariants/internal/course/coursetest"
	"github.com/invariants/invariants/internal/notebook"
)

func TestTheManualsLinksResolve(t *testing.T) {
	docs, _ := filepath.Glob("docs/*.md")
	for _, page := range append(docs, "README.md") {
		for _, fault := range check.Links(page, notebook.Cell{Type: notebook.Markdown, Source: string(coursetest.Must(os.ReadFile(page)))}) {
			t.Errorf("%s: %s", page, fault)
		}
	}
}

func TestReadmeLinksEveryLessonAndPage(t *testing.T) {
	docs, _ := filepath.Glob("docs/*.md")
	lessons, _ := filepath.Glob("notebooks/[0-9][0-9]-*.ipynb")
	for _, page := range append(docs, lessons...) {
		if !strings.Contains(string(coursetest.Must(os.ReadFile("README.md"))), "("+page+")") {
			t.Errorf("the README does not link to %s", page)
		}
	}
}
