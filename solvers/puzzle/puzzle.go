// Package puzzle solves any puzzle or game, given one function that lists the positions one move away.
//
//	nim := puzzle.New(func(heap int) (next []int) {
//		for take := 1; take <= min(3, heap); take++ {
//			next = append(next, heap-take)
//		}
//		return next
//	})
//	nim.Loses(20) // true
//
// A position is any plain value: numbers, strings, arrays, slices, maps, structs and
// pointers, in any combination. Positions are compared by their contents, as [Equal] does.
//
// For two players, who take turns and of whom the one with no move loses, see [Rules.Outcome],
// [Rules.WinningMoves] and [Rules.Value]. If they have different moves, make whose turn it
// is a part of the position. For one player, see [Rules.Path], [Rules.Reachable],
// [Rules.Endings], [Rules.Longest] and [Rules.Cycles].
//
// Every answer comes from a search of all that matters to it, so it is proved, for that one
// position. A search that would pass the limit on memory gives an error, and proves nothing.
package puzzle

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// The limits on memory, in megabytes. While its arrays grow, a search may briefly take three times as much.
const (
	defaultLimit = 200
	maxLimit     = 4000
)

// ErrTooLarge is in the error of a search that passed its limit on memory.
var ErrTooLarge = errors.New("the search is endless or too large")

// Rules are the moves of a puzzle, and all that has been found out about its positions so far.
// Make them with [New]. They are for one goroutine at a time.
type Rules[P any] struct {
	moves    func(P) []P
	simplest func(P) P
	misere   bool
	limit    int

	table
	coder
	scratch []byte
	busy    bool // a search is under way
}

// New returns the rules in which moves lists the positions one move away. That function must
// always give the same list for a position, and must not change the position that it is given.
func New[P any](moves func(P) []P) *Rules[P] { return &Rules[P]{moves: moves, limit: defaultLimit} }

// Fresh returns the same rules, with nothing remembered.
func (r *Rules[P]) Fresh() *Rules[P] {
	return &Rules[P]{moves: r.moves, simplest: r.simplest, misere: r.misere, limit: r.limit}
}

// Same returns these rules, but with two positions counted as one if simplest makes them equal.
// It may change its argument, as by sorting some heaps. What it returns must play
// exactly as the argument does, and it must return that unchanged if it is given it again.
func (r *Rules[P]) Same(simplest func(P) P) *Rules[P] {
	other := r.Fresh()
	other.simplest = simplest
	return other
}

// Misere returns these rules, but with the player who has no move winning.
func (r *Rules[P]) Misere() *Rules[P] {
	other := r.Fresh()
	other.misere = true
	return other
}

// Limit returns these rules with another limit on what they remember, from 1 to 4000 megabytes.
// It starts at 200, which is room for about two million small positions.
func (r *Rules[P]) Limit(megabytes int) *Rules[P] {
	other := r.Fresh()
	other.limit = megabytes
	return other
}

// Known returns how many positions the rules remember.
func (r *Rules[P]) Known() int { return len(r.nodes) }

// Moves returns the different positions one move away, in the order that the moves function
// gives them. If positions hold maps, they are in a fixed order of their own.
func (r *Rules[P]) Moves(p P) ([]P, error) { return search(r, func() []P { return r.options(p) }) }

// Simplest returns the position that stands for all those that count as the same. Without [Rules.Same] it is a copy.
func (r *Rules[P]) Simplest(p P) (P, error) {
	return search(r, func() P { return r.position(r.id(&p)) })
}

// search runs a search, and turns a refusal into an error. If the search runs out
// of room that earlier ones have taken, it forgets them and tries again.
func search[P, T any](r *Rules[P], run func() T) (result T, err error) {
	if r == nil || r.moves == nil {
		return result, errors.New("the function that lists the moves is missing")
	} else if r.limit < 1 || r.limit > maxLimit {
		return result, fmt.Errorf("the limit must be from 1 to %d megabytes, not %d", maxLimit, r.limit)
	} else if r.busy {
		return result, errors.New("these rules are in the middle of a search, so their own functions cannot ask them anything; ask a Fresh copy")
	}
	crowded, finished := r.size() > r.limit<<20/8, false
	defer func() {
		if r.busy = false; finished {
			return
		}
		r.table = table{}
		switch cause := recover().(type) {
		case refusal:
			if err = cause.error; errors.Is(err, ErrTooLarge) && crowded {
				result, err = search(r, run)
			}
		case nil: // the goroutine is exiting
		default:
			panic(cause)
		}
	}()
	r.busy = true
	result, finished = run(), true
	return result, nil
}

func (r *Rules[P]) encode(key []byte, p *P) []byte { return r.put(key, reflect.ValueOf(p).Elem(), 0) }

func (r *Rules[P]) decode(key []byte) *P {
	p := new(P)
	r.get(key, reflect.ValueOf(p).Elem())
	return p
}

// position returns a new copy of a position.
func (r *Rules[P]) position(p id) P { return *r.decode(r.key(p)) }

