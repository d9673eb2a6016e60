package notebooks_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/notebook"
)

// spans gives the range of a parameter, or of its items, where the text, an
// overflow or a slow but fair method limits it. Any other runs from 0 to past
// 32 bits. A slice is taken to reach more than 30 items.
var spans = map[string][2]int{
	"fewestMoves down": {0, 2e5}, "noThreeOnes k": {0, 60}, "withOnes k": {0, 60}, "withOnes j": {0, 30}, "kthLosing k": {1, 1e12},
	"fiveCount k": {0, 60}, "squaresGain steps": {-1e5, 1e5}, "score i": {0, 32},
	"newHole left": {-1e15, 1e15}, "newHole right": {-1e15, 1e15}, "newHole p": {-1e15, 1e15},
	"firingSum before": {0, 1e6}, "firingSum after": {0, 1e6}, "stolenFrom before": {0, 1e6}, "stolenFrom after": {0, 1e6},
	"timesFired before": {0, 1e6}, "timesFired after": {0, 1e6},
	"rowMoves k": {1, 1e5}, "leavesHole a": {1, 1e6}, "leavesHole b": {1, 1e6},
	"twoPiles a": {1, 2e4}, "twoPiles b": {1, 2e4}, "twoPiles d": {1, 2e4},
	"freeRows k": {1, 7}, "splitValue n": {1, 120}, "partner n": {0, 1e6},
	"crossings n": {0, 1e6}, "crossings i": {-1e6, 1e6}, "restingPlace n": {2, 100}, "restingPlace k": {1, 100},
	"gapWorks n": {1, 1000}, "gapWorks x": {0, 999}, "gapWorks y": {0, 999}, "bestModulus weights": {-50, 50}, "lastHole row": {0, 1},
	"solvable tiles": {0, 99}, "solvable width": {2, 10}, "fewestSwaps row": {0, 199}, "leastArmy rows": {1, 8},
	"twoRowMove top": {1, 1e6}, "twoRowMove bottom": {0, 1e6}, "euclid small": {0, 1000}, "euclid large": {0, 1000},
	"leastAccepted next": {0, 59},
	"bars rows":          {1, 25}, "bars columns": {1, 25}, "leastTake heap": {1, 3000},
	"atPhi bowls": {0, 1000}, "withRoots r": {1, 1000}, "withRoots s": {1, 1000}, "tick take": {1, 100}, "tick steps": {-1000, 1000},
	"ringStops bowls": {0, 60}, "completeBurns beans": {0, 39}, "wheelTrees n": {3, 40}, "rowAvalanche n": {1, 1e6}, "rowAvalanche p": {1, 1e6},
}

