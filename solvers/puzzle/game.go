package puzzle

import (
	"cmp"
	"math"
	"slices"
)

// An Outcome is how a game goes for the player to move, if both play perfectly.
type Outcome int

// The outcomes, from worst to best.
const (
	Lose Outcome = iota - 1
	Draw         // neither can force a win, and play goes on for ever
	Win
)

func (o Outcome) String() string {
	return map[Outcome]string{Lose: "the player to move loses", Draw: "a draw", Win: "the player to move wins"}[o]
}

// Two verdicts that are no count.
const (
	drawn   = math.MaxInt32
	pending = math.MinInt32 // while a search is under way: it depends on a loop
)

func (r *Rules[P]) known(p id) (o Outcome, ok bool) {
	switch v := r.nodes[p].verdict; v {
	case 0, pending:
		return Draw, false
	case drawn:
		return Draw, true
	default:
		return Outcome(cmp.Compare(v, 0)), true
	}
}

func (r *Rules[P]) is(p id, o Outcome) bool {
	have, ok := r.known(p)
	return ok && have == o
}

func (r *Rules[P]) judge(p id, o Outcome) {
	r.verdicts++
	r.nodes[p].verdict = int32(o) * r.verdicts
}

// Outcome says who wins. The search stops at a position's first winning move, so it is quickest if the moves function lists good moves first.
func (r *Rules[P]) Outcome(p P) (Outcome, error) {
	return search(r, func() Outcome { return r.solve(r.id(&p)) })
}

// Loses reports whether the player to move loses. A draw is no loss.
func (r *Rules[P]) Loses(p P) (bool, error) {
	o, err := r.Outcome(p)
	return o == Lose, err
}

// solve applies the definition: a position wins if some option loses, and loses if all its options win.
// What that leaves open depends on a position that was still being solved, and so on a loop.
func (r *Rules[P]) solve(from id) Outcome {
	var open []id
	loses := func(p id) bool { return r.is(p, Lose) }
	r.walk(from, func(p id, _ []step) bool {
		if r.nodes[p].verdict != 0 {
			return false
		} else if slices.ContainsFunc(r.next(p), loses) {
			r.judge(p, Win)
			return false
		}
		r.nodes[p].verdict = pending
		return true
	}, func(_, option id) bool { return loses(option) }, func(p id, options []id) {
		switch {
		case slices.ContainsFunc(options, loses) || r.misere && len(options) == 0:
			r.judge(p, Win)
		case !slices.ContainsFunc(options, func(q id) bool { return !r.is(q, Win) }):
			r.judge(p, Lose)
		default:
			open = append(open, p)
		}
	})
	r.unloop(open)
	o, _ := r.known(from)
	return o
}

// unloop settles some positions, each of whose options is settled or is one of them. It works
// back from what is known, and whatever that never reaches is a draw.
func (r *Rules[P]) unloop(open []id) {
	type edge struct{ to, from id }
	var edges []edge
	var left marks // of each position's options, those that are not yet known to win
	var queue []id
	settle := func(p id, o Outcome) {
		if r.nodes[p].verdict == pending {
			r.judge(p, o)
			queue = append(queue, p)
		}
	}
	for _, p := range open {
		for _, q := range r.next(p) {
			if !r.is(q, Win) {
				*left.at(p)++
				edges = append(roomy(edges, 1), edge{q, p})
				r.mind(8 * len(edges))
			}
		}
	}
	for _, p := range open {
		if slices.ContainsFunc(r.next(p), func(q id) bool { return r.is(q, Lose) }) {
			settle(p, Win)
		} else if *left.at(p) == 0 {
			settle(p, Lose)
		}
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(cmp.Compare(a.to, b.to), cmp.Compare(a.from, b.from)) })
	for ; len(queue) > 0; queue = queue[1:] {
		q := queue[0]
		i, _ := slices.BinarySearchFunc(edges, q, func(e edge, q id) int { return cmp.Compare(e.to, q) })
		for ; i < len(edges) && edges[i].to == q; i++ {
			if p := edges[i].from; r.is(q, Lose) {
				settle(p, Win)
			} else if *left.at(p)--; *left.at(p) == 0 {
				settle(p, Lose)
			}
		}
	}
	for _, p := range open {
		if r.nodes[p].verdict == pending {
			r.nodes[p].verdict = drawn
		}
	}
}

// WinningMoves returns every position one move away that the other player then loses. Where
// play can loop, choosing among these at random may never finish the game, but [Rules.Best] will.
func (r *Rules[P]) WinningMoves(p P) ([]P, error) {
	return search(r, func() []P {
		return slices.DeleteFunc(r.options(p), func(next P) bool { return r.solve(r.id(&next)) != Lose })
	})
}

// Best returns the position that a perfect player moves to. If they can win, it is a
// step nearer the end. Otherwise it keeps a draw if there is one, or else plays for time.
func (r *Rules[P]) Best(p P) (P, error) {
	return search(r, func() P {
		options := r.options(p)
		if len(options) == 0 {
			refuse("there is no move from %s, so the game is over", brief(p))
		}
		outcome := r.solve(r.id(&p))
		// A verdict's count falls with each move of a win, which is why that ends. Late counts tend to be long games.
		worth := func(next P) int {
			switch q := r.id(&next); {
			case outcome == Win && !r.misere && len(r.next(q)) == 0:
				return math.MaxInt
			case !r.is(q, -outcome):
				return math.MinInt
			default:
				return int(r.nodes[q].verdict)
			}
		}
		best := slices.MaxFunc(options, func(a, b P) int { return cmp.Compare(worth(a), worth(b)) })
		if worth(best) == math.MinInt {
			refuse("the moves from %s are not those that were found before; the moves function must always give the same, and so must positions that Same counts as one", brief(p))
		}
		return best
	})
}

// Value returns the Grundy value: the least of 0, 1, 2, … that is not the value of a position one move away.
// In misère play a position with no move has the value 1. The value is 0 just when the player to move loses.
//
// Under normal play, if both players have the same moves, the value of games played side
// by side is the XOR of their values. A game in which a position can come back has no value.
func (r *Rules[P]) Value(p P) (int, error) {
	return search(r, func() int {
		from := r.id(&p)
		var seen marks // seen[v] is one more than the id of the last position with a move to value v
		r.walk(from, func(p id, _ []step) bool {
			if r.nodes[p].value < 0 {
				refuse("%w, as it can return to %s, so this position has no Grundy value; Outcome says who wins", ErrEndless, brief(r.position(p)))
			} else if r.nodes[p].value > 0 {
				return false
			}
			r.nodes[p].value = -1
			return true
		}, nil, func(p id, options []id) {
			for _, q := range options {
				*seen.at(r.nodes[q].value - 1) = p + 1
			}
			var mex int32
			for *seen.at(mex) == p+1 || r.misere && len(options) == 0 && mex == 0 {
				mex++
			}
			r.nodes[p].value = mex + 1
		})
		return int(r.nodes[from].value - 1)
	})
}
