package main

import (
	"strings"
	"testing"
)

// wantAnswers checks that each command line prints some text, apart from white space.
func wantAnswers(t *testing.T, cases map[string]string) {
	t.Helper()
	for line, want := range cases {
		out, errs, status := invoke("", strings.Fields(line)...)
		if status != 0 || !strings.Contains(strings.Join(strings.Fields(out), " "), want) {
			t.Errorf("%s: status %d, %s%s; want %s", line, status, errs, out, want)
		}
	}
}

func TestFind(t *testing.T) {
	const chameleons = "find 2,-1,-1 -1,2,-1 -1,-1,2 "
	wantAnswers(t, map[string]string{
		chameleons + "--json":                               `{ "weights": [ "1", "1", "1" ], "modulus": "0" }, { "weights": [ "0", "1", "2" ], "modulus": "3" }`,
		chameleons + "--start 13,15,17 --goal 45,0,0":       "invariant 2 (mod 3) is 1 at the start and 0 at the goal",
		chameleons + "--start 1,1,1 --goal -1,-1,5 --json":  `"separated": false, "reason": "No linear invariant separates the start from the goal. That promises nothing`,
		"find 10^30,0 0,10^30 --json":                       `"modulus": "1000000000000000000000000000000"`,
		"find 6 -10":                                        "2 moves of one count each. For one move, put commas between the numbers. Invariant 1: weights 1, mod 2",
		"find 1 --json":                                     `"invariants": []`,
		"find --board 3x2 1,1":                              "Invariant 1, exact: -1 1 -1 1 -1 1",
		"find --board oo/o. 1,1/1 --start oo/o --goal xx/o": "Impossible",

		chameleons + "--start 1,1,1 --goal -1,-1,5 --solve":                                          "reached in 2 moves. There may be a shorter way. 2 × add -1,-1,2",
		"find 1,2 --start 1,2 --goal 0,0 --solve --json":                                             `"steps": [ { "move": [ "1", "2" ], "times": "-1" } ], "fewest": true`,
		"find -2,1 1,-2 --start 6,4 --monovariant --json":                                            `"monovariant": { "proved": true, "weights": [ "1", "1" ], "most": "10"`,
		"find 1,0 --start 1,1 --monovariant":                                                         "Play may end even so",
		"find --board .o/oooo/..o 1,1 --start empty --goal full --monovariant":                       "at the goal, and no move raises it",
		"find --board 3x2 0,1,1/1,1 --one-sided --start empty --goal xxo/oxx --solve":                "Impossible: invariant",
		"find --board 5x5 0,1,0/1,1,1/0,1,0 --cut-off --modulus 2 --start full --goal empty --solve": "15 moves, and in no fewer. 1 × add 1 at (",
	})
	for line, cause := range map[string]string{
		"find": "give the moves", "find 1,2 1,2,3": "but move 2 has 3", "find 1,x": "move 1: item 2", "find 1,2 --start 1,2": "goal",
		"find 1,2 --start 1 --goal 1": "needs 2 counts", "find 1,0 0,1 --start 1 --goal 1,2": "the goal has 2", "find --board 2x2 1,1,1": "no shape fits",
		"find 2, -1, -1": "no spaces", "find --board 4x4 111/010": "commas between", "find --board 4x4 xxx/.x.": "commas between",
		"find 1,2 --solve": "needs --start and --goal", "find 1,2 --monovariant": "needs --start", "find 1,2 --cut-off": "need --board",
		"find 1,2 --start 1,1 --monovariant --modulus 2": "cannot go with", "find 1,2 --modulus 1": "from 2 to",
		"find 1,2 --start 1 2 --goal 1,2":       "on its own",
		"find --board 2x2 1 --start x --goal x": "same cells", "find --board 99x99 1": "1 to 1000 cells",
	} {
		wantRefusal(t, cause, "", strings.Fields(line)...)
	}
}

func TestGraph(t *testing.T) {
	wantAnswers(t, map[string]string{
		"graph 0-1 0-2 0-3 1-2 1-3 2-3 --json":           `"trees": "16", "group": [ "4", "4" ]`,
		"graph 1-2,2-10,010-1 1-2":                       "Spanning trees 5 Sandpile group Z/5",
		"graph \ufeff0-1":                                "Spanning trees 1",
		"graph 0-1 --json":                               `"trees": "1", "group": []`,
		"graph 0-1 2-3 --json":                           `"trees": "0", "group": null`,
		"graph grid:3x3 --identity":                      "100352 Sandpile group Z/4 × Z/112 × Z/224 Sink 9 Vertices 0 1 2 3 4 5 6 7 8 9 Identity 2 1 2 1 0 1 2 1 2 0",
		"graph ring:5 --beans 5,0,0,0,0":                 "Ending 1 1 1 1 1 Firings 3 1 0 0 1 Play stops after 5 moves.",
		"graph ring:4 --beans 4,0,0,0 --json":            `"stops": false`,
		"graph a-b b-c c-a --sink a --beans 0,2,0":       "Ending 0 0 1 Firings 0 1 0 Burning test the ending is recurrent",
		"graph wall:3000 --identity --json --sink 3000 ": `"group": null, "note": "the graph has 3001 vertices`,
	})
	for line, cause := range map[string]string{
		"graph": "give the edges", "graph 0-1 2": `"2" is not an edge`, "graph -1-2": "not an edge", "graph 1-1": "to itself", "graph star:3": "not a graph",
		"graph 0-1 --sink 5": "not one of the vertices", "graph 0-1 --identity": "--sink", "graph 0-1 2-3 --beans 1,1,1,1": "not connected",
		"graph ring:3 --beans 3 0 0": "must stand alone", "graph ring:3 --beans 1,2": "the state has 2", "graph grid:99x99": "at most 2500",
	} {
		wantRefusal(t, cause, "", strings.Fields(line)...)
	}
}
