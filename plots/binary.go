package plots

import (
	"fmt"
	"math/bits"

	"github.com/invariants/invariants/solvers/num"
)

// Doubling draws n, 2n, their sum and their XOR in binary, for n below 2^18,
// and marks the columns where a carry starts.
func Doubling(n int) *Figure {
	if err := within("n", n, 0, 1<<(maxBits-2)-1); err != nil {
		return failed(err)
	}
	rows := []struct {
		name  string
		value int
	}{{"n", n}, {"2n", 2 * n}, {"n + 2n", 3 * n}, {"n XOR 2n", n ^ 2*n}}
	clash := n & (2 * n)
	title := fmt.Sprintf("n = %d: nothing carries, so the sum equals the XOR", n)
	if clash != 0 {
		title = fmt.Sprintf("n = %d: two ones meet in %s, so the sum and the XOR differ", n, num.Counted(bits.OnesCount(uint(clash)), "column"))
	}
	description := fmt.Sprintf("In binary n is %b, 2n is %b, their sum is %b and their XOR is %b", n, 2*n, 3*n, n^2*n)
	width := max(bits.Len(uint(3*n)), 1)
	pitch := min(40, 520/float64(width))
	return diagram(title, "", description, 4*heapRow+34, func(p *Pen) {
		column := func(bit int) float64 { return 160 + pitch*(float64(width-bit)-0.5) }
		for bit := range width {
			if clash>>bit&1 == 1 {
				p.card(amber, column(bit), 20+heapRow, pitch-1, 2*heapRow)
				p.text(smallFont.in(rust).fit("carry", pitch-2), column(bit), 10, "carry")
			}
		}
		p.line(silver, 1, 0, 26+2*heapRow, column(0)+pitch/2, 26+2*heapRow)
		for i, row := range rows {
			y := 20 + heapRow*(float64(i)+0.5) + pick(i < 2, 0.0, 12)
			p.text(labelFont.right(), 145, y, fmt.Sprintf("%s = %d", row.name, row.value))
			for bit := range width {
				drawBit(p, column(bit), y, pitch-7, heapRow-7, row.value>>bit&1 == 1)
			}
		}
	})
}

// Patterns draws the strings of 2 to 7 bits that have no adjacent ones, split
// by how they start.
func Patterns(length int) *Figure {
	if err := within("the number of bits", length, 2, 7); err != nil {
		return failed(err)
	}
	var groups [2][]int
	for n := range 1 << length {
		if n&(2*n) == 0 {
			groups[n>>(length-1)] = append(groups[n>>(length-1)], n)
		}
	}
	a, b := len(groups[0]), len(groups[1])
	title := fmt.Sprintf("%d = %d + %d: the strings of %d bits are made from shorter ones", a+b, a, b, length)
	description := fmt.Sprintf("%d strings start with 0 and %d start with 10", a, b)
	const cell = 23.0
	return diagram(title, "", description, 32+cell*float64(a), func(p *Pen) {
		for top, group := range groups {
			p, fixed := p.moved(float64(top)*fullWidth/2, 30), top+1
			p.text(labelFont.left(), 0, -18, fmt.Sprintf("%s, then any such string of %s", pick(top == 0, "0", "10"), num.Counted(length-fixed, "bit")))
			p.card(paleAmber, cell*float64(fixed)/2+4, cell*float64(len(group))/2, cell*float64(fixed)+6, cell*float64(len(group))+4)
			for row, n := range group {
				y := cell * (float64(row) + 0.5)
				for i := range length {
					drawBit(p, 4+cell*(float64(i)+0.5)+pick(i < fixed, 0.0, 10), y, cell-3, cell-3, n>>(length-1-i)&1 == 1)
				}
				p.text(noteFont, cell*float64(length)+24, y, "= "+whole(n))
			}
		}
	})
}
