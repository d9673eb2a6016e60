package exercise

import (
	"math/bits"
	"slices"

	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/nim"
)

// Each of these takes a result of lessons 1 to 7 one step further.

// Balancer checks a function that gives the heap which makes the heaps 1 to n a losing position.
func Balancer(answer func(n int) int) {
	inputs := numbers(1, 200)
	for _, n := range scattered(12, 1000, huge-3) {
		inputs = append(inputs, numbers(n, n+3)...)
	}
	// Four heaps from a multiple of 4 on are balanced already.
	New("balancer", func(n int) int { return analyse(nim.Normal, numbers(n/4*4, n)).Sum }).
		TryAll(only(inputs, func(n int) bool { return tableSafe([]int{n}) })).
		Mistake(func(n int) int { return n * (n + 1) / 2 }, "That is the sum of the heaps. You need their XOR.").
		Mistake(func(n int) int { return analyse(nim.Normal, numbers((n-1)/4*4, n-1)).Sum }, "You stop one heap short: the last heap is n itself.").
		Check(answer)
}

// FiveCount checks a function that counts the n from 0 to 2^k − 1 for which (n, 4n, 5n) loses.
func FiveCount(answer func(k int) int) {
	counting := func(multipliers ...int) func(int) int {
		return func(k int) int { return 1 + int(must(nim.CountLosing(1<<k-1, multipliers...)).Int64()) }
	}
	New("fiveCount", counting(1, 4, 5)).
		TryAll(numbers(0, 60)).
		Mistake(counting(1, 2, 3), "That is the count for (n, 2n, 3n). Multiplying by 4 shifts by two places, so adjacent ones do no harm.").
		Mistake(func(k int) int { return counting(1, 4, 5)(k) - 1 }, "Count n = 0 too.").
		Mistake(func(k int) int { return counting(1, 4, 5)(k / 2 * 2) }, "When k is odd, one of the two strings is a bit longer than the other.").
		Check(answer)
}

// FiringSum checks a function that adds up the positions of the bowls that fired between two states.
func FiringSum(answer func(before, after []int) int) {
	want := func(g game) int { return moment(0, g.fired, func(i int) int { return i }) }
	all := games()
	tryEach(New("firingSum", onGame(all, want)), states(all)).
		Mistake(onGame(all, func(g game) int { return 6 * want(g) }), "That is the gain in the cubes. How much does a firing of bowl i add to it?").
		Mistake(onGame(all, func(g game) int { return size(g.fired) }), "That is the number of moves. Each should count as the position of its bowl.").
		Check(answer)
}

// StolenFrom checks a function that says where a bean was taken from, after a game.
func StolenFrom(answer func(before, after []int) int) {
	var thefts []game // with the robbed bowl in fired
	for k, g := range games() {
		for i, count := range g.after {
			if count > 0 && (len(g.after) < 6 || (i+k)%5 == 0) {
				thefts = append(thefts, game{g.before, withItem(g.after, i, count-1), []int{i}})
			}
		}
	}
	tryEach(New("stolenFrom", onGame(thefts, func(g game) int { return g.fired[0] })), states(thefts)).
		Mistake(onGame(thefts, func(g game) int { return -g.fired[0] }), "The theft lowers S, so take the later value from the earlier.").
		Check(answer)
}

// RowMoves checks a function that gives the moves for k neighbouring bowls of two beans each.
func RowMoves(answer func(k int) int) {
	New("rowMoves", func(k int) int { return movesOf(beans.Row(slices.Repeat([]int{2}, k)...)...) }).
		TryAll(numbers(1, 100, 999, 1000, 20_001, 99_999, 100_000)).
		Mistake(func(k int) int { return k * k * k / 4 }, "That is right for even k. An odd row leaves a hole, and takes longer.").
		Mistake(func(k int) int { return pileMoves(2 * k) }, "That is the count for one pile. A row starts with Q above zero.").
		Check(answer)
}

// FewestTiles checks a function that gives the fewest aligned tiles that fill the ruler between two even offsets.
func FewestTiles(answer func(from, to int) int) {
	inputs := only(lists(2, 2, numbers(0, 64)), func(v []int) bool { return v[0] <= v[1] && v[0]%2 == 0 && v[1]%2 == 0 })
	ends := scattered(30, 100, huge)
	for i := 2; i < len(ends); i++ {
		inputs = append(inputs, []int{0, ends[i] &^ 1}, []int{ends[i-2] &^ 1, ends[i] &^ 1})
	}
	inputs = append(inputs, []int{huge - 987_654_321_010, huge - 1234}, []int{huge - 5_000_000_002, huge})
	ones := func(n int) int { return bits.OnesCount(uint(n)) }
	tryEach(New("fewestTiles", func(from, to int) int {
		// No tile crosses the roundest offset between the two, and each side of it is a sum of distinct tiles.
		shift := max(0, bits.Len(uint(from^to))-1)
		roundest := to >> shift << shift
		if from&(2<<shift-1) == 0 {
			roundest = from
		}
		return ones(roundest-from) + ones(to-roundest)
	}), only(inputs, tableSafe)).
		Mistake(func(from, to int) int { return ones(to - from) }, "Those tiles have the right total, but they may not be aligned. A tile must divide its offset.").
		Check(answer)
}

// FatalMerges checks a function that counts the free merges which ruin a row that merges.
func FatalMerges(answer func(row []int) int) {
	count := func(fatal func(row []int, i int) bool) func([]int) int {
		return func(row []int) int {
			return len(only(numbers(0, len(row)-2), func(i int) bool { return row[i] == row[i+1] && fatal(row, i) }))
		}
	}
	rows, dice := [][]int{{2}, {4}, {2, 2}}, seeded(5)
	for round := range 400 { // any row that merges is one tile, split again and again
		row := []int{8 << (round / 10)}
		for range 1 + round/8 {
			if i := dice.IntN(len(row)); row[i] > 2 {
				row = replaced(row, i, i+1, row[i]/2, row[i]/2)
			}
		}
		rows = append(rows, row)
	}
	ruins := func(row []int, i int) bool { return size(row[:i])/row[i]%2 == 1 }
	New("fatalMerges", count(ruins)).
		TryAll(smallestFirst(rows)).
		Mistake(count(func([]int, int) bool { return true }), "That counts every merge. Those of two siblings are safe.").
		Mistake(count(func(row []int, i int) bool { return !ruins(row, i) }), "Those are the safe merges.").
		Check(answer)
}

// Crossings checks a function that gives how often a bean passes between bowls i and i+1, from a pile of n in bowl 0.
func Crossings(answer func(n, i int) int) {
	fired := func(n, i int) int { k := max(0, n/2-max(i, -i)); return k * (k + 1) / 2 }
	inputs := only(lists(2, 2, numbers(-14, 24)), func(v []int) bool { return v[0] >= 0 })
	for _, n := range scattered(10, 100, 1_000_000) {
		inputs = append(inputs, []int{n, 0}, []int{n, n / 3}, []int{n, -n / 5}, []int{n, -n / 2}, []int{n, n})
	}
	tryEach(New("crossings", func(n, i int) int { return fired(n, i) + fired(n, i+1) }), inputs).
		Mistake(func(n, i int) int { return fired(n, i) }, "That counts the beans going right. Bowl i + 1 sends some back.").
		Mistake(func(n, i int) int { return square(n/2 - i) }, "That is right from bowl 0 to the last bean. Mind the left half, and the bowls that no bean reaches.").
		Check(answer)
}
