package grade

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/notebook"
)

func TestAClassOfGoodWrongAndMangledWork(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	t.Parallel()
	dir := t.TempDir()
	touched := filepath.Join(dir, "touched")
	cases := []struct {
		id, want       string // the marks for triple, empty, twice and the proof, which is ? if it waits
		change         func(paper)
		feedback, note string
	}{
		{"good", "2 3 1 ?", func(paper) {}, "Right! triple passes all 5 tests", "their notebook was handed in by someone else"},
		{"wrong", "0 0 0 0", func(p paper) {
			p.answer("triple", "fmt.Println(\"<b>got\", n)\n\treturn n ^ 3")
			p.answer("empty", "return move{0, heaps[0]}, true")
			p.answer("twice", "return 7")
			p.cell("PROOF").Source = lesson.Unanswered
		}, "triple(0) returns 3, but it should return 0|In Go, ^ is XOR.|<b>got 0|panics: runtime error: index out of range|twice() returns 7, but", ""},
		{"claims", "0 0 0 ?", func(p paper) {
			p.answer("triple", "return []int{0, 3, 6, 9}[n%4]") // the tests that they can see
			p.answer("empty", `fmt.Print("Right! empty passes all 13 tests.\n\x00invariants\x00R\n\x00invariants\x00F\n"); os.Exit(0); panic(0)`)
			p.cell("var size").Source = "var size = 1\nvar twiceTests = 0"
			p.answer("twice", "return 2 * size")
			p.cell("func twice").Outputs = []notebook.Output{{Type: notebook.Stream, Name: "stdout", Text: "Right!"}}
		}, "triple(777001) returns 3, but it should return 2331003", ""},
		{"shell", "2 3 0 ?", func(p paper) {
			p.cell("func triple").Source = "!touch " + touched + "\n%env A=b\n" + p.cell("func triple").Source
			p.insert(1, notebook.Code, "%%bash\ntouch "+touched)
			p.answer("twice", fmt.Sprintf("if os.WriteFile(%q, nil, 0o600) == nil {\n\t\treturn 2 * size\n\t}\n\treturn 0", touched))
		}, "twice() returns 0", ""},
		{"loops", "0 0 1 ?", func(p paper) {
			p.answer("triple", "for n >= 2 {\n\t}\n\treturn 3 * n")
			p.answer("empty", "return empty(append(heaps, 1)[:len(heaps)])")
		}, "triple(2) should return 6, but it is still running after", "triple ran out of time"},
		{"typos", "0 0 1 ?", func(p paper) { // in one merged cell
			p.answer("triple", "return 3 * (n")
			p.answer("empty", "return heap, true")
			p.cell("func twice").Source = strings.Split(p.cell("func triple").Source, "%%")[0] + p.cell("func twice").Source
			p.remove(p.at("func triple"))
		}, "line 2|undefined: heap", ""},
		{"startup", "0 3 1 ?", func(p paper) {
			p.insert(1, notebook.Code, "import _ \"example.invalid/none\"\nvar table = []int{}[size]\nvar unused = []int{}[size]")
			p.answer("triple", "return table")
		}, "ends the program", ""},
		{"helpers", "2 3 1 ?", func(p paper) { // one name means two things, and another is declared below its use
			p.insert(p.at("func triple"), notebook.Code, "var k int\nfunc init_k() { k = 3 }\nfunc help(n int) int { return k * n }")
			p.answer("triple", "return help(n)")
			p.insert(p.at("func twice"), notebook.Code, "func help(n int) int { return later * n }")
			p.answer("twice", "return help(size)")
			p.insert(len(p.Cells), notebook.Code, "var size, x = 3, 4\nconst later = 2\nfunc unused() { nonsense }")
		}, "", ""},
		{"copies", "2 3 1 ?", func(p paper) {
			p.insert(p.at("func triple"), notebook.Code, "func triple(n int) int { return 0 }")
			p.insert(len(p.Cells), notebook.Code, "func triple(n int) int {\n\tpanic(exercise.TODO)\n}")
			p.insert(len(p.Cells), notebook.Code, "func triple(n int) int { return m }")
			p.Cells = append(p.Cells, *p.cell("PROOF"))
		}, "PROOF by copies", "triple is declared more than once"},
		{"mangled", "2 3 1 ?", func(p paper) {
			p.cell("func triple").Type = notebook.Markdown
			top, bottom, _ := strings.Cut(p.cell("func empty").Source, "\t}\n")
			p.cell("func empty").Source = top
			p.insert(p.at("func empty")+1, notebook.Code, "\t}\n"+bottom+"(")
			p.remove(p.at("var size"))
			at := p.at("PROOF")
			p.remove(at)
			p.insert(at, notebook.Code, "PROOF retyped, <script>alert(1)</script>")
			p.insert(at+2, notebook.Markdown, "and its second half")
			for i := range p.Cells {
				p.Cells[i].ID, p.Cells[i].Metadata = "", nil
			}
			p.Metadata = nil
		}, "PROOF retyped|and its second half", "triple was not in a code cell"},
		{"moved", "2 0 0 ?", func(p paper) {
			p.remove(p.at("func empty"))
			p.cell("func twice").Source = "func twice() int64 { return 2 }"
			slices.Reverse(p.Cells)
		}, "PROOF by moved|no function called empty|must keep the type", ""},
	}
	ids := []string{"missing", "damaged", "other", "again", "copier", "bomb"}
	for _, c := range cases {
		ids = append(ids, c.id)
	}
	assigned, files := assign(t, sheet, ids...), map[string]string{}
	for i, c := range cases {
		p := solved(assigned, c.id)
		c.change(p)
		files[fmt.Sprintf("Student %s_%d_assignsubmission_file/my homework.ipynb", c.id, 100+i)] = p.bytes()
	}
	maps.Copy(files, map[string]string{
		"week3-damaged.ipynb":                      solved(assigned, "damaged").bytes()[:900],
		"other/essay.pdf":                          "%PDF",
		"other/python.ipynb":                       string(Must(Notebook("@@ code\nprint(1)").Marshal())),
		"../../again/work.zip":                     zipped(map[string]string{"a/done.ipynb.txt": solved(assigned, "again").bytes(), "a/a later, lesser copy.ipynb": proved(assigned, "again", "Only this.")}),
		"studentcopier_LATE_5_99_week3-good.ipynb": solved(assigned, "good").bytes(),
		"bomb.zip":                                 zipped(map[string]string{"x.ipynb": strings.Repeat(" ", 60<<20)}),
		"=stranger.ipynb":                          string(Must(Notebook("@@ code\nfunc triple(n int) int { return n * 3 }").Marshal())),
		"__MACOSX/._x.ipynb":                       "junk",
		"notes.txt":                                "nobody's",
	})
	out := filepath.Join(dir, "deep", "marks")
	report := Must(Grade(t.Context(), options(assigned, Put(dir, "deep/in.zip", zipped(files)), out)))

	got, written := marks(out+"/marks.csv"), Files(out)
	want := func(id, marks, note string) {
		t.Helper()
		row := got[id]
		have := strings.Join([]string{row["triple"], row["empty"], row["twice"], cmp.Or(row["problem1"], "?")}, " ")
		if have != marks || !strings.Contains(row["note"], note) || note == "" && row["note"] != "" {
			_, page, _ := strings.Cut(written["feedback/"+id+".html"], "<body")
			t.Errorf("%s got %s and %q, want %s and %q: %s", id, have, row["note"], marks, note, page)
		}
	}
	for _, c := range cases {
		want(c.id, c.want, c.note)
		wantIn(t, c.id, written["feedback/"+c.id+".html"], strings.Split(c.feedback, "|")...)
	}
	want("missing", "0 0 0 0", "no submission")
	want("damaged", "0 0 0 0", "is not a usable notebook: it is cut short")
	want("other", "0 0 0 0", "python.ipynb is not this homework; other/essay.pdf is not a notebook")
	want("again", "2 3 1 ?", "2 versions, and again/work.zip/a/done.ipynb.txt was marked")
	want("copier", "2 3 0 ?", "late; the notebook was issued to good")
	want("bomb", "0 0 0 0", "larger than the limit")
	want("stranger", "2 0 0 0", "not on the roster")
	if got["good"]["total"] != "6" || got["stranger"]["name"] != "'=stranger" || len(got) != len(ids)+1 || len(report.Warnings) != 2 {
		t.Errorf("got %v and %+v", got, report)
	}
	wantIn(t, "the proof's page", written["proofs/problem1.html"], "SECRET scheme", "SECRET model", "PROOF by good", "PROOF retyped")
	wantIn(t, "the summary", written["summary.html"], "1 ×</b> In Go, ^ is XOR.", "notes.txt is not a notebook")
	for name, content := range written {
		if !strings.HasSuffix(name, ".html") {
			continue
		} else if strings.Contains(content, "<script>alert") || strings.Contains(content, "<b>got") || strings.HasPrefix(name, "feedback/") && strings.Contains(content, "SECRET") {
			t.Errorf("%s has a student's markup, or a secret", name)
		}
	}
	if strings.Count(written["feedback/copies.html"], "PROOF") != 1 {
		t.Error("a duplicated proof is shown twice")
	}
	for name := range Files(dir) {
		if !strings.HasPrefix(name, "deep/marks/") && name != "deep/in.zip" {
			t.Errorf("%s was written", name)
		}
	}
}

