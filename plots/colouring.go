package plots

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"github.com/invariants/invariants/solvers/linear"
	"github.com/invariants/invariants/solvers/num"
)

// Colouring writes a weight on each cell of a board of up to 50 by 50, darker where it is larger.
func Colouring(title string, board linear.Board, weights []int) *Figure {
	return ColouringWithLine(title, board, weights, 0)
}

// ColouringWithLine is [Colouring] with a line across the board, under so many rows. With 0 there is no line.
func ColouringWithLine(title string, board linear.Board, weights []int, rows int) *Figure {
	var v linear.Invariant
	for _, weight := range weights {
		v.Weights = append(v.Weights, big.NewInt(int64(weight)))
	}
	return colourings(title, board, []linear.Invariant{v}, nil, rows)
}

// Weights is [Colouring] for big numbers, such as the weights of a [linear.Monovariant].
func Weights(title string, board linear.Board, weights []*big.Int) *Figure {
	return colourings(title, board, []linear.Invariant{{Weights: weights}}, nil, 0)
}

// Colourings draws invariants of a board side by side, as [Colouring] does. It has room for the first 12.
func Colourings(title string, board linear.Board, invariants []linear.Invariant) *Figure {
	return ColouringsFor(title, board, invariants, linear.Verdict{})
}

// ColouringsFor is [Colourings], but always draws the invariant that a verdict cites, and says which it is.
func ColouringsFor(title string, board linear.Board, invariants []linear.Invariant, verdict linear.Verdict) *Figure {
	const most = 12
	if len(invariants) == 0 {
		return refuse("there is no invariant to draw")
	} else if verdict.Separated && (verdict.By < 0 || verdict.By >= len(invariants)) {
		return refuse("the verdict cites invariant %d, but there are only %d", verdict.By+1, len(invariants))
	}
	var drawn []linear.Invariant
	var numbers []int
	var notes []string
	late := verdict.Separated && verdict.By >= most
	for i, v := range invariants {
		if i < pick(late, most-1, most) || late && i == verdict.By {
			drawn, numbers = append(drawn, v), append(numbers, i+1)
		}
	}
	if late {
		notes = append(notes, fmt.Sprintf("The first %d of %d, and number %d", most-1, len(invariants), verdict.By+1))
	} else if len(invariants) > most {
		notes = append(notes, fmt.Sprintf("The first %d of %d", most, len(invariants)))
	}
	if verdict.Separated {
		notes = append(notes, fmt.Sprintf("Number %d rules out the goal", verdict.By+1))
	}
	f := colourings(title, board, drawn, numbers, 0)
	f.note = strings.Join(notes, ". ")
	return f
}

// colourings gives the invariants captions if they have numbers.
func colourings(title string, board linear.Board, invariants []linear.Invariant, numbers []int, line int) *Figure {
	const widest, gap = 50, 16.0
	columns, rows := 0, 0
	for _, cell := range board {
		if err := cmp.Or(within("a cell's x", cell.X, 0, widest-1), within("a cell's y", cell.Y, 0, widest-1)); err != nil {
			return failed(err)
		}
		columns, rows = max(columns, cell.X+1), max(rows, cell.Y+1)
	}
	if err := within("the number of rows above the line", line, 0, rows); err != nil {
		return failed(err)
	}
	var told []string
	for i, v := range invariants {
		if len(board) == 0 || len(v.Weights) != len(board) || slices.Contains(v.Weights, nil) {
			return refuse("a colouring needs a weight for each cell, and here are %s for %d", num.Counted(len(v.Weights), "weight"), len(board))
		}
		lead := "Row by row, the cells read "
		if numbers != nil {
			lead = fmt.Sprintf("Invariant %d, %s, reads ", numbers[i], v.Kind())
		}
		told = append(told, lead+listed(v.Weights, " "))
	}
	if line > 0 {
		told = append(told, "A line runs under the first "+num.Counted(line, "row"))
	}
	abreast := min(len(invariants), max(1, 34/(columns+1)))
	if len(invariants) == 4 && abreast == 3 {
		abreast = 2
	}
	side := min(pick(len(invariants) == 1, 38.0, 28), (fullWidth-gap*float64(abreast-1))/float64(abreast*columns), 600/float64(rows))
	top := pick(numbers != nil, 24.0, 0)
	width, height := side*float64(columns)+gap, side*float64(rows)+top+gap
	board = slices.Clone(board)
	return diagram(title, "", listed(told, ". "), height*float64((len(invariants)-1)/abreast+1)-gap, func(p *Pen) {
		for i, v := range invariants {
			p := p.moved(width*float64(i%abreast), height*float64(i/abreast))
			if numbers != nil {
				p.text(noteFont.in(ink), 0, 9, noteFont.shorten(fmt.Sprintf("%d: %s", numbers[i], v.Kind()), vg.Length(width)))
			}
			values := slices.CompactFunc(slices.SortedFunc(slices.Values(v.Weights), (*big.Int).Cmp), func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
			for j, cell := range board {
				rank, _ := slices.BinarySearchFunc(values, v.Weights[j], (*big.Int).Cmp)
				label := pick(v.Weights[j].BitLen() < 40, whole(int(v.Weights[j].Int64())), "…")
				p.badge(ramp(0.04+0.71*float64(rank)/float64(max(len(values)-1, 1))), labelFont.sized(min(14, 0.62*side)),
					side*(float64(cell.X)+0.5), top+side*(float64(cell.Y)+0.5), side-1.5, side-1.5, label)
			}
			if y := top + side*float64(line); line > 0 {
				p.line(Rust, 4, 0, y, side*float64(columns), y)
			}
		}
	})
}
