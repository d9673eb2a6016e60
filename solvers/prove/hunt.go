package prove

import (
	"math/bits"
	"slices"
)

func (t trial) breaks(from, to []int) bool {
	change := t.value(to).Cmp(t.value(from))
	return change > 0 || change < 0 != t.lowers
}

// hunt tries the first few thousand moves that meet a condition, and returns the smallest that
// breaks the claim. If there are many heaps, it tries only a few sizes for those that the condition leaves alone.
func (t trial) hunt(m move, when string) (_ string, from, to []int) {
	allowed, sizes := t.rules.say(t.reader, "%s", when), 4
	if whole := allowed.tracks | t.rules.before() | m.changes<<len(t.heaps); allowed.empty() {
		return noSuchMove, nil, nil
	} else if whole.count() <= 6 {
		allowed, sizes = t.and(allowed, t.constant(whole, true)), 1
	}
	type beginning struct {
		state   int
		numbers []int
	}
	const most = 10_000
	level := []beginning{{0, make([]int, 2*len(t.heaps))}}
	// Once the digits can write the total of a counterexample, longer ones give no smaller.
	for length, tried := 0, 0; length < 62 && tried < most && (from == nil || length <= bits.Len(uint(total(from)))); length++ {
		var longer []beginning
		met := map[int]int{} // some ways into each state are enough, and leave room for long moves
		for _, b := range level {
			for size := 0; size < sizes && allowed.accepts[b.state]; size++ {
				numbers := slices.Clone(b.numbers)
				for track := range numbers {
					if allowed.tracks>>track&1 == 0 {
						numbers[track] = min(size, 1) + size/2*(track*(size+track)%7)
					}
				}
				if p, q := t.rules.ends(m, numbers); (from == nil || total(p) < total(from)) && t.breaks(p, q) {
					from, to = p, q
				}
				tried++
			}
			for letter := range allowed.letters {
				next := beginning{state: allowed.step(b.state, letter)}
				if t.spend(5); next.state == allowed.dead || met[next.state] >= 200+4000>>(length/3) {
					continue
				}
				t.spend(100)
				met[next.state]++
				next.numbers = slices.Clone(b.numbers)
				for rest, digits := allowed.tracks, letter; rest != 0; rest, digits = rest&(rest-1), digits>>1 {
					track := bits.TrailingZeros64(uint64(rest))
					next.numbers[track] = 2*b.numbers[track] + digits&1
				}
				longer = append(longer, next)
			}
		}
		level = longer
	}
	if from == nil {
		panic(refusal{errBeyondAlgebra})
	}
	return "", from, to
}