// id finds or adds a position.
func (r *Rules[P]) id(p *P) id {
	if r.scratch = r.encode(r.scratch[:0], p); r.simplest != nil {
		r.scratch = r.encode(r.scratch[:0], new(r.simplest(*r.decode(r.scratch))))
	}
	return r.intern(r.scratch)
}

// call gives a copy of a position to the moves function, and makes sure that it is left alone.
func (r *Rules[P]) call(key []byte) []P {
	p := r.decode(key)
	next := r.moves(*p)
	if r.scratch = r.encode(r.scratch[:0], p); !bytes.Equal(r.scratch, key) {
		refuse("the moves function changed the position that it was given, from %s to %s; make each move on a copy, as from slices.Clone or maps.Clone", brief(*r.decode(key)), brief(*p))
	}
	if !r.unordered || len(next) < 2 {
		return next
	}
	// It may have gone through a map, in an order that differs from run to run.
	byKey := map[string]P{}
	for i := range next {
		byKey[string(r.encode(nil, &next[i]))] = next[i]
	}
	next = nil
	for _, key := range slices.Sorted(maps.Keys(byKey)) {
		next = append(next, byKey[key])
	}
	return next
}

func brief(p any) string {
	if text := []rune(fmt.Sprint(p)); len(text) > 80 {
		return string(text[:80]) + "…"
	}
	return cmp.Or(fmt.Sprint(p), `""`)
}

// options returns copies of a position's own options, and not the simplest that are the same.
func (r *Rules[P]) options(p P) (distinct []P) {
	seen := map[string]bool{}
	for _, next := range r.call(r.encode(nil, &p)) {
		if key := r.encode(nil, &next); !seen[string(key)] {
			seen[string(key)], distinct = true, append(distinct, *r.decode(key))
		}
	}
	return distinct
}

// next returns the ids of a position's options. It calls the moves function only the first time.
func (r *Rules[P]) next(p id) []id {
	if r.nodes[p].count < 0 {
		options := r.call(r.key(p))
		first := len(r.edges)
		r.edges = roomy(r.edges, len(options))
		for i := range options {
			r.edges = append(r.edges, r.id(&options[i]))
			r.mind(0)
		}
		r.nodes[p].first, r.nodes[p].count = uint32(first), int32(len(options))
	}
	n := r.nodes[p]
	return r.edges[n.first : n.first+uint32(n.count)]
}

// mind refuses to go on if the table and some more bytes pass the limit.
func (r *Rules[P]) mind(more int) {
	if r.size()+more > r.limit<<20 {
		refuse("%w: it passed the limit of %d MB, at %d positions, and so proves nothing. Try a smaller position, count more positions as the same with Same, or raise the limit with Limit", ErrTooLarge, r.limit, len(r.nodes))
	}
}

// positions returns copies of some positions. They count towards the limit, as they may be far larger than their keys.
func (r *Rules[P]) positions(ids []id) []P {
	r.made = len(ids) * int(reflect.TypeFor[P]().Size())
	r.mind(r.made)
	all := make([]P, len(ids))
	for i, p := range ids {
		r.get(r.key(p), reflect.ValueOf(&all[i]).Elem())
		r.mind(r.made)
	}
	return all
}

// follow returns the play from a position that goes through some others, or through ones that are the same.
func (r *Rules[P]) follow(from P, ids []id) []P {
	play := r.positions(ids)
	if r.simplest == nil || len(play) == 0 {
		return play
	}
	play[0] = *r.decode(r.encode(nil, &from))
	for i := 1; i < len(play); i++ {
		options := r.options(play[i-1])
		at := slices.IndexFunc(options, func(p P) bool { return r.id(&p) == ids[i] })
		if at < 0 {
			refuse("%s counts as the same as %s, but their moves differ; correct the function that was given to Same", brief(play[i-1]), brief(r.position(ids[i-1])))
		}
		play[i] = options[at]
	}
	return play
}

// A step is a position on the way down a search, and how many of its options have been visited.
type step struct {
	at   id
	done int32
}

// walk goes depth first from a position, with no recursion, so that play may be any length. It
// visits each option for which enter is true, and leaves a position after its options, or as soon as settled is true.
func (r *Rules[P]) walk(from id, enter func(p id, way []step) bool, settled func(p, option id) bool, leave func(p id, options []id)) {
	if !enter(from, nil) {
		return
	}
	for way := []step{{at: from}}; len(way) > 0; {
		top := &way[len(way)-1]
		options := r.next(top.at)
		if int(top.done) == len(options) || settled != nil && top.done > 0 && settled(top.at, options[top.done-1]) {
			leave(top.at, options)
			way = way[:len(way)-1]
		} else if top.done++; enter(options[top.done-1], way) {
			way = append(roomy(way, 1), step{at: options[top.done-1]})
		}
	}
}

// marks holds a number for each position that one search has met, and 0 for the rest.
type marks []int32

func (m *marks) at(p id) *int32 {
	if more := int(p) + 1 - len(*m); more > 0 {
		*m = roomy(*m, more)[:p+1]
	}
	return &(*m)[p]
}
