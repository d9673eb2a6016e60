package plots

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/invariants/invariants/solvers/linear"
	"github.com/invariants/invariants/solvers/num"
)

// Colouring writes a weight on each cell of a board of up to 50 by 50, darker where it is larger.
func Colouring(title string, board linear.Board, weights []int) *Figure {
	var v linear.Invariant
	for _, weight := range weights {
		v.Weights = append(v.Weights, big.NewInt(int64(weight)))
	}
	return colourings(title, board, []linear.Invariant{v}, false)
}

// Colourings draws invariants of a board side by side, as [Colouring] does. It has room for the first 12.
func Colourings(title string, board linear.Board, invariants []linear.Invariant) *Figure {
	const most = 12
	if len(invariants) == 0 {
		return refuse("there is no invariant to draw")
	}
	f := colourings(title, board, invariants[:min(len(invariants), most)], true)
	if len(invariants) > most {
		f.note = fmt.Sprintf("The first %d of %d", most, len(invariants))
	}
	return f
}

func colourings(title string, board linear.Board, invariants []linear.Invariant, captioned bool) *Figure {
	const widest, gap = 50, 16.0
	columns, rows := 0, 0
	for _, cell := range board {
		if err := cmp.Or(within("a cell's x", cell.X, 0, widest-1), within("a cell's y", cell.Y, 0, widest-1)); err != nil {
			return failed(err)
		}
		columns, rows = max(columns, cell.X+1), max(rows, cell.Y+1)
	}
	var told []string
	for i, v := range invariants {
		if len(board) == 0 || len(v.Weights) != len(board) || slices.Contains(v.Weights, nil) {
			return refuse("a colouring needs a weight for each cell, and here are %s for %d", num.Counted(len(v.Weights), "weight"), len(board))
		}
		told = append(told, pick(captioned, fmt.Sprintf("Invariant %d, %s, reads ", i+1, v.Kind()), "Row by row, the cells read ")+listed(v.Weights, " "))
	}
	abreast := min(len(invariants), max(1, 34/(columns+1)))
	if len(invariants) == 4 && abreast == 3 {
		abreast = 2
	}
	side := min(pick(len(invariants) == 1, 38.0, 28), (fullWidth-gap*float64(abreast-1))/float64(abreast*columns), 600/float64(rows))
	top := pick(captioned, 24.0, 0)
	width, height := side*float64(columns)+gap, side*float64(rows)+top+gap
	board = slices.Clone(board)
	return diagram(title, "", listed(told, ". "), height*float64((len(invariants)-1)/abreast+1)-gap, func(p *Pen) {
		for i, v := range invariants {
			p := p.moved(width*float64(i%abreast), height*float64(i/abreast))
			if caption := fmt.Sprintf("%d: %s", i+1, v.Kind()); captioned {
				p.text(noteFont.in(ink), 0, 9, noteFont.shorten(caption, vg.Length(width)))
			}
			values := slices.CompactFunc(slices.SortedFunc(slices.Values(v.Weights), (*big.Int).Cmp), func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
			for j, cell := range board {
				rank, _ := slices.BinarySearchFunc(values, v.Weights[j], (*big.Int).Cmp)
				label := pick(v.Weights[j].BitLen() < 40, whole(int(v.Weights[j].Int64())), "…")
				p.badge(ramp(0.04+0.71*float64(rank)/float64(max(len(values)-1, 1))), labelFont.sized(min(14, 0.62*side)),
					side*(float64(cell.X)+0.5), top+side*(float64(cell.Y)+0.5), side-1.5, side-1.5, label)
			}
		}
	})
}
