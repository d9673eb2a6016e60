package workcopy

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/notebook/carry"
)

const goMod = "module " + toolchain.Module + "\n"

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
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func wantWrite(t *testing.T, course fstest.MapFS, dir string, want Report) {
	t.Helper()
	if got, err := Write(course, dir, true); err != nil || !reflect.DeepEqual(got, want) {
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
	wantWrite(t, second, dir, Report{Updated: []string{a}, Removed: []string{c}, Kept: []string{b, e}, Left: []string{d}})
	wantWrite(t, second, dir, Report{Kept: []string{b, e}, Left: []string{d}})
	wantFiles(t, dir, map[string]string{a: "2", b: "mine", c: "", d: "mine", e: "mine", "notebooks/own/x": "mine"})

	put(t, dir, b, "1")
	if err := os.Remove(filepath.Join(dir, e)); err != nil {
		t.Fatal(err)
	}
	wantWrite(t, second, dir, Report{Added: []string{e}, Updated: []string{b}, Left: []string{d}})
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
	put(t, dir, folder.WorkingCopy, `{"version": 1, "fi`)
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
		{"course/" + folder.WorkingCopy, `{"version": 2, "files": []}`, "a newer invariants"},
	} {
		outer := t.TempDir()
		put(t, outer, c.file, c.content)
		_, err := Write(edition("notebooks/a", "1"), filepath.Join(outer, "course"), true)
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
		"new/docs/teaching.md": "answers", "handout/docs/teaching.md": "", "handout/" + folder.WorkingCopy: "",
		"handout/notebooks/01-a.ipynb": "no solutions",
	})
}

func TestAHandoutGetsNoSourceOfAnotherVersion(t *testing.T) {
	for source, added := range map[string][]string{"old": {"docs/x.md"}, "new": {"docs/x.md", "plots/b.go"}} {
		dir := t.TempDir()
		put(t, dir, "go.mod", goMod)
		put(t, dir, "notebooks/a", "theirs")
		put(t, dir, "plots/a.go", source)
		wantWrite(t, edition("notebooks/a", "ours", "plots/a.go", "new", "plots/b.go", "new", "docs/x.md", "x"), dir, Report{Added: added, Foreign: true})
		if hidden, _ := filepath.Glob(dir + "/.*"); hidden != nil {
			t.Errorf("%q is left", hidden)
		}
	}
}

func TestTheFilesThatStopAnUpgradeCompilingAreNamed(t *testing.T) {
	const theme, cups, words, own = "plots/theme.go", "plots/cups.go", "plots/words.go", "plots/own.go"
	source := func(text string) string { return "package plots\n" + text + "\n" }
	others := []string{"notebooks/exercise/e.go", "package exercise", "solvers/s.go", "package solvers"}
	first := edition(append(others, theme, source("const blue = 1"), cups, source("const cup = blue"), words, source("const word = 1"))...)
	second := edition(append(others, "plots/colours.go", source("const blue = 1"), cups, source("const cup = blue + term"), words, source("const term = 1"))...)
	for _, c := range []struct {
		edits map[string]string
		want  string
	}{
		{map[string]string{cups: "const cup = blue + 1"}, ""},
		{map[string]string{theme: "const blue = 2"}, "plots/theme.go false …redeclared"},
		{map[string]string{theme: "const blue = 2", cups: "const cup = mine", own: "const mine = blue"}, "plots/theme.go false …redeclared"},
		{map[string]string{words: "const word = 2"}, "plots/words.go true …undefined: term"},
		{map[string]string{own: "const term = 2"}, "plots/own.go false …redeclared"},
		{map[string]string{theme: "const blue = 2", words: "const word = 2", cups: "const cup = term + mine", own: "const mine = 1"}, "plots/theme.go false …redeclared…plots/words.go true …undefined: term"},
	} {
		dir := t.TempDir()
		_, _ = Write(first, dir, true)
		for name, text := range c.edits {
			put(t, dir, name, source(text))
		}
		_, _ = Write(second, dir, true)
		got := ""
		for _, m := range Misfits(t.Context(), second, dir) {
			got += fmt.Sprint(m.Name, " ", m.InCourse, " ", m.Error, ";")
		}
		if pattern := strings.ReplaceAll(c.want, "…", "[^;]*;?"); !regexp.MustCompile("^"+pattern+"[^;]*;?$").MatchString(got) || (got == "") != (c.want == "") {
			t.Errorf("%v: got %q, want %q", c.edits, got, c.want)
		}
		for name, text := range c.edits {
			wantFiles(t, dir, map[string]string{name: source(text)})
		}
	}
}

