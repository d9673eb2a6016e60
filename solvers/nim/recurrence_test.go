package nim

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestKnownRecurrences(t *testing.T) {
	for _, c := range []struct {
		ms, terms    []int
		coefficients string
	}{
		{nil, []int{1, 2, 3, 5, 8, 13}, "[1 1]"},
		{[]int{1, 2, 3}, []int{1, 2, 3, 5, 8, 13}, "[1 1]"},
		{[]int{1, 4, 5}, []int{1, 2, 4, 6, 9, 15, 25}, "[1 0 1 1]"},
		{[]int{3, 5, 6}, []int{1, 2, 3, 4, 6, 9, 13}, "[1 0 1]"},
		{[]int{2, 3, 5}, []int{1, 1, 2, 3, 5, 7, 11}, "[1 1 -1 1]"},
		{[]int{1, 2, 3, 4}, []int{1, 1, 2, 4, 7, 11, 17}, "[2 -1 0 1]"},
		{[]int{1 << 61, 1 << 62, 3 << 61}, []int{1, 2, 3, 5}, "[1 1]"},
		{[]int{7, 7}, []int{1, 2, 4}, "[2]"},
		{[]int{1}, []int{1, 1, 1}, "[1]"},
	} {
		law := must(Recurrence(c.ms...))
		if got := fmt.Sprint(law.Coefficients()); got != c.coefficients || !law.Proved {
			t.Errorf("%v: got %s: %v", c.ms, got, law)
		}
		for k, want := range c.terms {
			if got := law.Term(k); got.Int64() != int64(want) {
				t.Errorf("%v: term %d is %v, want %d", c.ms, k, got, want)
			}
		}
	}
}

// someMultipliers returns small lists, most of which lose for many n.
func someMultipliers() (lists [][]int) {
	r := rand.New(rand.NewPCG(301, 301))
	for range 20 {
		a, b, c := r.IntN(24), r.IntN(24), r.IntN(24)
		lists = append(lists, []int{a + b, a, b}, []int{a, a ^ b, b}, []int{c, a, b, a + b + c}, []int{c, a, b, c, a + b}, []int{a, c})
	}
	return lists
}

func TestRecurrenceAgreesWithCounting(t *testing.T) {
	for _, ms := range someMultipliers() {
		law := must(Recurrence(ms...))
		for k := range 15 {
			if got, want := law.Term(k), must(CountByTrying(1<<k-1, ms...))+1; got.Int64() != int64(want) {
				t.Fatalf("%v: term %d is %v, want %d", ms, k, got, want)
			}
		}
		want := must(CountLosing("2^500-1", ms...))
		if got := law.Term(500); got.Cmp(want.Add(want, big.NewInt(1))) != 0 {
			t.Fatalf("%v: term 500 is %v, want %v", ms, got, want)
		}
		if got, want := law.Growth(), must(Growth(ms...)); math.Abs(got-want) > 1e-12 {
			t.Fatalf("%v: the growth is %v, want %v", ms, got, want)
		}
		if states := len(must(Automaton(ms...)).States); !strings.Contains(law.String(), fmt.Sprintf("has %d state", states)) {
			t.Fatalf("%v: there are %d states: %v", ms, states, law)
		}
	}
}

func TestAutomatonAcceptsTheLosersAndNamesTheirCarries(t *testing.T) {
	for _, ms := range someMultipliers() {
		a := must(Automaton(ms...))
		for n := range 128 {
			walk, sum := must(a.Walk(n)), 0
			for _, m := range ms {
				sum ^= m * n
			}
			if walk.Accepted != (sum == 0) {
				t.Fatalf("%v: n = %d has nim-sum %d: %+v", ms, n, sum, walk)
			}
			for k, s := range walk.States {
				var carries []string
				for _, m := range ms {
					carries = append(carries, fmt.Sprint(m*(n%(1<<k))>>k))
				}
				name, want := a.States[s].Name, strings.Join(carries, ",")
				if named := a.States[0].Name != ""; named && name != want || !named && name != "" || len(name) > 8 {
					t.Fatalf("%v: after %d bits of %d the state is %q, and the carries are %s", ms, k, n, name, want)
				}
			}
		}
	}
}

func TestRecurrenceRefusals(t *testing.T) {
	for want, ms := range map[string][]int{
		"cannot be negative":                 {1, -2},
		"too many multipliers":               make([]int, 1001),
		"the limit for a recurrence is 2000": {1, 4096, 4097},
		"passes the limit":                   {1, 1 << 40, 1<<40 + 1},
	} {
		if _, err := Recurrence(ms...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Automaton(-1); err == nil {
		t.Error("a negative multiplier has an automaton")
	}
}

func BenchmarkRecurrence(b *testing.B) {
	for _, ms := range [][]int{{1, 2, 3}, {101, 200, 301}, {1274, 2728, 4002}} {
		name := fmt.Sprint(len(must(Automaton(ms...)).States), " states")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Recurrence(ms...))
			}
		})
		b.Run(name+" in words", func(b *testing.B) {
			for b.Loop() {
				_ = must(Recurrence(ms...)).String()
			}
		})
	}
}
