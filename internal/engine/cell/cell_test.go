package cell

import (
	"errors"
	"go/parser"
	"go/token"
	"reflect"
	"strings"
	"testing"
)

func TestSplitFindsCommands(t *testing.T) {
	for source, want := range map[string][]Command{
		"%env A b\r\n//gonb:%% -x\r\n": {{Line: 1, Name: "%env", Text: "A b"}, {Line: 2, Name: "%%", Text: "-x"}},
		"!a \\\nb\n!* c\n":             {{Line: 1, Name: "!", Text: "a  b"}, {Line: 3, Name: "!*", Text: "c"}},
		"!echo `\n!echo /*":            {{Line: 1, Name: "!", Text: "echo `"}, {Line: 2, Name: "!", Text: "echo /*"}},
		"%%bash -e\n%ls\n!ls":          {{Line: 1, Name: "%%bash", Text: "-e", Body: "%ls\n!ls\n"}},
		"var x = 1 // `\n!ls":          {{Line: 2, Name: "!", Text: "ls"}},
		"var s = `\n%ls\n//gonb:%ls`":  nil,
		"/*\n!ls\n*/":                  nil,
		"var b = f( // why\n!a)":       nil,
	} {
		if got := Split(source).Commands; !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, want %+v", source, got, want)
		}
	}
}

func parse(t *testing.T, source, id string) []Decl {
	t.Helper()
	c := Split(source)
	c.ID = id
	decls, err := c.Parse()
	if err != nil {
		t.Fatal(err)
	}
	return decls
}

func TestEditingACellReplacesItsNamelessDeclarations(t *testing.T) {
	m := Memory{}.With(parse(t, "var _ = f(1)", "a")).With(parse(t, "var _ = f(2)", "b"))
	m = m.Gone(func(c *Cell) bool { return c.ID == "a" }).With(parse(t, "var _ = f(3)", "a"))
	source, _ := m.Whole().Source(noPackages{})
	if strings.Contains(source, "f(1)") || !strings.Contains(source, "f(2)") || !strings.Contains(source, "f(3)") {
		t.Errorf("got\n%s", source)
	}
}

type noPackages struct{}

func (noPackages) Find(string, []string) string { return "" }
func (noPackages) Exports(string) []string      { return nil }

// FuzzCell checks that any cell either has a syntax error on one of its lines,
// or gives a program that parses and that running the cell again leaves unchanged.
func FuzzCell(f *testing.F) {
	for _, seed := range []string{
		"package main\nimport (\n\t\"fmt\"\n\t_ \"os\"\n)\n%%\nfmt.Println(`\n%d`)",
		"// doc\nvar (a, b int = 1, 2; c, d = f())\nconst (_ = iota; e)\n!ls \\\n-l\n%exec f 1",
		"type (T[K any] struct{}; U = T[int])\nfunc (t *T[K]) M() {}\nfunc init_x() {}\n//gonb:%main",
		"%%writefile x\nhello", "x := 1\r\n", "func f() {",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		c := Split(source)
		c.Unfinished()
		decls, err := c.Parse()
		if fault, ok := errors.AsType[*SyntaxError](err); ok {
			if fault.Line < 1 || fault.Line > len(c.Lines) {
				t.Fatalf("the error is on line %d of %d", fault.Line, len(c.Lines))
			}
			return
		}
		memory := Memory{}.With(decls)
		once, _ := memory.For(c).Source(noPackages{})
		if _, err := parser.ParseFile(token.NewFileSet(), "", once, 0); err != nil {
			t.Fatalf("%v in\n%s", err, once)
		}
		if twice, _ := memory.With(decls).For(c).Source(noPackages{}); twice != once {
			t.Fatalf("the second run gives\n%s\nafter\n%s", twice, once)
		}
	})
}
