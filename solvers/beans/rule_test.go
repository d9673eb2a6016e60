package beans

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// rules are well-known ones, with their moves from one pile of 10, 100 and 1000.
var rules = []struct {
	name  string
	rule  Rule
	moves [3]int64
}{
	{"usual", Rule{2, map[int]int{-1: 1, 1: 1}}, [3]int64{55, 42925, 41791750}},
	{"lopsided", Rule{3, map[int]int{-1: 1, 1: 2}}, [3]int64{16, 4255, 486525}},
	{"binary", Rule{2, map[int]int{1: 1}}, [3]int64{8, 97, 994}},
	{"threeHalves", Rule{3, map[int]int{1: 2}}, [3]int64{6, 91, 986}},
	{"golden", Rule{2, map[int]int{-2: 1, 1: 1}}, [3]int64{24, 8444, 972162}},
}

// oneByOne makes up to limit moves, one at a time. It has room for bowls from −reach to
// reach, and stops early if a bean needs more.
func oneByOne(r Rule, piles []Pile, table Table, reach, limit int) (end Ending, ended bool) {
	counts, fired := make([]int, 2*reach+1), make([]int, 2*reach+1)
	var gifts []gift
	for offset, count := range r.Give {
		gifts = append(gifts, gift{offset, count})
	}
	var waiting []int
	for _, p := range piles {
		counts[reach+p.Position] += p.Count
		waiting = append(waiting, p.Position)
	}
	moves := 0
	for len(waiting) > 0 {
		i := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		for counts[reach+i] >= r.Take && (i >= 0 || !table.wall) {
			if moves++; moves > limit {
				return end, false
			}
			counts[reach+i] -= r.Take
			fired[reach+i]++
			for _, g := range gifts {
				to := table.land(i + g.offset)
				if to < -reach || to > reach {
					return end, false
				} else if counts[reach+to] += g.count; counts[reach+to] >= r.Take && counts[reach+to]-g.count < r.Take {
					waiting = append(waiting, to)
				}
			}
		}
	}
	end.Moves = big.NewInt(int64(moves))
	for k := range counts {
		if counts[k] > 0 {
			end.Piles = append(end.Piles, Pile{k - reach, counts[k]})
		}
		if fired[k] > 0 {
			end.Firings = append(end.Firings, Firing{k - reach, fired[k]})
		}
	}
	return end, true
}

// randomRule takes up to two more or fewer beans than it gives, and most often just as many.
func randomRule(dice *rand.Rand) Rule {
	r := Rule{Take: []int{0, 0, 0, 0, -1, -1, -2, 1, 2}[dice.IntN(9)], Give: map[int]int{}}
	for range 1 + dice.IntN(6) {
		r.Give[dice.IntN(7)-3]++
		r.Take++
	}
	r.Take = max(r.Take, 1)
	return r
}

func randomPiles(dice *rand.Rand, bowls, most int) (piles []Pile) {
	for range dice.IntN(6) {
		piles = append(piles, Pile{dice.IntN(bowls), dice.IntN(most + 1)})
	}
	return piles
}

func TestRulesOfTheTable(t *testing.T) {
	for _, c := range rules {
		for i, pile := range []int{10, 100, 1000} {
			if got := must(c.rule.Moves(Row(pile))); got.Int64() != c.moves[i] {
				t.Errorf("%v: a pile of %d takes %v moves, want %d", c.rule, pile, got, c.moves[i])
			}
		}
	}
}

func TestSettleMatchesOneMoveAtATime(t *testing.T) {
	dice, verdicts := newDice(1), map[string]int{}
	for trial := range 6000 {
		r, bowls := randomRule(dice), 1+dice.IntN(24)
		table := []Table{Line, Wall, Ring(bowls)}[trial%3]
		piles := randomPiles(dice, bowls, []int{3, 8, 8, 30, 150}[trial%5])
		got, err := r.Settle(piles, table)
		switch {
		case err == nil:
			verdicts["ends"]++
			if want, _ := oneByOne(r, piles, table, 3000, 1e7); fmt.Sprint(got) != fmt.Sprint(want) && got.Moves.Int64() < 1e7 {
				t.Fatalf("%v from %v on %v: got %v, want %v", r, piles, table, got, want)
			}
		case errors.Is(err, ErrEndless):
			verdicts["endless"]++
			if _, ended := oneByOne(r, piles, table, 3000, 30_000); ended {
				t.Fatalf("%v from %v on %v ends, but: %v", r, piles, table, err)
			}
		default:
			verdicts["unknown"]++
			t.Logf("%v from %v on %v: %v", r, piles, table, err)
		}
	}
	if t.Log(verdicts); verdicts["endless"] < 500 || verdicts["unknown"] > 30 {
		t.Errorf("the verdicts are %v", verdicts)
	}
}

