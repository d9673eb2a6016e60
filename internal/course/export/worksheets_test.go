package export

import (
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/coursetest"
)

func cells(text string) string { return string(must(coursetest.Notebook(text).Marshal())) }

func wantOut(t *testing.T, page []byte, pieces ...string) {
	t.Helper()
	for _, piece := range pieces {
		if strings.Contains(string(page), piece) {
			t.Errorf("%q got through", piece)
		}
	}
}

const ownLesson = `@@ markdown
# Cups "</style>" & 2

The rules, as in [the other](b.ipynb).

- **You will learn** DISCOVERY
@@ code
%%
CODE()
@@ markdown
DISCOVERY
@@ markdown paper-only
<details><summary>On paper</summary>

´´´board 10
[] (<b>) . [[x_y]]
´´´

### A. Try it (2 points)

<details><summary>Solution</summary>

# PAPER ANSWER

</details>

</details>
@@ markdown proof
## Problem 1

Prove it.
@@ markdown screen-only
SCREEN
@@ markdown your-proof
*Your proof goes here.*
@@ markdown
<details><summary>Hint</summary>HINT</details>

<details><summary>Model answer</summary>

MODEL

´´´go
CODE()
´´´

</details>
@@ markdown teacher
<details><summary>Teacher's note: marking, out of 4</summary>SCHEME</details>
@@ markdown proof screen-only
## Problem 2 SCREEN
@@ markdown solution
SCREEN
`

func TestWorksheetAndKey(t *testing.T) {
	source := courseOf(map[string]string{
		"notebooks/a b.ipynb":        cells(ownLesson),
		"notebooks/a b-key.ipynb":    cells("@@ markdown proof\nUnanswered"),
		"notebooks/sheets/a b.ipynb": cells("@@ markdown\nNothing"),
	})
	e := must(Worksheets(t.Context(), source, Printing{URL: "https://example.org/x/index.html", PDF: "none"}, io.Discard))
	if got := slices.Sorted(maps.Keys(e.files)); !slices.Equal(got, []string{"a b-2-key.html", "a b-2.html", "a b-3-key.html", "a b-3.html", "a b-key-key.html", "a b-key.html"}) {
		t.Fatalf("wrote %q", got)
	}
	wantIn(t, e, "a b-2.html", "The rules, as in the other.", "Try it", "Prove it.", "[4 marks]", "https://example.org/x/a%20b.html", "<svg",
		`--place: 10.0mm"><div><span class="square"></span><span class="circle">&lt;b&gt;</span><span class="gap"></span><span class="square dark">x y</span>`)
	wantOut(t, e.files["a b-2.html"], "DISCOVERY", "CODE", "SCREEN", "HINT", "MODEL", "SCHEME", "ANSWER", "On paper", "goes here")
	wantIn(t, e, "a b-2-key.html", "PAPER ANSWER", "Prove it.", "MODEL", "Marking, out of 4", "SCHEME")
	wantOut(t, e.files["a b-2-key.html"], "CODE", "SCREEN", "HINT", "<details")
	wantOut(t, e.files["a b-3.html"], "example.org")
	if got := strings.Join(e.Warnings, "\n"); len(e.Warnings) != 2 || !strings.Contains(got, "cell 1: the key has no answer") || !strings.Contains(got, "has no questions") {
		t.Errorf("warned %q", got)
	}

	wantOut(t, must(Handouts(t.Context(), source)).files["notebooks/a b.ipynb"], "Try it", "PAPER ANSWER")
	site := must(Site(t.Context(), source, io.Discard))
	wantIn(t, site, "a b.html", "SCREEN")
	wantOut(t, site.files["a b.html"], "Try it")
}

func TestPaperHasItsPicturesAndNamesWhatIsDoubtful(t *testing.T) {
	e := must(Worksheets(t.Context(), courseOf(map[string]string{
		"notebooks/wheel.svg": "<svg/>",
		"notebooks/a.ipynb": cells("@@ markdown\nClick a cup.\n@@ markdown proof\n## One\n\n![wheel](wheel.svg)\n\n**Answer:** 3\n@@ markdown solution\nIt is 3.\n" +
			"@@ markdown proof for-students\n## Two\n\n**Answer:** in words\n@@ markdown solution\nThree."),
	}), Printing{PDF: "none"}, io.Discard))
	for _, name := range []string{"a.html", "a-key.html"} {
		wantIn(t, e, name, `src="data:image/svg+xml;base64,PHN2Zy8+"`, "<header>")
	}
	if got := strings.Join(e.Warnings, "\n"); len(e.Warnings) != 2 || !strings.Contains(got, "cell 1: the worksheet tells its reader to click") || !strings.Contains(got, `cell 2: the worksheet prints a part called "Answer:"`) {
		t.Errorf("warned %q", got)
	}
}

