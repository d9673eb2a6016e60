package boards_test

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/plots/boards"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/chips"
	"github.com/invariants/invariants/solvers/nim"
)

// A view is what the reader has before them.
type view struct {
	text    string
	moves   []string
	targets []image.Rectangle
	width   any
}

// after returns a board as it is after some moves.
func after(board func(), moves ...string) (v view) {
	label := ""
	values := map[string]string{pipe.KeyAttended: ""}
	see := func(d pipe.Display) {
		if _, marker := d.Data[pipe.MIMEReplay]; !marker {
			v.text += fmt.Sprint(d.Data[display.Plain], "|")
		}
		if control, ok := d.Data[pipe.MIMEControl].(map[string]any); ok {
			label = control["label"].(string)
			v.moves, _ = control["options"].([]string)
			boxes, _ := control["targets"].([]int)
			for b := range slices.Chunk(boxes, 4) {
				v.targets = append(v.targets, image.Rect(b[0], b[1], b[0]+b[2], b[1]+b[3]))
			}
			v.width = d.Metadata["image/png"].(map[string]any)["width"]
		}
	}
	if display.Run(values, see, board); len(moves) > 0 {
		values[label], v = strings.Join(moves, "\n"), view{}
		display.Run(values, see, board)
	}
	return v
}

// every makes each board from one number.
var every = map[string]func(n int){
	"Cups":        func(n int) { boards.Cups(n, min(n, 2)) },
	"Nim":         func(n int) { boards.Nim(nim.Misere, []int{n, 2}) },
	"NimColumns":  func(n int) { boards.NimColumns(nim.Normal, []int{3, n}) },
	"Subtraction": func(n int) { boards.Subtraction([]int{1, 3, 4}, []int{n, n}) },
	"Kayles":      func(n int) { boards.Kayles(n) },
	"Wythoff":     func(n int) { boards.Wythoff(n, 3) },
	"Bits":        func(n int) { boards.Bits(n) },
	"Beans":       func(n int) { boards.Beans([]int{n, 0, 3}) },
	"Moments":     func(n int) { boards.Moments([]int{n}) },
	"Starts":      func(n int) { boards.Starts([]int{n, 0, 1}) },
	"Numbered":    func(n int) { boards.Numbered(n) },
	"Swipes":      func(n int) { boards.Swipes([]int{n, n, n, 0, 2, 2}) },
	"Cover":       func(n int) { boards.Cover(strings.Repeat("ooo/", min(max(n, 0), 99)), [][]int{{1, 1}, {1}}) },
	"Pegs":        func(n int) { boards.Pegs(strings.Repeat("xxox/", min(max(n, 0), 99))) },
	"Soldiers":    func(int) { boards.Soldiers() },
	"Chameleons":  func(n int) { boards.Chameleons(n, 1, 2) },
	"Sliding":     func(n int) { boards.Sliding(n, []int{1, 2, 3, 4, 5, 6, 7, 0}) },
	"ring":        func(n int) { boards.Graph(show.Must(chips.Ring(n)), []int{3, 3}) },
	"wheel":       func(n int) { boards.Graph(show.Must(chips.Wheel(n-n/20)), nil) },
	"Sand":        func(n int) { boards.Sand(n, 3) },
}

func TestEveryMoveHasATargetOfItsOwnAndTheBoardKeepsItsSize(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 1))
	for name, makeBoard := range every {
		played := 0
		for _, n := range []int{math.MinInt, 0, 1, 4, 8, 20, 500, math.MaxInt} {
			board := func() { makeBoard(n) }
			start := after(board)
			if start.width == nil && (strings.Count(start.text, "|") != 1 || len(start.text) > 200) {
				t.Errorf("%s(%d) says %q", name, n, start.text)
			}
			var moves []string
			for v := start; len(v.moves) > 0 && len(moves) < 3; played++ {
				for i, target := range v.targets {
					if target.Dx() < 2*20 || target.Dy() < 2*20 || slices.ContainsFunc(v.targets[:i], target.Overlaps) {
						t.Fatalf("%s(%d) after %q: %q is at %v", name, n, moves, v.moves[i], target)
					}
				}
				moves = append(moves, v.moves[dice.IntN(len(v.moves))])
				if v = after(board, moves...); v.width != start.width || !strings.Contains(v.text, fmt.Sprintf("= %d move", len(moves))) {
					t.Fatalf("%s(%d) after %q is %v wide, and says %s", name, n, moves, v.width, v.text)
				}
			}
		}
		if played == 0 {
			t.Errorf("%s was never played", name)
		}
	}
}

