package prove

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/invariants/invariants/solvers/automaton"
	"github.com/invariants/invariants/solvers/num"
)

// A Solution knows who wins every position of a game, and has been proved right.
// Its methods take the heaps in the order of their letters. Big ones may reach 10^100000.
type Solution struct {
	Asked  int    // how many positions' outcomes the guessing used
	Ending string // why play ends, as a sentence

	rules  *Rules
	moves  *relation
	losing *dfa
	slips  []slip
}

// An Attempt is a guess that was wrong.
type Attempt struct {
	Automaton automaton.Automaton
	Position  []int // which it misjudged
	Loses     bool  // the truth about that position
}

var errNoSolution = errors.New("there is no solution; get one from Solve, and look at its error")

func (s *Solution) missing() bool { return s == nil || s.losing == nil }

func (s *Solution) word(heaps []*big.Int) string {
	if s.missing() {
		refuse("%w", errNoSolution)
	}
	return wordOf(s.moves.digits, s.rules.checked(heaps))
}

// Loses reports whether the player to move loses.
func (s *Solution) Loses(heaps ...int) (bool, error) { return s.LosesBig(large(heaps)...) }

// LosesBig is Loses for heaps that outgrow an int.
func (s *Solution) LosesBig(heaps ...*big.Int) (loses bool, err error) {
	err = attempt(func() { word := s.word(heaps); loses = s.losing.has(word) })
	return loses, err
}

// WinningMove returns a losing position that is one move away, or nil if there is none.
func (s *Solution) WinningMove(heaps ...int) (after []int, err error) {
	err = attempt(func() { after = small(s.winningMove(large(heaps))) })
	return after, err
}

// WinningMoveBig is WinningMove for heaps that outgrow an int. With thousands of digits and a large automaton, it can pass the limit on work.
func (s *Solution) WinningMoveBig(heaps ...*big.Int) (after []*big.Int, err error) {
	err = attempt(func() { after = s.winningMove(heaps) })
	return after, err
}

func (s *Solution) winningMove(heaps []*big.Int) []*big.Int {
	word := s.word(heaps)
	return s.optionIn(s.losing, word)
}

func (s *Solution) optionIn(target *dfa, word string) []*big.Int {
	if option, found := s.moves.into(s.rules.reader().work, target, word); found {
		return numbersOf(s.moves.digits, s.moves.heaps, option)
	}
	return nil
}

// Reply is an opponent for a board, whose rules are those of [Rules.Puzzle]. It makes a winning move if there is one, and
// otherwise plays for time, by leaving the most counters that it can. It returns nil if it has no move.
//
//	boards.Board[[]int]{Rules: rules.Puzzle(), Start: []int{12, 17}, Reply: solution.Reply}.Play()
func (s *Solution) Reply(heaps []int) []int {
	after, err := s.WinningMove(heaps...)
	if after != nil || err != nil {
		return after
	}
	options, err := s.rules.Puzzle().Moves(heaps)
	if err != nil { // they are too many to compare, so any will do
		_ = attempt(func() {
			after = small(s.optionIn(s.rules.reader().constant(s.losing.tracks, true), s.word(large(heaps))))
		})
	}
	for _, option := range options {
		if after == nil || total(option) > total(after) {
			after = option
		}
	}
	return after
}

// Count returns how many positions are losing, of those in which every heap is below a bound.
func (s *Solution) Count(below int) (*big.Int, error) { return s.CountBig(big.NewInt(int64(below))) }

// CountBig is Count for a bound that outgrows an int. It may reach 10^1000, unless the automaton is very large.
func (s *Solution) CountBig(below *big.Int) (count *big.Int, err error) {
	err = attempt(func() { count = s.count(below) })
	return count, err
}

// count reads the bound from the left. It keeps how many beginnings lead to each state
// with each set of heaps still level with the bound, since only those are limited in their next digit.
func (s *Solution) count(below *big.Int) *big.Int {
	if s.missing() {
		refuse("%w", errNoSolution)
	} else if below != nil && below.Sign() < 0 {
		refuse("the bound cannot be negative")
	}
	d, steps := s.losing, 0
	ways := map[memory]*big.Int{{0, d.letters - 1}: big.NewInt(1)}
	for _, digit := range []byte(wordOf(s.moves.digits, []*big.Int{below})) {
		next := map[memory]*big.Int{}
		for at, many := range ways {
			if steps += d.letters * (4 + len(many.Bits())/8); steps > defaultLimit*1e6 {
				refuse("that bound has too many digits to count up to in a few seconds")
			}
			for letter := range d.letters {
				to := memory{d.step(at[0], letter), at[1]}
				if digit == 1 {
					to[1] &= letter
				}
				if to[0] != d.dead && (digit == 1 || letter&at[1] == 0) {
					if next[to] == nil {
						next[to] = new(big.Int)
					}
					next[to].Add(next[to], many)
				}
			}
		}
		ways = next
	}
	total := new(big.Int)
	for at, many := range ways {
		if d.accepts[at[0]] && at[1] == 0 {
			total.Add(total, many)
		}
	}
	return total
}

// Automaton returns the smallest automaton that accepts just the losing positions. It leaves out the state from which nothing is accepted.
func (s *Solution) Automaton() automaton.Automaton {
	if s.missing() {
		return automaton.Automaton{}
	}
	return s.export(s.losing)
}

// Attempts returns the wrong guesses that came before the right one, up to the first 20.
func (s *Solution) Attempts() (all []Attempt) {
	for i := 0; !s.missing() && i < len(s.slips); i++ {
		slip := s.slips[i]
		var position []int
		if attempt(func() { position = small(numbersOf(s.moves.digits, s.moves.heaps, slip.word)) }) == nil {
			all = append(all, Attempt{s.export(slip.guess), position, !slip.guess.has(slip.word)})
		}
	}
	return all
}

func (s *Solution) export(d *dfa) automaton.Automaton {
	a := automaton.Automaton{Names: slices.Clone(s.rules.heaps), Digits: s.moves.digits}
	for state, accepts := range d.accepts {
		next := map[string]int{}
		for letter := range d.letters {
			column := []byte(fmt.Sprintf("%0*b", len(a.Names), letter))
			slices.Reverse(column)
			if to := d.step(state, letter); d.dead >= 0 && to > d.dead {
				next[string(column)] = to - 1
			} else if to != d.dead {
				next[string(column)] = to
			}
		}
		if state != d.dead {
			a.States = append(a.States, automaton.State{Accepts: accepts, Next: next})
		}
	}
	return a
}

// String says what has been proved.
func (s *Solution) String() string {
	if s.missing() {
		return errNoSolution.Error()
	}
	return fmt.Sprintf("Proved for all heaps: the losing positions are those that an automaton of %s accepts, when it reads %s in %s. "+
		"No move joins two of them, and every other position has a move to one. %s The guessing used the outcomes of %s.",
		num.Counted(len(s.Automaton().States), "state"), listed(s.rules.heaps), s.moves.digits, s.Ending, num.Counted(s.Asked, "position")) + s.rules.notes + s.moves.note()
}
