package prove

import (
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/automaton"
)

// A learner finds the automaton of the losing positions, by Angluin's method.
//
// It keeps a list of endings, at first only the empty one. A beginning's row says, for each
// ending, whether the two together are a losing position. It guesses that beginnings with the
// same row lead to the same state. Where the guess fails, it finds an ending that tells two of them apart.
type learner struct {
	*relation
	loses   oracle
	solved  *blocks // if that is the oracle
	asked   map[string]bool
	endings []string
	rows    map[string][]byte
	slips   []slip
}

// A slip is a wrong guess, and a position that it misjudges.
type slip struct {
	guess *dfa
	word  string
}

// maxSlips is how many of the first wrong guesses are kept.
const maxSlips = 20

func (l *learner) learn() *dfa {
	l.asked, l.endings, l.rows = map[string]bool{}, []string{""}, map[string][]byte{}
	for {
		table, beginnings := l.guess()
		guess := l.minimal(table)
		word, flawed := "", false
		if l.solved != nil && len(guess.accepts) > 30 { // a short cut, as flaw is slow for a large guess that is wrong
			word, flawed = l.solved.misjudged(guess)
		}
		if !flawed {
			if word, flawed = l.flaw(guess); !flawed {
				return guess
			}
		}
		if word = l.misjudged(guess, word); len(l.slips) < maxSlips {
			l.slips = append(l.slips, slip{guess, word})
		}
		// Swap ever less of the word for the beginning that stands for its state. With all of it swapped the answer
		// is the guess's, and with none it is the truth. So at some letter it changes (Rivest and Schapire).
		at := len(word) - 1
		for l.ask(beginnings[table.after(word[:at])]+word[at:]) == guess.has(word) {
			at--
		}
		l.endings = append(l.endings, word[at+1:])
	}
}

func (r reader) isProper(word string) bool {
	for i := 1; i < len(word) && r.digits == automaton.Fibonacci; i++ {
		if word[i-1]&word[i] != 0 {
			return false
		}
	}
	return true
}

func (l *learner) ask(word string) bool {
	l.spend(10 + len(word))
	word = strings.TrimLeft(word, "\x00")
	loses, known := l.asked[word]
	if !known && l.isProper(word) {
		l.spend(50)
		loses = l.loses(word)
		l.asked[word] = loses
	}
	return loses
}

// guess returns an automaton with a state for each row, and the first beginning that leads to each state.
func (l *learner) guess() (*dfa, []string) {
	var beginnings []string
	var accepts []bool
	states := map[string]int{}
	stateOf := func(beginning string) memory {
		row := l.rows[beginning]
		if l.spend(15 + len(row)/8); row == nil {
			// In Fibonacci digits, the last letter decides which may follow. An improper beginning has an empty row.
			l.spend(100)
			if row = []byte{0}; l.digits == automaton.Fibonacci && beginning != "" {
				row[0] = beginning[len(beginning)-1]
			}
		}
		for _, ending := range l.endings[len(row)-1:] {
			if row = append(row, 0); l.ask(beginning + ending) {
				row[len(row)-1] = 1
			}
		}
		if l.rows[beginning] = row; !l.isProper(beginning) {
			row = nil
		}
		state, known := states[string(row)]
		if !known {
			state, states[string(row)] = len(states), len(states)
			beginnings, accepts = append(beginnings, beginning), append(accepts, row != nil && row[1] == 1)
		}
		return memory{state}
	}
	stateOf("")
	return l.explore(1<<l.heaps-1, func(m memory, letter int) memory {
		return stateOf(beginnings[m[0]] + string([]byte{byte(letter)}))
	}, func(m memory) bool { return accepts[m[0]] }), beginnings
}

// misjudged takes a position at which a half fails, and returns it or one of its options, whichever the guess has wrong.
func (l *learner) misjudged(guess *dfa, word string) string {
	if l.ask(word) != guess.has(word) {
		return word
	}
	option, found := l.into(l.work, guess, word)
	if !found { // so the position wins by a move to one that the guess has missed
		var all []string
		l.options(word, func(q []byte, _ uint64) bool { l.spend(50); all = append(all, string(q)); return true })
		if i := slices.IndexFunc(all, l.ask); i >= 0 {
			option = all[i]
		}
	}
	if l.ask(option) == guess.has(option) {
		refuse("%w: some positions have infinitely many moves, and the search could not judge them, which proves nothing", ErrNotKnown)
	}
	return strings.TrimLeft(option, "\x00")
}

// flaw returns the first position, in the order of their words, at which a half fails for a guess. As it reads a position,
// it follows all the options at once: it keeps every pair of states that one of them gives the relation and the guess.
func (m *relation) flaw(guess *dfa) (word string, found bool) {
	size := len(guess.accepts)
	if size*len(m.accepts) >= 1<<31 {
		m.spend(m.limit)
	}
	follow := func(pairs []int32, pair int32, letter int) []int32 {
		for _, e := range m.from(int(pair)/size, letter) {
			if to := guess.step(int(pair)%size, int(e.letter)); to != guess.dead {
				pairs = append(pairs, e.to*int32(size)+int32(to))
			}
		}
		return pairs
	}
	pairs, met := []int32{0}, map[int32]bool{0: true}
	for i := 0; i < len(pairs); i++ { // an option may be longer than the position
		for _, pair := range follow(nil, pairs[i], 0) {
			if m.spend(5); !met[pair] {
				met[pair], pairs = true, append(pairs, pair)
			}
		}
	}
	type place struct{ state, options, last int }
	var sets setTable
	start := place{options: sets.number(m.work, pairs)}
	words := map[place]string{start: ""}
	for queue := []place{start}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		word, options := words[at], sets.all[at.options]
		if guess.accepts[at.state] == slices.ContainsFunc(options, func(pair int32) bool { return m.accepts[int(pair)/size] && guess.accepts[int(pair)%size] }) {
			return word, true
		}
		for letter := range m.letters {
			if at.last&letter != 0 {
				continue
			}
			m.spend(6 + len(options))
			pairs = pairs[:0]
			for _, pair := range options {
				pairs = follow(pairs, pair, letter)
			}
			next := place{state: guess.step(at.state, letter), options: sets.number(m.work, pairs)}
			if m.digits == automaton.Fibonacci {
				next.last = letter
			}
			if _, known := words[next]; !known {
				m.spend(150)
				words[next], queue = word+string([]byte{byte(letter)}), append(queue, next)
			}
		}
	}
	return "", false
}
