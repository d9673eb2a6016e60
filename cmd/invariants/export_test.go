package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestExportRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	wantRefusal(t, "site, slides, handouts or lite", "", "export", "site")
	wantRefusal(t, `not "pdf"`, "", "export", "pdf", "out")
	wantRefusal(t, "nowhere is not a course folder", "", "export", "site", "out", "--from", "nowhere")

	invoke("", "init", "course")
	wantRefusal(t, "a folder inside the course", "", "export", "handouts", "out", "--from", "course/notebooks")
	wantRefusal(t, "a folder inside the course", "", "init", "out", "--from", "course/notebooks")
	for _, own := range []string{"course/notebooks", "course/notebooks/sheets/", "course/solvers"} {
		wantRefusal(t, "it holds the course's own", "", "export", "handouts", own, "--from", "course")
	}
	if err := os.WriteFile("course/notebooks/99.ipynb", []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, kind := range []string{"site", "slides", "handouts"} {
		wantRefusal(t, "99.ipynb is not a usable notebook: it is cut short", "", "export", kind, "out", "--from", "course")
	}
	if left, _ := filepath.Glob("*"); len(left) != 1 {
		t.Errorf("left behind: %q", left)
	}
}

func TestExportTakesTheCourseAroundIt(t *testing.T) {
	t.Chdir(t.TempDir())
	if stdout, stderr, _ := invoke("", "export", "handouts", "copy"); !strings.Contains(stdout, "from the built-in course") {
		t.Fatalf("got %q and %q", stdout, stderr)
	}
	t.Chdir("copy/notebooks")
	if stdout, stderr, _ := invoke("", "export", "handouts", "again"); !strings.Contains(stdout, "copy.\n") {
		t.Errorf("got %q and %q", stdout, stderr)
	}
}
