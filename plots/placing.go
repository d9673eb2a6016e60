package plots

import "image"

// An automaton's states are placed on a lattice, at least two steps apart, by annealing.
// Every cost is a whole number, so that every machine finds the same places.

// What a placing pays for each fault. An arrow of the least length costs about 50.
const (
	costCrossing = 220
	costThrough  = 520 // a straight arrow would touch a third state
	costNarrow   = 110 // two arrows meet a state at under 27°
	costBackward = 22  // a state is no further right than its parent
	costSlant    = 4
	gainMirror   = 18 // two states are mirror images in the middle row
)

// A placing is a place for each state, with the start in the leftmost column.
type placing struct {
	at     []image.Point
	pairs  [][2]int // of states that an arrow joins, each pair once
	beside [][]int  // the states that are paired with each
	parent []int    // the earliest of those, or the state itself
	dice
}

func newPlacing(states int, links []link) *placing {
	p := &placing{at: make([]image.Point, states), beside: make([][]int, states), dice: firstThrow}
	for _, l := range links {
		if l.from >= 0 && l.from != l.to && (l.from < l.to || !l.opposed) {
			p.pairs = append(p.pairs, [2]int{l.from, l.to})
			p.beside[l.from], p.beside[l.to] = append(p.beside[l.from], l.to), append(p.beside[l.to], l.from)
		}
	}
	for v, near := range p.beside {
		p.parent = append(p.parent, v)
		for _, w := range near {
			p.parent[v] = min(p.parent[v], w)
		}
	}
	return p
}

// dice is the state of Marsaglia's xorshift generator.
type dice uint32

const firstThrow dice = 2463534242

// random returns a number from 0 to n−1.
func (d *dice) random(n int) int {
	*d ^= *d << 13
	*d ^= *d >> 17
	*d ^= *d << 5
	return int(*d>>1) % n
}

func inner(a, b image.Point) int { return a.X*b.X + a.Y*b.Y }

func outer(a, b image.Point) int { return a.X*b.Y - a.Y*b.X }

// grazes reports whether the line from a to b passes within 0.7 of a step of c.
func grazes(a, b, c image.Point) bool {
	b, c = b.Sub(a), c.Sub(a)
	aside, length := outer(b, c), inner(b, b)
	return 2*aside*aside < length && inner(b, c) > 0 && inner(b, c) < length
}

// narrow reports whether a and b point nearly the same way.
func narrow(a, b image.Point) bool {
	aside := outer(a, b)
	return 2*max(aside, -aside) < inner(a, b)
}

// cost adds up every term of the placing's cost that depends on where state v is.
func (p *placing) cost(v int) int {
	a := p.at[v]
	cost := a.X + a.Y*a.Y/2 + pick(a.Y == 0, 0, pick(v == 0, 2*gainMirror, gainMirror/2))
	for w, b := range p.at {
		if d := b.Sub(a); w != v {
			cost += 100/(1+inner(d, d)) - pick(d.X == 0 && a.Y == -b.Y, gainMirror, 0)
		}
	}
	for i, w := range p.beside[v] {
		b := p.at[w]
		d := b.Sub(a)
		cost += 8*d.X*d.X + 11*d.Y*d.Y + pick(d.X*d.Y == 0, 0, costSlant) + pick(d.X*(w-v) <= 0 && p.parent[max(v, w)] == min(v, w), costBackward, 0)
		var aside [maxDrawn]int // of this line, for each state
		for u, c := range p.at {
			if aside[u] = outer(d, c.Sub(a)); aside[u]*aside[u] < inner(d, d) && grazes(a, b, c) {
				cost += costThrough
			}
		}
		for _, pair := range p.pairs {
			if aside[pair[0]]*aside[pair[1]] < 0 {
				if c, e := p.at[pair[0]], p.at[pair[1]]; outer(e.Sub(c), a.Sub(c))*outer(e.Sub(c), b.Sub(c)) < 0 {
					cost += costCrossing
				}
			}
		}
		for _, u := range p.beside[v][:i] {
			cost += pick(narrow(d, p.at[u].Sub(a)), costNarrow, 0)
		}
		for _, u := range p.beside[w] {
			cost += pick(u != v && narrow(d, b.Sub(p.at[u])), costNarrow, 0)
		}
	}
	for _, pair := range p.pairs {
		cost += pick(grazes(p.at[pair[0]], p.at[pair[1]], a), costThrough, 0)
	}
	return cost
}

