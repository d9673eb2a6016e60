package notebooks_test

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/check"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/notebook"
)

// searches play the small cases of the questions whose references are formulas.
var searches = map[string]string{
	"nim": `
var known = map[[3]int]bool{}

func losing(heaps [3]int) bool {
	if _, ok := known[heaps]; !ok {
		lost := true
		for i := range heaps {
			for next := heaps; next[i] > 0 && lost; {
				next[i]--
				lost = !losing(next)
			}
		}
		known[heaps] = lost
	}
	return known[heaps]
}
%%
trapsTests.Check(func(k int) (count int) {
	if k > 5 {
		return ordered(k) / 6
	}
	for c := range 1 << k {
		for b := range c {
			for a := 1; a < b; a++ {
				if losing([3]int{a, b, c}) {
					count++
				}
			}
		}
	}
	return count
})`,
	"beans": `
%%
reachTests.Check(func(k int) int {
	if k > 5 {
		return k + (k+1)*k*(k-1)/6
	}
	// Bowl 0 never runs out, so the bowls to its left are of no use.
	for moves, level := 1, map[[6]int]bool{{}: true}; ; moves++ {
		next := map[[6]int]bool{}
		for bowls := range level {
			for i := range k {
				if b := bowls; i == 0 || b[i] >= 2 {
					if i+1 == k {
						return moves
					}
					b[i] -= 2
					b[i+1]++
					b[max(i-1, 0)]++
					b[0] = 0
					next[b] = true
				}
			}
		}
		level = next
	}
})`,
}

func TestTheSheetsPassCheckAndAgreeWithASearch(t *testing.T) {
	touchSources(t)
	for name, search := range searches {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := "sheets/" + name + ".ipynb"
			if got, err := check.Notebook(t.Context(), path, hang); err != nil || got.Faults != nil || got.Solutions < 4 || got.Doubts != nil {
				t.Fatalf("got %+v, %v", got, err)
			}
			session, err := engine.Open(".")
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = session.Close() })
			nb, _ := notebook.Read(path)
			for _, cell := range (lesson{Notebook: nb}).cells(notebook.Code) {
				run(t, session, cell.ID, cell.Source)
			}
			if verdict := plain(run(t, session, "search", search)); !strings.HasPrefix(verdict, "Right!") {
				t.Error(verdict)
			}
		})
	}
}
