package beans

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

const maxHistory = 5_000_000 // bowls, over all states

// Crowded returns the bowls that can fire, from left to right, where bowls holds the beans at each position.
func (r Rule) Crowded(bowls map[int]int, table Table) (positions []int) {
	for position, count := range bowls {
		if count >= r.Take && (position >= 0 || !table.wall) {
			positions = append(positions, position)
		}
	}
	slices.Sort(positions)
	return positions
}

// Fire returns the bowls after one move of your own choosing, and leaves those that it is given as they are.
func (r Rule) Fire(bowls map[int]int, table Table, position int) (map[int]int, error) {
	m, err := r.move()
	if err != nil {
		return nil, err
	}
	var piles []Pile
	for _, i := range slices.Sorted(maps.Keys(bowls)) {
		piles = append(piles, Pile{i, bowls[i]})
	}
	if err := table.check(piles); err != nil {
		return nil, err
	} else if table.wall && position < 0 {
		return nil, fmt.Errorf("bowl %d cannot fire, as it is behind the wall", position)
	} else if bowls[position] < r.Take {
		return nil, fmt.Errorf("bowl %d cannot fire, as it holds %d and the rule takes %d", position, bowls[position], r.Take)
	}
	return m.after(bowls, table, []int{position})
}

// after fires some bowls once each, on a copy that leaves out the empty ones.
func (m move) after(bowls map[int]int, table Table, positions []int) (map[int]int, error) {
	bowls = maps.Clone(bowls)
	for _, position := range positions {
		for _, g := range append([]gift{{0, -m.loss}}, m.gifts...) {
			to := table.land(position + g.offset)
			if g.count > 0 && bowls[to] > math.MaxInt-g.count {
				return nil, errOverflow
			} else if bowls[to] += g.count; bowls[to] == 0 {
				delete(bowls, to)
			}
		}
	}
	return bowls, nil
}

// History returns the start and the state after each step, until play ends or so many steps
// have been made. Each state holds the beans at each position, and leaves out the empty bowls.
// The states may hold five million bowls in all.
func (r Rule) History(piles []Pile, table Table, order Order, steps int) ([]map[int]int, error) {
	m, err := r.move()
	if err != nil {
		return nil, err
	} else if err := table.check(piles); err != nil {
		return nil, err
	} else if steps < 0 {
		return nil, fmt.Errorf("a history cannot have %d steps", steps)
	}
	bowls := map[int]int{}
	for _, p := range piles {
		if p.Count > 0 {
			bowls[p.Position] += p.Count
		}
	}
	history, dice, size := []map[int]int{bowls}, newDice(order.seed), 0
	for ready := r.Crowded(bowls, table); len(ready) > 0 && len(history) <= steps; ready = r.Crowded(bowls, table) {
		firing := order.choose(ready, dice)
		// Even a state of one bowl takes the memory of about ten.
		if size += max(10, len(bowls), len(firing)*len(m.gifts)/10); size > maxHistory {
			return nil, fmt.Errorf("this history is too large to keep: ask for at most %d steps", len(history)-1)
		} else if bowls, err = m.after(bowls, table, firing); err != nil {
			return nil, err
		}
		history = append(history, bowls)
	}
	return history, nil
}
