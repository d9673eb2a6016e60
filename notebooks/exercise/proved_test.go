package exercise_test

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/notebooks/exercise"
)

func TestClaimsAreJudgedForAllHeaps(t *testing.T) {
	nim := exercise.Losing("rule", "A < a", "B < b", "C < c")
	keys := exercise.Kept("rule", []string{"A == 2*a", "A == a-7"}, []int{1}, []int{1000})
	for _, c := range []struct {
		claim        *exercise.Claim
		answer, want string
	}{
		{nim, "a^b^c == 0", "Right! Proved for all heaps"},
		{nim, "c == (a|b) - (a&b)", "Right!"},
		{nim, "a^b^c == 0 && a < 1e9", "Not yet. The rule a^b^c == 0 && a < 1e9 is wrong at a = 1000000000, b = 0 and c = 1000000000"},
		{nim, "true", "Not yet. The rule true is wrong at a = 0, b = 0 and c = 1"},
		{nim, "a^b^c = 0", `Not yet. Your answer cannot be read: in "a^b^c = 0", "=" does not compare`},
		{nim, "", "Not yet. Your answer cannot be read"},
		{keys, "a*a*a % 7", "Right! Proved for all positions: no move changes a*a*a % 7.\nIf A == 2*a: (2*a)*(2*a)*(2*a) - (a*a*a) = 7*a*a*a, which is a multiple of 7."},
		{keys, "min(a%7, 2*a%7, 4*a%7)", "Right!"},
		{keys, "5", "Not yet. No move changes your quantity. But it is 5 both at the start, (1), and at the goal, (1000)"},
		{keys, "a%7", "Not yet. It is false that no move changes a%7"},
		{keys, "min(1, abs(a-1000))", "Not yet. It is false"}, // which only recognises the goal
		{keys, "abs(a*a*a % 7)", "Not yet. Your answer can be neither proved nor refuted"},
		{exercise.Losing("rule", "A <= a"), "a == 0", "This exercise is not set up properly: \"A <= a\" allows a move"},
		{exercise.Kept("rule", []string{"A == a+2 && b == b+1"}, []int{0, 0}, []int{4, 2}), "a", "not set up properly: no move at all fits"},
		{exercise.Losing("rule", "A = 0"), "a == 0", "This exercise is not set up properly"},
		{exercise.Kept("rule", []string{"A == a+2"}, []int{1}), "0", "needs a goal"},
		{exercise.Kept("rule", []string{"A == a+2"}, []int{1}, []int{1, 2}), "a%2", "not set up properly: these rules have 1 heap"},
	} {
		if got := verdict(t, func() { c.claim.Check(func() string { return c.answer }) }); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.answer, got, c.want)
		}
	}
	if got := verdict(t, func() { nim.Check(func() string { panic(exercise.TODO) }) }); !strings.HasPrefix(got, "Not tried yet.") {
		t.Errorf("a starter gets %q", got)
	}
}
