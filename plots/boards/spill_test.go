package boards_test

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/plots/boards"
	"github.com/invariants/invariants/solvers/beans"
)

func TestSpillPlaysAnyRule(t *testing.T) {
	lopsided, far := beans.Rule{Take: 3, Give: map[int]int{-1: 1, 1: 2}}, beans.Rule{Take: 1, Give: map[int]int{900: 2}}
	for _, c := range []struct {
		rule   beans.Rule
		table  beans.Table
		counts []int
		moves  []string
		want   string
	}{
		{lopsided, beans.Line, []int{4}, []string{"fire bowl 0"}, "From bowl -1 on, the counts are [1 1 2]"},
		{lopsided, beans.Wall, []int{9}, []string{"fire bowl 0", "fire bowl 0", "fire bowl 0"}, "the counts are [3 0 6"},
		{lopsided, beans.Ring(3), []int{3}, []string{"fire bowl 0"}, "From bowl 0 on, the counts are [0 2 1]"},
		{far, beans.Line, []int{1}, []string{"fire bowl 0", "fire bowl 900"}, "Out of sight: 3 beans"},
		{lopsided, beans.Line, []int{0}, nil, "At rest, after 0 moves"},
		{lopsided, beans.Line, []int{100}, nil, "must be from 0 to 99"},
		{lopsided, beans.Ring(2), []int{1, 1, 1}, nil, "no bowl 2"},
		{beans.Rule{}, beans.Line, []int{1}, nil, "must take from 1"},
	} {
		board := func() { boards.Spill(c.rule, c.table, c.counts) }
		if got := after(board, c.moves...); !strings.Contains(got.text, c.want) || got.width != after(board).width {
			t.Errorf("%v from %v: got %q, want %q at a steady width", c.rule, c.counts, got.text, c.want)
		}
	}
}
