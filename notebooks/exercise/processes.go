package exercise

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// Each of these checks a candidate for the invariant in one of the problems to prove.

// TwinsKeep has heaps that come and go in equal pairs, and split at their highest bit.
func TwinsKeep(answer func(heaps []int) int) {
	process{
		name: "twinsKeep", states: append([][]int{{}}, lists(1, 3, numbers(1, 9))...), start: []int{3, 5, 7}, goals: [][]int{{6, 9}},
		moves: func(heaps []int) (all [][]int) {
			for i, heap := range heaps {
				if top := 1 << (bits.Len(uint(heap)) - 1); top < heap {
					all = append(all, replaced(heaps, i, i+1, top, heap-top))
				}
				if j := slices.Index(heaps, heap); j < i {
					all = append(all, replaced(replaced(heaps, i, i+1), j, j+1))
				}
			}
			for _, heap := range []int{1, 2, 3, 6, 9, 21, 1000} {
				all = append(all, slices.Concat(heaps, []int{heap, heap}))
			}
			return all
		},
	}.check(answer)
}

// StepsKeep has a pair that takes Fibonacci steps in both directions, and quarter turns.
func StepsKeep(answer func(a, b int) int) {
	process{
		name: "stepsKeep", states: lists(2, 2, numbers(-15, 15)), start: []int{1, 1}, goals: [][]int{{76, 123}}, args: asArgs,
		moves: func(v []int) [][]int { return [][]int{{v[1], v[0] + v[1]}, {v[1] - v[0], v[0]}, {v[1], -v[0]}} },
	}.check(spread2(answer))
}

// LopsidedQuantity has nine bowls, a to i, that send two beans left and one right.
func LopsidedQuantity(answer func() string) {
	var moves []string
	var goals [][]int
	for i := range 8 {
		goals = append(goals, replaced(withItem(make([]int, 9), 8, 1), i, i+1, 29))
		if bowl := 'a' + rune(i); i > 0 {
			const capital = 'A' - 'a'
			moves = append(moves, fmt.Sprintf("%c == %c+2 && %c == %c-3 && %c == %c+1", bowl-1+capital, bowl-1, bowl+capital, bowl, bowl+1+capital, bowl+1))
		}
	}
	Kept("lopsidedKeeps", moves, withItem(make([]int, 9), 3, 30), goals...).Check(answer)
}

// TraysQuantity has three trays in a circle, where two counters in one are worth one in the next.
func TraysQuantity(answer func() string) {
	Kept("traysKeep", []string{
		"A == a-2 && B == b+1", "B == b-2 && C == c+1", "C == c-2 && A == a+1",
		"A == a+2 && B == b-1", "B == b+2 && C == c-1", "C == c+2 && A == a-1",
	}, []int{10, 10, 10}, []int{1, 0, 0}, []int{0, 1, 0}, []int{0, 0, 1}).Check(answer)
}

// LopsidedKeeps is [LopsidedQuantity] for a function of twelve bowls, which it tries on a sample.
func LopsidedKeeps(answer func(bowls []int) int) {
	const bowls = 12
	pad := func(counts ...int) []int { return slices.Concat(counts, make([]int, bowls-len(counts))) }
	p := process{name: "lopsidedKeeps", start: pad(0, 0, 0, 30)}
	var spills [][]int
	for i := range bowls - 2 {
		spills = append(spills, replaced(make([]int, i), i, i, 2, -3, 1))
		p.states = append(p.states, replaced(pad(), i+1, i+2, 3))
	}
	for _, counts := range lists(4, 4, numbers(0, 4)) {
		p.states = append(p.states, pad(counts...))
	}
	for i := range 8 {
		p.goals = append(p.goals, replaced(pad(0, 0, 0, 0, 0, 0, 0, 0, 1), i, i+1, 29))
	}
	p.moves = adding(spills...)
	p.check(answer)
}

// counted is a process on lists that has a counter too, which comes first in a state.
func counted(p process, counter string, answer func(list []int, count int) int) {
	for i, list := range p.states {
		p.states[i] = replaced(list, 0, 0, 0)
		p.states = append(p.states, replaced(list, 0, 0, 7+4*size(list)))
	}
	p.words = func(s []int) string { return fmt.Sprintf("(%s) with %s %d", asArgs(s[1:]), counter, s[0]) }
	p.args = func(s []int) string { return fmt.Sprint(asSlice(s[1:]), ", ", s[0]) }
	p.check(func(s []int) int { return answer(s[1:], s[0]) })
}

// MergingKeeps has piles that merge for a score of their product.
func MergingKeeps(answer func(piles []int, score int) int) {
	p := process{
		name: "mergingKeeps", states: lists(2, 3, numbers(1, 7)), start: []int{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1},
		moves: func(s []int) [][]int {
			return joining(s, 1, func(rest []int, a, b int) []int { return append(replaced(rest, 0, 1, s[0]+a*b), a+b) })
		},
	}
	for _, score := range slices.Concat(numbers(0, 44), numbers(46, 120)) {
		p.goals = append(p.goals, []int{score, 10})
	}
	counted(p, "score", answer)
}

