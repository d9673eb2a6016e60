package main

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/solvers/linear"
	"github.com/invariants/invariants/solvers/num"
)

// checkSpelling refuses what would be read as another puzzle than was meant.
func checkSpelling(shapes bool, args []string) error {
	for _, arg := range args {
		switch {
		case strings.HasSuffix(arg, ","):
			return fmt.Errorf("%.40q ends with a comma: write each list with no spaces, as in 2,-1,-1", arg)
		case shapes && !strings.ContainsAny(arg, ", ") && runTogether.MatchString(arg):
			return fmt.Errorf("%.40q is not a shape: write numbers with commas between them, as in 1,1,1/0,1,0", arg)
		case !shapes && len(args) > 1 && strings.Contains(args[0], ",") && !strings.ContainsAny(arg, ", "):
			return fmt.Errorf("%.40q is a number on its own: write each move and position with commas, as in 13,15,17", arg)
		}
	}
	return nil
}

var runTogether = regexp.MustCompile(`[\dxo.]{2}`)

// dimensions reads text such as 8x8.
func dimensions(text string) (width, height int, ok bool) {
	across, down, _ := strings.Cut(strings.NewReplacer("×", "x", "X", "x").Replace(text), "x")
	width, errAcross := strconv.Atoi(across)
	height, errDown := strconv.Atoi(down)
	return width, height, errAcross == nil && errDown == nil
}

// readMoves returns the moves, and the board if they are shapes.
func (o findOptions) readMoves(args []string) (board linear.Board, moves [][]*big.Int, err error) {
	if err := checkSpelling(o.picture != "", args); err != nil {
		return nil, nil, err
	}
	if o.picture == "" {
		moves = make([][]*big.Int, len(args))
		for i, arg := range args {
			if moves[i], err = num.ParseList(arg); err != nil {
				return nil, nil, fmt.Errorf("move %d: %w", i+1, err)
			}
		}
		return nil, moves, nil
	}
	if width, height, ok := dimensions(o.picture); ok {
		board, err = linear.Rectangle(width, height)
	} else {
		board, _, err = linear.Parse(o.picture)
	}
	if err != nil {
		return nil, nil, err
	}
	shapes := make([][][]int, len(args))
	for i, arg := range args {
		for text := range strings.SplitSeq(arg, "/") {
			row, err := num.Ints(text)
			if err != nil {
				return nil, nil, fmt.Errorf("shape %d: %w", i+1, err)
			}
			shapes[i] = append(shapes[i], row)
		}
	}
	laid, err := board.Lay(o.laying, shapes...)
	for _, move := range laid {
		moves = append(moves, bigs(move))
	}
	return board, moves, err
}

func readPosition(board linear.Board, text string) ([]*big.Int, error) {
	if board == nil {
		return num.ParseList(text)
	}
	if count := slices.Index([]string{"empty", "full"}, text); count >= 0 {
		return bigs(slices.Repeat([]int{count}, len(board))), nil
	}
	cells, counts, err := linear.Parse(text)
	if err == nil && !slices.Equal(cells, board) {
		err = fmt.Errorf("the picture %.40q does not have the same cells as the board", text)
	}
	return bigs(counts), err
}

// bigs shares one zero among its numbers, since a board's moves are mostly zeros.
func bigs(counts []int) []*big.Int {
	list := slices.Repeat([]*big.Int{new(big.Int)}, len(counts))
	for i, count := range counts {
		if count != 0 {
			list[i] = big.NewInt(int64(count))
		}
	}
	return list
}
