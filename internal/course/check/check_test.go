package check

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/invariants/invariants/internal/course/coursetest"
)

const exercise = `@@ code
var tests = exercise.New("twice", func(n int) int { return 2 * n }).TryAll(exercise.Range(0, 9))
@@ code exercise
func twice(n int) int {
	panic(exercise.TODO)
}

%%
tests.Check(twice)
`

const invariant = `@@ code exercise
var tests = exercise.Invariant("keeps", puzzle.New(func(n int) []int { return []int{n + 2, n - 2}[:min(n/2+1, 2)] }), 7, 0)

func keeps(down int) int { panic(exercise.TODO) }

%%
tests.Check(keeps)
`

func fold(code string) string {
	return "@@ markdown\n<details><summary>Solution</summary>\n\n´´´go\n" + code + "\n´´´\n\n</details>\n"
}

func TestEachFaultIsNamedWithItsCell(t *testing.T) {
	t.Parallel()
	dir := coursetest.Course(t)
	for name, c := range map[string]struct{ text, want string }{
		"good":      {exercise + fold("func twice(n int) int { return n + n }") + "@@ markdown\n# A $b$\n[x](#A-$b$) [y](../docs/nim.md) ´[z](z)´", ""},
		"42":        {exercise + fold("func twice(n int) int { return 42 }"), `^cell 3 .*twice\(0\) returns 42`},
		"ours":      {"@@ code\nfunc balancer(n int) int { panic(exercise.TODO) }\n%%\nexercise.Balancer(balancer)\n" + fold("func balancer(n int) int { return 42 }"), `^cell 2 .*returns 42`},
		"cell":      {exercise + "@@ code Solution\nfunc twice(n int) int { return 42 }", `^cell 3 .*returns 42`},
		"typo":      {exercise + fold("func twice(n int) int { return m }"), `(?s)^cell 3 .*undefined: m`},
		"renamed":   {exercise + fold("func double(n int) int { return 2 * n }"), `^cell 2 .*does not declare twice`},
		"answered":  {strings.Replace(exercise, "panic(exercise.TODO)", "return 2 * n", 1), `^cell 2 .*must be untried`},
		"nbgrader":  {strings.Replace(exercise, "\tpanic(exercise.TODO)", "\t// BEGIN SOLUTION\n\treturn n\n\t// END SOLUTION", 1), `^cell 2 .*twice\(1\) returns 1`},
		"inputs":    {strings.Replace(exercise, "exercise.Range(0, 9)", `[]string{"a"}`, 1), `^cell 2 .*parameter 1 of twice has type int`},
		"another":   {strings.Replace(exercise, `"twice"`, `"thrice"`, 1), `^cell 2 .*another name`},
		"panic":     {"@@ markdown\nA\n@@ code\n%%\npanic(1)", `^cell 2 .*it fails`},
		"slider":    {"@@ code\n%%\nfmt.Print(6 / show.Slider(\"n\", 0, 9, 3))", `^cell 1 .*n = "0".*divide by zero`},
		"corner":    {"@@ code\n%%\nfmt.Print(1 / (show.Slider(\"a\", 0, 9, 3) + show.Slider(\"b\", 0, 9, 3)))", `a = "0" and b = "0"`},
		"require":   {"@@ code\n%%\nshow.Require(false, \"counterexample: 7\")", `^cell 1 .*it stops with "Counterexample: 7."`},
		"figure":    {"@@ code\n%%\nshow.Plot(plots.NewChart(\"Nothing\", \"x\", \"y\"))", `^cell 1 .*it stops with`},
		"meant":     {"@@ code raises-exception\n%%\nshow.Require(false, \"no\")", ""},
		"helper":    {strings.Replace(exercise, "var tests", "func gcd(a, b int) int { return a }\nvar tests", 1) + fold("func twice(n int) int { return 2 * gcd(n, n) }"), `(?s)^cell 3 .*students' copy.*undefined: gcd`},
		"invariant": {invariant + fold("func keeps(down int) int { return down % 2 }"), ""},
		"constant":  {invariant + fold("func keeps(down int) int { return 1 }"), `^cell 2 .*does not rule that goal out`},
		"reachable": {strings.Replace(invariant, "7, 0)", "7, 999)", 1), `^cell 1 .*the goal 999 can be reached`},
		"lonely":    {strings.Replace(invariant, "7, 0)", "7, -2)", 1), `^cell 1 .*only recognises it would pass`},
		"link":      {"@@ markdown\n![](gone.png)", `^cell 1 .*gone.png, which is not there`},
		"anchor":    {"@@ markdown\n<a href=\"01-nim-xor.ipynb#Nowhere\">x</a>", `^cell 1 .*no such heading`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := coursetest.Must(Notebook(t.Context(), coursetest.Put(dir, "notebooks/"+name+".ipynb", c.text), 4*time.Minute))
			if faults := strings.Join(got.Faults, "\n"); (faults == "") != (c.want == "") || !regexp.MustCompile(c.want).MatchString(faults) {
				t.Errorf("got %q, want %q", faults, c.want)
			}
		})
	}
}

func TestACellThatOnlyTheBuiltInKernelRunsIsPointedOut(t *testing.T) {
	got := coursetest.Must(Notebook(t.Context(), coursetest.Put(t.TempDir(), "mine.ipynb", "@@ code\n6 * 7"), 4*time.Minute))
	if got.Faults != nil || len(got.Doubts) != 1 || !strings.Contains(got.Doubts[0], "show.Value") {
		t.Errorf("got %+v", got)
	}
}

func TestTheManualsExamplesPassAsPrinted(t *testing.T) {
	t.Parallel()
	blocks := regexp.MustCompile("(?ms)^````(markdown)\n(.*?)^````$|^```(go|markdown)\n(.*?)^```$")
	for page, want := range map[string][2]int{"authoring.md": {7, 1}, "homework.md": {2, 1}} {
		text := ""
		for _, block := range blocks.FindAllStringSubmatch(string(coursetest.Must(os.ReadFile(filepath.Join("../../../docs", page)))), -1) {
			kind := strings.Replace(block[1]+block[3], "go", "code", 1)
			if strings.Contains(block[2], "```board") {
				kind += " paper-only"
			}
			text += "@@ " + kind + "\n" + block[2] + block[4]
		}
		got := coursetest.Must(Notebook(t.Context(), coursetest.Put(coursetest.Course(t), "notebooks/mine.ipynb", text), 4*time.Minute))
		doubts := slices.DeleteFunc(got.Doubts, func(doubt string) bool { return strings.Contains(doubt, "gives to Accept") })
		if got.Faults != nil || len(doubts) > 0 || [2]int{got.Runs, got.Solutions} != want {
			t.Errorf("%s: got %+v", page, got)
		}
	}
}
