package boards_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/boards"
	"github.com/invariants/invariants/solvers/puzzle"
)

// Each of these four games takes at most 20 lines, from nothing to a board with an opponent.

func chomp(rows ...int) {
	boards.Game(puzzle.New(func(rows []int) (next [][]int) {
		for r, length := range rows {
			for c := max(1-r, 0); c < length; c++ {
				after := slices.Clone(rows)
				for i := r; i < len(rows); i++ {
					after[i] = min(after[i], c)
				}
				next = append(next, after)
			}
		}
		return next
	}), rows)
}

func fibonacciNim(n int) {
	type position struct{ heap, most int }
	boards.Game(puzzle.New(func(p position) (next []position) {
		for take := 1; take <= min(p.heap, p.most); take++ {
			next = append(next, position{p.heap - take, 2 * take})
		}
		return next
	}), position{n, n - 1})
}

func turningTurtles(coins string) {
	boards.Game(puzzle.New(func(coins []rune) (next [][]rune) {
		for i := range coins {
			for j := 0; j <= i && coins[i] == 'H'; j++ {
				after := slices.Clone(coins)
				after[j] = 'H' + 'T' - coins[j]
				after[i] = 'T'
				next = append(next, after)
			}
		}
		return next
	}), []rune(coins))
}

func domineering() {
	type position struct {
		board [4][4]rune
		turn  rune
	}
	boards.Game(puzzle.New(func(p position) (next []position) {
		for i := range 12 {
			r, c, r2, c2 := i/4, i%4, i/4+1, i%4
			if p.turn == 'H' {
				r, c, r2, c2 = c, r, c2, r2
			}
			if q := p; p.board[r][c] == 0 && p.board[r2][c2] == 0 {
				q.board[r][c], q.board[r2][c2], q.turn = p.turn, p.turn, 'H'+'V'-p.turn
				next = append(next, q)
			}
		}
		return next
	}), position{turn: 'V'})
}

func lightsOut(start [3][3]bool) {
	boards.Puzzle(puzzle.New(func(p [3][3]bool) (next [][3][3]bool) {
		for i := range 9 {
			q := p
			for j := range 9 {
				if max(i/3-j/3, j/3-i/3)+max(i%3-j%3, j%3-i%3) <= 1 {
					q[j/3][j%3] = !q[j/3][j%3]
				}
			}
			next = append(next, q)
		}
		return next
	}), start, [3][3]bool{})
}

func sets(start map[string]int) {
	boards.Game(puzzle.New(func(p map[string]int) (next []map[string]int) {
		for name := range p {
			after := maps.Clone(p)
			delete(after, name)
			next = append(next, after)
		}
		return next
	}), start)
}

func drawn(width float64) {
	boards.Board[int]{
		Rules: puzzle.New(func(n int) []int { return []int{n - 1, n - 2}[:min(n, 2)] }).Misere(), Start: 4, Width: width, Height: 50,
		Draw: func(pen *plots.Pen, s boards.Scene[int]) {
			for i := range s.Now {
				pen.Disc(plots.Blue, 25+50*float64(i), 25, 20, "")
				s.Target(i, 25+50*float64(i), 25, 48, 48)
			}
		},
	}.Play()
}

func TestAGameOfYourOwnIsPlayedPerfectlyAndByClicks(t *testing.T) {
	dice := rand.New(rand.NewPCG(3, 3))
	for name, c := range map[string]struct {
		board   func()
		opening []string
	}{
		"Chomp":         {func() { chomp(4, 4, 4) }, []string{"let the computer start"}},
		"Fibonacci Nim": {func() { fibonacciNim(21) }, nil},
		"turtles":       {func() { turningTurtles("HHHT") }, nil},
		"Domineering":   {domineering, []string{"let the computer start"}},
		"drawn":         {func() { drawn(200) }, nil},
	} {
		for range 3 {
			moves := slices.Clone(c.opening)
			v := after(c.board, moves...)
			for ; len(v.moves) > 0; v = after(c.board, moves...) {
				for i, target := range v.targets {
					if target.Empty() != strings.HasPrefix(v.moves[i], "change") || slices.ContainsFunc(v.targets[:i], target.Overlaps) {
						t.Fatalf("%s after %q: %q is at %v", name, moves, v.moves[i], target)
					}
				}
				legal := slices.DeleteFunc(v.moves, func(move string) bool { return strings.HasPrefix(move, "let") })
				moves = append(moves, legal[dice.IntN(len(legal))])
			}
			if !strings.HasPrefix(v.text, "The computer wins") {
				t.Errorf("%s after %q: %s", name, moves, v.text)
			}
		}
	}
}