// propose changes some places a little. It moves one state, swaps two, or shifts or turns a branch.
func (p *placing) propose(next []image.Point) {
	v, reach := p.random(len(next)), 1+p.random(3)
	from, by := next[v], image.Pt(p.random(2*reach+1)-reach, p.random(2*reach+1)-reach)
	if p.random(8) == 0 { // a branch is v, and the later states that are joined to it through others of the branch
		turn, branch := p.random(6), 1<<v
		for w := v; w < len(next); w++ {
			for _, u := range p.beside[w] {
				branch |= branch >> u & 1 << w
			}
			if d := next[w].Sub(from); branch>>w&1 == 1 {
				next[w] = [...]image.Point{d, d, d, {d.X, -d.Y}, {d.Y, d.X}, {-d.Y, -d.X}}[turn].Add(from).Add(by.Div(reach))
			}
		}
		return
	}
	switch near, kind := p.beside[v], p.random(8); {
	case kind == 0:
		twin := next[p.random(len(next))]
		next[v] = image.Pt(twin.X, -twin.Y)
	case kind < 4 && len(near) > 0:
		next[v] = next[near[p.random(len(near))]].Add(by)
	default:
		next[v] = from.Add(by)
	}
	for w, at := range next {
		if d := at.Sub(next[v]); w != v && inner(d, d) < 4 && p.random(2) == 0 {
			next[v], next[w] = at, from
			return
		}
	}
}

// allows reports whether the states that would move stay in the room, and two steps from the others.
func (p *placing) allows(next []image.Point, room image.Rectangle) bool {
	for v, to := range next {
		if to == p.at[v] {
			continue
		} else if !to.In(room) || v == 0 && to.X > 0 {
			return false
		}
		for w, at := range next {
			if d := at.Sub(to); w != v && inner(d, d) < 4 {
				return false
			}
		}
	}
	return true
}

// anneal returns good places in a room, which must have space for all the states. Each call finds others.
func (p *placing) anneal(room image.Rectangle) []image.Point {
	n, abreast := len(p.at), (room.Dx()+1)/2
	for v := range p.at {
		p.at[v] = image.Pt(2*(v%abreast), 2*(v/abreast)-(n-1)/abreast)
	}
	// A small automaton is cooled several times over, since its reader will notice any flaw.
	rounds, steps := max(1, 6-n/3), min(300+60*n*n, 1_000_000/(1+len(p.pairs)))
	best, next := make([]image.Point, n), make([]image.Point, n)
	known := make([]int, n) // each state's cost, or 0 if it has not been asked since the places changed
	copy(best, p.at)
	cost, least, heat := 0, 0, min(650, 70*max(1, len(p.pairs)-n+1)) // a tree needs little shaking
	for step := range rounds * steps {
		copy(next, p.at)
		if p.propose(next); !p.allows(next, room) {
			continue
		}
		rise, moved := 0, false
		for v, to := range next {
			if next[v] = p.at[v]; to != p.at[v] { // so next ends up with the old places
				before := known[v]
				if moved || before == 0 {
					before = p.cost(v)
				}
				known[v] = pick(moved, known[v], before)
				p.at[v], moved = to, true
				rise += p.cost(v) - before
			}
		}
		left := 1 + 100*(steps-step%steps)/steps // per cent of this round
		if rise > p.random(6+left/3+heat*left*left/10_000) {
			copy(p.at, next)
			continue
		}
		clear(known)
		if cost += rise; cost < least {
			least = cost
			copy(best, p.at)
		}
	}
	return best
}
