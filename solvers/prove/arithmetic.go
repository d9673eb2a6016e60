package prove

import (
	"cmp"
	"math/big"
	"math/bits"
	"slices"

	"github.com/invariants/invariants/solvers/automaton"
)

// A sum is a constant, plus a multiple of the number on each track.
type sum struct {
	times    [64]int
	constant int
}

func onTrack(track int) (s sum) {
	s.times[track] = 1
	return s
}

// plus returns s + factor·other.
func (s sum) plus(factor int, other sum) sum {
	for track, times := range other.times {
		s.times[track] += factor * times
	}
	s.constant += factor * other.constant
	return s
}

func (s sum) tracks() (t tracks) {
	for track, times := range s.times {
		if times != 0 {
			t |= 1 << track
		}
	}
	return t
}

// canBeNegative reports whether the sum has a negative part.
func (s sum) canBeNegative() bool { return s.constant < 0 || slices.Min(s.times[:]) < 0 }

// A reader makes the automata for one kind of digits.
type reader struct {
	*work
	digits automaton.Digits
}

// compare accepts the numbers for which a sum is 0 or, if orLess, at most 0.
//
// Let v be the sum, without its constant, of the digits so far, and d that of the next column. In
// binary that column makes v into 2v + d. In Fibonacci digits it makes it v + u + d, where u is
// what v would be if each place were worth the Fibonacci number before its own, and u becomes v + d.
// Once v and u are far enough from 0, no column can bring them back, so the answer is settled. And
// v − φu stays small, as each column multiplies it by −1/φ and adds little. So the states are finitely many.
func (r reader) compare(s sum, orLess bool) *dfa {
	t := s.tracks()
	columns := make([]int, r.alphabet(t))
	for rest, bit := t, 1; rest != 0; rest, bit = rest&(rest-1), 2*bit {
		for letter := range bit {
			columns[bit+letter] = columns[letter] + s.times[bits.TrailingZeros64(uint64(rest))]
		}
	}
	least, most := slices.Min(columns), slices.Max(columns)
	above, below := memory{1 << 40}, memory{-1 << 40}
	return r.build(t, func(m memory, letter int) memory {
		if m == above || m == below {
			return m
		}
		v, u, room := m[0]+m[1]+columns[letter], m[0]+columns[letter], 2
		if r.digits == automaton.Binary {
			u, room = v, 1
		}
		switch {
		case v+s.constant > 0 && u >= -least && v >= -room*least:
			return above
		case v+s.constant < 0 && u <= -most && v <= -room*most:
			return below
		}
		return memory{v, u}
	}, func(m memory) bool { return m[0]+s.constant == 0 || orLess && m[0]+s.constant < 0 })
}

// proper accepts the words that are written as they should be: in Fibonacci digits, with no two adjacent ones on a track.
func (r reader) proper(t tracks) *dfa {
	if r.digits == automaton.Binary {
		return r.constant(t, true)
	}
	return r.build(t, func(last memory, letter int) memory {
		if last[0] < 0 || last[0]&letter != 0 {
			return memory{-1}
		}
		return memory{letter}
	}, func(last memory) bool { return last[0] >= 0 })
}

// everyColumn accepts the words whose letters all pass a test.
func (w *work) everyColumn(t tracks, passes func(letter int) bool) *dfa {
	return w.build(t, func(m memory, letter int) memory {
		if !passes(letter) {
			m[0] = 1
		}
		return m
	}, func(m memory) bool { return m[0] == 0 })
}

// only accepts one word, which has no leading zeros, and the same with any.
func (w *work) only(t tracks, word string) *dfa {
	return w.build(t, func(m memory, letter int) memory {
		if at := m[0]; at == 0 && letter == 0 {
			return m
		} else if 0 <= at && at < len(word) && int(word[at]) == letter {
			return memory{at + 1}
		}
		return memory{-1}
	}, func(m memory) bool { return m[0] == len(word) })
}

// smallest returns the numbers, by track, of least total that a binary automaton accepts, if it accepts any.
// A column doubles the numbers so far, which keeps their order, so only the best way into each state matters.
func (w *work) smallest(d *dfa) (numbers []int, found bool) {
	if d.empty() {
		return nil, false
	}
	best := make([][]int, len(d.accepts)) // the total, and then the numbers
	best[0] = make([]int, 1+d.tracks.count())
	next, better := slices.Clone(best[0]), func(a, b []int) bool {
		return b == nil || cmp.Or(cmp.Compare(a[0], b[0]), slices.Compare(a[1:], b[1:])) < 0
	}
	var least []int
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		w.spend(4 * d.letters)
		from := best[queue[0]]
		if d.accepts[queue[0]] && better(from, least) {
			least = from
		}
		for letter := 0; letter < d.letters && from[0] < 1<<62-maxTracks; letter++ {
			next[0] = 2*from[0] + bits.OnesCount(uint(letter))
			for i := range next[1:] {
				next[1+i] = 2*from[1+i] + letter>>i&1
			}
			if to := d.step(queue[0], letter); better(next, best[to]) {
				best[to], queue = slices.Clone(next), append(queue, to)
			}
		}
	}
	if least == nil {
		refuse("there is a counterexample, but its heaps are too large for an int")
	}
	all := make([]int, 64)
	for rest, i := d.tracks, 1; rest != 0; rest, i = rest&(rest-1), i+1 {
		all[bits.TrailingZeros64(uint64(rest))] = least[i]
	}
	return all, true
}

// wordOf writes some numbers in digits, as a string with a byte for each column.
func wordOf(digits automaton.Digits, numbers []*big.Int) string {
	columns, err := digits.Columns(numbers...)
	if err != nil {
		refuse("%w", err)
	}
	word := make([]byte, len(columns))
	for i, column := range columns {
		for track := range column {
			word[i] |= (column[track] - '0') << track
		}
	}
	return string(word)
}

// numbersOf undoes wordOf.
func numbersOf(digits automaton.Digits, count int, word string) []*big.Int {
	numbers, digit := make([]*big.Int, count), new(big.Int)
	for track := range numbers {
		v, u := new(big.Int), new(big.Int)
		for i := range len(word) {
			if digit.SetInt64(int64(word[i] >> track & 1)); digits == automaton.Binary {
				v.SetBit(v, len(word)-1-i, digit.Bit(0))
			} else {
				v, u = u.Add(u, v.Add(v, digit)), v
			}
		}
		numbers[track] = v
	}
	return numbers
}

func large(numbers []int) (all []*big.Int) {
	for _, n := range numbers {
		all = append(all, big.NewInt(int64(n)))
	}
	return all
}

func small(numbers []*big.Int) (all []int) {
	for _, n := range numbers {
		if !n.IsInt64() {
			refuse("a heap after the move would be too large for an int")
		}
		all = append(all, int(n.Int64()))
	}
	return all
}