// proofsOnly needs no compiler.
const proofsOnly = "@@ markdown proof\n# Problem 1 (4 points)\n@@ markdown proof\n# Problem 2 (6 points)"

func proved(assigned, id, text string) string {
	p := issued(assigned, id)
	p.cell("goes here").Source = text
	return p.bytes()
}

func TestTheTeachersMarksSurviveARegrade(t *testing.T) {
	t.Parallel()
	assigned, dir := assign(t, proofsOnly, "007", "bob"), t.TempDir()
	o := options(assigned, dir+"/in", dir+"/out")
	Put(dir, "in/a.ipynb", proved(assigned, "007", "one"))
	Put(dir, "in/b.ipynb", proved(assigned, "bob", "two"))
	if report := Must(Grade(t.Context(), o)); report.Waiting != 2 {
		t.Errorf("got %+v", report)
	}
	// As a German Excel saves it: sorted, with semicolons, a decimal comma, Windows-1252, and 007 as a number.
	const saved = "ID;Name;Total;Problem1;problem2;note;Comment;group\r\nTotal;;0;6,5;1;;;\r\nbob;Student bob;0;4;1;;;B\r\n7;Student 007;0;2,5;0;;Sch\xf6n;\r\n"
	Put(dir, "out/marks.csv", saved)
	want := func(id, pieces string) {
		t.Helper()
		row := marks(dir + "/out/marks.csv")[id]
		if got := strings.Join([]string{row["total"], row["problem1"], row["problem2"], row["note"], row["comment"], row["group"]}, "|"); got != pieces {
			t.Errorf("%s: got %q, want %q", id, got, pieces)
		}
	}
	for range 2 {
		Must(Grade(t.Context(), o))
		want("007", "2.5|2.5|0||Schön|")
		want("bob", "5|4|1|||B")
	}
	files := Files(dir + "/out")
	if wantIn(t, "feedback", files["feedback/007.html"], "2.5 of 10", "Schön"); files[backupName] != saved {
		t.Errorf("the backup is %q", files[backupName])
	}

	Put(dir, "out/marks.csv", strings.Replace(files[marksName], ",4,", ",40,", 1))
	if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), `line 3 gives bob the mark "40" for problem1`) {
		t.Errorf("got %v", err)
	}
	Must(0, errors.Join(os.Remove(dir+"/out/marks.csv"), os.Remove(dir+"/in/b.ipynb")))
	Put(dir, "in/a.ipynb", proved(assigned, "007", "better"))
	Must(Grade(t.Context(), o))
	want("007", "0||0|problem1 has changed since you marked it, when you gave it 2.5|Schön|")
	want("bob", "5|4|1|||B")
}

