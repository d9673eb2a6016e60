package notebooks_test

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/export/paper"
	teachers "github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/notebook"
)

var (
	needsTheScreen = regexp.MustCompile(`(?i)\b(?:click|slider|computer|notebook|hint|theorem \d|exercise|the check|return|run the)\b|` + "```go")
	schemeItem     = regexp.MustCompile(`(?m)^- (\d+):`)
)

func TestWorksheetsStandAlone(t *testing.T) {
	lessons, _ := filepath.Glob("[0-9][0-9]-*.ipynb")
	for _, path := range append(lessons, "sheets/nim.ipynb", "sheets/beans.ipynb") {
		nb, err := notebook.Read(path)
		if err != nil {
			t.Fatal(err)
		}
		text, questions := "", 0
		for _, part := range paper.Plan(teachers.Read(nb)) {
			key, marks := "", 0
			for _, piece := range part.Shown {
				text += piece.Source + "\n"
			}
			for _, piece := range part.Secret {
				key += piece.Source + "\n"
			}
			for _, item := range schemeItem.FindAllStringSubmatch(key, -1) {
				n, _ := strconv.Atoi(item[1])
				marks += n
			}
			if part.Lines == 0 {
				continue
			}
			if questions++; part.Number == nil && (marks == 0 || float64(marks) != part.Points) {
				t.Errorf("%s: question %d is worth %v, but its scheme adds up to %d", path, questions, part.Points, marks)
			}
		}
		if found := needsTheScreen.FindString(text); found != "" {
			t.Errorf("%s: its worksheet says %q", path, found)
		}
		if questions < 4 || !strings.Contains(text, "```board") {
			t.Errorf("%s: its worksheet has %d questions; want at least 4, and a board", path, questions)
		}
	}
}