func TestOwnBoardsWorkedByHand(t *testing.T) {
	eight := func(start ...int) func() {
		return func() { boards.Puzzle(puzzle.New(puzzle.Slides(3)), start, []int{1, 2, 3, 4, 5, 6, 7, 8, 0}) }
	}
	stacks := puzzle.New(func(p [][]int) [][][]int { return [][][]int{{p[0][:1], p[0][1:]}} })
	jump := puzzle.New(func(p string) []string { return []string{strings.Replace(p, "oo.", "..o", 1)} })
	ring := puzzle.New(func(n int) []int { return []int{(n + 1) % 3} })
	for _, c := range []struct {
		board       func()
		moves, want string
	}{
		{func() { chomp(3, 3) }, "hint", "Hint: To win, take 1 from heap B, leaving 2."},
		{func() { chomp(2, 1) }, "hint", "Every move from here loses"},
		{func() { chomp(2) }, "take 1 from heap A, leaving 1", "You win!"},
		{func() { fibonacciNim(4) }, "hint", "To win, take 1 from heap, leaving 3. The position is {heap: 4, most: 3}"},
		{func() { turningTurtles("HTH") }, "cell 3", "Finish your move"},
		{func() { turningTurtles("HTH") }, "cell 3;cell 1", "You win! You: change 1 and 3"},
		{func() { turningTurtles("TTH") }, "cell 3;change 3", "You win!"},
		{domineering, "cell B2;cell B1", "You: change B1 and B2. The computer: change"},
		{func() { lightsOut([3][3]bool{{false, true}, {true, true, true}, {false, true}}) }, "cell B2", "Solved, in 1 move!"},
		{eight(1, 2, 3, 4, 5, 6, 0, 7, 8), "hint", "2 moves to go: change A3 and B3"},
		{eight(1, 2, 3, 4, 5, 6, 0, 7, 8), "cell B3;cell C3", "Solved, in 2 moves!"},
		{eight(2, 1, 3, 4, 5, 6, 7, 8, 0), "hint", "The goal cannot be reached"},
		{func() { sets(map[string]int{"<b>": 1, "c": 2}) }, `move to {"c": 2}`, "The computer wins"},
		{func() { boards.Game(puzzle.New(func(n int) []int { return []int{n / 2} }), 1) }, "take 1 from heap A, leaving 0", "A draw"},
		{func() { boards.Game(ring, 1); boards.Game(ring, 2) }, "", "game 2 = "},
		{func() { boards.Puzzle(stacks, [][]int{{2, 1}, {}}, [][]int{{2}, {1}}) }, "cell B1;cell A2", "Solved, in 1 move! You: change B1 and A2. The position is [[2] [1]]. The goal is [[2] [1]]"},
		{func() { boards.Puzzle(jump, "oo.", "..o") }, "cell 1;cell 3", "Solved, in 1 move! You: change 1, 2 and 3"},
		{func() { boards.Game(ring, 2) }, "hint", "To keep a draw"},
		{func() { boards.Board[int]{Rules: ring, Alone: true}.Play() }, "move to 1", "Your move: 1 move so far"},
		{func() { boards.Board[int]{Rules: ring, Reply: func(int) int { return 7 }}.Play() }, "move to 1", "There is no move from 1 to 7"},
		{func() { boards.Game(puzzle.New(func(n int) []int { return []int{n + 1} }).Limit(1), 0) }, "", "endless or too large"},
		{func() { boards.Game[int](nil, 0) }, "", "lists the moves is missing"},
		{func() { drawn(0) }, "", "needs its Width and Height"},
	} {
		if got := after(c.board, strings.Split(c.moves, ";")...).text; !strings.Contains(got, c.want) {
			t.Errorf("after %s: got %s, want %s", c.moves, got, c.want)
		}
	}
}