// VanishingKeeps has a row in which equal neighbours come and go, and three neighbours turn round.
func VanishingKeeps(answer func(row []int) int) {
	process{
		name: "vanishingKeeps", states: append([][]int{{}}, lists(1, 4, []int{2, 4, 8, 16})...), start: []int{2, 4, 8, 4, 2, 8}, goals: [][]int{{}},
		moves: func(row []int) (all [][]int) {
			for i := range len(row) + 1 {
				if i+1 < len(row) && row[i] == row[i+1] {
					all = append(all, replaced(row, i, i+2))
				}
				if i+2 < len(row) {
					all = append(all, replaced(row, i, i+3, row[i+2], row[i+1], row[i]))
				}
				all = append(all, replaced(row, i, i, 2<<(i%3), 2<<(i%3)))
			}
			return all
		},
	}.check(answer)
}

// CrumblingKeeps has heaps that split in two, and vanish when they are single counters.
func CrumblingKeeps(answer func(heaps []int, moves int) int) {
	p := process{
		name: "crumblingKeeps", states: lists(1, 3, numbers(1, 6)), start: []int{0, 4, 6, 9},
		moves: func(s []int) (all [][]int) {
			later := replaced(s, 0, 1, s[0]+1)
			for i := 1; i < len(s); i++ {
				if s[i] == 1 {
					all = append(all, replaced(later, i, i+1))
				}
				for part := 1; part <= s[i]/2; part++ {
					all = append(all, replaced(later, i, i+1, part, s[i]-part))
				}
			}
			return all
		},
	}
	for moves := 0; moves <= 80; moves += 2 {
		p.goals = append(p.goals, []int{moves})
	}
	counted(p, "move count", answer)
}

// ThreeWayScore has grains on a grid that topple east, north and south-west. It
// checks a score for one grain, which is added up over them all.
func ThreeWayScore(answer func(x, y int) int) {
	three := func(x, y int) []int { return []int{x, y, x, y, x, y} } // a state is each grain's x and y
	p := process{
		name: "threeWayScore", start: slices.Concat(three(1, 0), three(-1, 0)), goals: [][]int{slices.Concat(three(0, 1), three(0, -1))},
		args: func(s []int) string { return asArgs(s[:2]) },
		moves: func(s []int) [][]int {
			if x, y := s[0], s[1]; slices.Equal(s[:6], three(x, y)) {
				return [][]int{replaced(s, 0, 6, x+1, y, x, y+1, x-1, y-1)}
			}
			return nil
		},
		words: func(s []int) string {
			var cells []string
			for cell := range slices.Chunk(s, 2) {
				cells = append(cells, "("+asArgs(cell)+")")
			}
			return "grains on " + strings.Join(cells, " ")
		},
	}
	for _, cell := range append(lists(2, 2, numbers(-12, 12)), []int{100, -70}, []int{-1000, 1}) {
		p.states = append(p.states, three(cell[0], cell[1]))
	}
	p.check(func(s []int) (total int) {
		for cell := range slices.Chunk(s, 2) {
			total += answer(cell[0], cell[1])
		}
		return total
	})
}

// TraysKeep is [TraysQuantity] for a function, which it tries on a sample.
func TraysKeep(answer func(a, b, c int) int) {
	process{
		name: "traysKeep", states: lists(3, 3, numbers(0, 12)), start: []int{10, 10, 10}, args: asArgs,
		goals: [][]int{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
		moves: adding([]int{-2, 1, 0}, []int{0, -2, 1}, []int{1, 0, -2}, []int{2, -1, 0}, []int{0, 2, -1}, []int{-1, 0, 2}),
	}.check(spread3(answer))
}

// BlackboardKeeps has numbers of which any two, a and b, can become a + b + ab.
func BlackboardKeeps(answer func(numbers []int) int) {
	process{
		name: "blackboardKeeps", states: lists(2, 4, numbers(1, 6)), start: numbers(1, 6), goals: [][]int{{21}, {720}, {1000}, {5038}, {5040}, {5759}, {10079}},
		moves: func(s []int) [][]int {
			return joining(s, 0, func(rest []int, a, b int) []int { return append(rest, a+b+a*b) })
		},
	}.check(answer)
}

// FriendsKeep has five friends, any of whom may give one bean to each of the others.
func FriendsKeep(answer func(beans []int) int) {
	var gifts [][]int
	for i := range 5 {
		gifts = append(gifts, replaced([]int{1, 1, 1, 1, 1}, i, i+1, -4))
	}
	process{
		name: "friendsKeep", states: lists(5, 5, []int{0, 1, 4, 6}), moves: adding(gifts...),
		start: []int{7, 3, 0, 0, 0}, goals: [][]int{{2, 2, 2, 2, 2}},
	}.check(answer)
}
