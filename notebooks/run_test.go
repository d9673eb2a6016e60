package notebooks_test

import (
	"context"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/invariants/invariants/internal/course/check"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// hang is how long a cell may take, cold build included, before it counts as stuck.
const hang = 4 * time.Minute

// TestLessonsRun goes through each lesson once, as a student would: it runs
// every cell, plays with the controls, and pastes in each solution.
func TestLessonsRun(t *testing.T) {
	touchSources(t)
	eachLesson(t, func(t *testing.T, l lesson) {
		session, err := engine.Open(".")
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = session.Close() })
		for i, cell := range l.Cells {
			for _, fault := range check.Links(l.path, cell) {
				t.Errorf("cell %s: %s", cell.ID, fault)
			}
			if cell.Type != notebook.Code {
				continue
			}
			outputs := run(t, session, cell.ID, cell.Source)
			if difference := batch.Difference(cell.Outputs, outputs); difference != "" {
				t.Errorf("cell %s is stale (%s): run `go run ./cmd/invariants run --write notebooks/%s`", cell.ID, difference, l.path)
			}
			if !testing.Short() {
				tryEdits(t, session, cell)
			}
			switch {
			case cell.HasTag("exercise"):
				if !strings.HasPrefix(plain(outputs), "Not tried yet") {
					t.Errorf("the starter in cell %s says: %s", cell.ID, plain(outputs))
				}
				trySolution(t, session, cell, l.Cells[i+1])
			case cell.HasTag("try-it") && !testing.Short():
				tryControls(t, session, cell)
			}
		}
	})
}

func run(t *testing.T, session *engine.Session, id, source string) []notebook.Output {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), hang)
	defer cancel()
	outputs, err := session.Run(ctx, source)
	if err != nil {
		t.Fatalf("cell %s: %v", id, err)
	}
	return outputs
}

var solution = regexp.MustCompile("(?s)<summary>Hint</summary>.*<details><summary>Solution</summary>.*```go\n(.*?)```")

func trySolution(t *testing.T, session *engine.Session, starter, answer notebook.Cell) {
	t.Helper()
	match := solution.FindStringSubmatch(answer.Source)
	if match == nil {
		t.Errorf("cell %s is not followed by a folded hint and solution", starter.ID)
		return
	}
	_, call, _ := strings.Cut(starter.Source, "\n%%\n")
	if verdict := plain(run(t, session, answer.ID, match[1]+"%%\n"+call)); !strings.HasPrefix(verdict, "Right!") {
		t.Errorf("the solution in cell %s gets: %s", answer.ID, verdict)
	}
}

// What a curious student does to each kind of control. A slider's value is
// clamped, so the first and last are its two ends.
var (
	control = regexp.MustCompile(`show\.(Slider|Text|Ints|Choice)\("([^"]+)"`)
	abuses  = map[string][]string{
		"Slider": {"-1000000000", "1", "3", "1000000000"},
		"Choice": {"misère", "free"},
		"Text": {"", " ", "0", "1", "2", "-1", "0 0 0", "4 4 4 4", "2.5", "<b>$x$</b>", "30", "500", "10^18", "10^18 10^18", "10^100",
			"9223372036854775807 9223372036854775807", "2^99999999999", strings.Repeat("2 ", 5000), strings.Repeat("2048", 5000)},
	}
)

func tryControls(t *testing.T, session *engine.Session, cell notebook.Cell) {
	t.Helper()
	var program *engine.Program
	err := session.Execute(t.Context(), engine.Request{Source: cell.Source, Emit: func(output.Event) {}, Live: func(p *engine.Program) {
		if program = p; p.Keep() != nil {
			t.Error("cannot keep the program")
		}
	}})
	controls := control.FindAllStringSubmatch(cell.Source, -1)
	if err != nil || len(controls) == 0 {
		t.Fatalf("cell %s has %d controls, and gives %v", cell.ID, len(controls), err)
	}
	defer program.Release()
	for _, c := range controls {
		for _, value := range abuses[strings.Replace(c[1], "Ints", "Text", 1)] {
			var collected output.Collector
			ctx, cancel := context.WithTimeout(t.Context(), hang)
			err := program.Rerun(ctx, map[string]string{c[2]: value, pipe.KeyAttended: ""}, collected.Add)
			cancel()
			outputs := collected.Outputs()
			if err != nil || len(outputs) == 0 {
				t.Errorf("cell %s with %s = %.40q: %v", cell.ID, c[2], value, err)
				continue
			}
			last := plain(outputs[len(outputs)-1:])
			t.Logf("cell %s with %s = %.24q: %.150s", cell.ID, c[2], value, strings.TrimSpace(last))
			if strings.Contains(last, "to change it") || strings.Contains(last, "Read as") || strings.Contains(last, "cannot be drawn") || len(plain(outputs)) > 10_000 {
				t.Errorf("cell %s with %s = %.40q gives neither a result nor a short sentence: %.300s", cell.ID, c[2], value, last)
			}
		}
	}
}

func TestTheManualsCellsRun(t *testing.T) {
	touchSources(t)
	session, err := engine.Open(".")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = session.Close() })
	for _, page := range []string{"../docs/controls.md", "../docs/figures.md", "../docs/puzzles.md", "../docs/prove.md", "../docs/beans.md"} {
		text, _ := os.ReadFile(page)
		cell := regexp.MustCompile("(?s)```go\n(%%.*?)```").FindSubmatch(text)
		if cell == nil || !slices.ContainsFunc(run(t, session, page, string(cell[1])), isFigure) {
			t.Errorf("the cell in %s draws no figure", page)
		}
	}
}
