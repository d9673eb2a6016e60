package main

import (
	"os"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/coursetest"
)

func TestExportPageWritesOneFile(t *testing.T) {
	course, out := coursetest.Course(t), t.TempDir()
	coursetest.Put(course, "notebooks/data.csv", "1,2")
	mine := coursetest.Put(course, "notebooks/Untitled.ipynb", "@@ markdown\n[data](data.csv) [next](01-nim-xor.ipynb)\n@@ markdown solution\nSECRET")
	t.Chdir(out)
	export := func(flags ...string) (page, said string) {
		stdout, stderr, _ := invoke("", append([]string{"export", "page", mine, "a.html"}, flags...)...)
		files := coursetest.Files(out)
		if len(files) != 1 || stderr != "" {
			t.Fatalf("%d files, and %q", len(files), stderr)
		}
		return files["a.html"], stdout
	}
	if page, said := export(); !strings.Contains(page, "SECRET") || !strings.Contains(said, "It holds the solutions") {
		t.Errorf("said %q of %s", said, page)
	}
	page, said := export("--solutions", "none")
	if strings.Contains(page, "SECRET") || strings.Contains(said, "It holds") || !strings.Contains(page, `base64,MSwy" download="data.csv"`) {
		t.Errorf("said %q of %s", said, page)
	}
	if again, said := export(); again != page || !strings.Contains(said, "It is for students") {
		t.Errorf("said %q of %s", said, again)
	}
	if mine, _ := export("--solutions", "all"); !strings.Contains(mine, "SECRET") {
		t.Errorf("there is no solution in %s", mine)
	}
	for _, address := range strings.Split(strings.ReplaceAll(page, ` src="`, ` href="`), ` href="`)[1:] {
		if !strings.HasPrefix(address, "data:") && !strings.HasPrefix(address, "#") {
			t.Errorf("the page needs %.40s", address)
		}
	}

	for _, theirs := range []string{"", "mine", strings.Replace(page, "next", "last", 1)} {
		coursetest.Put(out, "a.html", theirs)
		wantRefusal(t, "a file that you made or changed", "", "export", "page", mine, "a.html")
		if now, _ := os.ReadFile("a.html"); string(now) != theirs {
			t.Errorf("%.20q was overwritten", theirs)
		}
	}
	wantRefusal(t, "a notebook and then a file", "", "export", "page", mine)
	wantRefusal(t, "must end in .html", "", "export", "page", mine, mine)
	wantRefusal(t, `no notebook "nowhere.ipynb"`, "", "export", "page", "nowhere.ipynb", "b.html")
	wantRefusal(t, "did you mean 07-sandpiles?", "", "export", "page", "Sandpiles", "b.html")
	wantRefusal(t, "means both", "", "export", "page", "1-2", "b.html")
	wantRefusal(t, "is not in a course", "", "export", "page", coursetest.Put(out, "stray.ipynb", "@@ markdown\nx"), "b.html")
	wantRefusal(t, "are for worksheets", "", "export", "page", mine, "b.html", "--url", "https://example.org")
}
