package build

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnEditShowsEvenWithItsSizeAndTimeUnchanged(t *testing.T) {
	dir, long := t.TempDir(), time.Now().Add(-time.Hour)
	write := func(name, content string) {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		must(t, os.Chtimes(filepath.Join(dir, name), long, long))
	}
	must(t, os.Mkdir(filepath.Join(dir, "data"), 0o700))
	write("a.go", "one")
	write("data/embedded", "one")
	for _, name := range []string{"a.go", "new.go", "data/embedded"} {
		var s sources
		s.watch(folder{dir, true}, time.Now().Add(time.Hour))
		if !s.current() {
			t.Fatal("nothing has changed, yet the sources are not current")
		}
		for before := stamp(filepath.Join(dir, name)); stamp(filepath.Join(dir, name)) == before; { // until the clock steps
			write(name, "two")
		}
		if s.current() {
			t.Errorf("writing %s went unnoticed", name)
		}
	}
	var s sources
	if s.watch(folder{dir: dir}, time.Now()); s.current() {
		t.Error("a stamp was trusted within a step of the clock")
	}
}

func TestTheStoreKeepsTheMostRecentlyUsed(t *testing.T) {
	dir := t.TempDir()
	var s store
	for i := range 5 {
		path := filepath.Join(dir, strconv.Itoa(i))
		must(t, os.WriteFile(path, nil, 0o600))
		must(t, os.Truncate(path, storeBytes/3))
		must(t, s.add(path))
		s.use(filepath.Join(dir, "0"))
	}
	left, err := filepath.Glob(dir + "/*")
	must(t, err)
	if want := []string{dir + "/0", dir + "/3", dir + "/4"}; !slices.Equal(left, want) {
		t.Errorf("got %q", left)
	}
}

func TestToolCommandKeepsThePlatformsFlags(t *testing.T) {
	const line = `GOROOT='/my go' "/my go/link" -o $WORK/a.out -importcfg $WORK/cfg -buildmode=pie -X "a.b=c d" $WORK/_pkg_.a` + "\n"
	if got, want := toolCommand(line, "link"), []string{"/my go/link", "-buildmode=pie", "-X", "a.b=c d"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := toolCommand(`/go/compile -coveragecfg=$WORK/c main.go`, "compile"); got != nil {
		t.Errorf("a command that needs the go command's own files was accepted: %q", got)
	}
}