func TestQuestionsThatShareAHeading(t *testing.T) {
	e := must(Worksheets(t.Context(), courseOf(map[string]string{"notebooks/a.ipynb": cells(`@@ markdown screen-only
# SCREEN
@@ markdown
## One
FIRST
@@ markdown your-proof
@@ markdown solution
KEY ONE
@@ markdown
SECOND
@@ markdown your-proof
@@ markdown solution
KEY TWO
@@ markdown
## DROPPED
@@ markdown proof screen-only
DROPPED
`)}), Printing{PDF: "none"}, io.Discard))
	if got := regexp.MustCompile(`FIRST|SECOND|KEY \w+|DROPPED`).FindAllString(string(e.files["a-key.html"]), -1); strings.Join(got, ", ") != "FIRST, KEY ONE, SECOND, KEY TWO" {
		t.Errorf("the key has %q", got)
	}
	if len(e.Warnings) != 1 || !strings.Contains(e.Warnings[0], "has no opening") {
		t.Errorf("warned %q", e.Warnings)
	}
}

func TestWorksheetsRefuseBadOptions(t *testing.T) {
	for _, p := range []Printing{{"example.org", "a4"}, {"javascript:x", "a4"}, {"https://example.org/01.html", "a4"}, {"https://example.org/?a", "a4"}, {"", "a3"}} {
		if _, err := Worksheets(t.Context(), courseOf(nil), p, io.Discard); err == nil || !strings.HasPrefix(err.Error(), "--") {
			t.Errorf("%v: %v", p, err)
		}
	}
}

func TestWorksheetsOutliveABrokenBrowser(t *testing.T) {
	dir := t.TempDir()
	must(0, os.Chmod(coursetest.Put(dir, "chromium", "#!/bin/sh\nexit 1\n"), 0o700))
	t.Setenv("PATH", dir)
	e := must(Worksheets(t.Context(), courseOf(map[string]string{"notebooks/a.ipynb": cells(ownLesson)}), Printing{PDF: "a4"}, io.Discard))
	if len(e.files) != 2 || len(e.Warnings) != 1 || !strings.Contains(e.Warnings[0], "it made no PDFs") {
		t.Errorf("%d files, and %q", len(e.files), e.Warnings)
	}
}

func TestPaperRunsWhatIsNotStored(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds cells")
	}
	dir := coursetest.Course(t)
	coursetest.Put(dir, "notebooks/mine.ipynb", `@@ code setup
import (
	"github.com/invariants/invariants/notebooks/exercise"
	"github.com/invariants/invariants/plots/boards"
)
var n = exercise.Draw("n", 617, 617)
@@ code
%%
boards.Cups(3, 2, "turn cup 1", "turn cup 2")
@@ markdown
## Double {{n}} (2 points)
@@ code teacher
var tests = exercise.New("double", func() int { return 2 * n })
@@ code exercise
func double() int { panic(exercise.TODO) }
%%
tests.Check(double)
@@ markdown
<details><summary>Solution</summary>SECRET</details>
`)
	source := Source{Files: os.DirFS(dir), Dir: dir, Lessons: "mine", Static: true}
	e := must(Worksheets(t.Context(), source, Printing{PDF: "none"}, io.Discard))
	wantIn(t, e, "mine.html", "Double 617", `src="data:image/png;base64,`, "upside down: [1 2 3]")
	wantIn(t, e, "mine-key.html", "Answer: 1234", "SECRET")
	wantOut(t, e.files["mine.html"], "Answer: 1234", "SECRET")

	page := must(Page(t.Context(), source, "mine", io.Discard))
	if !page.Homework || page.Telling || !strings.Contains(string(page.HTML), "Double 617") {
		t.Errorf("the page is not the students' copy: %s", page.HTML)
	}
	wantOut(t, page.HTML, "SECRET", "exercise.New")
}
