package notebooks_test

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/notebook"
)

func TestLessonsHaveTheirParts(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		if !l.cells(notebook.Code)[0].HasTag("setup") {
			t.Error("the first code cell is not the set-up")
		}
		if !strings.Contains(l.cells(notebook.Code)[1].Source, "boards.") {
			t.Error("the lesson does not open with a board")
		}
		if info, err := os.Stat(l.path); err != nil || info.Size() >= 1_500_000 {
			t.Errorf("the file must stay under 1.5 MB: %v, %v", info.Size(), err)
		}
		if strings.HasPrefix(l.path, "00-") {
			return
		}
		prose := l.source(notebook.Markdown)
		for _, part := range []string{"**You will learn**", "**You need**", "**It takes**", "## Summary", "## Sources", "**Next:**"} {
			if !strings.Contains(prose, part) {
				t.Errorf("%q is missing", part)
			}
		}
		figures, exercises, sliders := 0, 0, 0
		for _, cell := range l.cells(notebook.Code) {
			figures += len(slices.DeleteFunc(slices.Clone(cell.Outputs), func(out notebook.Output) bool { return !isFigure(out) }))
			if cell.HasTag("exercise") {
				exercises++
			}
			if cell.HasTag("try-it") {
				sliders += strings.Count(cell.Source, "show.Slider(")
			}
		}
		if figures < 5 || exercises < 4 || sliders < 1 {
			t.Errorf("%d figures, %d exercises and %d sliders; want at least 5, 4 and 1", figures, exercises, sliders)
		}
	})
}

func TestProblemsHaveTheirParts(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		problems, tested := 0, 0
		l.Cells = slices.DeleteFunc(l.Cells, func(c notebook.Cell) bool { return c.HasTag("screen-only") && !c.HasTag("proof") })
		for i, cell := range l.Cells {
			if !cell.HasTag("proof") {
				continue
			}
			problems++
			rest := l.Cells[i+1:]
			if rest[0].HasTag("exercise") { // it tests a candidate, and has a solution
				tested, rest = tested+1, rest[2:]
			}
			if !rest[0].HasTag("your-proof") || !regexp.MustCompile(`(?s)>Hint 1<.*>Hint 2<.*>Model answer<`).MatchString(rest[1].Source) || !rest[2].HasTag("teacher") {
				t.Fatalf("problem %s needs a cell to answer in, two hints, a model answer and a marking scheme", cell.ID)
			}
			sum := 0
			for _, match := range regexp.MustCompile(`(?m)^- (\d+):`).FindAllStringSubmatch(rest[2].Source, -1) {
				marks, _ := strconv.Atoi(match[1])
				sum += marks
			}
			if !strings.Contains(rest[2].Source, "out of "+strconv.Itoa(sum)+"<") {
				t.Errorf("the marks of problem %s add up to %d", cell.ID, sum)
			}
		}
		if !strings.HasPrefix(l.path, "00-") && (problems < 3 || tested < 1) {
			t.Errorf("%d problems, of which %d test a candidate; want at least 3 and 1", problems, tested)
		}
	})
}

func TestStepsAreSmall(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		var lengths []int
		for _, cell := range l.cells(notebook.Code) {
			lengths = append(lengths, strings.Count(cell.Source, "\n")+1)
		}
		slices.Sort(lengths)
		median, longest := lengths[len(lengths)/2], slices.Max(lengths)
		words := len(regexp.MustCompile(`\pL{2,}`).FindAllString(folded.ReplaceAllString(l.source(notebook.Markdown), ""), -1)) / len(lengths)
		t.Logf("%d code cells, median %d lines, longest %d, %d words a cell", len(lengths), median, longest, words)
		if median > 10 || longest > 30 || words < 45 {
			t.Error("want a median of at most 10 lines, none over 30, and at least 45 words a cell")
		}
	})
}

func TestStoredOutputsReadWellUntrusted(t *testing.T) {
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, cell := range l.cells(notebook.Code) {
			for _, out := range cell.Outputs {
				html := out.Data.Text("text/html")
				if out.Type == notebook.Error || out.Name == "stderr" || strings.Contains(html, string(display.Warning)) {
					t.Errorf("cell %s complains: %s", cell.ID, plain(cell.Outputs))
				}
				if isFigure(out) && (len(out.Data.Text("text/plain")) < 40 || len(out.Metadata) == 0) {
					t.Errorf("cell %s: a figure needs a description and a width", cell.ID)
				}
				for mime := range out.Data {
					if strings.HasPrefix(mime, "application/") {
						t.Errorf("cell %s stores %s, which is dead without a kernel", cell.ID, mime)
					}
				}
			}
			if view, _ := cell.Metadata["jupyter"].(map[string]any); strings.Contains(cell.Source, "show.Guess(") && view["outputs_hidden"] != true {
				t.Errorf("cell %s asks for a guess, but its answer is not folded", cell.ID)
			}
			kinds := map[string]bool{}
			for _, out := range cell.Outputs {
				kinds[out.Type] = true
			}
			if len(kinds) > 1 {
				t.Errorf("cell %s mixes fmt with show, and GoNB would not keep their order", cell.ID)
			}
			if strings.Contains(strings.ToLower(cell.Source), "no counterexample") {
				t.Errorf("cell %s would say that there is no counterexample even after no test; use show.Hunt", cell.ID)
			}
			if found := regexp.MustCompile(`\b[1-9]\d* counterexamples`).FindString(plain(cell.Outputs)); found != "" {
				t.Errorf("cell %s found %s", cell.ID, found)
			}
		}
	})
}

// GoNB takes any line that starts with % or ! for a command, and drops one that starts with "package".
func TestCellsAvoidGoNBTraps(t *testing.T) {
	trap := regexp.MustCompile(`(?m)^\s*(package|!|%[^%]|%%.)`)
	eachLesson(t, func(t *testing.T, l lesson) {
		for _, cell := range l.cells(notebook.Code)[1:] {
			if found := trap.FindString(cell.Source); found != "" {
				t.Errorf("cell %s has a line that starts with %q", cell.ID, found)
			}
		}
	})
}
