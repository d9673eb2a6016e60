package workcopy

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

const goMod = "module " + Module + "\n"

// edition is a small course. Its files are given as name, content, name, content.
func edition(files ...string) fstest.MapFS {
	course := fstest.MapFS{"go.mod": {Data: []byte(goMod)}}
	for i := 0; i < len(files); i += 2 {
		course[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return course
}

func put(t *testing.T, dir, name, content string) {
	t.Helper()
	if err := writeFile(filepath.Join(dir, name), []byte(content)); err != nil {
		t.Fatal(err)
	}
}

func wantWrite(t *testing.T, course fstest.MapFS, dir string, want Report) {
	t.Helper()
	if got, err := Write(course, dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, %v; want %+v", got, err, want)
	}
}

// wantFiles checks the contents of files, where "" means that there is none.
func wantFiles(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	for name := range want {
		content, _ := os.ReadFile(filepath.Join(dir, name))
		got[name] = string(content)
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestNewerCourseReplacesOnlyUntouchedFiles(t *testing.T) {
	const a, b, c, d, e = "notebooks/a", "notebooks/b", "notebooks/c", "notebooks/d", "notebooks/e"
	dir := filepath.Join(t.TempDir(), "мой курс [1]")
	wantWrite(t, edition(a, "1", b, "1", c, "1", d, "1"), dir, Report{Added: []string{"go.mod", a, b, c, d}})
	for _, name := range []string{b, d, e, "notebooks/own/x"} {
		put(t, dir, name, "mine")
	}

	second := edition(a, "2", b, "2", e, "2")
	wantWrite(t, second, dir, Report{Updated: []string{a, c}, Kept: []string{b, e}})
	wantWrite(t, second, dir, Report{Kept: []string{b, e}})
	wantFiles(t, dir, map[string]string{a: "2", b: "mine", c: "", d: "mine", e: "mine", "notebooks/own/x": "mine"})

	put(t, dir, b, "1")
	if err := os.Remove(filepath.Join(dir, e)); err != nil {
		t.Fatal(err)
	}
	wantWrite(t, second, dir, Report{Added: []string{e}, Updated: []string{b}})
}

func TestManifestVersion1IsRead(t *testing.T) {
	const sumOfOld = "cba06b5736faf67e54b07b561eae94395e774c517a7d910a54369e1263ccfbd4"
	outer := t.TempDir()
	dir := filepath.Join(outer, "course")
	put(t, outer, "outside", "old")
	put(t, dir, "notebooks/a", "old")
	put(t, dir, ".invariants.json", `{"version": 1, "files": {"notebooks/a": "`+sumOfOld+`", "../outside": "`+sumOfOld+`"}}`)
	wantWrite(t, edition("notebooks/a", "new"), dir, Report{Added: []string{"go.mod"}, Updated: []string{"notebooks/a"}})
	wantFiles(t, outer, map[string]string{"outside": "old", "course/notebooks/a": "new"})
}

func TestDamagedManifestLosesNothing(t *testing.T) {
	dir := t.TempDir()
	wantWrite(t, edition("notebooks/a", "1"), dir, Report{Added: []string{"go.mod", "notebooks/a"}})
	put(t, dir, manifestName, `{"version": 1, "fi`)
	wantWrite(t, edition("notebooks/a", "2"), dir, Report{Kept: []string{"notebooks/a"}})
}

func TestLinkIsKept(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink("nowhere", filepath.Join(dir, "LICENSE")); err != nil {
		t.Fatal(err)
	}
	wantWrite(t, edition("LICENSE", "text"), dir, Report{Added: []string{"go.mod"}, Kept: []string{"LICENSE"}})
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ file, content, cause string }{
		{"course", "text", "it is a file"},
		{"course/go.mod", "module example.com/thesis\n", "another Go module, example.com/thesis"},
		{"course/" + manifestName, `{"version": 2, "files": []}`, "a newer invariants"},
	} {
		outer := t.TempDir()
		put(t, outer, c.file, c.content)
		_, err := Write(edition("notebooks/a", "1"), filepath.Join(outer, "course"))
		if err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("with %s: got %v, want %q", c.file, err, c.cause)
		}
		wantFiles(t, outer, map[string]string{c.file: c.content, "course/notebooks/a": ""})
	}
}

func TestOpenChoosesTheFolder(t *testing.T) {
	course := edition("notebooks/01-a.ipynb", "lesson", "docs/teaching.md", "answers")
	home := t.TempDir()
	put(t, home, "handout/go.mod", goMod)
	put(t, home, "handout/notebooks/01-a.ipynb", "no solutions")
	for _, c := range []struct{ from, dir, want string }{
		{".", "", DefaultName},
		{DefaultName + "/docs", "", DefaultName},
		{".", "handout", "handout"},
		{".", "handout/notebooks", "handout"},
		{"handout/notebooks", "", "handout"},
		{"handout", "../new", "new"},
		{"handout", "inner", "handout/inner"},
	} {
		t.Chdir(filepath.Join(home, c.from))
		if got, _, err := Open(course, c.dir); err != nil || got != filepath.Join(home, c.want) {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
	wantFiles(t, home, map[string]string{
		"new/docs/teaching.md": "answers", "handout/docs/teaching.md": "", "handout/" + manifestName: "",
		"handout/notebooks/01-a.ipynb": "no solutions",
	})
}
