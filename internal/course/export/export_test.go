package export

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// These courses have no formulas, so they need no Python. tests/test_export.py has the rest.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func prose(source string, tags ...string) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Source: source, Metadata: map[string]any{"tags": tags}}
}

func book(cells ...notebook.Cell) string {
	return string(must((&notebook.Notebook{Cells: cells}).Marshal()))
}

func courseOf(files map[string]string) Source {
	course := fstest.MapFS{}
	for name, content := range files {
		course[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return Source{Files: course}
}

func wantIn(t *testing.T, e *Export, name string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(string(e.files[name]), piece) {
			t.Errorf("%s lacks %q:\n%s", name, piece, e.files[name])
		}
	}
}

func TestSiteFollowsLinks(t *testing.T) {
	e := must(Site(t.Context(), courseOf(map[string]string{
		"notebooks/index.ipynb":    book(prose("# <One> & 1\n\n[a](a/b%23.ipynb) [b](../docs/x.md) [c](d.csv) [d](.env) [e](../../up.md)")),
		"notebooks/a/b#.ipynb":     book(),
		"notebooks/d.csv":          "1,2",
		"notebooks/.env":           "private",
		"docs/x.md":                "[code](../solvers/s.go) [script](../scripts/lab)",
		"docs/unlinked.md":         "",
		"solvers/s.go":             "package s",
		"notebooks/old/copy.ipynb": "an earlier export",

		"notebooks/old/" + folder.Export: "{}",
	}), io.Discard))
	got := slices.DeleteFunc(slices.Sorted(maps.Keys(e.files)), func(name string) bool { return strings.HasPrefix(name, "assets/") })
	if want := []string{"a-b#.html", "docs-x.html", "files/notebooks/d.csv", "index-2.html", "index.html", "solvers-s.html"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantIn(t, e, "index-2.html", `rel="next" href="a-b%23.html"`, `<a href="files/notebooks/d.csv">c</a> d e`)
	wantIn(t, e, "a-b#.html", "<h1>a/b#</h1>")
	if len(e.Warnings) != 2 || e.Warnings[0] != "notebooks/index.ipynb, cell 1: .env is not in the course" {
		t.Errorf("warnings: %q", e.Warnings)
	}
}

func TestHandouts(t *testing.T) {
	e := must(Handouts(t.Context(), courseOf(map[string]string{
		"notebooks/1.ipynb": book(
			prose("Ask ![](../art/ask.png), see [the guide](../docs/teaching.md).\n\n<details><summary>Solution</summary>\n\nSECRET ![](why.png)</details>"),
			prose("SECRET [marks](../marks.csv)", "teacher"),
			notebook.Cell{Type: notebook.Code, Source: "SECRET", Metadata: map[string]any{"tags": []string{"solution"}}},
		),
		"notebooks/.ipynb_checkpoints/1.ipynb": "SECRET",
		"notebooks/exercise/check_test.go":     "SECRET",
		"notebooks/why.png":                    "SECRET",
		"docs/teaching.md":                     "SECRET",
		"marks.csv":                            "SECRET",
		"art/ask.png":                          "picture",
		"docs/x.md":                            "[guide](teaching.md), [lessons](../notebooks/)",
	})))
	for name, data := range e.files {
		if strings.Contains(string(data), "SECRET") {
			t.Errorf("%s has a secret", name)
		}
	}
	wantIn(t, e, "notebooks/1.ipynb", `"Ask ![](../art/ask.png), see the guide."`)
	wantIn(t, e, "art/ask.png", "picture")
	wantIn(t, e, "docs/x.md", "guide, [lessons](../notebooks/)")
}

func TestLinkedFilesAreReadAsEditorsSaveThem(t *testing.T) {
	const notes = "# Café notes\r\n\r\n<details><summary>Solution</summary>\r\n\r\nSECRET\r\n\r\n</details>\r\n"
	for _, form := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), charmap.Windows1252} {
		course := courseOf(map[string]string{
			"notebooks/1.ipynb":    book(prose("[notes](notes.md) [code](own/own.go)")),
			"notebooks/notes.md":   must(form.NewEncoder().String(notes)),
			"notebooks/own/own.go": "package own\n// BEGIN SOLUTION\n// END SOLUTION\n",
		})
		wantIn(t, must(Site(t.Context(), course, io.Discard)), "notes.html", ">Café notes</h1>")
		e := must(Handouts(t.Context(), course))
		if got := strings.TrimSpace(string(e.files["notebooks/notes.md"])); got != "# Café notes" {
			t.Errorf("%v: the handout has %q", form, got)
		}
		if !strings.Contains(strings.Join(e.Warnings, "\n"), "own.go: it goes out whole") {
			t.Errorf("warnings: %q", e.Warnings)
		}
	}
}

