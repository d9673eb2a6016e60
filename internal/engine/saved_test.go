package engine

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/invariants/invariants/internal/notebook"
)

// save writes a session's notebook. The cells' ids are c1, c2 and so on.
func save(t *testing.T, s *Session, sources ...string) {
	t.Helper()
	nb := &notebook.Notebook{Minor: 5}
	for i, source := range sources {
		nb.Cells = append(nb.Cells, notebook.Cell{Type: notebook.Code, ID: fmt.Sprint("c", i+1), Source: source})
	}
	s.Notebook = filepath.Join(s.dir, "book.ipynb")
	if err := nb.Write(s.Notebook); err != nil {
		t.Fatal(err)
	}
}

func TestACellTakesWhatItNeedsFromTheCellsAboveIt(t *testing.T) {
	s := open(t)
	save(t, s,
		"!touch ran\nimport \"math/rand\"\ntype T int\nvar table [2]T\nvar bad = []int{}[len(os.Args)]\n%%\npanic(1)",
		"func (t T) String() string { return fmt.Sprint(\"T\", int(t)) }\nfunc init_table() { table[1] = f() }\nfunc init_other() { panic(2) }",
		"func f() T { return 1 }",
		"%%\nfmt.Println(table)",
		"func f() T { return 2 }",
		"%%\nfmt.Println(table, rand.New(rand.NewSource(1)).Float64() > 0)",
		"%%\nfmt.Println(below)",
		"const below = 1",
	)
	play(t, s,
		step{"c4⟩%%\nfmt.Println(table)", "[Took T, table, init_table and f from the cells above in the saved notebook, without running them.]\n[T0 T1]"},
		step{"c4⟩%%\nfmt.Println(table, \"edited\")", "[T0 T1] edited"},
		step{"%%\nfmt.Println(table, rand.New(rand.NewSource(1)).Float64() > 0)", "[Took f from…]\n[T0 T2] true"},
		step{"c7⟩%%\nfmt.Println(below)", "!CompileError …below is declared in cell 8 of the notebook…"},
		step{"new⟩%%\nfmt.Println(+below)", "[Took below from other cells…]\n1"},
		step{"c3⟩func f() T { return 3 }", ""},
		step{"c6⟩%%\nfmt.Println(table)", "[T0 T3]"},
		step{"!ls", "book.ipynb"},
	)
}

func TestWhatCannotBeTakenNamesTheMenuItem(t *testing.T) {
	s := open(t)
	save(t, s, "func f() int { return \"\" }", "func g( {", "const gone, twice = 1, 1", "%rm gone\nconst twice, kept = 2, 2", "const mine = 1", "")
	play(t, s,
		step{"c6⟩%%\nf()", "!CompileError cell 1 of the notebook, line 1: …Run All Above Selected Cell."},
		step{"c6⟩%%\ng()", "!CompileError …Run All Above Selected Cell."},
		step{"c6⟩%%\nprintln(gone)", "!CompileError …undefined: gone…"},
		step{"new⟩%%\nprintln(twice)", "!CompileError …undefined: twice…"},
		step{"c5⟩const mine = 1", ""},
		step{"%rm mine", "Removed mine."},
		step{"c6⟩%%\nprintln(mine)", "!CompileError …undefined: mine…"},
	)
	write(t, s.Notebook, "{")
	play(t, s, step{"c6⟩%%\nprintln(kept)", "!CompileError …Run All Above Selected Cell."}, works)
}

func TestAScratchCellHidesALessonsNameOnlyWhileItIsThere(t *testing.T) {
	s := open(t)
	const use = "c3⟩%%\nfmt.Println(twice())"
	save(t, s, "func down() int { return 7 }", "func twice() int { return 2 * down() }", "", "%%\ntried := 1\nprintln(tried)")
	play(t, s,
		step{"x⟩var down = 3", ""},
		step{use, "!CompileError …this is the down of In[1]. If you mean the one in cell 1 of the notebook, run that cell again."},
		step{"c1⟩func down() int { return 7 }", ""},
		step{"x⟩func down() int { return 0 }", ""},
		step{use, "[Took twice …]\n0"},
		step{"c3-x⟩%%\nfmt.Println(twice())", "[Took down …]\n14"},
		step{use, "14"},
		step{"y⟩%%\nprintln(tried + 1)", "!CompileError …below %% in cell 4 of the notebook…"},
	)
}
