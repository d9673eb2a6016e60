package folder

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

// bring makes dir hold files, which are given as name=content.
func bring(t *testing.T, dir, files string) Plan {
	f, err := Open(dir, ".record")
	if err != nil {
		t.Error(err)
		return Plan{}
	}
	defer f.Close()
	wanted := map[string][]byte{}
	for file := range strings.FieldsSeq(files) {
		name, content, _ := strings.Cut(file, "=")
		wanted[name] = []byte(content)
	}
	plan := f.Plan(wanted)
	if err := f.Write(plan); err != nil {
		t.Error(err)
	}
	return plan
}

// contents lists all that dir holds but its record, with each empty folder as name/.
func contents(dir string) string {
	var list []string
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		inside, _ := os.ReadDir(filepath.Join(dir, name))
		if data, _ := os.ReadFile(filepath.Join(dir, name)); !entry.IsDir() && name != ".record" {
			list = append(list, name+"="+string(data))
		} else if entry.IsDir() && len(inside) == 0 {
			list = append(list, name+"/")
		}
		return nil
	})
	return strings.Join(list, " ")
}

// kill begins a write and ends it, with no tidying up, after some steps. It reports whether it did.
func kill(t *testing.T, dir, files string, steps int) (killed bool) {
	defer func() { step = func() {} }()
	step = func() {
		if steps--; steps < 0 {
			killed = true
			runtime.Goexit()
		}
	}
	var writing sync.WaitGroup
	writing.Go(func() { bring(t, dir, files) })
	writing.Wait()
	return killed
}

func TestWritesThatAreKilledAnywhereLeaveNothingBehind(t *testing.T) {
	const first, second, third = "a=1 b=1 old/c=1", "a=2 b=1 new/deep/d=2", "a=3 b=3 e=3"
	for i, more := 0, true; more; i++ {
		for j, moreAgain := 0, true; moreAgain; j++ {
			dir := t.TempDir()
			bring(t, dir, first)
			more = kill(t, dir, second, i)
			moreAgain = kill(t, dir, third, j)
			if plan := bring(t, dir, "a=4 b=4"); contents(dir) != "a=4 b=4" || plan.Kept != nil || plan.Left != nil {
				t.Errorf("killed after %d and %d steps: the folder holds %q", i, j, contents(dir))
			}
		}
		if !more && i < 5 {
			t.Errorf("a write has only %d steps", i)
		}
	}
}

func TestWritersTakeTurns(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() { bring(t, dir, fmt.Sprintf("a=%d b=%[1]d only/%[1]d=", i)) })
	}
	writers.Wait()
	if bring(t, dir, "a=x"); contents(dir) != "a=x" {
		t.Errorf("the folder holds %q", contents(dir))
	}
}

func TestTheFirstReleasesStraysAreRemovedAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{".invariants-export-" + strings.Repeat("A", 26) + "/x", "d/.a.go5577006791947779410", "d/.b.go5577006791947779410", "d/.a.go2"} {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700)
		_ = os.WriteFile(filepath.Join(dir, name), nil, 0o600)
	}
	if bring(t, dir, "d/a.go=1"); contents(dir) != "d/.a.go2= d/.b.go5577006791947779410= d/a.go=1" {
		t.Errorf("the folder holds %q", contents(dir))
	}
}