func TestAnswersWaitForTheReader(t *testing.T) {
	text := func(s string, guess bool) notebook.Output {
		return notebook.Output{Type: notebook.DisplayData, Data: notebook.Bundle{"text/plain": s}, Metadata: map[string]any{pipe.MetadataGuess: guess}}
	}
	course := courseOf(map[string]string{"notebooks/1.ipynb": book(
		notebook.Cell{
			Type: notebook.Code, Source: "code", Metadata: map[string]any{controls.MetadataKey: "my guess"},
			Outputs: []notebook.Output{text("Odd or even?", true), text("It is odd.", false)},
		},
		prose(lesson.Unanswered, lesson.AnswerTag), prose("My own proof.", lesson.AnswerTag),
	)})
	site := string(must(Site(t.Context(), course, io.Discard)).files["1.html"])
	if !regexp.MustCompile(`(?s)Odd or even.*<summary>Reveal</summary>.*It is odd.*</details>.*My own proof`).MatchString(site) || strings.Contains(site, "goes here") {
		t.Errorf("the site has:\n%s", site)
	}
	slides := string(must(Slides(t.Context(), course, io.Discard)).files["1.html"])
	if !regexp.MustCompile(`(?s)Odd or even.*data-step="1".*It is odd`).MatchString(slides) {
		t.Errorf("the slides have:\n%s", slides)
	}
	handout := string(must(Handouts(t.Context(), course)).files["notebooks/1.ipynb"])
	if strings.Contains(handout, "my guess") || !strings.Contains(handout, lesson.Unanswered) {
		t.Errorf("the handout has:\n%s", handout)
	}
}

func TestDamageIsNamed(t *testing.T) {
	figure := notebook.Output{Type: notebook.DisplayData, Data: notebook.Bundle{"image/png": "AAAA"}}
	for content, want := range map[string]string{
		`{"cells": [`: "notebooks/2.ipynb is not a usable notebook: it is cut short",
		book(prose("a"), notebook.Cell{Type: notebook.Code, Outputs: []notebook.Output{figure}}): "notebooks/2.ipynb, cell 2: the stored image/png is damaged",
	} {
		_, err := Slides(t.Context(), courseOf(map[string]string{"notebooks/1.ipynb": book(), "notebooks/2.ipynb": content}), io.Discard)
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func exportOf(kind string, files map[string]string) *Export {
	e := &Export{Label: folder.Label{Kind: kind}, files: map[string][]byte{}}
	for name, content := range files {
		e.files[name] = []byte(content)
	}
	return e
}

// contents lists a folder as "name=content", less the manifest.
func contents(dir string) string {
	var list []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); name != "." && name != folder.Export {
			list = append(list, name+"="+string(data))
		}
		return nil
	})
	return strings.Join(list, " ")
}

func TestWriteReplacesOnlyItsOwnFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "папка 1")
	step := func(e *Export, refusal, want string) {
		t.Helper()
		if err := e.Write(dir, false); (err != nil) != (refusal != "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("got %v, want %q", err, refusal)
		}
		if got := contents(dir); got != want {
			t.Errorf("the folder holds %q, want %q", got, want)
		}
	}
	step(exportOf("site", map[string]string{"a": "1", "b": "1", "old/c": "1"}), "", "a=1 b=1 old= old/c=1")
	for _, name := range []string{"CNAME", "b"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const edited = "CNAME=mine a=1 b=mine old= old/c=1"
	step(exportOf("site", map[string]string{"a": "2", "b": "2"}), "overwrite your b", edited)
	step(exportOf("site", map[string]string{"a": "2", "CNAME": "2"}), "overwrite your CNAME", edited)
	step(exportOf("site", map[string]string{"a": "2", "CNAME/x": "2"}), "CNAME", edited)
	step(exportOf("handouts", map[string]string{"a": "2"}), "holds the exported site", edited)
	step(exportOf("site", map[string]string{"a": "2"}), "", "CNAME=mine a=2 b=mine")
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	e := exportOf("site", map[string]string{"a/b": "1", "z/" + strings.Repeat("long", 100): "1"})
	if err := e.Write(filepath.Join(parent, "x", "y"), false); err == nil || contents(parent) != "" {
		t.Errorf("got %v, and %q is left", err, contents(parent))
	}
}

func TestWriteReadsVersionOneAndRefusesLater(t *testing.T) {
	for version, want := range map[int]string{1: "new", 2: "old"} {
		dir := t.TempDir()
		record := fmt.Sprintf(`{"version": %d, "kind": "site", "files": {"a.html": %q}}`, version, folder.Digest([]byte("old")))
		for name, text := range map[string]string{"a.html": "old", folder.Export: record} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		err := (&Export{Label: folder.Label{Kind: "site"}, files: map[string][]byte{"a.html": []byte("new")}}).Write(dir, false)
		if got, _ := os.ReadFile(filepath.Join(dir, "a.html")); string(got) != want || (err == nil) != (version == 1) {
			t.Errorf("version %d: the file holds %q, and the error is %v", version, got, err)
		}
	}
}
