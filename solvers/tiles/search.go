package tiles

import (
	"encoding/binary"
	"fmt"

	"github.com/invariants/invariants/solvers/num"
)

// Search gives up after about a second's work: this many rows, or fewer if they
// are long.
const (
	maxSearchRows  = 500_000
	maxSearchCells = 40_000_000
)

// A SearchResult is the answer of [Search], and the work that it took.
type SearchResult struct {
	Good bool
	Rows int // how many different rows were visited
}

// Search answers the same question as [Solve] by trying every move on every
// cut, until a row is one tile. It knows no mathematics, only not to visit a
// row twice, and can take exponential time: see "2048" written n times and
// followed by "2".
//
// It gives up, with an error and the rows visited so far, after 500,000 rows or
// after looking at 40 million cells.
func Search(digits string, rule Rule) (SearchResult, error) {
	if err := rule.check(); err != nil {
		return SearchResult{}, err
	}
	cuts, err := Cuts(digits)
	if err != nil {
		return SearchResult{}, err
	}
	s := searcher{rule: rule, seen: map[string]struct{}{}}
	for cut := range cuts {
		s.cells += len(cut)
		if s.merges(cut.packed()) {
			return SearchResult{Good: true, Rows: len(s.seen)}, nil
		}
		if s.gaveUp {
			return SearchResult{Rows: len(s.seen)}, fmt.Errorf("the search gave up after %s without an answer: try fewer digits, or Solve, which needs no search", num.Counted(len(s.seen), "row"))
		}
	}
	return SearchResult{Rows: len(s.seen)}, nil
}

type searcher struct {
	rule   Rule
	seen   map[string]struct{}
	key    []byte
	cells  int
	gaveUp bool
}

// merges reports whether some moves turn row into one tile.
func (s *searcher) merges(row Row) bool {
	if !s.visit(row) {
		return false
	}
	if len(row) == 1 {
		return true
	}
	if s.rule == Swipe {
		return s.merges(row.Swipe(Left)) || s.merges(row.Swipe(Right))
	}
	for i := 1; i < len(row) && !s.gaveUp; i++ {
		if row[i-1] == row[i] && s.merges(merged(row, i)) {
			return true
		}
	}
	return false
}

// visit records row, and reports whether it is new and within the limits.
func (s *searcher) visit(row Row) bool {
	s.cells += len(row)
	if len(s.seen) == maxSearchRows || s.cells > maxSearchCells {
		s.gaveUp = true
		return false
	}
	s.key = s.key[:0]
	for _, t := range row {
		s.key = binary.AppendUvarint(s.key, uint64(t))
	}
	if _, seen := s.seen[string(s.key)]; seen {
		return false
	}
	s.seen[string(s.key)] = struct{}{}
	return true
}
