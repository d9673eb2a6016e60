package plots

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/invariants/invariants/solvers/nim"
	"github.com/invariants/invariants/solvers/num"
)

// What the pictures of Nim have room for.
const (
	maxHeaps    = 8
	maxCounters = 40
	maxBundled  = 31 // counters drawn beside their binary digits
	maxBits     = 20
	heapRow     = 36.0
)

func checkHeaps(heaps []int, largest int) error {
	if err := within("the number of heaps", len(heaps), 1, maxHeaps); err != nil {
		return err
	}
	for _, heap := range heaps {
		if err := within("a heap", heap, 0, largest); err != nil {
			return err
		}
	}
	return nil
}

// Heaps draws a Nim position: 1 to 8 heaps of up to 40 counters.
func Heaps(heaps ...int) *Figure {
	if err := checkHeaps(heaps, maxCounters); err != nil {
		return failed(err)
	}
	pitch := min(30, 590/float64(slices.Max(heaps)+1))
	title := fmt.Sprintf("The Nim position (%s)", listed(heaps, ", "))
	return diagram(title, "", "Each heap is a row of counters", heapRow*float64(len(heaps)), func(p *Pen) {
		for i, heap := range heaps {
			y := heapRow * (float64(i) + 0.5)
			p.text(labelFont.left(), 0, y, "heap "+nim.HeapName(i))
			for j := range heap {
				p.disc(blue, 85+pitch*float64(j), y, 0.42*pitch)
			}
		}
	})
}

// Columns draws 1 to 8 heaps, each below 2^20, in binary, and says which
// columns hold an odd number of ones.
func Columns(heaps ...int) *Figure { return NimMove(heaps, heaps) }

// NimMove draws the position after as Columns does, and outlines the counters
// and the binary digits that have changed since before.
func NimMove(before, after []int) *Figure {
	for _, heaps := range [][]int{before, after} {
		if err := checkHeaps(heaps, 1<<maxBits-1); err != nil {
			return failed(err)
		}
	}
	if len(before) != len(after) {
		return refuse("a move keeps the number of heaps, but %d became %d", len(before), len(after))
	}
	sum, note := 0, ""
	for i, heap := range after {
		sum ^= heap
		if heap != before[i] {
			note += fmt.Sprintf("Heap %s went from %d to %d. ", nim.HeapName(i), before[i], heap)
		}
	}
	title := fmt.Sprintf("(%s): every column is even, so the XOR is 0", listed(after, ", "))
	if sum != 0 {
		title = fmt.Sprintf("(%s): %s, so the XOR is %d", listed(after, ", "), num.Counted(bits.OnesCount(uint(sum)), "odd column"), sum)
	}
	largest := max(slices.Max(before), slices.Max(after), 1)
	width := bits.Len(uint(largest))
	var binary []string
	for _, heap := range after {
		binary = append(binary, fmt.Sprintf("%0*b", width, heap))
	}
	description := fmt.Sprintf("In binary the heaps are %s, and their XOR is %0*b", listed(binary, ", "), width, sum)

	pitch := min(44, 580/float64(width))
	return diagram(title, note, description, heapRow*float64(len(after)+1)+30, func(p *Pen) {
		column := func(bit int) float64 { return 100 + pitch*(float64(width-bit)-0.5) }
		bottom := 26 + heapRow*(float64(len(after))+0.5)
		p.text(labelFont.left(), 0, bottom, "ones")
		for bit := range width {
			odd := sum>>bit&1 == 1
			p.text(smallFont, column(bit), 10, pick(width <= 10, whole(1<<bit), "2"+superscript(bit)))
			p.badge(pick(odd, amber, mist), labelFont.sized(13), column(bit), bottom+2, pitch-4, 26, pick(odd, "odd", "even"))
		}
		p.line(silver, 1, 0, bottom-heapRow/2, column(-1)-pitch/2, bottom-heapRow/2)
		for i, heap := range after {
			y := 22 + heapRow*(float64(i)+0.5)
			p.text(labelFont.left(), 0, y, fmt.Sprintf("%s = %d", nim.HeapName(i), heap))
			for bit := range width {
				if (heap^before[i])>>bit&1 == 1 {
					p.card(amber, column(bit), y, pitch-1, heapRow-1)
				}
				drawBit(p, column(bit), y, pitch-7, heapRow-7, heap>>bit&1 == 1)
			}
			if largest <= maxBundled {
				drawBundles(p.moved(column(-1)+6, y), fullWidth-column(-1)-6, largest, heap, before[i])
			}
		}
	})
}

func drawBit(p *Pen, x, y, w, h float64, one bool) {
	p.badge(pick(one, blue, mist), labelFont.sized(min(15, 0.7*h)), x, y, w, h, pick(one, "1", "0"))
}

// drawBundles draws a heap's counters in powers of two, then outlines of those it has lost.
func drawBundles(p *Pen, room float64, largest, heap, before int) {
	const gap = 0.6 // between bundles, in counters
	pitch, x := min(22, room/(float64(largest)+5*gap)), 0.0
	for bit := bits.Len(uint(heap)) - 1; bit >= 0; bit-- {
		if heap>>bit&1 == 0 {
			continue
		}
		size := float64(int(1) << bit)
		p.card(paleBlue, x+pitch*size/2, 0, pitch*size+2, pitch+4)
		for range 1 << bit {
			p.disc(blue, x+pitch/2, 0, 0.36*pitch)
			x += pitch
		}
		x += gap * pitch
	}
	for range before - heap {
		p.ring(rust, x+pitch/2, 0, 0.36*pitch)
		x += pitch
	}
}
