package prove

import "fmt"

// A Verdict says whether a claim holds for all heaps.
type Verdict struct {
	Proved bool
	// Position is the smallest counterexample, by the total of its heaps, if the claim is false.
	Position []int
	// Next is where a move leads from there, if it is a move that breaks the claim.
	Next []int

	words string
}

// String gives the reason, in a few sentences.
func (v Verdict) String() string { return v.words }

// LosesWhen judges the claim that the player to move loses exactly when a condition on the heaps holds, such as
// "a^b^c == 0". If that is false, the verdict has the smallest position at which it is wrong and one of
// Bouton's halves fails. It has a Next if that is the first half: a move joins two positions that fit the condition.
func (r *Rules) LosesWhen(condition string) (v Verdict, err error) {
	err = attempt(func() { v = r.losesWhen(condition) })
	return v, err
}

func (r *Rules) losesWhen(condition string) Verdict {
	in := r.game()
	claim := parse(condition)
	set := in.and(in.translate(claim, r.heaps, asClaim), in.proper(r.before()))
	ending, moves := r.whyPlayEnds(r.measure(in)), r.relation(in)
	first, second := r.halves(in, set)
	fails := in.or(first, second)
	if fails.empty() {
		_, flawed := moves.flaw(set)
		confirm(!flawed, "the claim")
		return Verdict{Proved: true, words: fmt.Sprintf("Proved for all heaps: the player to move loses exactly when %s. "+
			"No move joins two such positions, and every other position has a move to one. %s", claim.text, ending)}
	}

	// If no heap grows, the claim is right for all the options of the smallest failure, and so wrong for
	// the failure itself. Otherwise the fault may lie with a larger option, and only a search can tell.
	numbers, _ := in.smallest(fails)
	v, sure := Verdict{Position: numbers[:len(r.heaps)]}, !r.grows(in)
	if loses := moves.search(); !sure && !moves.unbounded {
		_ = attempt(func() { // if the search is too large, the verdict says less
			for !sure {
				numbers, _ = in.smallest(fails)
				word := wordOf(in.digits, large(numbers[:len(r.heaps)]))
				if sure = loses(word) != set.has(word); sure {
					v.Position = numbers[:len(r.heaps)]
				}
				fails = in.and(fails, in.not(in.only(r.before(), word)))
			}
		})
	}
	word, at := wordOf(in.digits, large(v.Position)), written(v.Position)
	option, reaches := moves.into(set, word)
	confirm(reaches == set.has(word), "the counterexample")
	if v.words = fmt.Sprintf("The rule %s is wrong at %s", claim.text, r.named(v.Position)); !sure {
		v.words += ", or at a position that can follow it"
	}
	if reaches {
		v.Next = small(numbersOf(in.digits, len(r.heaps), option))
		v.words += fmt.Sprintf(". It calls both %s and %s losing, but a move joins them, so the first half fails.", at, written(v.Next))
	} else {
		v.words += fmt.Sprintf(". It calls %s winning, but no move leads from there to a position that it calls losing, so the second half fails.", at)
	}
	return v
}

// named writes a position with its letters.
func (r *Rules) named(heaps []int) string {
	var parts []string
	for i, heap := range heaps {
		parts = append(parts, fmt.Sprint(r.heaps[i], " = ", heap))
	}
	return listed(parts)
}