// equivalent excuses the mutants that are right answers too. Each line is a
// mutant's name, as a failure prints it, then " // " and the reason.
const equivalent = `
fewestMoves: if down%2 >= 1 { // the remainder is 0 or 1
misereMove: if left <= heap && misereRule(after) { // the position given is not a losing one
stairsLose: return x <= 0 // x is never negative
kthLosing: for i := 62; i >= 0; i-- { // k never needs bit 60 or above
kthLosing: for i := 60; i >= 0; i-- { // k never needs bit 60 or above
score: this, next := 2, 1 // any positive start will do
score: this, next := 1, 2 // any positive start will do
freeRows: if k <= 1 { // k is at least 1
firstWins: g, x := valuesOf(subtract(1, 3, 4), 8), 0 // the extra value is not read
firstWins: return x > 0 // x is never negative
splitValue: g := make([]int, n+2) // the extra value is not read
partner: if int(float64(k)*math.Phi) <= n { // k is rounded up, so it is never less
gridTopplings: q, middle := 1, len(grid)/2 // the division by 4 drops it
timesFired: for i := range len(u) - 2 { // the last bowl never fires
firingSum: gain := 1 // the division by 6 drops it
rowMoves: if k%2 <= 0 { // the remainder is never negative
fewestTiles: tile := 1 // both ends are even, so it doubles at once
fewestTiles: for from%(2*tile) <= 0 && from+2*tile <= to { // the remainder is never negative
fatalMerges: if tile == row[i+1] && offset%(2*tile) > 0 { // the remainder is never negative
fatalMerges: offset -= tile // the sign does not change what divides it
gapWorks: return n%2 >= 1 && (x+y)%2 == 0 // the remainder is 0 or 1
gapWorks: return n%2 == 1 && (x+y)%2 <= 0 // the remainder is never negative
gapWorks: return n%2 == 1 && (x-y)%2 == 0 // it has the same parity
solvable: return (inversions(tiles)+rowsUp*(width-1))%2 <= 0 // the remainder is never negative
solvable: return (inversions(tiles)-rowsUp*(width-1))%2 == 0 // it has the same parity
solvable: return (inversions(tiles)+rowsUp*(width+1))%2 == 0 // it has the same parity
leastArmy: for ; weight <= 1-1e-9; count++ { // no weight is exactly that
leastArmy: rows = min(rows, 7) // both are out of reach
gapWorks: x = min(x, 998) // x is 999 only when the side is even
gapWorks: y = min(y, 998) // y is 999 only when the side is even
lastHole: var odd [4]bool // the extra value is not read
lastHole: odd[i%3] = odd[i%3] != (peg >= 1) // a hole has 0 or 1
lastHole: if odd[r] != odd[(r+1)%2] && odd[r] != odd[(r+2)%3] { // the earlier rounds have settled the comparison that it skips
crossings: i = min(i, 999999) // no bean gets so far
twoRowMove: if top <= bottom { // the top row is never the shorter
twoRowMove: bottom = min(bottom, 999999) // equal rows of a million have the same answer
leastTake: this, next := 1, 1 // it reaches 1, 2 a step later
leastTake: if this >= heap { // this never passes the heap
carries: for n >= 2 { // a pile of 2 adds no move, and leaves 0
ringStops: excess -= i * (count - 1) // the sign does not change what divides it
ringStops: excess += i * (count + 1) // that adds n(n − 1), a multiple of n
`

// TestChecksRejectMutants spoils each solution in many small ways, and expects
// its check to notice. A proof has many right answers, so it is left out.
func TestChecksRejectMutants(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	touchSources(t)
	eachLesson(t, func(t *testing.T, l lesson) {
		var all []mutant
		known := map[string]string{}
		for i, cell := range l.Cells {
			code, check, _ := strings.Cut("\n"+cell.Source, "\n%%")
			if cell.Type == notebook.Code && !cell.HasTag("exercise") {
				declare(t, known, regexp.MustCompile(`(?m)^[!%].*`).ReplaceAllString(code, ""))
			} else if cell.HasTag("exercise") && !l.Cells[i-1].HasTag("proof") && (!l.Cells[i-1].HasTag("screen-only") || !l.Cells[i-2].HasTag("proof")) {
				match := solution.FindStringSubmatch(l.Cells[i+1].Source)
				if match == nil {
					t.Fatalf("cell %s has no solution", cell.ID)
				}
				declare(t, known, match[1])
				all = append(all, mutate(t, match[1], check)...)
			}
		}
		program, all := buildMutants(t, known, all)
		made, passed := 0, 0
		for i, verdict := range mutantVerdicts(program, len(all)) {
			m, right := all[i], strings.HasPrefix(verdict, "Right!")
			excused := strings.Contains(equivalent, "\n"+m.name+" // ")
			switch {
			case m.was == "" && !right:
				t.Fatalf("%s: the solution %s gets: %s", l.path, m.name, verdict)
			case m.was == "":
				continue
			case right && !excused:
				t.Errorf("%s: the check accepts a mutant (%s). Add an input, or list it in spans or equivalent:\n%s", l.path, m.was, m.name)
			case !right && excused:
				t.Errorf("%s: %s is listed as equivalent, but gets: %s", l.path, m.name, verdict)
			}
			if made++; right {
				passed++
			}
		}
		t.Logf("%d mutants, of which %d pass", made, passed)
	})
}
