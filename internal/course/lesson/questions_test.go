package lesson

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/invariants/invariants/internal/course/coursetest"
	"github.com/invariants/invariants/internal/notebook"
)

func TestPoints(t *testing.T) {
	const answer = "\n@@ markdown your-proof\n"
	const scheme = "@@ markdown teacher\nOut of 5"
	for text, want := range map[string]string{ // a mark of ? is for a doubt
		"# Q1":                                 "[1]",
		"# Q1\nIt is worth 2,5 marks":          "[2.5]?",
		"# Q1\nWhy? [4]":                       "[1]?",
		"# Q1\nDo (a) and (b) (2 marks each).": "[2]?",
		"# Q1\n(a) (2 marks) (b) (3 marks) [Total: 5 marks]":                       "[5]",
		"# Q1\n@@ markdown teacher\nShow that 2 out of 3 cases are even. 5 marks.": "[1]?",
		"# Q1 (2 points)\n@@ markdown proof\n# Q2 (three marks)":                   "[2 1]?",
		"# Q1 (2 points)\n@@ markdown\n# Q2 (5 points)\n@@ markdown proof\nWhy?":   "[2 5]",
		"# Q1, 3 points": "[3]?",
		"# Q1\nOn a circle, 12 points are marked. How many chords do they make? (2 points)": "[2]",
		"# Q1\nOn a circle, 12 points are marked (12 points are enough).":                   "[1]",
		"# Q1\nA gem is worth 7 points. What is the best score? [2 marks]":                  "[2]",
		"# Q1\nWhy? (2 bonus points)":                                                       "[2]",
		"# Q1 (a stretch, 7 pts)":                                                           "[7]",
		"# Q1 (worth 4 marks)":                                                              "[4]",
		"# Q1 (4 points)\nTake a lattice (5 points).":                                       "[4]?",
		"# Q1\n(a) (2 points) (b) (3 points)":                                               "[5]",
		"# Q1\n" + scheme:                                                                   "[5]",
		"# Q1 (5 points)\n" + scheme:                                                        "[5]",
		"# Q1 (3 points)\n" + scheme:                                                        "[3]?",
		"# Q1 (5 marks)\n(a) [2 marks] (b) [3 marks]" + answer + answer + scheme:            "[2 3]",
		"# Q1 (6 marks)\n(a) [2 marks] (b) [3 marks]" + answer + answer:                     "[2 3]?",
		"# Q1\n(a) [2 marks]" + answer + "@@ markdown\n(b)" + answer + scheme:               "[2 1]?",
	} {
		var got []float64
		doubt := ""
		for _, q := range Read(coursetest.Notebook("@@ markdown proof\n" + text)).Questions() {
			if got = append(got, q.Points); q.Doubt != "" {
				doubt = "?"
			}
		}
		if fmt.Sprint(got)+doubt != want {
			t.Errorf("%q: got %v%s, want %s", text, got, doubt, want)
		}
	}
}

func TestEachLessonsProblemsAreWorthWhatTheirSchemesSay(t *testing.T) {
	for _, path := range coursetest.Must(filepath.Glob("../../../notebooks/*.ipynb"))[1:] {
		var got []float64
		for _, q := range Read(coursetest.Must(notebook.Read(path))).Questions() {
			if q.IsProof() && q.Doubt == "" {
				got = append(got, q.Points)
			}
		}
		if fmt.Sprint(got) != "[3 5 7]" {
			t.Errorf("%s: got %v", path, got)
		}
	}
}
