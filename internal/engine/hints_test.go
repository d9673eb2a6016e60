package engine

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/engine/report"
)

// wantHints runs cells that each fail with one error, its line and one hint.
func wantHints(t *testing.T, s *Session, hints map[string]string) {
	t.Helper()
	for source, want := range hints {
		_, err := s.Run(t.Context(), source)
		if err == nil {
			t.Errorf("%q ran", source)
			continue
		}
		lines := report.From(err).Report
		if text := strings.Join(lines, "\n"); strings.Count(text, "In[") != 1 || !strings.Contains(lines[len(lines)-1], "Hint: ") || !strings.Contains(lines[len(lines)-1], want) {
			t.Errorf("%q: want one error and a hint with %q, got\n%s", source, want, text)
		}
	}
}

func TestSlipsGetTheirCure(t *testing.T) {
	wantHints(t, inCourse(t), map[string]string{
		"%%\ntotal := 3\nfmt.Println(totl)":                                "did you mean total?",
		"%%\ntotal := 3\ntotla = 4\nfmt.Println(total)":                    "did you mean total?",
		"func f(heaps []int) int { return len(heap) }":                     "did you mean heaps?",
		"%%\nShow.Plot(plots.Heaps(1, 2))":                                 "Did you mean show?",
		"%%\nshow.Plot(plost.Heaps(1, 2))":                                 "did you mean plots?",
		"%%\nshow.plot(plots.Heaps(1, 2))":                                 "did you mean show.Plot?",
		"%%\nfmt.println(1)":                                               "did you mean fmt.Println?",
		"%%\nfmt.Prinltn(1)":                                               "did you mean fmt.Println?",
		"%%\nfmt.Shout(1)":                                                 "press Tab",
		"%%\nx = 3\nfmt.Println(x, x, x)":                                  "x := 3",
		"%%\nfor i = 0; i < 3; i++ {\n}":                                   "i := 3",
		"%%\nif true {\n\tn := 1\n}\nfmt.Println(n)":                       "only inside the braces",
		"%%\nchart := plots.NewChart(\"\", \"\", \"\")\nchart":             "show.Plot(chart)",
		"%%\nt := show.NewTable(\"n\")\nt":                                 "t.Show()",
		"chart\nchart":                                                     "not shown by itself",
		"%%\n1 + 2":                                                        "show.Value",
		"func xor(a, b int) int {\n\ta ^ b\n}":                             "Write return a ^ b",
		"func low(a, b int) int {\n\tmin(a, (b))\n}":                       "Write return min(a, (b))",
		"func odd(n int) bool {\n\tif n%2 == 1 {\n\t\treturn true\n\t}\n}": "must end with return",
		"func twice(n int) {\n\treturn 2 * n\n}":                           "result goes after",
		"%%\nbeans := 5\nfmt.Println(beans.Row(beans))":                    "hides the package beans",
		"import \"math\"\n%%\nfmt.Println(math.Pi, math)":                  "name of a package",
		"%%\nmax := 3\nfmt.Println(max(1, max))":                           "hides any function",
		"%%\nr := beans.Solve(beans.Row(1))\nfmt.Println(r)":               "show.Must",
		"%%\nn := 1\nn := 2\nfmt.Println(n)":                               "write =",
		"%%\nn := 1\nfmt.Println(math.Sqrt(n))":                            "float64(n)",
		"%%\nshow(plots.Heaps(1))":                                         "name one of its functions",
		"%%\nshow.Plot(plots.Heaps([]int{1, 2}))":                          "f(xs...)",
		"%%\nshow.Plot(plots.Heaps)":                                       "plots.Heaps(…)",
		"%%\nshow.Plot([]int{})":                                           "takes a figure",
		"%%\nc := plots.Heaps(1)\nc.Show()":                                "show.Plot(c)",
		"%%\nshow.Slider(\"a\", 0, 1, 0.5)":                                "whole number",
		"func f(n int) int { return n }\n%%\nexercise.FewestMoves(f(4))":   "no parentheses: f",
		"func f(n int) int {\n\tif n > 0 {\n\treturn 1\n}\n\n%%\nf(1)":     "} is most likely missing",
		"%%\ntype := 3":                                                    "own words",
		"%%\nn := 1":                                                       "nothing reads",
	})
}

