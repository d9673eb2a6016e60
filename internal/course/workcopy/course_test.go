package workcopy

import (
	"os/exec"
	"slices"
	"testing"
)

func TestFilesLeavesOutWhatAStudentDoesNotNeed(t *testing.T) {
	course := edition("notebooks/01-a.ipynb", "", "notebooks/.ipynb_checkpoints/01-a.ipynb", "",
		"solvers/nim/nim.go", "", "solvers/nim/nim_test.go", "", "solvers/nim/testdata/x", "",
		"internal/pipe/pipe.go", "", "internal/jupyter/launcher.go", "", "cmd/invariants/main.go", "")
	want := []string{"go.mod", "internal/pipe/pipe.go", "notebooks/01-a.ipynb", "solvers/nim/nim.go"}
	if got, err := Files(course); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// If this fails, a package that cells import is missing from the go:embed line in course.go.
func TestWorkingCopyCompiles(t *testing.T) {
	dir := t.TempDir()
	if _, err := Write(Course(), dir, true); err != nil {
		t.Fatal(err)
	}
	build := exec.Command("go", "build", "./...")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
