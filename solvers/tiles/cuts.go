package tiles

import (
	"iter"
	"slices"
)

// Cuts returns every way to cut digits into tiles and empty cells, larger tiles
// first. Each cut is a new row. There may be none, or very many: "2048" written
// n times has 2^n. Cuts are made on demand, each in time proportional to the
// number of digits, once the tiles are confirmed (see [Solve]).
func Cuts(digits string) (iter.Seq[Row], error) {
	digits, err := onlyDigits(digits)
	if err != nil {
		return nil, err
	}
	return func(yield func(Row) bool) {
		s := newScanner(digits)
		for cut := range s.walk(&finishing{s, s.finishes()}) {
			if !yield(slices.Clone(cut)) {
				return
			}
		}
	}, nil
}

// A guide chooses the cells that a walk may take.
type guide interface {
	// take returns the largest allowed cell, no larger than limit, that starts
	// at position i, or noCell.
	take(i int, limit Tile) Tile
	// giveBack undoes the latest take.
	giveBack(t Tile)
}

// walk yields the cuts that g allows, in one row that all walks keep rewriting. That
// row is all it needs to backtrack: drop the last cell and ask for a smaller one.
func (s *scanner) walk(g guide) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		if s.row == nil { // growing it would need room for two
			s.row = make(Row, 0, s.mostCells)
		}
		cut := s.row
		for i, limit := 0, maxTile; ; {
			if i == len(s.digits) {
				if !yield(cut) {
					return
				}
			} else if t := g.take(i, limit); t != noCell {
				cut = append(cut, t)
				i, limit = i+t.width(), maxTile
				continue
			}
			if len(cut) == 0 {
				return
			}
			t := cut[len(cut)-1]
			g.giveBack(t)
			cut = cut[:len(cut)-1]
			i, limit = i-t.width(), t-1
		}
	}
}

// places is a set of positions in the digits, from 0 to their number.
type places []uint64

func (s *scanner) newPlaces() places { return make(places, len(s.digits)/64+1) }
func (p places) add(i int)           { p[i/64] |= 1 << (i % 64) }
func (p places) has(i int) bool      { return p[i/64]>>(i%64)&1 != 0 }

// remember notes a cut in a bit for each digit. It returns a function that puts
// the cut back in its row, which may be overwritten meanwhile.
func (s *scanner) remember(cut Row) (restore func()) {
	ends, end := s.newPlaces(), 0
	for _, t := range cut {
		end += t.width()
		ends.add(end)
	}
	return func() {
		for n, i, j := 0, 0, 1; n < len(cut); j++ {
			if !ends.has(j) {
				continue
			}
			t := s.cell(i, Tile(4*(j-i))) // no tile of so many digits is larger
			for t.width() > j-i {
				t = s.cell(i, t-1)
			}
			cut[n], n, i = t, n+1, j
		}
	}
}

// finishes returns the positions from which the digits can be cut.
func (s *scanner) finishes() places {
	f := finishing{s, s.newPlaces()}
	f.from.add(len(s.digits))
	nearest := len(s.digits)
	// Stop when no tile could bridge the gap to the nearest position that finishes.
	for i := nearest - 1; i >= 0 && (nearest-i <= maxShortTile.width() || nearest <= s.longEnd); i-- {
		// Short tiles are quicker to look for, and usually settle it.
		if f.take(i, maxShortTile) != noCell || f.take(i, maxTile) != noCell {
			f.from.add(i)
			nearest = i
		}
	}
	return f.from
}

// finishing is the guide that allows every cut, and no dead end.
type finishing struct {
	*scanner
	from places
}

func (f *finishing) take(i int, limit Tile) Tile {
	t := f.cell(i, limit)
	for t != noCell && !f.from.has(i+t.width()) {
		t = f.cell(i, t-1)
	}
	return t
}

func (f *finishing) giveBack(Tile) {}

// reach returns the furthest position that cutting from the left can get to.
func (s *scanner) reach() int {
	reached := s.newPlaces()
	reached.add(0)
	furthest := 0
	for i := 0; i <= furthest && i < len(s.digits); i++ {
		if !reached.has(i) {
			continue
		}
		for t := s.cell(i, maxTile); t != noCell; t = s.cell(i, t-1) {
			reached.add(i + t.width())
			furthest = max(furthest, i+t.width())
		}
	}
	return furthest
}
