package beans

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
)

func TestFormulas(t *testing.T) {
	for want, r := range map[string]Rule{
		"x⁻¹ − 2 + x: [Σ bᵢ Σ i·bᵢ]; Σ i²·bᵢ gains 2":                              rules[0].rule,
		"x⁻¹ − 3 + 2x: [Σ bᵢ Σ 2⁻ⁱ·bᵢ]; Σ i·bᵢ gains 1":                            rules[1].rule,
		"−2 + x: [Σ 2ⁱ·bᵢ]; Σ bᵢ gains -1":                                         rules[2].rule,
		"−3 + 2x: [Σ (3/2)ⁱ·bᵢ]; Σ bᵢ gains -1":                                    rules[3].rule,
		"x⁻² − 2 + x: [Σ bᵢ Σ rⁱ·bᵢ, where r = (1 ± √5)/2]; Σ i·bᵢ gains -1":       rules[4].rule,
		"−2 + x + x²: [Σ bᵢ Σ (−2)ⁱ·bᵢ]; Σ i·bᵢ gains 3":                           {2, map[int]int{1: 1, 2: 1}},
		"x⁻¹ − 4 + 4x: [Σ 2⁻ⁱ·bᵢ Σ i·2⁻ⁱ·bᵢ]; Σ bᵢ gains 1":                        {4, map[int]int{-1: 1, 1: 4}},
		"x⁻² − 2 + x²: [Σ bᵢ Σ i·bᵢ Σ (−1)ⁱ·bᵢ Σ i·(−1)ⁱ·bᵢ]; Σ i²·bᵢ gains 8":     {2, map[int]int{-2: 1, 2: 1}},
		"−16 + 2x²: [Σ rⁱ·bᵢ, where r = ±2√2]; Σ bᵢ gains -14":                     {16, map[int]int{2: 2}},
		"−1 + x³: [Σ bᵢ Σ rⁱ·bᵢ, where r = (−1 ± √−3)/2]; Σ i·bᵢ gains 3":          {1, map[int]int{3: 1}},
		"−2 + x³: [Σ rⁱ·bᵢ, where r is any root of −2 + x³]; Σ bᵢ gains -1":        {2, map[int]int{3: 1}},
		"−4 + x⁴: [Σ rⁱ·bᵢ, where r = ±√2 Σ rⁱ·bᵢ, where r = ±√−2]; Σ bᵢ gains -3": {4, map[int]int{4: 1}},
		"−5: []; Σ bᵢ gains -5": {5, nil},
	} {
		clock := must(r.Clock())
		if got := fmt.Sprintf("%s: %v; %v gains %d", must(r.Polynomial()), must(r.Invariants()), clock, clock.Step); got != want {
			t.Errorf("%v:\n got %s\nwant %s", r, got, want)
		}
	}
}

func TestValues(t *testing.T) {
	half, golden := must(rules[1].rule.Invariants())[1], must(rules[4].rule.Invariants())[1]
	for want, got := range map[string]string{
		"25/2": must(half.Value([]Pile{{1, 1}, {-2, 2}, {-2, 1}})), "0": must(half.Value(nil)),
		"34 + 55r": must(golden.Value([]Pile{{10, 1}})), "2 − r": must(golden.Value([]Pile{{-2, 1}})),
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestMovesKeepTheInvariantsAndTurnTheClock(t *testing.T) {
	dice := newDice(3)
	for range 1500 {
		r, before := randomRule(dice), randomPiles(dice, 9, 20)
		invariants, err := r.Invariants()
		if err != nil {
			continue
		}
		m, degree := must(r.move()), 0
		for _, q := range invariants {
			degree += len(q.root) - 1
		}
		if p, _ := m.polynomial(); degree != len(p)-1 {
			t.Fatalf("%v: the invariants %v have %d roots, of %d", r, invariants, degree, len(p)-1)
		}
		history := must(r.History(before, Line, Random(1), 40))
		var after []Pile
		for position, count := range history[len(history)-1] {
			after = append(after, Pile{position, count})
		}
		for _, q := range invariants {
			if was := must(q.Value(before)); was != must(q.Value(after)) || q.k == 0 && was == must(q.Value(append(after, Pile{2, 1}))) {
				t.Fatalf("%v from %v: %v does not behave as an invariant", r, before, q)
			}
		}
		clock := must(r.Clock())
		want, _ := new(big.Int).SetString(strings.ReplaceAll(must(clock.Value(before)), "−", "-"), 10)
		if want.Add(want, big.NewInt(int64(clock.Step*(len(history)-1)))); must(clock.Value(after)) != minus(want.String()) {
			t.Fatalf("%v from %v: %v does not count the moves", r, before, clock)
		}
	}
}
