package homework

import (
	"fmt"
	"maps"
	"regexp"
	"strings"
	"testing"

	. "github.com/invariants/invariants/internal/course/coursetest" //nolint:staticcheck // it is there to be read as the tests' own words
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/notebook"
)

const sheet = `@@ code
var size = exercise.Draw("size", 100_000, 999_999)
@@ markdown
## Shift (3 points)

Add {{size}}, as in $x^{{2}}$. [Data](data.txt)

<details><summary>Solution</summary>[SECRET](answers.pdf)</details>
@@ code
func secretHelper(n int) int { return n + size } // SECRET

var tests = exercise.New("shift", secretHelper).Try(1).Try(2).Hidden().Try(-4242424242)
@@ code
func shift(n int) int {
	panic(exercise.TODO)
}

%%
tests.Check(shift)
@@ markdown proof
## Problem 2

Why?
@@ markdown teacher
SECRET, out of 2.5
`

func class(ids ...string) (all roster.Class) {
	for _, id := range ids {
		all = append(all, roster.Student{ID: id, Name: "<b>*" + id})
	}
	return all
}

func TestStudentsGetTheirOwnNumbersAndNoSecret(t *testing.T) {
	t.Parallel()
	course, out := Course(t), t.TempDir()
	Put(course, "notebooks/data.txt", "1 2")
	Put(course, "notebooks/answers.pdf", "SECRET")
	path := Put(course, "notebooks/week.ipynb", sheet)
	report := Must(Assign(t.Context(), path, out+"/a", class("ada", "bob")))
	if q := report.Questions; len(q) != 2 || q[0].Points != 3 || q[1].Name != "problem2" || q[1].Points != 2.5 || report.Tests["shift"] != [2]int{2, 1} {
		t.Errorf("got %+v", report)
	}
	first, numbers := Files(out+"/a/students"), regexp.MustCompile(`(?s)var size = (\d+).*Add (\d+), as in \$x\^\{\{2\}\}`)
	for name, content := range first {
		if regexp.MustCompile(`SECRET|secretHelper|4242424242|exercise\.(New|Draw)|for <b>`).MatchString(content) {
			t.Errorf("%s has %s", name, content)
		}
	}
	hers, his := numbers.FindStringSubmatch(first["ada/week-ada.ipynb"]), numbers.FindStringSubmatch(first["bob/week-bob.ipynb"])
	if len(first) != 4 || hers == nil || hers[1] != hers[2] || hers[1] == his[1] {
		t.Fatalf("got %q", first)
	}

	// Her check answers at once, and never calls her function on the hidden input.
	session := Must(engine.Open(course + "/notebooks"))
	defer session.Close() //nolint:errcheck
	for _, c := range Must(notebook.Parse([]byte(first["ada/week-ada.ipynb"]))).Cells {
		if c.Type == notebook.Code {
			Must(session.Run(t.Context(), c.Source))
		}
	}
	for body, want := range map[string]string{"return max(n, 0) + " + hers[1]: "Right", "return n": "shift(1) returns 1"} {
		outputs := Must(session.Run(t.Context(), "func shift(n int) int { "+body+" }\n%%\ntests.Check(shift)"))
		if got := fmt.Sprint(outputs); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", body, got)
		}
	}

	if got := fmt.Sprint(Must(session.Run(t.Context(), "func mine(n int) int { return n }\n%%\ntests.Check(mine)"))); !strings.Contains(got, "This checked mine, but the question asks for a function called shift") {
		t.Errorf("a renamed function gets %s", got)
	}

	// A late joiner comes first in the list, in this folder and in a new one.
	for _, again := range []string{"/a", "/b"} {
		Must(Assign(t.Context(), path, out+again, class("abe", "bob", "ada")))
		later := Files(out + again + "/students")
		maps.DeleteFunc(later, func(name, _ string) bool { return strings.HasPrefix(name, "abe/") })
		if !maps.Equal(first, later) {
			t.Errorf("in %s, a late joiner changed the others' notebooks", again)
		}
	}
}

func TestACellThatDefinesAnExerciseGivesWhatTheProseShowsAndNamesALostHelper(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := Must(Assign(t.Context(), Put(dir, "w.ipynb", `@@ code
func gcd(a, b int) int { return a }

var side = exercise.Draw("side", 11, 99)
var unseen = exercise.Draw("unseen", 11, 99)
var tests = exercise.New("area", func() int { return gcd(side, unseen) })
@@ markdown
Use ´gcd´ on {{side}}.
@@ code
func area() int { panic(exercise.TODO) }
%%
tests.Check(area)`), dir+"/out", nil))
	theirs := Files(dir + "/out/students")["all/w-all.ipynb"]
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "do not get gcd") || !strings.Contains(theirs, "var side = ") || strings.Contains(theirs, "unseen") {
		t.Errorf("got %q and %s", report.Warnings, theirs)
	}
}

func TestAStudentKeepsTheIdThatAnEarlierReadingOfTheRosterGave(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := Put(dir, "w.ipynb", "@@ markdown proof\n# Why?")
	Must(Assign(t.Context(), path, dir+"/out", roster.Class{{ID: "Ada-Byron", Name: "Ada Byron"}, {ID: "1002.0", Name: "Carl Gauss", Keys: []string{"1002.0"}}}))
	again := Must(roster.Read(Put(dir, "class.csv", "name,Candidate No\nAda Byron,1001\nCarl Gauss,1002.0"), ""))
	if report := Must(Assign(t.Context(), path, dir+"/out", again.Students)); report.Students != 2 || report.New != 0 {
		t.Errorf("got %+v", report)
	}
}

func TestASheetThatWouldGiveAnAnswerAwayIsRefused(t *testing.T) {
	t.Parallel()
	for want, text := range map[string]string{
		"cell 4: shift holds an answer":                 strings.Replace(sheet, "panic(exercise.TODO)", "return n + size", 1),
		"secretHelper is the reference answer":          sheet + "@@ code\n%%\nfmt.Print(secretHelper(0))",
		"would give every student the same number here": sheet + "@@ code\n%%\nfmt.Print(exercise.Draw(\"n\", 1, 9))",
		"needs an input before Hidden":                  strings.Replace(sheet, ".Try(1).Try(2)", "", 1),
		"it has no questions":                           "@@ markdown\n# Read this",
	} {
		dir := t.TempDir()
		if _, err := Assign(t.Context(), Put(dir, "w.ipynb", text), dir+"/out", nil); err == nil || !strings.Contains(err.Error(), want) || len(Files(dir)) != 1 {
			t.Errorf("got %v and %d files, want %q", err, len(Files(dir)), want)
		}
	}
}

func TestANumberQuestionKeepsItsRuleAndNamesAnAnswerInView(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	report := Must(Assign(t.Context(), Put(dir, "w.ipynb", `@@ code
var x = exercise.Draw("x", 1, 99)
var y = 7 * x
@@ markdown
Solve 7x = {{y}}.
@@ code
var tests = exercise.New("solve", func() int { return x }).Accept(func(n int) bool { return n*7 == y /* SECRET */ })
@@ code
func solve() int { panic(exercise.TODO) }
%%
tests.Check(solve)`), dir+"/out", nil))
	if len(report.Warnings) != 1 || !strings.Contains(report.Warnings[0], "students can read x") || strings.Contains(fmt.Sprint(Files(dir+"/out/students")), "SECRET") {
		t.Errorf("got %q and %v", report.Warnings, Files(dir+"/out/students"))
	}
}
