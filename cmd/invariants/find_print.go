package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/linear"
)

func decimals[T any](numbers []T) []string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = fmt.Sprint(n)
	}
	return texts
}

func (a findAnswer) print(w io.Writer, board linear.Board) {
	if len(a.Invariants) == 0 {
		fmt.Fprintln(w, "These moves have no linear invariant.")
	}
	for i, v := range a.Invariants {
		kind := "mod " + v.Modulus
		if v.Modulus == "0" {
			kind = "exact"
		}
		if board == nil {
			fmt.Fprintf(w, "Invariant %d: weights %s, %s\n", i+1, strings.Join(v.Weights, " "), kind)
		} else {
			fmt.Fprintf(w, "Invariant %d, %s:%s\n", i+1, kind, laidOut(board, v.Weights))
		}
	}
	if a.Reason != "" {
		fmt.Fprintln(w, "\n"+a.Reason)
	}
	if m := a.Monovariant; m != nil {
		if m.Proved {
			fmt.Fprint(w, "\nMonovariant:"+laidOut(board, m.Weights))
		}
		fmt.Fprintln(w, "\n"+m.Reason)
	}
	if a.Solution != nil {
		fmt.Fprintln(w, "\n"+a.Solution.Reason)
		for _, step := range a.Solution.Steps {
			fmt.Fprintln(w, step.words(board))
		}
	}
}

// laidOut writes weights in a list or, from a new line, as they lie on a board.
func laidOut(board linear.Board, weights []string) string {
	if board == nil {
		return " weights " + strings.Join(weights, " ")
	}
	var text strings.Builder
	at, room := linear.Cell{Y: -1}, 1+len(slices.MaxFunc(weights, func(a, b string) int { return len(a) - len(b) }))
	for j, cell := range board {
		if cell.Y > at.Y {
			text.WriteString(strings.Repeat("\n", cell.Y-at.Y))
			at.X = -1
		}
		fmt.Fprintf(&text, "%*s", room*(cell.X-at.X), weights[j])
		at = cell
	}
	return text.String()
}

// words returns, for example, "2 × add 2,-1,-1" or "1 × undo 1 at (0, 0), 1 at (1, 0)".
func (s stepJSON) words(board linear.Board) string {
	verb, move := "add", strings.Join(s.Move, ",")
	times, backwards := strings.CutPrefix(s.Times, "-")
	if backwards {
		verb = "undo"
	}
	var cells []string
	for i, cell := range board {
		if s.Move[i] != "0" {
			cells = append(cells, fmt.Sprintf("%s at (%d, %d)", s.Move[i], cell.X, cell.Y))
		}
	}
	if board != nil {
		move = strings.Join(cells, ", ")
	}
	return fmt.Sprintf("%s × %s %s", times, verb, move)
}
