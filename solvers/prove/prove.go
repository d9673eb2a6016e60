// Package prove finds who wins a game on heaps, and proves it for heaps of every size.
//
//	wythoff, _ := prove.New("A < a", "B < b", "A < a && a-A == b-B")
//	solution, _ := wythoff.Solve()
//	solution.Loses(1000000, 1618034)
//
// # Rules
//
// Each string is one kind of move: a Go condition on the heaps before it, in small letters, and after
// it, in capitals. Heaps are whole numbers, never negative, and are listed in the order of their letters.
// A heap whose capital a string does not mention stays as it was. A name of several letters is a
// whole number, 0 or more, that the mover chooses. A player with no move loses.
//
// A move may use &&, ||, !, comparisons, sums, min, max and abs, and *, / and % by constants.
// Division rounds down, so a remainder is never negative. A claim may also use ^, &, | and &^.
//
// # Method
//
// Write the heaps in binary or in Fibonacci digits, and read them a column at a time. Then each
// such condition is an automaton, and so is "some move leads into L" for any automaton L. So we can
// decide Bouton's two halves: no move joins two positions of L, and every other position has a move
// into L. If play always ends, only the losing positions pass both. [Rules.LosesWhen] decides them for
// your L. [Rules.Solve] guesses L by Angluin's method, and repairs each guess where a half fails.
//
// [Rules.Keeps] and [Rules.Lowers] decide in the same way, and by algebra, what the moves do to a quantity.
//
// An answer is proved, or else it is an error. [ErrNotKnown] marks one that only ran into a limit.
package prove

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/automaton"
	"github.com/invariants/invariants/solvers/puzzle"
)

// The limits on rules.
const (
	maxHeaps   = 16
	maxSolved  = 8 // heaps, so that a column fits in a byte
	maxKinds   = 1000
	maxOptions = 100_000 // of one position, when they are listed
)

// Rules are the moves of a game. Make them with [New]. They never change, so goroutines may share them.
type Rules struct {
	heaps []string
	moves []move
	limit int
	notes string // sentences about what may be slips in the moves, to follow every answer
}

// A move is one kind of move.
type move struct {
	expression
	changes tracks   // the heaps whose capitals it mentions
	after   []string // each heap's name afterwards: its capital, or its own letter if it stays
	binary  *dfa     // only in the copy that game returns
}

// New reads some rules, with up to 1000 kinds of move. Its error points at the first mistake.
// They may have 16 heaps for Keeps and Lowers, and 8 for everything else.
func New(moves ...string) (*Rules, error) {
	r := &Rules{limit: defaultLimit}
	err := attempt(func() {
		if len(moves) == 0 || len(moves) > maxKinds {
			refuse(`rules need from 1 to %d kinds of move, such as "A < a", and these have %d`, maxKinds, len(moves))
		}
		for _, text := range moves {
			m := move{expression: parse(text)}
			for _, letter := range m.letters() {
				r.heaps = append(r.heaps, strings.ToLower(letter))
			}
			r.moves = append(r.moves, m)
		}
		slices.Sort(r.heaps)
		if r.heaps = slices.Compact(r.heaps); len(r.heaps) > maxHeaps {
			refuse("these rules have %d heaps, %s, and the limit is %d", len(r.heaps), listed(r.heaps), maxHeaps)
		}
		binary := r.reader()
		for i := range r.moves {
			m := &r.moves[i]
			binary.translate(m.expression, r.heaps, asDraft)
			m.after = slices.Clone(r.heaps)
			for _, letter := range m.letters() {
				if heap := slices.Index(r.heaps, strings.ToLower(letter)); letter != r.heaps[heap] {
					m.changes, m.after[heap] = m.changes|1<<heap, letter
				}
			}
			if m.changes == 0 {
				refuse("%s changes no heap; name a heap with one small letter before the move, and with its capital after it, as in \"A < a\"", quoted(m.text))
			}
		}
		r.notes = r.doubts()
	})
	if err != nil {
		return nil, err
	}
	return r, nil
}

