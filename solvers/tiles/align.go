package tiles

import "iter"

// Lay the tiles end to end along a ruler, each as long as its value. A tile is
// aligned if it starts at a multiple of its own length.
//
// Alignment is needed. A merge moves no other tile, and the two halves of an
// aligned tile are aligned. So if the row after a move is aligned, so was the
// row before. A single tile is aligned, hence so is every row that leads to one.
//
// For free merging it is enough, if the total is a power of two. Take the tiles
// from left to right, and merge the last two whenever they are equal. What is
// left always decreases, so it is the sum so far written in binary, and the
// next tile divides that sum exactly when it is no larger than the last one
// left. A total that is a power of two has one binary digit: one tile.

// A sum is the total of an aligned row, as its binary digits from largest to
// smallest. It is also what free merging leaves of that row.
type sum []Tile

// room returns the largest tile that divides the sum.
func (s sum) room() Tile {
	if len(s) == 0 {
		return maxTile
	}
	return s[len(s)-1]
}

// plus adds a cell no larger than s.room(), overwriting s.
func (s sum) plus(t Tile) sum {
	if t == 0 {
		return s
	}
	for len(s) > 0 && s[len(s)-1] == t {
		s = s[:len(s)-1]
		t++
	}
	return append(s, t)
}

// minus undoes plus.
func (s sum) minus(t Tile) sum {
	if t == 0 {
		return s
	}
	top, s := s[len(s)-1], s[:len(s)-1]
	for ; top > t; top-- {
		s = append(s, top-1)
	}
	return s
}

// firstMisfit returns the first tile of a row that is not aligned, its place among
// the tiles from 1, and the sum before it. The place is 0 if there is none. It writes the sum over buf.
func firstMisfit(row iter.Seq[Tile], buf sum) (misfit Tile, place int, before sum) {
	before = buf[:0]
	for t := range row {
		if t != 0 {
			place++
		}
		if t > before.room() {
			return t, place, before
		}
		before = before.plus(t)
	}
	return 0, 0, before
}

// aligning is the guide that allows the aligned cuts.
//
// Two of them could part only where a tile begins with a smaller one, and the
// smaller must then be followed by aligned tiles right through the digits of
// the larger. That fails within 24 digits (2048 read as 2 0 4 8 fails at the
// 4) for every tile that MaxDigits allows, as TestNoTileHidesAnAlignedRow
// checks, so a walk takes linear time. Only the speed rests on that: the walk
// tries every choice.
type aligning struct {
	*scanner
	total sum
}

func (a *aligning) take(i int, limit Tile) Tile {
	t := a.cell(i, min(limit, a.total.room()))
	if t != noCell {
		a.total = a.total.plus(t)
	}
	return t
}

func (a *aligning) giveBack(t Tile) {
	a.total = a.total.minus(t)
}
