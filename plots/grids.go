package plots

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// The largest side of a grid, and the largest with room to tell its cells apart.
const (
	maxSide     = 400
	maxRoomy    = 40
	maxNumbered = 17
)

// square returns the cells from low to high on both axes.
func square(low, high int) image.Rectangle { return image.Rect(low, low, high+1, high+1) }

// lattice returns a figure of square cells, each centred on its whole numbers.
// Sketches in over are drawn on top.
func lattice(x, y string, cells image.Rectangle, colour func(x, y int) color.RGBA, over ...plot.Plotter) *Figure {
	p := axes(x, y)
	side := max(cells.Dx(), cells.Dy())
	p.X.Min, p.X.Max = float64(cells.Min.X)-0.5, float64(cells.Max.X)-0.5
	p.Y.Min, p.Y.Max = float64(cells.Min.Y)-0.5, float64(cells.Max.Y)-0.5
	most := pick(side <= maxNumbered, maxNumbered, 9)
	p.X.Tick.Marker = roundTicks{whole: true, most: (most*cells.Dx() + side - 1) / side}
	p.Y.Tick.Marker = roundTicks{whole: true, most: (most*cells.Dy() + side - 1) / side}
	p.Add(sketch(func(pen *Pen) {
		for j := cells.Min.Y; j < cells.Max.Y; j++ {
			start := cells.Min.X
			for i := start; i < cells.Max.X; i++ {
				if c := colour(i, j); i+1 == cells.Max.X || colour(i+1, j) != c {
					pen.box(c, float64(start)-0.5, float64(j)-0.5, float64(i)+0.5, float64(j)+0.5)
					start = i + 1
				}
			}
		}
		if side > maxRoomy {
			return
		}
		rule := func(from, to vg.Point, half vg.Point) {
			pen.fill(paper, vg.Rectangle{Min: from.Sub(half), Max: to.Add(half)}.Path())
		}
		for edge := p.X.Min + 1; edge < p.X.Max; edge++ {
			rule(pen.at(edge, p.Y.Min), pen.at(edge, p.Y.Max), vg.Point{X: 0.5})
		}
		for edge := p.Y.Min + 1; edge < p.Y.Max; edge++ {
			rule(pen.at(p.X.Min, edge), pen.at(p.X.Max, edge), vg.Point{Y: 0.5})
		}
	}))
	p.Add(over...)
	return &Figure{width: 480, height: 420, panels: []*plot.Plot{p}, square: true}
}

// numbering writes each cell's value on a lattice that has room for it.
func numbering(cells image.Rectangle, value func(x, y int) int, colour func(x, y int) color.RGBA) sketch {
	return func(p *Pen) {
		if max(cells.Dx(), cells.Dy()) > maxNumbered {
			return
		}
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				s := whole(value(x, y))
				p.text(labelFont.sized(13).in(inkOn(colour(x, y))).fit(s, 0.84*float64(p.x(1)-p.x(0))), float64(x), float64(y), s)
			}
		}
	}
}

// tabulate calls f once for each cell, so that drawing never runs a reader's code.
func tabulate[T any](side int, f func(x, y int) T) []T {
	cells := make([]T, side*side)
	for i := range cells {
		cells[i] = f(i%side, i/side)
	}
	return cells
}

// Marks draws the pairs (x, y) below side, 1 to 400, with the marked ones dark.
func Marks(title, x, y string, side int, marked func(x, y int) bool) *Figure {
	if err := within("the side of the grid", side, 1, maxSide); err != nil {
		return failed(err)
	}
	if marked == nil {
		return noFunction("Marks")
	}
	cells := tabulate(side, marked)
	var dark []string
	for i, on := range cells {
		if on {
			dark = append(dark, fmt.Sprintf("(%d, %d)", i%side, i/side))
		}
	}
	f := lattice(x, y, square(0, side-1), func(x, y int) color.RGBA { return pick(cells[y*side+x], blue, mist) })
	f.title = title
	f.description = fmt.Sprintf("Grid of %s against %s, each from 0 to %d. Dark cells: %s", y, x, side-1, listed(dark, ", "))
	return f
}

// Numbers draws value(x, y) for x and y below side, 1 to 400, darker where it
// is larger. Up to a side of 17 it writes the values in.
func Numbers(title, x, y string, side int, value func(x, y int) int) *Figure {
	if err := within("the side of the grid", side, 1, maxSide); err != nil {
		return failed(err)
	}
	if value == nil {
		return noFunction("Numbers")
	}
	cells := tabulate(side, value)
	low, high := slices.Min(cells), slices.Max(cells)
	at := func(x, y int) int { return cells[y*side+x] }
	colour := func(x, y int) color.RGBA {
		return ramp((float64(at(x, y)) - float64(low)) / max(1, float64(high)-float64(low)))
	}
	var diagonal []int
	for i := range side {
		diagonal = append(diagonal, at(i, side-1-i))
	}
	f := lattice(x, y, square(0, side-1), colour, numbering(square(0, side-1), at, colour))
	f.title, f.note = title, fmt.Sprintf("Darker is larger, from %s to %s", whole(low), whole(high))
	f.description = fmt.Sprintf("Grid of %s against %s, each from 0 to %d. The top row reads %s. The falling diagonal reads %s",
		y, x, side-1, listed(cells[(side-1)*side:], ", "), listed(diagonal, ", "))
	return f
}

// Board writes the numbers below count, 1 to 512, in rows of perRow, 1 to 32,
// with the marked ones dark. It has room for 16 rows.
func Board(title string, count, perRow int, marked func(n int) bool) *Figure {
	if err := within("the length of a row", perRow, 1, 32); err != nil {
		return failed(err)
	}
	if err := within("the count of numbers", count, 1, 16*perRow); err != nil {
		return failed(err)
	}
	if marked == nil {
		return noFunction("Board")
	}
	var dark []int
	for n := range count {
		if marked(n) {
			dark = append(dark, n)
		}
	}
	w, h := min(fullWidth/float64(perRow), 60), 30.0
	description := fmt.Sprintf("The numbers 0 to %d in rows of %d. Dark: %s", count-1, perRow, listed(dark, ", "))
	return diagram(title, "", description, h*float64((count-1)/perRow+1), func(p *Pen) {
		for n := range count {
			x, y := w*(float64(n%perRow)+0.5), h*(float64(n/perRow)+0.5)
			p.badge(pick(slices.Contains(dark, n), blue, mist), labelFont, x, y, w-3, h-3, whole(n))
		}
	})
}

// pick returns yes if condition holds, and no otherwise.
func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