// Limit returns these rules with another limit on the work for one question, from 1 to 8000 million steps.
// It starts at 300, which takes a few seconds and less than 500 MB. Time and memory grow in step with it.
func (r *Rules) Limit(millionSteps int) *Rules {
	if r == nil {
		return nil
	}
	other := *r
	other.limit = millionSteps
	return &other
}

// String lists the heaps and the moves.
func (r *Rules) String() string {
	if r == nil || r.moves == nil {
		return errNoRules.Error()
	}
	var moves []string
	for _, m := range r.moves {
		moves = append(moves, m.text)
	}
	return fmt.Sprintf("a game on %s, with these moves: %s", listed(r.heaps), strings.Join(moves, "; "))
}

var errNoRules = errors.New("there are no rules; make them with prove.New, and look at its error")

func (r *Rules) reader() reader {
	if r == nil || r.heaps == nil && r.moves == nil {
		refuse("%w", errNoRules)
	} else if r.limit < 1 || r.limit > maxLimit {
		refuse("the limit must be from 1 to %d million steps, not %d", maxLimit, r.limit)
	}
	return reader{&work{limit: r.limit * 1e6}, automaton.Binary}
}

// game readies a copy of the rules for the questions that read whole positions.
func (r *Rules) game() (*Rules, reader) {
	in := r.reader()
	if len(r.heaps) > maxSolved {
		refuse("these rules have %d heaps, and only Keeps and Lowers take more than %d", len(r.heaps), maxSolved)
	}
	ready := *r
	ready.moves = slices.Clone(r.moves)
	for i, m := range r.moves {
		ready.moves[i].binary = in.translate(m.expression, r.heaps, asMove)
	}
	return &ready, in
}

// before is the set of the heaps' tracks before a move.
func (r *Rules) before() tracks { return 1<<len(r.heaps) - 1 }

// say translates a condition that this package has written.
func (r *Rules) say(in reader, format string, args ...any) *dfa {
	return in.translate(parse(fmt.Sprintf(format, args...)), r.heaps, asOwn)
}

// automatonOf returns a move's automaton in some digits.
func (r *Rules) automatonOf(in reader, m move) *dfa {
	if in.digits == automaton.Binary {
		return m.binary
	}
	d := in.translate(m.expression, r.heaps, asMove)
	return in.and(d, in.proper(d.tracks))
}

// example returns the smallest move that a binary automaton accepts, of those of one kind.
func (r *Rules) example(w *work, m move, d *dfa) (from, to []int, found bool) {
	numbers, found := w.smallest(d)
	if !found {
		return nil, nil, false
	}
	from, to = r.ends(m, numbers)
	return from, to, true
}

// ends returns the positions before and after a move, from the numbers on its tracks.
func (r *Rules) ends(m move, numbers []int) (from, to []int) {
	from, to = slices.Clone(numbers[:len(r.heaps)]), slices.Clone(numbers[:len(r.heaps)])
	for heap := range to {
		if m.changes>>heap&1 != 0 {
			to[heap] = numbers[len(r.heaps)+heap]
		}
	}
	return from, to
}

// largestConstant returns the largest number that is written in the moves.
func (r *Rules) largestConstant() (largest int) {
	for _, m := range r.moves {
		ast.Inspect(m.tree, func(n ast.Node) bool {
			if literal, ok := n.(*ast.BasicLit); ok {
				largest = max(largest, m.literal(literal))
			}
			return true
		})
	}
	return largest
}

// Puzzle returns the same rules as a function, for the searches of package puzzle, and for
// boards and pictures. They refuse a position that has more than 100,000 moves.
func (r *Rules) Puzzle() *puzzle.Rules[[]int] {
	var moves *relation
	return puzzle.New(func(heaps []int) (options [][]int) {
		if err := attempt(func() {
			if moves == nil {
				ready, in := r.game()
				moves = ready.relation(in)
			}
			if moves.work = r.reader().work; moves.unbounded {
				refuse("some positions have infinitely many moves, so the moves cannot be listed")
			}
			options = moves.listed(r.checked(large(heaps)))
		}); err != nil {
			puzzle.Refuse(err)
		}
		return options
	})
}

func total(heaps []int) (counters int) {
	for _, heap := range heaps {
		counters += heap
	}
	return counters
}
