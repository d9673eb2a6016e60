// Package grundy solves impartial games, in which both players have the same moves
// and whoever cannot move loses.
//
// The Grundy value of a position is the [Mex] of the values of the positions one
// move away. The player to move loses just when it is 0, and the value of several
// games played side by side is the [Sum] of their values (Sprague and Grundy).
//
// [Values] and [Of] apply that definition to a game given as a function. A [Game]
// from [Subtraction] or [Octal] proves that its values repeat, and so answers for
// heaps of any size. Wythoff's game has a formula: see [WythoffPair].
package grundy

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
)

const (
	maxHeap   = 10_000_000    // the largest heap in a table of values
	maxWork   = 1_000_000_000 // the most moves examined to fill one
	maxSplits = 1_500_000_000 // the same, in a game whose moves split heaps

	maxPositions     = 2_000_000
	maxDepth         = 500_000
	maxPositionMoves = 50_000_000
	maxPositionText  = 256 << 20
)

var errNoMoves = errors.New("the function that lists the moves is missing")

// Mex returns the minimum excluded value: the least of 0, 1, 2, … that is not
// among the values.
func Mex(values ...int) int {
	seen := make([]bool, len(values)+1)
	for _, v := range values {
		if 0 <= v && v < len(seen) {
			seen[v] = true
		}
	}
	mex := 0
	for seen[mex] {
		mex++
	}
	return mex
}

// Sum returns the Grundy value of games played side by side, a move being made in
// just one of them. It is the XOR of their values.
func Sum(values ...int) int {
	sum := 0
	for _, v := range values {
		sum ^= v
	}
	return sum
}

// Values returns the Grundy values of heaps 0 to upTo, where moves lists the sizes
// that a heap can become. Each must be smaller than the heap and not negative.
// The limits are an upTo of 10^7 and 10^9 moves in all. It stops as soon as the
// average number of moves so far puts it on course to pass that.
func Values(upTo int, moves func(heap int) []int) ([]int, error) {
	if err := checkTable(upTo); err != nil {
		return nil, err
	}
	if moves == nil {
		return nil, errNoMoves
	}
	values := make([]int, upTo+1)
	var options []int
	work := 0
	for heap := range values {
		options = options[:0]
		for _, to := range moves(heap) {
			if to < 0 {
				return nil, fmt.Errorf("a move takes a heap of %d to %d, but a heap cannot be negative", heap, to)
			}
			if to >= heap {
				return nil, fmt.Errorf("a move takes a heap of %d to %d, but every move must leave a smaller heap", heap, to)
			}
			options = append(options, values[to])
		}
		if work += len(options); work > maxWork/100 && work/(heap+1) > maxWork/(upTo+1) {
			return nil, fmt.Errorf("a table up to %d is too long for a game with so many moves: it would pass the limit of 10^9 in all", upTo)
		}
		values[heap] = Mex(options...)
	}
	return values, nil
}

func checkTable(upTo int) error {
	if upTo < 0 {
		return fmt.Errorf("a table cannot end at %d, because a heap cannot be negative", upTo)
	}
	if upTo > maxHeap {
		return fmt.Errorf("a table up to %d is too long: the limit is 10^7", upTo)
	}
	return nil
}

// Of returns the Grundy value of start in any game, where moves lists the positions
// one move away. It refuses a game in which a position can come back. It gives up
// on one that may be endless: past 500,000 moves in a row, 2 million positions,
// 50 million moves in all, or 256 MB of positions. Package puzzle takes more kinds
// of position, and remembers them from one call to the next.
func Of[P comparable](start P, moves func(P) []P) (int, error) {
	if moves == nil {
		return 0, errNoMoves
	}
	const inPlay = -1 // marks the positions on the way to the current one
	known := map[P]int{}
	work, text, size := 0, 0, int(reflect.TypeFor[P]().Size())
	var value func(p P, depth int) (int, error)
	value = func(p P, depth int) (int, error) {
		if v, ok := known[p]; ok {
			if v == inPlay {
				return 0, fmt.Errorf("the game can go on for ever: play can return to the position %v", p)
			}
			return v, nil
		}
		if depth%500 == 499 && runtime.GOARCH == "wasm" {
			runtime.Gosched() // empties the browser's own stack, which is far smaller than Go's
		}
		known[p] = inPlay
		next := moves(p)
		work += len(next)
		text += textSize(reflect.ValueOf(p)) + size*(2+len(next)) // the map has room to spare, and next is held until this returns
		if limit := limitPassed(depth, len(known), work, text); limit != "" {
			return 0, fmt.Errorf("the game is endless or too large: it passes the limit of %s", limit)
		}
		options := make([]int, len(next))
		for i, q := range slices.Clone(next) { // a copy, for moves may reuse its slice
			var err error
			if options[i], err = value(q, depth+1); err != nil {
				return 0, err
			}
		}
		v := Mex(options...)
		known[p], text = v, text-size*len(next)
		return v, nil
	}
	return value(start, 0)
}

func limitPassed(depth, positions, moves, text int) string {
	switch {
	case depth > maxDepth:
		return "500,000 moves in a row"
	case positions > maxPositions:
		return "2 million positions"
	case moves > maxPositionMoves:
		return "50 million moves"
	case text > maxPositionText:
		return "256 MB of positions"
	}
	return ""
}

// textSize counts the bytes of the strings in a position. A game whose strings
// keep growing would fill the memory long before it reached any other limit.
func textSize(v reflect.Value) int {
	size := 0
	switch v.Kind() {
	case reflect.String:
		size = v.Len()
	case reflect.Struct:
		for i := range v.NumField() {
			size += textSize(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			size += textSize(v.Index(i))
		}
	}
	return size
}