func TestADeletedLessonStaysAwayUnlessAskedFor(t *testing.T) {
	const lesson = "notebooks/1.ipynb"
	dir := t.TempDir()
	wantWrite(t, edition(lesson, "1"), dir, Report{Added: []string{"go.mod", lesson}})
	if err := os.Rename(filepath.Join(dir, lesson), dir+"/notebooks/mine.ipynb"); err != nil {
		t.Fatal(err)
	}
	for _, version := range []string{"1", "2", "2"} {
		if _, got, err := Open(edition(lesson, version), dir); err != nil || !reflect.DeepEqual(got, Report{Deleted: []string{lesson}}) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	wantWrite(t, edition(lesson, "2"), dir, Report{Added: []string{lesson}, Restored: []string{lesson}})
}

func TestACorrectionArrivesBesideAStudentsWork(t *testing.T) {
	const a, b, beside, second = "notebooks/a.ipynb", "notebooks/b.ipynb", "notebooks/a-corrected.ipynb", "notebooks/a-corrected-2.ipynb"
	dir := t.TempDir()
	follow := func(version string, want map[string]string) {
		t.Helper()
		if _, err := Follow(map[string][]byte{"go.mod": []byte(goMod), a: []byte(version), b: []byte(version)}, dir, true); err != nil {
			t.Fatal(err)
		}
		wantFiles(t, dir, want)
	}
	follow("1", map[string]string{a: "1"})
	put(t, dir, a, "mine")
	follow("1", map[string]string{a: "mine", beside: ""})
	for _, version := range []string{"2", "2", "3"} {
		follow(version, map[string]string{a: "mine", b: version, beside: version, second: ""})
	}
	put(t, dir, beside, "mine too")
	follow("3", map[string]string{a: "mine", beside: "mine too", second: ""})
	follow("4", map[string]string{a: "mine", beside: "mine too", second: "4"})

	wantWrite(t, edition(b, "solved", "notebooks/c.ipynb", "solved"), dir, Report{Foreign: true})
	wantFiles(t, dir, map[string]string{b: "4", "notebooks/c.ipynb": ""})
}

func TestACorrectionHoldsTheStudentsAnswers(t *testing.T) {
	const name, beside = "notebooks/a.ipynb", "notebooks/a-corrected.ipynb"
	dir := t.TempDir()
	follow := func(text string) Report {
		nb := &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Markdown, Source: text}, {Type: notebook.Code, Source: "starter"}}}
		carry.Stamp(nb)
		data, _ := nb.Marshal()
		report, err := Follow(map[string][]byte{"go.mod": []byte(goMod), name: data}, dir, true)
		if err != nil {
			t.Fatal(err)
		}
		return report
	}
	read := func(name string) string { data, _ := os.ReadFile(filepath.Join(dir, name)); return string(data) }
	follow("Next is Nim.")
	mine := strings.Replace(read(name), "starter", "my answer", 1)
	put(t, dir, name, mine)
	if report := follow("Next is [Nim](b.ipynb)."); report.Corrected != nil {
		t.Errorf("a new link gives %+v", report)
	}
	follow("Next is beans.")
	if got := read(beside); read(name) != mine || !strings.Contains(got, "beans") || !strings.Contains(got, "my answer") || strings.Contains(got, "Nim") {
		t.Errorf("got %s", got)
	}
	put(t, dir, beside, strings.Replace(read(beside), "my answer", "a better answer", 1))
	if report := follow("Next is beans."); !reflect.DeepEqual(report, Report{Kept: []string{name}}) {
		t.Errorf("got %+v", report)
	}
	if follow("Next is tiles."); !strings.Contains(read("notebooks/a-corrected-2.ipynb"), "a better answer") {
		t.Error("the second correction lacks the latest answer")
	}
}

func TestACopyOfHandoutsRecoversFromAnInterruptedUpgrade(t *testing.T) {
	dir, old, next := t.TempDir(), folder.Digest([]byte("old")), folder.Digest([]byte("new"))
	put(t, dir, folder.Export, fmt.Sprintf(`{"version": 1, "kind": "handouts", "files": {"a.go": %q, "b.go": %[1]q}}`, old))
	put(t, dir, folder.WorkingCopy+".next", fmt.Sprintf(`{"version": 1, "kind": "edition", "files": {"a.go": %q, "b.go": %[1]q}}`, next))
	put(t, dir, "a.go", "new")
	put(t, dir, "b.go", "old")
	if report, err := Follow(map[string][]byte{"a.go": []byte("new"), "b.go": []byte("new")}, dir, true); err != nil || !reflect.DeepEqual(report, Report{Updated: []string{"b.go"}}) {
		t.Errorf("got %+v, %v", report, err)
	}
}
