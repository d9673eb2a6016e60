package exercise

// LeastAccepted checks a function that gives the smallest number that an automaton accepts in binary, or -1.
func LeastAccepted(answer func(next [][2]int, accepts []bool) int) {
	// It works backwards: least[s] is the smallest string of some length that leads from s to acceptance.
	e := New("leastAccepted", func(next [][2]int, accepts []bool) int {
		least := map[int]int{}
		for s := range accepts {
			if accepts[s] {
				least[s] = 0
			}
		}
		for length := range next {
			if n, ok := least[0]; ok {
				return n
			}
			longer := map[int]int{}
			for s := range next {
				for digit := 1; digit >= 0; digit-- {
					if rest, ok := least[next[s][digit]]; ok {
						longer[s] = digit<<length + rest
					}
				}
			}
			least = longer
		}
		return -1
	})
	r := seeded(12)
	for trial := range 360 {
		// In every other one, a wrong digit leads back, so that the answer is long.
		states := 1 + trial/6
		next, accepts := make([][2]int, states), make([]bool, states)
		for s := range next {
			if next[s] = [2]int{r.IntN(states), r.IntN(states)}; trial%2 == 1 {
				next[s] = [2]int{r.IntN(s + 1), r.IntN(s + 1)}
				next[s][max(r.IntN(2), 1-s)] = min(s+1, states-1)
			}
		}
		next[0][0], accepts[states-1] = 0, trial%5 > 0
		e.Try(next, accepts)
	}
	e.Check(answer)
}
