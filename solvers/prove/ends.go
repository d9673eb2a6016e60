package prove

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/puzzle"
)

// A quantity is a number that a position has: a constant plus multiples of the heaps, or else one of two others.
type quantity struct {
	constant int
	weights  []int
	largest  bool // the largest heap
	spread   bool // the sum of the differences between the heaps
}

func (q quantity) value(heaps []int) int {
	v := q.constant
	for i, heap := range heaps {
		switch {
		case q.largest:
			v = max(v, heap)
		case q.spread:
			for _, other := range heaps[:i] {
				v += max(heap-other, other-heap)
			}
		default:
			v += q.weights[i] * heap
		}
	}
	return v
}

func (q quantity) text(names []string) string {
	if q.largest {
		return "max(" + strings.Join(names, ", ") + ")"
	}
	var plus, minus []string
	if q.constant > 0 {
		plus = append(plus, fmt.Sprint(q.constant))
	}
	for i, name := range names {
		if q.spread {
			for _, other := range names[:i] {
				plus = append(plus, "abs("+other+" - "+name+")")
			}
		} else if term := strings.TrimPrefix(fmt.Sprint(max(q.weights[i], -q.weights[i]), "*", name), "1*"); q.weights[i] > 0 {
			plus = append(plus, term)
		} else if q.weights[i] < 0 {
			minus = append(minus, term)
		}
	}
	return strings.TrimSpace(strings.Join(append([]string{strings.Join(plus, " + ")}, minus...), " - "))
}

// The limits on the search for a measure.
const (
	maxParts   = 12
	maxWeighed = 20_000 // lists of weights
	maxSamples = 60     // for one part
	fewSamples = 10     // beyond which it stops asking that every move lower a part
)

// weighings lists whole weights from the lightest up, to a total size of most, and with negative ones if signed.
func weighings(heaps, most int, signed bool) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		weights, count := make([]int, heaps), 0
		var fill func(i, left int) bool
		fill = func(i, left int) bool {
			if i == heaps {
				count++
				return yield(weights) && count < maxWeighed
			}
			for size := left; size >= 0 && (i < heaps-1 || size == left); size-- {
				if weights[i] = size; !fill(i+1, left-size) {
					return false
				} else if weights[i] = -size; signed && size > 0 && !fill(i+1, left-size) {
					return false
				}
			}
			return true
		}
		for total := 1; total <= most && fill(0, total); total++ {
		}
	}
}

// candidate returns the simplest quantity that no sample move raises and that some lower. It prefers one that they all lower.
func (r *Rules) candidate(w *work, samples [][2][]int) (_ quantity, lowersAll, found bool) {
	k, bound := len(r.heaps), min(r.largestConstant(), 1e15)
	families := []iter.Seq[quantity]{
		func(yield func(quantity) bool) {
			if yield(quantity{weights: slices.Repeat([]int{1}, k)}) {
				weighings(k, 200, false)(func(weights []int) bool { return yield(quantity{weights: weights}) })
			}
		},
		func(yield func(quantity) bool) { // as in a race to 100, which lowers 100 − a
			weighings(k, k+2, true)(func(weights []int) bool {
				top := 0
				for _, weight := range weights {
					top -= min(weight, 0) * bound
				}
				return yield(quantity{weights: weights}) && yield(quantity{constant: bound, weights: weights}) && yield(quantity{constant: top, weights: weights})
			})
		},
		slices.Values([]quantity{{largest: true}, {spread: k <= 3, largest: k > 3}}),
	}
	for _, family := range families {
		for _, need := range []int{len(samples), 1} {
			if need > len(r.moves)+fewSamples {
				continue
			}
			for q := range family {
				w.spend(3)
				lowered := 0
				if !slices.ContainsFunc(samples, func(s [2][]int) bool {
					before, after := q.value(s[0]), q.value(s[1])
					if after < before && before >= 0 {
						lowered++
					}
					return after > before
				}) && lowered >= need {
					return q, need == len(samples), true
				}
			}
		}
	}
	return quantity{}, false, false
}

// measure finds why play ends: some quantities for which descends holds. It takes the simplest that fits a few
// moves, and adds to those any move that it gets wrong. The moves that it does not lower are left for the next one.
func (r *Rules) measure(in reader) (parts []quantity) {
	left := make([]*dfa, len(r.moves))
	for i, m := range r.moves {
		left[i] = m.binary
	}
	for {
		var samples [][2][]int
		sample := func(i int, d *dfa) bool {
			from, to, found := r.example(in.work, r.moves[i], d)
			if found {
				samples = append(samples, [2][]int{from, to})
			}
			return found
		}
		for i := range left {
			sample(i, left[i])
		}
		if samples == nil {
			confirm(r.descends(in, parts), "that play ends")
			return parts
		}
		for fits := false; !fits; {
			q, lowersAll, found := r.candidate(in.work, samples)
			if !found || len(samples) > len(left)+maxSamples || len(parts) == maxParts {
				r.endless(in, samples)
			}
			unmoved := make([]*dfa, len(left))
			fits = true
			for i := 0; i < len(left) && fits; i++ {
				before, after := q.text(r.heaps), q.text(r.moves[i].after)
				unmoved[i] = in.and(left[i], r.say(in, "%s >= %s || %[2]s < 0", after, before))
				fits = !sample(i, in.and(left[i], r.say(in, "%s > %s", after, before))) && (!lowersAll || !sample(i, unmoved[i]))
			}
			if fits {
				parts, left = append(parts, q), unmoved
			}
		}
	}
}

// endless refuses rules that have no measure, with a play that goes round in a circle if it can find one.
func (r *Rules) endless(in reader, samples [][2][]int) {
	moves := r.relation(in)
	advice := ""
	if moves.unbounded {
		advice = "; some move lets a heap become as large as the mover likes, so check that each side of a || says what happens to every capital in its string"
	}
	for _, m := range r.moves {
		var same []string
		for heap, after := range m.after {
			same = append(same, after+" == "+r.heaps[heap])
		}
		if from, _, found := r.example(in.work, m, in.and(m.binary, r.say(in, "%s", strings.Join(same, " && ")))); found {
			refuse("%s allows a move from %s that changes nothing, so play need never end%s", quoted(m.text), written(from), advice)
		}
	}
	for _, s := range samples[:min(len(samples), fewSamples)] {
		near := puzzle.New(func(heaps []int) (options [][]int) {
			if slices.Max(heaps) <= min(200, 20+2*slices.Max(s[1])) {
				_ = attempt(func() { options = moves.listed(large(heaps)) }) // where they cannot be listed, no circle is found
			}
			return options
		})
		if path, _ := near.Limit(1).Path(s[1], s[0]); 0 < len(path) && len(path) <= 20 {
			play := written(s[0])
			for _, position := range path {
				play += " → " + written(position)
			}
			refuse("play need never end, as it can go round %s, and the proof needs it to end%s", play, advice)
		}
	}
	refuse("%w: no reason was found why play must end, as no simple quantity falls at every move, such as the one from %s to %s%s",
		ErrNotKnown, written(samples[len(samples)-1][0]), written(samples[len(samples)-1][1]), advice)
}
