package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/solvers/nim"
)

// The layout of heaps.
const (
	heapRow     = 40.0
	heapLabel   = 56.0
	abreast     = 20  // counters in a line
	maxCounters = 100 // a larger heap is only a number
)

// heapRows is the layout of some heaps as lines of counters.
type heapRows struct {
	names                      []string
	tops                       []float64
	left, pitch, width, height float64
}

// newHeapRows makes room for some heaps as they were at the start and as they are now, from a height down.
func newHeapRows(start, now []int, names []string, top, room float64) heapRows {
	r, longest := heapRows{names: slices.Clone(names), left: heapLabel, height: top}, 0
	for i := range max(len(start), len(now)) {
		if len(r.names) == i {
			r.names = append(r.names, nim.HeapName(i))
		}
		size := 0
		for _, heaps := range [][]int{start, now} {
			if i < len(heaps) {
				r.left = max(r.left, min(8*float64(len(fmt.Sprintf("%s = %d", r.names[i], heaps[i]))), 200))
				size = max(size, pick(heaps[i] <= maxCounters, heaps[i], 0))
			}
		}
		r.tops, r.height, longest = append(r.tops, r.height), r.height+heapRow*float64(max(size-1, 0)/abreast+1), max(longest, min(size, abreast))
	}
	r.pitch = min(heapRow, (room-r.left)/float64(max(longest, 1)))
	r.width = r.left + r.pitch*(float64(longest)+0.5)
	return r
}

func (r heapRows) at(heap, counter int) (x, y float64) {
	return r.left + r.pitch*(float64(counter%abreast)+0.5), r.tops[heap] + heapRow*(float64(counter/abreast)+0.5)
}

// firstChange returns the first heap that differs and how many do, or 0 of them if the number of heaps has changed.
func firstChange(a, b []int) (first, count int) {
	for i := len(a) - 1; i >= 0 && len(a) == len(b); i-- {
		if a[i] != b[i] {
			first, count = i, count+1
		}
	}
	return first, count
}

// drawHeaps draws counters. A click on one makes the move that takes it and those after it, and
// changes no earlier heap. If several moves do, it makes the one that changes the fewest heaps, if there is one.
func drawHeaps[P any](pen *plots.Pen, r heapRows, s Scene[P], heapsOf func(P) []int) {
	now := heapsOf(s.Now)
	type claim struct{ move, changes int }
	claims := map[[2]int]claim{}
	for move, next := range s.Next {
		if i, count := firstChange(now, heapsOf(next)); count > 0 {
			counter := [2]int{i, heapsOf(next)[i]}
			if old, taken := claims[counter]; !taken || count <= old.changes {
				claims[counter] = claim{pick(count == old.changes, -1, move), count}
			}
		}
	}
	for i, heap := range now {
		_, y := r.at(i, 0)
		pen.TextFrom(plots.Ink, 0, y, 14, fmt.Sprintf("%s = %d", r.names[i], heap))
		for j := 0; j < heap && heap <= maxCounters; j++ {
			x, y := r.at(i, j)
			pen.Disc(plots.Blue, x, y, 0.36*r.pitch, "")
			if c, taken := claims[[2]int{i, j}]; taken && c.move >= 0 {
				s.target(c.move, x, y, r.pitch-1, heapRow-4)
			}
		}
	}
	for _, turn := range s.Latest {
		from, to := heapsOf(turn.From), heapsOf(turn.To)
		for i := 0; i < len(now) && len(from) == len(now) && len(to) == len(now); i++ {
			for j := max(to[i], now[i], 0); j < from[i] && from[i] <= maxCounters; j++ {
				if x, y := r.at(i, j); x < r.width && y < append(r.tops[1:len(r.tops):len(r.tops)], r.height)[i] {
					ghost(pen, turn.Computer, x, y, 0.36*r.pitch)
				}
			}
		}
	}
}
