package prove

import (
	"fmt"
	"slices"
)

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
// "a^b^c == 0". If that is false, the verdict has the smallest position at which it is wrong, and says which
// of Bouton's halves fails. It has a Next if a move from there joins two positions that fit the condition.
//
// If heaps can grow, and the game is too large to search or to solve, the position may only be one at
// which a half fails. The reason then says so.
func (r *Rules) LosesWhen(condition string) (v Verdict, err error) {
	err = attempt(func() { v = r.losesWhen(condition) })
	return v, err
}

func (r *Rules) losesWhen(condition string) Verdict {
	r, in := r.game()
	claim := parse(condition)
	set := in.and(in.translate(claim, r.heaps, asClaim), in.proper(r.before()))
	ending, moves := r.whyPlayEnds(r.measure(in)), r.relation(in)
	first, second := r.halves(in, set)
	fails := in.or(first, second)
	if fails.empty() {
		_, flawed := moves.flaw(set)
		confirm(!flawed, "the claim")
		return Verdict{Proved: true, words: fmt.Sprintf("Proved for all heaps: the player to move loses exactly when %s. "+
			"No move joins two such positions, and every other position has a move to one. %s", claim.text, ending) + r.notes + moves.note()}
	}

	// If no heap grows, the claim is right for all the options of the smallest failure, and so wrong for the failure itself.
	numbers, _ := in.smallest(fails)
	failure := numbers[:len(r.heaps)]
	v, sure := Verdict{Position: failure}, true
	if r.grows(in) {
		v.Position, sure = r.firstWrong(moves, set, failure)
	}
	if fails.has(wordOf(in.digits, large(v.Position))) {
		failure = v.Position
	}
	word, at := wordOf(in.digits, large(failure)), written(failure)
	option, reaches := moves.into(r.reader().work, set, word)
	confirm(reaches == set.has(word), "the counterexample")
	if v.words = fmt.Sprintf("The rule %s is wrong at %s", claim.text, r.named(v.Position)); !sure {
		v.words += ", or at a position that can follow it"
	} else if !slices.Equal(failure, v.Position) {
		v.words += ", because of a fault at a larger position"
	}
	if !reaches {
		v.words += fmt.Sprintf(". It calls %s winning, but no move leads from there to a position that it calls losing, so the second half fails.", at)
	} else {
		next := small(numbersOf(in.digits, len(r.heaps), option))
		if v.words += fmt.Sprintf(". It calls both %s and %s losing, but a move joins them, so the first half fails.", at, written(next)); slices.Equal(failure, v.Position) {
			v.Next = next
		}
	}
	v.words += claim.notAPower() + r.notes + moves.note()
	return v
}

// firstWrong is for games in which a heap can grow, where a claim may be wrong at a position smaller than any at which a half
// fails. It searches the smallest positions, and then tries to solve the game. If both give up, it returns the failure.
func (r *Rules) firstWrong(moves *relation, set *dfa, failure []int) (wrong []int, sure bool) {
	loses, limit := moves.search(), moves.limit
	try := func(heaps []int) bool {
		if word := wordOf(moves.digits, large(heaps)); loses(word) != set.has(word) {
			wrong = slices.Clone(heaps)
		}
		return wrong == nil
	}
	moves.work = &work{limit: limit / 4}
	if attempt(func() {
		if !moves.unbounded && try(make([]int, len(r.heaps))) {
			weighings(len(r.heaps), maxWeighed, false)(func(heaps []int) bool { return (total(heaps) < total(failure) || try(failure)) && try(heaps) })
		}
	}) == nil && wrong != nil {
		return wrong, true
	}
	in := reader{&work{limit: limit / 4}, moves.digits}
	if attempt(func() {
		losing := r.learn(in, true).losing
		wrong, _ = in.smallest(in.or(in.and(set, in.not(losing)), in.and(losing, in.not(set))))
	}) == nil {
		return wrong[:len(r.heaps)], true
	}
	return failure, false
}
