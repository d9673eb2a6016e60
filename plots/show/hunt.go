package show

import (
	"fmt"

	"github.com/invariants/invariants/solvers/num"
)

// A Hunt looks for a counterexample to a claim, and counts the tests that the claim has survived.
//
//	var hunt show.Hunt
//	for n := range 100 {
//		hunt.Test(n*(n+1)%2 == 0, "n = %d", n)
//	}
//	hunt.Report()
type Hunt struct{ tests int }

// Test ends the cell, and displays the formatted text as a counterexample, unless ok is true.
func (h *Hunt) Test(ok bool, format string, args ...any) {
	if h.tests++; !ok {
		stop("counterexample: " + fmt.Sprintf(format, args...))
	}
}

// Report says how many tests the claim has survived. If there were none, it says that and ends the cell.
func (h *Hunt) Report() {
	Require(h.tests > 0, "the hunt made no test, so it shows nothing: give it a range that is not empty")
	Printf("No counterexample in %s.", num.Counted(h.tests, "test"))
}