func TestHabitsFromOtherLanguagesGetTheirCure(t *testing.T) {
	const n = "%%\nn, xs := 3, []int{1}\nfmt.Println(n, xs)\n"
	wantHints(t, open(t), map[string]string{
		"def twice(n):\n    return 2*n":           "func twice(n int) int",
		"for i in range(10):\n    print(i)":       "for i := range 10 {",
		n + "for i in range(1, n):\n    print(i)": "for i := 1; i < n; i++ {",
		n + "for x in xs {\n}":                    "for _, x := range xs",
		n + "if n > 0:\n    n = 1":                "no colon",
		n + "if n > 0 {\n} elif n < 0 {\n}":       "else if",
		n + "while n > 0 {\n}":                    "Go has no while",
		n + "if n > 0 and n < 9 {\n}":             "&&",
		n + "if not true {\n}":                    "&&",
		n + "if n in xs {\n}":                     "slices.Contains",
		n + "if 1 < n < 9 {\n}":                   "cannot be chained",
		n + "n = 1 if n > 0 else 2":               "no expression that chooses",
		n + "# a remark":                          "starts with //",
		n + "fmt.Println(n ** 2)":                 "no sign for a power",
		n + "fmt.Println(2 ** n)":                 "no sign for a power",
		n + "fmt.Println('beans')":                "double quotes",
		n + "fmt.Println(f\"{n}\")":               "f-strings",
		n + "fmt.Println(\"n: \" + n)":            "fmt.Sprint",
		n + "fmt.Println(True)":                   "lower case",
		n + "fmt.Println(None)":                   "nil",
		n + "fmt.Println(xs[-1])":                 "xs[len(xs)-1]",
		n + "fmt.Println(abs(n))":                 "max(n, -n)",
		n + "fmt.Println(sum(xs))":                "no sum",
		n + "fmt.Println(str(n))":                 "fmt.Sprint",
		n + "fmt.Println(math.sqrt(2))":           "math.Sqrt",
		n + "fmt.Println(xs == xs)":               "slices.Equal",
		n + "ys := [1, 2, 3]":                     "[]int{1, 2, 3}",
		n + "xs.append(2)":                        "xs = append(xs",
		n + "append(xs, 2)":                       "xs = append(xs",
		n + "f := lambda x: x":                    "func(n int) int",
		"import math":                             `import "math"`,
		"func add(a, b) {\n}":                     "a name and then a type",

		"func f(int n) int { return n }":        "a name and then a type",
		"func f(n int) -> int { return n }":     "no arrow",
		"func f() bool { return 1 }":            "not numbers",
		n + "var x double = 3":                  "float64",
		n + "return 0":                          "leave this line out",
		n + "fmt.Println(n // 2)":               "starts a comment",
		n + "fmt.Println(n xor 2)":              "XOR as ^",
		n + "fmt.Println(max(xs))":              "slices.Max",
		n + "fmt.Println(int(\"3\"))":           "strconv.Atoi",
		n + "for i := range(1, 5) {\n}":         "for i := 1; i < 5; i++",
		"#include <stdio.h>":                    "no #include",
		"int twice(int n) {\n\treturn 2*n;\n}":  "func twice(n int) int",
		n + "int x = 3;":                        "x := 3",
		n + "int ys[5];":                        "ys := make",
		n + "for (int i = 0; i < n; i++) {\n}":  "no parentheses",
		n + "for (i := 0; i < n; i++) {\n}":     "no parentheses",
		n + "if (n > 0)\n{\n}":                  "same line",
		"func f()\n{\n}":                        "same line",
		n + "if (n > 0) n = 1;":                 "needs braces",
		n + "if true {\n}\nelse {\n}":           "} else {",
		n + "if n = 3 {\n}":                     "write ==",
		n + "if n {\n}":                         "n != 0",
		n + "m := n > 0 ? 1 : 2":                "no expression that chooses",
		n + "++n":                               "n++",
		n + "xs[n++] = 1":                       "have no value",
		n + "printf(\"%d\", n);":                "fmt.Printf",
		n + "fmt.Println(xs.length)":            "len(xs)",
		n + "fmt.Println(−1)":                   "only look right",
		n + "fmt.Println(“a”)":                  "only look right",
		n + "fmt.Println(\"for x in # and\", n": "closing bracket is missing",
	})
}

