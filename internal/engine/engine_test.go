package engine

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/report"
)

// step is a cell and what it should give. In want, "…" stands for any text. The
// text of a failure starts with "!" and its name. A source may start with its
// cell's id and those of deleted cells: "a-b-c⟩".
type step struct{ source, want string }

func open(t *testing.T) *Session {
	t.Helper()
	t.Parallel()
	return openIn(t, t.TempDir())
}

// inCourse opens a session in this checkout, as for a new notebook there.
func inCourse(t *testing.T) *Session {
	t.Helper()
	t.Parallel()
	return openIn(t, ".")
}

func openIn(t *testing.T, dir string) *Session {
	t.Helper()
	s, err := Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	s.setenv("GOPROXY", "off")
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

func play(t *testing.T, s *Session, steps ...step) {
	t.Helper()
	for _, step := range steps {
		s.count++
		var outputs output.Collector
		r := Request{Source: step.source, Count: s.count, Emit: outputs.Add}
		if head, source, ok := strings.Cut(step.source, "⟩"); ok {
			ids := strings.Split(head, "-")
			r.Source, r.CellID, r.Deleted = source, ids[0], ids[1:]
		}
		err := s.Execute(t.Context(), r)
		got := ""
		for _, o := range outputs.Outputs() {
			got += o.Text + o.Data.Text("text/plain")
		}
		if e, ok := errors.AsType[*report.Error](err); ok {
			got += "!" + e.Name + " " + strings.Join(e.Report, "\n")
		}
		if !matches(strings.TrimSuffix(got, "\n"), step.want) || err != nil && !strings.Contains(step.want, "!") {
			t.Errorf("cell:\n%s\ngot:\n%s\nwant:\n%s", step.source, got, step.want)
		}
	}
}

func matches(text, pattern string) bool {
	parts := strings.Split(pattern, "…")
	text, ok := strings.CutPrefix(text, parts[0])
	for _, part := range parts[1:] {
		var found bool
		_, text, found = strings.Cut(text, part)
		ok = ok && found
	}
	return ok && (text == "" || parts[len(parts)-1] == "" && len(parts) > 1)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestDeclarationsAreRememberedAndReplaced(t *testing.T) {
	play(t, open(t),
		step{"func f() int { return 1 }\nvar x, y = 2, 3\nvar p, q = two()\nfunc two() (int, int) { return 4, 5 }", ""},
		step{"var f = 10\nconst x = 20", ""},
		step{"%%\nfmt.Println(f, x, y, p, q)", "10 20 3 4 5"},
		step{"var y = 7\nvar broken int = \"\"", "!CompileError …"},
		step{"var p = 9\n%%\npanic(y)", "!Panic panic: 3\n…"},
		step{"%%\nfmt.Println(p, q)", "!CompileError …undefined: q…"},
		step{"%rm f two\n%ls", "Removed f.\nRemoved two.\nconst  x\nvar    p, y"},
		step{"%reset\n%ls", "…Nothing is remembered."},
	)
}

// Each of these goes wrong on GoNB v0.11.4.
func TestTraps(t *testing.T) {
	play(t, open(t),
		step{"const s = `\n%d\n!x\n%%\npackage p\n`\n/*\n%nonsense\n*/\n%%\r\npackages := true &&\n!false\nfmt.Printf(\"%q %v\", s, []bool{\n!packages})",
			`"\n%d\n!x\n%%\npackage p\n" [false]`},
		step{"type A[T any] struct{}\nfunc (A[T]) M() int { return 1 }\nimport _ \"image/png\"\nconst (_ = iota; one)\nimport . \"math\"", ""},
		step{"type B[T any] struct{}\nfunc (B[T]) M() int { return 2 }\nimport _ \"image/gif\"\nconst (_ = iota; uno)", ""},
		step{"%%\n_, kind, _ := image.DecodeConfig(strings.NewReader(\"\\x89PNG\\r\\n\\x1a\\n\"))\nfmt.Println(A[int]{}.M(), B[int]{}.M(), one, uno, kind, Sqrt(4))", "1 2 1 1 png 2"},
		step{"func say(s string) int { fmt.Print(s); return 0 }\nvar z = say(\"z\")\nvar a = say(\"a\")\nvar _ = say(\"_\")", "za_"},
		step{"var _ = say(\"_\")", "za_"},
		step{"var a = say(\"A\")\nvar z = say(\"Z\")", "AZ_"},
	)
}

func TestWhatActsAtStartUpIsNeverLeftOut(t *testing.T) {
	play(t, open(t),
		step{"var total int\nfunc init_add() { total += 1 }\nvar unused = func() int { total += 10; return 0 }()", ""},
		step{"type T struct{}\ntype U = T\ntype V int\nfunc (V) String() string { return \"v\" }", ""},
		step{"func (U) String() string { return \"t\" }\nconst key = \"k\"\nfunc encode() { png.Encode(nil, nil) }", ""},
		step{"%%\nfmt.Println(total, T{}, V(0), map[string]int{key: 1})", "11 t v map[k:1]"},
		step{"%%\n_, kind, _ := image.DecodeConfig(strings.NewReader(\"\\x89PNG\\r\\n\\x1a\\n\"))\nfmt.Println(kind)", "png"},
	)
}

func TestAnUncalledFunctionIsNotLinked(t *testing.T) {
	play(t, open(t),
		step{"func huge() *big.Int { return big.NewInt(1) }", ""},
		step{"%%\nhuge := 2\nfmt.Println(huge)", "2"},
		step{"!*grep -c big main.go", "0\nexit status 1"},
	)
}

func TestAutomaticImports(t *testing.T) {
	play(t, open(t),
		step{"func evens(n int) iter.Seq[int] { return func(yield func(int) bool) { for i := range n { if !yield(2*i) { return } } } }\n" +
			"%%\nfmt.Println(slices.Collect(evens(3)), bits.Len(8), big.NewInt(max(1, 2)), rand.Intn(1))", "[0 2 4] 4 2 0"},
		step{"%%\npath, flag := struct{ Base int }{1}, 2\nfmt.Println(path.Base, flag, rand.IntN(1))", "1 2 0"},
		step{"package main\nimport \"os\"\nimport str \"strings\"\nimport \"math/rand/v2\"\nfunc main() { fmt.Println(str.ToUpper(\"a\"), rand.N(1)) }", "A 0"},
		step{"%%\nfmt.Printn(1)", "!CompileError …undefined: fmt.Printn…"},
	)
}

func TestCommands(t *testing.T) {
	s := open(t)
	play(t, s,
		step{"var n = flag.Int(\"n\", 1, \"\")\nfunc report() { fmt.Println(*n, flag.Args(), os.Getenv(\"A\")) }", ""},
		step{"%env A \"b c\"\n//gonb:%% -n 2 \"x y\"\nreport()", "Set: A=\"b c\"\n2 [x y] b c"},
		step{"%exec report -n=3", "3 [] b c"},
		step{"%args -n=4\n%main\nreport()", "4 [] b c"},
		step{"%env A=d\n%exec report", "…1 [] d"},
		step{"!mkdir sub; echo one \\\n two; exit 3\n!*ls go.mod", "one two\ngo.mod\nexit status 3"},
		step{"%cd sub\n!basename \"$PWD\" && basename \"$GONB_DIR\"", "…sub\nsub"},
		step{"%%writefile $A.txt\n%one", "…d.txt…"},
		step{"%%writefile -a d.txt\n!two\n", "…"},
		step{"%%bash\nfor f in *.txt; do\n cat $f\ndone", "%one\n!two"},
		step{"%capture out\n!echo kept", "kept"},
		step{"!cat out; cat", "kept"},
		step{"%help", "…%%writefile…"},
		step{"%cd nowhere", "!CommandError …there is no folder…"},
		step{"%nonsense", "!CommandError …not a command…"},
		step{"%%\n%%", "!CommandError …only one…"},
		step{"%wasm", "!CommandError …does not support %wasm…"},
		step{"import \"github.com/janpfeifer/gonb/gonbui/widgets\"", "!Unsupported …widgets…"},
	)
}

func TestHelpListsEveryCommand(t *testing.T) {
	for _, name := range Commands() {
		if !strings.Contains(help, "`"+name) {
			t.Errorf("%s is not in the help", name)
		}
	}
}

func TestTestCellsRunTheirOwnTests(t *testing.T) {
	play(t, open(t),
		step{"%test\nfunc TestOld(t *testing.T) {\n t.Error(\"no\")\n}", "…In[1], line 3: no…!ExitError …"},
		step{"%test -test.run=New -test.v\nfunc TestNew(t *testing.T) {}", "=== RUN   TestNew\n…\nPASS"},
		step{"%test\nfunc BenchmarkB(b *testing.B) { b.Skip(\"ran\") }", "…ran…\nPASS"},
		step{"%%\nfmt.Println(1)", "1"},
	)
}

func TestErrorsPointIntoCellsAndHint(t *testing.T) {
	play(t, open(t),
		step{"\nfunc at(i int) int {\n\treturn []int{1}[i]\n}", ""},
		step{"!true\n%%\nn := 5\nfmt.Println(at(n))", "!Panic panic: runtime error: index out of range [5] with length 1\n" +
			"In[1], line 3, in at\n    3 |     return []int{1}[i]\nIn[2], line 4, in main\n    4 | fmt.Println(at(n))"},
		step{"%%\nfmt.Println(\"é\", n)", "!CompileError In[3], line 2: undefined: n\n    2 | fmt.Println(\"é\", n)\n      |                  ^\nHint: n was declared below %% in In[2]…"},
		step{"x := 1", "!SyntaxError In[4], line 1…Hint: statements need a line with %%…"},
		step{"%%\nshow.Plot(1)", "!CompileError …inside the course's folder…Run All Above Selected Cell."},
		step{"%%\nfunc f() {}", "!SyntaxError …above the %% line…"},
		step{"%%\nfor {", "!SyntaxError In[7], line 2…still open…"},
		step{"import \"fmtt\"", "!ImportError In[8], line 1: cannot find the package \"fmtt\"…"},
		step{"import \"github.com/invariants/invariants/plots\"", "!ImportError …inside the course's folder…"},
		step{"func first() int { return at(0) }", ""},
		step{"func at() {}\n%%\nfirst()", "!CompileError In[10], line 1…%rm…"},
		step{"%%\nfmt.Print(\"a\")\nos.Exit(3)", "a!ExitError the program ended with exit status 3"},
		step{"%%\nselect {}", "!Panic fatal error: all goroutines are asleep - deadlock!\nIn[13], line 2, in main\n    2 | select {}\nHint…"},
		step{"func loop(n int) int { return loop(n+1) + 1 }\n%%\ndebug.SetMaxStack(1 << 20)\nloop(0)",
			"!Panic fatal error: stack overflow\nIn[14], line 1, in loop\n…In[14], line 4, in main\n…Hint…"},
		step{"%%\nfmt.Fprintln(os.Stderr, \"panic: only words\")", "panic: only words"},
		step{"func twice() {}\nfunc twice() {}", "!CompileError In[16], line 2: twice redeclared…\tIn[16], line 1: other…"},
		step{"%%\nprintln(1", "!SyntaxError …closing bracket is missing…"},
	)
}

func TestNoProgramIsStale(t *testing.T) {
	s := open(t)
	module := func(name, word string) string {
		dir := filepath.Join(s.dir, name)
		write(t, dir+"/go.mod", "module example.test/m\ngo 1.26\n")
		write(t, dir+"/m.go", "package word\nimport \"example.test/m/deep\"\nfunc Get() string { return deep.Word }")
		write(t, dir+"/deep/deep.go", "package deep\nvar Word = \""+word+"\"")
		return dir
	}
	dir := module("first", "one")
	module("second", "uno")
	time.Sleep(2100 * time.Millisecond) // newer files are never trusted, which would hide a fault
	const cell = "%%\nfmt.Println(word.Get())"
	play(t, s,
		step{"!*go mod edit -replace example.test/m=\"$GONB_DIR/first\"\nimport \"example.test/m\"", ""},
		step{cell, "one"})
	write(t, dir+"/deep/deep.go", "package deep\nvar Word = \"two\"")
	play(t, s, step{cell, "two"})
	play(t, s, step{"%%\nfmt.Println(later.N)", "!CompileError …undefined: later…"})
	write(t, dir+"/later/later.go", "package later\nconst N = 1")
	play(t, s, step{"%%\nfmt.Println(later.N)", "1"})
	write(t, dir+"/deep/tag.go", "//go:build tag\npackage deep\nfunc init() { Word = \"tagged\" }")
	play(t, s,
		step{cell, "two"},
		step{"%goflags -tags=tag\n" + cell, "…tagged"},
		step{"%goflags \"\"\n" + cell, "…two"},
		step{"%env GOFLAGS -tags=tag\n" + cell, "…tagged"},
		step{"!*go mod edit -replace example.test/m=\"$GONB_DIR/second\"\n" + cell, "uno"},
		step{"!echo oops >> second/m.go\n" + cell, "!…m.go…"},
		step{"!*go mod edit -go=1.21 -droprequire example.test/m\n%%\nfor range 1 {}", "!CompileError …go1.22…"},
	)
}

func TestFilesBesideTheCellAreBuiltWithIt(t *testing.T) {
	play(t, open(t),
		step{"!*printf text > data.txt\nimport _ \"embed\"\n//go:embed data.txt\nvar data string\nfunc name() string { return data }", ""},
		step{"%%writefile $GONB_TMP_DIR/other.go\npackage main\nfunc other() string { return name() }", "…"},
		step{"%%\nfmt.Println(other())", "text"},
	)
}

func TestMissingGoIsACellError(t *testing.T) {
	s := open(t)
	s.setenv("PATH", t.TempDir())
	play(t, s, step{"%%", "!Error the go command is not on PATH…"})
}