// Each of these is lost for whoever is to move, by a published result.
func TestTheComputerNeverMissesAWin(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for name, c := range map[string]struct {
		board   func()
		opening []string
	}{
		"Nim":         {func() { boards.Nim(nim.Normal, []int{3, 5, 6}) }, nil},
		"misère":      {func() { boards.NimColumns(nim.Misere, []int{1, 4, 5}) }, nil},
		"subtraction": {func() { boards.Subtraction([]int{1, 3, 4}, []int{4, 6}) }, nil},
		"Wythoff":     {func() { boards.Wythoff(8, 13) }, nil},
		"Kayles":      {func() { boards.Kayles(11) }, []string{"let the computer start"}},
	} {
		for range 4 {
			moves := slices.Clone(c.opening)
			v := after(c.board, moves...)
			for ; len(v.moves) > 0; v = after(c.board, moves...) {
				legal := slices.DeleteFunc(v.moves, func(move string) bool { return strings.HasPrefix(move, "let") })
				moves = append(moves, legal[dice.IntN(len(legal))])
			}
			if !strings.HasPrefix(v.text, "The computer wins") {
				t.Errorf("%s after %q: %s", name, moves, v.text)
			}
		}
	}
}

func TestGamesWorkedByHand(t *testing.T) {
	for _, c := range []struct {
		board       func()
		moves, want string
	}{
		{func() { boards.Cups(4, 3) }, "turn cup 1;turn cup 1;turn cup 2", "Turn 1 more to finish the move. Of 4 cups, these are upside down: [3 4]"},
		{func() { boards.Cups(2, 2) }, "turn cup 1;turn cup 2", "All upright, in 1 move!"},
		{func() { boards.Nim(nim.Normal, []int{2}) }, "take 2 from heap A, leaving 0", "You win!"},
		{func() { boards.Nim(nim.Misere, []int{2}) }, "take 1 from heap A, leaving 1", "You win!"},
		{func() { boards.NimColumns(nim.Normal, []int{3, 4, 5}) }, "take 2 from heap C, leaving 3", "a winning move was to take 2 from heap A, leaving 1."},
		{func() { boards.Bits(4) }, "flip the bit worth 4", "(5, 10, 15) is losing"},
		{func() { boards.Bits(4) }, "flip the bit worth 2", "(3, 6, 9) is winning"},
		{func() { boards.Moments([]int{2, 3}) }, "fire bowl 0;fire bowl 1;fire bowl 1;fire bowl 0;fire bowl -1;fire bowl 2;fire bowl 1;fire bowl 0",
			"At rest, after 8 moves. From bowl -2 on, the counts are [1 1 0 1 1 1]. N is 5, S is 3 and Q is 19"},
		{func() { boards.Starts([]int{3, 2}) }, "move a bean from 0 to 1", "This start takes 8 moves"},
		{func() { boards.Numbered(3) }, "pick bean 2;pick bean 1", "out of order! Beans 1 to 3 are in bowls [-1 1 0]"},
		{func() { boards.Swipes([]int{2, 2, 4, 4, 2, 2}) }, "swipe right", "Stuck, with 3 tiles. The row is 4 8 4"},
		{func() { boards.Cover("ooo/ooo", [][]int{{1, 1}, {1}}) }, "cover (1, 0);cover (1, 1);cover (0, 1)", "Stuck, with 3 cells left"},
		{func() { boards.Pegs("xxox") }, "lift (0, 0);land on (2, 0);lift (3, 0);land on (1, 0)", "Solved, with 1 peg left! Pegs stand on (1, 0)"},
		{func() { boards.Pegs("xxoox") }, "lift (0, 0);land on (2, 0)", "Stuck, with 2 pegs left"},
		{func() { boards.Soldiers() }, "lift (6, 6);land on (6, 4);lift (4, 5);land on (6, 5);lift (6, 5);land on (6, 3)", "2 rows past"},
		{func() { boards.Chameleons(1, 1, 3) }, "blue meets amber", "All one colour!"},
		{func() { boards.Sliding(2, []int{1, 2, 0, 3}) }, "slide 3", "In order, after 1 move!"},
		{func() { boards.Graph(show.Must(chips.Ring(3)), []int{2, 1}) }, "fire 0;fire 1;fire 2", "been here before"},
		{func() { boards.Sand(1, 3) }, "drop on (0, 0)", "10 topplings. From the top, the rows hold [[1 3 1] [3 0 3] [1 3 1]]"},
	} {
		if got := after(c.board, strings.Split(c.moves, ";")...).text; !strings.Contains(got, c.want) {
			t.Errorf("after %s: got %s, want %s", c.moves, got, c.want)
		}
	}
}

// BenchmarkClick replays and draws the board that has the most moves to offer and no end.
func BenchmarkClick(b *testing.B) {
	for _, length := range []int{1, 5000} {
		moves := make([]string, length)
		for i := range moves {
			moves[i] = fmt.Sprintf("drop on (%d, %d)", i%7-3, i*i%5-2)
		}
		values := map[string]string{"sand": strings.Join(moves, "\n")}
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			for b.Loop() {
				display.Run(values, func(pipe.Display) {}, func() { boards.Sand(3, 2) })
			}
		})
	}
}