func TestAPatternThatFeedsOnIdleBeansIsNotEndless(t *testing.T) {
	// A pile of 2 runs along a row of single beans, and looks the same at every step until they run out.
	fuse := Row(append([]int{2}, slices.Repeat([]int{1}, 500)...)...)
	if got, err := (Rule{2, map[int]int{1: 1, 700: 1}}).Moves(fuse); err != nil || got.Int64() != 501 {
		t.Errorf("got %v, %v, want 501 moves", got, err)
	}
	fuse = Row(append([]int{3}, slices.Repeat([]int{2}, 500)...)...)
	if got, err := (Rule{3, map[int]int{1: 1, -600: 2, 700: 1}}).Moves(fuse); err != nil || got.Int64() != 501 {
		t.Errorf("under a rule that makes beans, got %v, %v, want 501 moves", got, err)
	}
}

func TestEndlessGames(t *testing.T) {
	walker := Rule{2, map[int]int{1: 1, 2: 1}}
	for want, err := range map[string]error{
		"the pattern 2 1 appears, and it makes itself again 2 bowls to the right": refusal(walker.Moves(Row(4))),
		"a pile of 2 appears, and it makes itself again 1 bowl to the left":       refusal(Rule{2, map[int]int{-1: 2, 1: 1}}.Moves(Row(2))),
		"bowl 0 gets back all that it loses":                                      refusal(Rule{1, map[int]int{0: 1}}.Moves(Row(1))),
		"all round the ring":                                                      refusal(rules[0].rule.Settle(Row(2, 1, 1, 0), Ring(4))),
		"makes itself again":                                                      refusal(Rule{3, map[int]int{-1: 2, 1: 2}}.Settle(Row(math.MaxInt), Ring(5000))),
	} {
		if !errors.Is(err, ErrEndless) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if got := must(walker.Moves(Row(3))); got.Int64() != 1 {
		t.Errorf("a pile of 3 takes %v moves", got)
	}
	if got := must(Rule{1, map[int]int{-1: 1}}.Settle([]Pile{{500, 1}}, Wall)); got.Moves.Int64() != 501 || got.Piles[0] != (Pile{-1, 1}) {
		t.Errorf("a bean that walks to the wall gives %v", got)
	}
}

func TestLargeAndFarApartPiles(t *testing.T) {
	binary, lopsided := rules[2].rule, rules[1].rule
	if got := must(binary.Moves(Row(math.MaxInt))); got.Int64() != math.MaxInt-63 {
		t.Errorf("the largest pile takes %v moves", got)
	}
	if got := must(lopsided.Moves([]Pile{{-1e15, 100}, {1e15, 1000}})); got.Int64() != 4255+486525 {
		t.Errorf("two far piles take %v moves", got)
	}
	long, piles := Rule{2, map[int]int{-1000: 1, 1000: 1}}, []Pile{{0, 30}, {12_000, 30}, {24_000, 30}, {90_000, 3}}
	if want, _ := oneByOne(long, piles, Line, 100_000, 1e7); fmt.Sprint(must(long.Settle(piles, Line))) != fmt.Sprint(want) {
		t.Error("piles that meet from far apart end wrongly")
	}
	// Twice the beans under twice the usual rule is the usual game, by the general method.
	if got := must(Rule{4, map[int]int{-1: 2, 1: 2}}.Moves(Row(2000, 0, 0, 602))); got.Cmp(must(Solve(Row(1000, 0, 0, 301))).Moves) != 0 {
		t.Errorf("the doubled game takes %v moves", got)
	}
}

func TestHistoriesEndAsSettleDoes(t *testing.T) {
	dice := newDice(2)
	for trial := range 600 {
		r, piles := randomRule(dice), randomPiles(dice, 7, 6)
		table, order := []Table{Line, Wall, Ring(7)}[trial%3], []Order{Leftmost, Rightmost, AllAtOnce, Random(trial)}[trial%4]
		end, err := r.Settle(piles, table)
		if err != nil || end.Moves.Int64() > 300 {
			continue
		}
		history := must(r.History(piles, table, order, 300))
		if !maps.Equal(history[len(history)-1], bowlsOf(end.Piles)) || order != AllAtOnce && len(history)-1 != int(end.Moves.Int64()) {
			t.Fatalf("%v from %v, %v: the history is %v, and the ending %v", r, piles, order, history, end)
		}
		if order == Leftmost && len(history) > 1 && !maps.Equal(history[1], must(r.Fire(history[0], table, r.Crowded(history[0], table)[0]))) {
			t.Fatalf("%v from %v: Fire differs from History", r, piles)
		}
	}
}

func TestRuleRefusals(t *testing.T) {
	lopsided := rules[1].rule
	for want, err := range map[string]error{
		"must take from 1":             refusal(Rule{}.Moves(nil)),
		"cannot give -1 beans":         refusal(Rule{2, map[int]int{1: -1}}.Invariants()),
		"at most 1000000 beans":        refusal(Rule{2, map[int]int{1: math.MaxInt, 2: math.MaxInt}}.Clock()),
		"at most 1000 bowls away":      refusal(Rule{2, map[int]int{math.MinInt: 1}}.Polynomial()),
		"cannot be negative":           refusal(lopsided.Moves(Row(-1))),
		"than an int can hold":         refusal(lopsided.Moves(Row(math.MaxInt, 1))),
		"too far from bowl 0":          refusal(lopsided.Moves([]Pile{{math.MaxInt, 9}})),
		"not known: the game needs m":  refusal(lopsided.Moves(Row(1e18))),
		"not known: the game needs n":  refusal(Rule{1, map[int]int{-1: 3}}.Settle([]Pile{{100, 1}}, Wall)),
		"a ring has from 1":            refusal(lopsided.Settle(nil, Ring(0))),
		"no bowl 5 on this ring":       refusal(lopsided.Settle([]Pile{{5, 1}}, Ring(5))),
		"behind the wall":              refusal(lopsided.Fire(map[int]int{-1: 9}, Wall, -1)),
		"holds 2 and the rule takes 3": refusal(lopsided.Fire(map[int]int{0: 2}, Line, 0)),
		"cannot have -1 steps":         refusal(lopsided.History(nil, Line, Leftmost, -1)),
		"too large to keep":            refusal(Rule{1, map[int]int{1: 1}}.History(Row(1), Line, Leftmost, math.MaxInt)),
		"a move changes nothing":       refusal(Rule{1, map[int]int{0: 1}}.Invariants()),
		"can be worked out only":       refusal(must(lopsided.Invariants())[1].Value([]Pile{{1e9, 1}})),
		"there is no quantity":         refusal(Quantity{}.Value(nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrEndless) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheUsualRuleMeetsItsLimitsAsOthersDo(t *testing.T) {
	usual := rules[0].rule
	for _, piles := range [][]Pile{Row(maxLaidOut + 1), {{math.MaxInt, 2}}} {
		if err := refusal(usual.Settle(piles, Line)); !errors.Is(err, ErrUnknown) {
			t.Errorf("from %v, got %v, want ErrUnknown", piles, err)
		}
	}
	if err := refusal(usual.Settle(Row(-1), Line)); err == nil || errors.Is(err, ErrUnknown) {
		t.Errorf("a negative count gives %v", err)
	}
}

func TestFactoringSkipsDivisionsThatCannotWork(t *testing.T) {
	// The end coefficients have 200 divisors each, and a long division allocates thousands of numbers.
	r := Rule{1, map[int]int{-1000: 498960, 1: 1, 1000: 498960}}
	if allocations := testing.AllocsPerRun(1, func() { must(r.Invariants()) }); allocations > 3e6 {
		t.Errorf("factoring makes %.0f allocations", allocations)
	}
}

// BenchmarkRule settles a pile of 10,000. One move at a time, the usual rule
// would take 4·10¹⁰ moves, so that one plays a pile of 1000, which is a thousandth of the work.
func BenchmarkRule(b *testing.B) {
	for _, c := range rules {
		b.Run(c.name+"/Moves", func(b *testing.B) {
			for b.Loop() {
				must(c.rule.Moves(Row(10_000)))
			}
		})
		pile := 10_000
		if c.name == "usual" {
			pile = 1000
		}
		end, reach := must(c.rule.Settle(Row(pile), Line)), 0
		for _, p := range end.Piles {
			reach = max(reach, p.Position, -p.Position)
		}
		b.Run(fmt.Sprintf("%s/oneByOne/%d", c.name, pile), func(b *testing.B) {
			for b.Loop() {
				oneByOne(c.rule, Row(pile), Line, reach, math.MaxInt)
			}
		})
	}
}
