package plots

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/num"
)

// Mex draws how the Grundy value of heap, 0 to 20, follows from those of the
// heaps that it can move to.
func Mex(heap int, moves func(heap int) []int) *Figure {
	const last = 20
	if err := within("the heap", heap, 0, last); err != nil {
		return failed(err)
	}
	if moves == nil {
		return noFunction("Mex")
	}
	values, err := grundy.Values(heap, moves)
	if err != nil {
		return failed(err)
	}
	options := slices.Compact(slices.Sorted(slices.Values(moves(heap))))
	var reached []int
	for _, option := range options {
		reached = append(reached, values[option])
	}
	slices.Sort(reached)
	reached = slices.Compact(reached)
	title := fmt.Sprintf("Heap %d reaches the values {%s}, so its own is %d", heap, listed(reached, ", "), values[heap])
	if len(options) == 0 {
		title = fmt.Sprintf("Heap %d has no move, so its value is 0", heap)
	}
	return diagram(title, "", "From heap 0 on, the values are "+listed(values, ", "), 130, func(p *Pen) {
		const row = 84.0
		pitch := (fullWidth - 50.0) / (last + 1)
		x := func(n int) float64 { return 50 + pitch*(float64(n)+0.5) }
		p.text(noteFont, 0, row, "value")
		p.text(noteFont, 0, row+32, "heap")
		for n := range last + 1 {
			p.text(smallFont, x(n), row+32, whole(n))
			if n > heap {
				p.card(mist, x(n), row, pitch-3, 30)
				continue
			}
			fill := pick(n == heap, amber, pick(slices.Contains(options, n), blue, paleBlue))
			p.badge(fill, labelFont.strong(), x(n), row, pitch-3, 30, whole(values[n]))
		}
		for _, option := range options {
			rise := min(125, 24+16*float64(heap-option))
			p.arrow(rust, x(heap), row-17, (x(heap)+x(option))/2, row-17-rise, x(option), row-17)
		}
	})
}

// Period draws a game's Grundy values through three periods, if that takes at
// most 600 heaps.
func Period(game *grundy.Game) *Figure {
	if game == nil {
		return refuse("there is no game to draw")
	}
	period, err := game.Period()
	if err != nil {
		return failed(err)
	}
	count := max(period.Start+3*period.Length, 20)
	if count > 600 {
		return refuse("the values repeat every %d heaps from heap %d on, which is too long to draw", period.Length, period.Start)
	}
	values, err := game.Values(count - 1)
	if err != nil {
		return failed(err)
	}
	colour := func(heap int) color.RGBA {
		if heap < period.Start {
			return silver
		}
		return pick((heap-period.Start)/period.Length%2 == 0, blue, amber)
	}
	f := bars("heap", "Grundy value", 0, values, colour)
	// A band under the axis shows the periods where the value is 0 too.
	chart := f.panels[0]
	chart.Y.Min = -chart.Y.Max / 20
	chart.Add(sketch(func(p *Pen) {
		for heap := range values {
			p.box(colour(heap), float64(heap)-0.5, chart.Y.Min, float64(heap)+0.5, chart.Y.Min/2)
		}
	}))
	f.title = fmt.Sprintf("The values repeat every %s, from heap %d on", num.Counted(period.Length, "heap"), period.Start)
	f.note = "The colour changes with each new period"
	f.description = "Bar chart. One period reads " + listed(values[period.Start:][:period.Length], ", ")
	return f
}

// Wrapped writes values in up to 16 rows of 1 to 40, and marks each that
// differs from the last one in its column. A period shows as constant columns.
func Wrapped(values []int, perRow int) *Figure {
	if err := within("the length of a row", perRow, 1, 40); err != nil {
		return failed(err)
	}
	if err := within("the number of values", len(values), 1, 16*perRow); err != nil {
		return failed(err)
	}
	var odd []int
	for n, value := range values {
		if value != values[n+(len(values)-1-n)/perRow*perRow] {
			odd = append(odd, n)
		}
	}
	title := fmt.Sprintf("In rows of %d, every column is constant", perRow)
	if len(odd) > 0 {
		title = fmt.Sprintf("In rows of %d, the last value to break its column is at heap %d", perRow, odd[len(odd)-1])
	}
	const labels, h = 80.0, 27.0
	w := min((fullWidth-labels)/float64(perRow), 44)
	return diagram(title, "", "Heaps that break their column: "+listed(odd, ", "), h*float64((len(values)-1)/perRow+1), func(p *Pen) {
		for n, value := range values {
			y := h * (float64(n/perRow) + 0.5)
			if n%perRow == 0 {
				p.text(noteFont, 0, y, fmt.Sprint("heap ", n))
			}
			p.badge(pick(slices.Contains(odd, n), amber, mist), labelFont, labels+w*(float64(n%perRow)+0.5), y, w-2, h-2, whole(value))
		}
	}).keyed(swatch{amber, "differs from the bottom of its column"})
}

// Wythoff draws the losing positions of Wythoff's game with heaps below side,
// 2 to 400, and the lines of slope φ and 1/φ.
func Wythoff(side int) *Figure {
	if err := within("the side of the grid", side, 2, maxSide); err != nil {
		return failed(err)
	}
	var pairs [][2]int
	for k := 0; ; k++ {
		a, b, err := grundy.WythoffPair(k)
		if err != nil {
			return failed(err)
		}
		if b >= side {
			break
		}
		pairs = append(pairs, [2]int{a, b})
	}
	edge := float64(side) - 0.5
	f := lattice("heap A", "heap B", square(0, side-1), func(int, int) color.RGBA { return mist }, sketch(func(p *Pen) {
		p.line(rust, 1.25, edge/math.Phi, edge, 0, 0, edge, edge/math.Phi)
		p.text(labelFont.in(rust).right(), 0.5*edge, 0.92*edge, "slope φ")
		p.text(labelFont.in(rust), 0.88*edge, 0.42*edge, "slope 1/φ")
		radius := max(1.5, 0.42*float64(p.x(1)-p.x(0)))
		for _, pair := range pairs {
			p.disc(blue, float64(pair[0]), float64(pair[1]), radius)
			p.disc(blue, float64(pair[1]), float64(pair[0]), radius)
		}
	}))
	f.title = "The losing positions hug two straight lines"
	f.description = "The lines have slopes φ and 1/φ. The losing pairs, and their mirror images, are " + listed(pairs, ", ")
	return f
}