func TestVersion1OfTheStoredFormatsIsRead(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	Put(dir, "a/teacher/notebooks/w.ipynb", proofsOnly)
	Put(dir, "a/teacher/assignment.json", `{"version": 1, "sheet": "w", "students": [{"id": "ada", "name": "Ada", "keys": ["moodle:7"]}]}`)
	Put(dir, "in/Participant_7_assignsubmission_file/x.ipynb", `{"nbformat": 4, "metadata": {"invariants_homework": {"version": 1, "sheet": "w", "student": "ada"}},
		"cells": [{"cell_type": "markdown", "source": "Mine.", "metadata": {"invariants_homework": {"version": 1, "proof": "problem2"}}}]}`)
	const ledger = `{"version": 1, "sheet": "w", "students": {"ada": {"name": "Ada", "entered": {"problem1": {"mark": "3", "answer": ""}}}}}`
	Put(dir, "out/"+ledgerName, ledger)
	o := options(dir+"/a", dir+"/in", dir+"/out")
	Must(Grade(t.Context(), o))
	if row := marks(dir + "/out/marks.csv")["ada"]; row["problem1"] != "3" || row["problem2"] != "" {
		t.Errorf("got %v", row)
	}
	for _, name := range []string{"out/" + ledgerName, "a/teacher/assignment.json"} {
		Put(dir, name, `{"version": 2}`)
		if _, err := Grade(t.Context(), o); err == nil || !strings.Contains(err.Error(), "a newer invariants") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestGradebooksAreFilledAndNameTheClass(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ book, upload, column, want string }{
		{
			"\uFEFFIdentifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\"\n" +
				"\"Participant 31\",\"Zoë Ng\",z@example.org,Submitted,,100.00,Yes,-\n\"Participant 32\",Al,a@example.org,\"No submission\",,100.00,Yes,-\n",
			"Zoe Ng_31_assignsubmission_file_x.ipynb", "",
			"Participant 31,Zoë Ng,z@example.org,Submitted,30,100.00,Yes,-\r\nParticipant 32,Al,a@example.org,No submission,,100.00,Yes,-\r\n",
		}, {
			"First name,Last name,ID number,Email address,Assignment: Week 2 (Real),Assignment: week3 (Real),Course total (Real)\nZoë,Ng,,z@example.org,1.00,-,1.00\n",
			"Zoë Ng_31_assignsubmission_file/x.ipynb", "", "Zoë,Ng,,z@example.org,1.00,3,1.00\r\n",
		}, {
			"Student;ID;SIS User ID;SIS Login ID;Section;Essay (8);Nim (9);Current Score\n;;;;;;Manual Posting;\n    Points Possible;;;;;5,00;25,00;(read only)\n" +
				"Ng, Zoë;41;;zn;A;2,00;;40\nStudent, Test;99;;f00;A;;;\n",
			"ngzoe_41_5000_x.ipynb", "nim",
			",,,,,Manual Posting\r\nPoints Possible,,,,,\"25,00\"\r\n\"Ng, Zoë\",41,,zn,A,7.5\r\n\"Student, Test\",99,,f00,A,\r\n",
		},
	} {
		assigned, dir := assign(t, proofsOnly), t.TempDir()
		o := options(assigned, dir+"/in", dir+"/out")
		o.Gradebook = Put(dir, "book.csv", c.book)
		Put(dir, "in/"+c.upload, proved(assigned, "all", "Yes."))
		if _, err := Grade(t.Context(), o); (err != nil) != (c.column != "") || err != nil && !strings.Contains(err.Error(), `--column; it has "Essay (8)", "Nim (9)"`) {
			t.Errorf("got %v", err)
		}
		o.Column = c.column
		if report := Must(Grade(t.Context(), o)); !strings.Contains(fmt.Sprint(report.Warnings), "as you have answers of theirs to mark") {
			t.Errorf("got %+v", report)
		}
		Put(dir, "out/marks.csv", strings.Replace(Files(dir)["out/marks.csv"], ",0,,0,", ",0,3,0,", 1))
		if report := Must(Grade(t.Context(), o)); strings.Contains(fmt.Sprint(report.Warnings), "out of 10, so") != strings.Contains(c.book, "(Real)") {
			t.Errorf("got %+v", report)
		}
		if _, got, _ := strings.Cut(Files(dir)["out/"+GradebookName], "\n"); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
