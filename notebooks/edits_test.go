package notebooks_test

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/notebook"
)

// edits are what a curious student does to a cell: the first old in it becomes
// new. Each must give the right answer or one clear sentence, which holds want.
var edits = []struct{ cell, old, new, want string }{
	{"00-05", "cups := 7", "cups := 100", "Choose 0 to 62 cups"},
	{"00-12", "0, 1", "0, 7", "There is no cup 7"},
	{"00-20", "cups, 2)", "cups, 8)", "cannot turn 8 of 7 cups"},
	{"01-26", "{3, 4, 5}", "{3, 4, 8}", "[3 4 8] is 15"},
	{"01-35", "{3, 4, 5}", "{}", "no counter to take"},
	{"02-24", "k := 30", "k := 90", "s(90) = 7540113804746346429"},
	{"02-24", "k := 30", "k := 100", "outgrows an int"},
	{"02-32", "last := 30", "last := 35", "No counterexample in 35 tests"},
	{"02-22", "below := 25", "below := 0", "made no test"},
	{"02-22", "s(k) == tally(k)", "k != 7", "Counterexample: k = 7"},
	{"03-21", "range 300", "range 0", "made no test"},
	{"07-09", "largest := 60", "largest := 0", "made no test"},
	{"02-32", "last := 30", "last := 50", "too small for a float64"},
	{"02-34", "{74,", "{2^30,", "12 lose from 1 to 28"},
	{"02-46", "range 41", "range 100", "at most 62 bits"},
	{"03-13", "row(2, 3)", "row(2, -3)", "cannot hold -3 beans"},
	{"03-43", "randomRow(1)", "randomRow(0)", "needs a start with no holes"},
	{"04-09", "N: 5", "N: 0", "no such bean"},
	{"04-22", "2, 1000, 100", "0, 1000, 0", "at least one bean"},
	{"04-30", "bowls := 1500", "bowls := 6000", "outgrown an int"},
	{"05-39", "rowsOf(32)", "rowsOf(64)", "too many rows"},
	{"05-43", "tile <= 128", "tile <= 256", "44127887745906175987802"},
	{"06-16", "n := 100", "n := 150", "No counterexample"},
	{"06-window2", "c <= 12", "c <= 14", "No counterexample"},
	{"06-24", "kayles(24)", "kayles(1_000_000)", "at most 10000 values"},
	{"06-39", "size := 200", "size := 400", "No counterexample"},
	{"07-11", "1, 30, 12", "0, 30, 0", "at least one bowl apart"},
	{"07-23", "drop(64)", "drop(1_000_000)", "0 to 20000 grains"},
	{"08-20", "m <= 8", "m <= 30", "[0 10 20]"},
	{"08-26", "{{1, 1, 1}}", "{{1, 1, 1, 1, 1, 1, 1, 1, 1}}", "no shape fits"},
	{"09-14", "7, 0}", "7, 8, 9, 10, 11, 0}", "two rows of four"},
	{"09-31", "[]int{6, 4, 3}", "[]int{6, 4}", "counts"},
	{"10-10", "n := 6", "n := 7", "mod 7"},
	{"10-10", "n := 6", "n := 60_000", "at most 1000 counts"},
	{"10-19", "{1, 0, 0}", "{5, 0, 0}", "stable"},
}

// tryEdits runs each edit of a cell, and leaves the session with the cell's own declarations.
func tryEdits(t *testing.T, session *engine.Session, cell notebook.Cell) {
	t.Helper()
	declarations, _, _ := strings.Cut(cell.Source, "%%\n")
	for _, edit := range edits {
		if edit.cell != cell.ID {
			continue
		}
		if !strings.Contains(cell.Source, edit.old) {
			t.Errorf("cell %s has no %q to edit", cell.ID, edit.old)
			continue
		}
		edited := strings.Replace(cell.Source, edit.old, edit.new, 1)
		if got := plain(run(t, session, cell.ID, edited)); !strings.Contains(got, edit.want) {
			t.Errorf("cell %s with %q for %q gives %.300q, want %q", cell.ID, edit.new, edit.old, got, edit.want)
		}
		if !strings.HasPrefix(edited, declarations) {
			run(t, session, cell.ID, cell.Source)
		}
	}
}
