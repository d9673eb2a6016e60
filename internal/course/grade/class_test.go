package grade

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/csv"
	"html"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck // it is there to be read as the tests' own words
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/notebook"
)

// sheet has no formulas, so its pages need no Python.
const sheet = `
@@ markdown
# Week 3
@@ code
var size = exercise.Draw("size", 1000, 999_999)

type move struct{ heap, take int }
@@ markdown
## Triple (2 points)
@@ code
var tests = exercise.New("triple", func(n int) int { return n + n + n /* SECRET */ }).
	TryAll(exercise.Range(0, 3)).Hidden().Try(777001).
	Mistake(func(n int) int { return n ^ 3 }, "In Go, ^ is XOR.")
@@ code exercise
func triple(n int) int {
	panic(exercise.TODO)
}

%%
tests.Check(triple)
@@ markdown
## Emptying (3 points)
@@ code teacher
func tests(answer func([]int) (move, bool)) {
	exercise.New("empty", func(heaps []int) (move, bool) { // SECRET
		if len(heaps) == 0 {
			return move{}, false
		}
		return move{0, heaps[0]}, true
	}).TryAll(exercise.Lists(0, 2, exercise.Range(1, 3))).Check(answer)
}
@@ code exercise
func empty(heaps []int) (move, bool) {
	panic(exercise.TODO)
}

%%
tests(empty)
@@ markdown
## Doubling (1 point)

What is twice {{size}}?
@@ code teacher
var twiceTests = exercise.New("twice", func() int { return 2 * size })
@@ code exercise
func twice() int {
	panic(exercise.TODO)
}

%%
twiceTests.Check(twice)
@@ markdown proof
## Problem 1: evens

Prove that twice {{size}} is even.
@@ markdown your-proof
*Your proof goes here.*
@@ markdown
<details><summary>Hint</summary>Look.</details>
<details><summary>Model proof</summary>SECRET model</details>
@@ markdown teacher
Out of 4: SECRET scheme
@@ markdown
## The end
`

// A paper is a student's notebook, being worked in.
type paper struct{ *notebook.Notebook }

func issued(assigned, id string) paper {
	return paper{Must(notebook.Read(Must(filepath.Glob(filepath.Join(assigned, "students", id, "*.ipynb")))[0]))}
}

func (p paper) at(text string) int {
	return slices.IndexFunc(p.Cells, func(c notebook.Cell) bool { return strings.Contains(c.Source, text) })
}

func (p paper) cell(text string) *notebook.Cell { return &p.Cells[p.at(text)] }

// answer gives a starter a body.
func (p paper) answer(name, body string) {
	c := p.cell("func " + name + "(")
	c.Source = regexp.MustCompile(`(?s)\{\n.*?\n\}`).ReplaceAllLiteralString(c.Source, "{\n\t"+body+"\n}")
}

func (p paper) insert(at int, kind, source string) {
	p.Cells = slices.Insert(p.Cells, at, notebook.Cell{Type: kind, Source: source})
}

func (p paper) remove(at int) { p.Cells = slices.Delete(p.Cells, at, at+1) }

func (p paper) bytes() string { return string(Must(p.Marshal())) }

const rightEmpty = "if len(heaps) == 0 {\n\t\treturn move{}, false\n\t}\n\treturn move{take: heaps[0]}, true"

// solved returns a student's notebook with every question answered, and their number read from its prose.
func solved(assigned, id string) paper {
	p := issued(assigned, id)
	p.answer("triple", "return 3 * n")
	p.answer("empty", rightEmpty)
	p.answer("twice", "return 2 * "+regexp.MustCompile(`twice (\d+)\?`).FindStringSubmatch(p.cell("What is twice").Source)[1])
	p.cell("proof goes here").Source = "PROOF by " + id
	return p
}

func assign(t testing.TB, text string, ids ...string) (assigned string) {
	dir := t.TempDir()
	var class roster.Class
	for _, id := range ids {
		class = append(class, roster.Student{ID: id, Name: "Student " + id})
	}
	Must(homework.Assign(t.Context(), Put(dir, "week3.ipynb", text), dir+"/assigned", class))
	return dir + "/assigned"
}

func zipped(files map[string]string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		Must(io.WriteString(Must(w.Create(name)), files[name]))
	}
	Must(0, w.Close())
	return b.String()
}

// marks reads a CSV file with the standard library, by the first column and then by heading.
func marks(path string) map[string]map[string]string {
	rows := Must(csv.NewReader(strings.NewReader(strings.TrimPrefix(string(Must(os.ReadFile(path))), "\uFEFF"))).ReadAll())
	all := map[string]map[string]string{}
	for _, row := range rows[1:] {
		all[row[0]] = map[string]string{}
		for i, heading := range rows[0] {
			all[row[0]][heading] = row[i]
		}
	}
	return all
}

func options(assigned, submissions, out string) Options {
	return Options{Assigned: assigned, Submissions: submissions, Out: out, Limit: 2 * time.Second, Progress: io.Discard}
}

func wantIn(t *testing.T, what, text string, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if !strings.Contains(html.UnescapeString(text), piece) {
			_, body, _ := strings.Cut(text, "<body")
			t.Errorf("%s lacks %q: %.3000s", what, piece, cmp.Or(body, text))
		}
	}
}

func unzipped(path string) map[string]string {
	data, files := Must(os.ReadFile(path)), map[string]string{}
	for _, f := range Must(zip.NewReader(bytes.NewReader(data), int64(len(data)))).File {
		files[f.Name] = string(Must(io.ReadAll(Must(f.Open()))))
	}
	return files
}
