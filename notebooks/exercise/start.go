package exercise

// FewestMoves checks a function that gives the fewest moves, each turning two
// cups, that set upright so many upside-down cups, or -1 if none do.
func FewestMoves(answer func(down int) int) {
	// small enough to count the moves one by one, even by recursion
	New("fewestMoves", func(down int) int {
		if down%2 == 1 {
			return -1
		}
		return down / 2
	}).
		TryAll(numbers(0, 100, scattered(40, 101, 200_000)...)).
		Mistake(func(down int) int { return down / 2 }, "Halving is right when it can be done. When does the invariant say that it cannot?").
		Mistake(func(down int) int { return (down + 1) / 2 }, "A move cannot turn one cup alone. When does the invariant say that there is no way?").
		Check(answer)
}
