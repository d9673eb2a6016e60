package lesson

import (
	"fmt"
	"testing"

	"github.com/invariants/invariants/internal/course/coursetest"
)

func TestPoints(t *testing.T) {
	const answer = "\n@@ markdown your-proof\n"
	for text, want := range map[string]string{
		"# Q1":                        "[1]",
		"# Q1\nIt is worth 2,5 marks": "[2.5]",
		"# Q1 (4 points)\nTake a lattice (5 points).":                                                  "[4]",
		"# Q1\n(a) (2 points) (b) (3 points)":                                                          "[5]",
		"# Q1\n@@ markdown teacher\nOut of 6":                                                          "[6]",
		"# Q1 (5 marks)\n(a) [2 marks] (b) [3 marks]" + answer + answer:                                "[2 3]",
		"# Q1\n(a) [2 marks]" + answer + "@@ markdown\n(b)" + answer + "@@ markdown teacher\nOut of 5": "[2 1]",
	} {
		var got []float64
		for _, q := range Read(coursetest.Notebook("@@ markdown proof\n" + text)).Questions() {
			got = append(got, q.Points)
		}
		if fmt.Sprint(got) != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
	}
}