func TestCodeOnTheLineOfMainIsRefused(t *testing.T) {
	play(t, open(t),
		step{"%% fmt.Println(1)", "!CommandError …start the code on the next line…"},
		step{"%% n := 3\nfmt.Println(n)", "!CommandError …next line…"},
		step{"%main for range 3 {\n}", "!CommandError …next line…"},
		step{"%% one 'f(x)' a=b\nfmt.Println(flag.Args())", "[one f(x) a=b]"},
	)
}

func TestAVariableThatHidesAPackageIsNamed(t *testing.T) {
	play(t, inCourse(t),
		step{"import \"github.com/invariants/invariants/solvers/beans\"", ""},
		step{"var beans = 5", ""},
		step{"%%\nfmt.Println(beans.Row(2))", "!CompileError …the var beans of In[2] hides the package beans…%rm beans"},
		step{"%rm beans\n%%\nfmt.Println(len(beans.Row(2)))", "Removed beans.\n1"},
	)
}

func TestWhatAnEditedOrDeletedCellLeftCannotBlockOthers(t *testing.T) {
	const least = "%%\nfmt.Println(min(1, kept))"
	play(t, open(t),
		step{"a⟩var min, kept = 0, 2", ""},
		step{least, "!CompileError …the min of In[1] hides Go's own min…%rm min"},
		step{"a⟩var smallest = 0", ""},
		step{least, "[Forgot min, …]\n1"},
		step{least, "1"},
		step{"b⟩type P struct{ x int }\nfunc (p P) X() int { return p.x }\nvar math = 1", ""},
		step{"b⟩type P struct{ y int }\n%%\nfmt.Println(math.Sqrt(4))", "[Forgot P.X, math, …]\n2"},
		step{"%%\nfmt.Println(kept + \"\")", "!CompileError …mismatched types…"},
	)
}

func TestAResultThatIsThrownAwayIsPointedOut(t *testing.T) {
	play(t, inCourse(t),
		step{"func square(n int) int { return n * n }\n%%\nsquare(3)", "[Nothing is shown…show.Value(square(3))…]"},
		step{"%%\nnim.Growth(1, 2, 3)", "[Nothing is shown…show.Value(nim.Growth(1, 2, 3))…]"},
		step{"%%\nplots.Heaps(1, 2)", "[Nothing is shown…show.Plot(plots.Heaps(1, 2))…]"},
		step{"%%\nfmt.Println(1)\nsquare(3)", "1"},
		step{"%%\nos.Setenv(\"a\", \"b\")", ""},
		step{"%%\ntime.Sleep(1)", ""},
	)
}

func TestXORWrittenAsAPowerIsPointedOut(t *testing.T) {
	play(t, open(t),
		step{"%%\nfmt.Println(2^30)", "[In Go, ^ is XOR, so 2^30 is 28. If you meant a power, write 1<<30.]\n28"},
		step{"const limit = 10 ^ 6", "[…10^6 is 12…write 1e6.]"},
		step{"%%\nfmt.Println(2^3, 2^8^9, 1^10^4, \"2^30\", limit) // 10^6", "1 3 15 2^30 12"},
	)
}

func TestACellThatIsOnlyAnExpressionShowsItsValue(t *testing.T) {
	play(t, inCourse(t),
		step{"nim.Growth(1, 2, 3)", "1.618…"},
		step{"// a comment\n6 * 7 // and another\n", "42"},
		step{"nim.Growth(-1)", "…multiplier…"},
		step{"plots.Heaps(1, 2)", "The Nim position (1, 2)…"},
		step{"fmt.Println(7)", "7"},
		step{"func greet() { fmt.Print(\"hi\") }", ""},
		step{"greet()", "hi"},
		step{"\n1 + nought", "!CompileError In[8], line 2…undefined: nought…"},
		step{"%%\nshow.Slider(\"p\", 0, 1, 0.5)", "!…use show.FloatSlider…"},
		step{"var dice = show.Keep(\"dice\", func() int { return os.Getpid() })\n%%\nfmt.Print(dice == os.Getpid())", "true"},
		step{"dice == os.Getpid()", "Reused the value…false"},
	)
}

func TestAnExpressionIsPrintedOutsideTheCourse(t *testing.T) {
	play(t, open(t), step{"6 * 7", "42"})
}
