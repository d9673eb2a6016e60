package engine

import (
	"context"
	"testing"

	"github.com/invariants/invariants/internal/engine/output"
)

var works = step{"%%\nfmt.Println(6 * 7)", "42"}

func TestAnInitialiserThatStopsItsCellStopsNoOther(t *testing.T) {
	play(t, inCourse(t),
		step{"var r = show.Must(beans.Solve(beans.Row(3, -1)))\nvar moves = fmt.Sprint(r.Moves)\n%%\nfmt.Println(moves)", "…negative…"},
		works,
		step{"%%\nfmt.Println(moves)", "…negative…This cell stopped at its start, in line 1 of In[1]…"},
		step{"var r = show.Must(beans.Solve(beans.Row(2, 3)))", ""},
		step{"%%\nfmt.Println(moves)", "8"},
	)
}

func TestOnlyTheCulpritOfAFailedStartUpIsSetAside(t *testing.T) {
	play(t, open(t),
		step{"var log string\nfunc init_a() { log += \"a\" }\nvar _ = note(\"b\")\nfunc note(s string) int { log += s; return len(s) }", ""},
		step{"var first = early + note(\"c\")\nvar early = []int{}[note(\"\")]\nvar other = 1 / note(\"\")", "!Panic …index out of range…"},
		step{"%%\nfmt.Println(log)", "ba"},
		step{"func init_c() { os.Exit(3) }\nfunc init_d() { panic(4) }", "!ExitError …"},
		step{"%%\nfmt.Println(log)", "ba"},
		step{"%test\nfunc TestLog(t *testing.T) { fmt.Println(log) }", "…\nba\n…\nPASS"},
		step{"func note(s string) int { panic(s) }", "This cell stopped at its start, in line 3 of In[1]…!Panic panic: b…"},
		step{"%%\nfmt.Println(log)", "a"},
	)
}

func TestAnInitialiserThatBreaksLaterStopsOneCell(t *testing.T) {
	play(t, open(t),
		step{"!touch file\nvar size = func() int64 { info, _ := os.Stat(\"file\"); return info.Size() }()", ""},
		step{"!rm file\nvar mine = fmt.Sprint(1)\n%%\nfmt.Println(mine)", "…line 2 of In[1]…!Panic …"},
		step{"var mine = fmt.Sprint(1)\n%%\nfmt.Println(mine)", "1"},
	)
}

func TestAnInitialiserThatHangsIsSetAsideOnceInterrupted(t *testing.T) {
	s := open(t)
	ctx, interrupt := context.WithCancel(t.Context())
	err := s.Execute(ctx, Request{Source: "var n = func() int { fmt.Print(1); for {} }()", Emit: func(output.Event) { interrupt() }})
	if err == nil || err.Error() != "interrupted" {
		t.Errorf("got %v", err)
	}
	play(t, s, works)
}

func TestAnEditedOrDeletedCellNoLongerActs(t *testing.T) {
	play(t, open(t),
		step{"a⟩func say(s string) int { fmt.Print(s); return 1 }\nvar x = say(\"x\")\nvar _ = say(\"_\")", "x_"},
		step{"b⟩var y = say(\"y\")", "x_y"},
		step{"a⟩var z = say(\"z\")", "yz"},
		step{"c-b⟩%%\nfmt.Println()", "z"},
		step{"c⟩%%\nfmt.Println(x + y)", "xyz2"},
	)
}
