package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"iter"
	"slices"

	"gonum.org/v1/plot"

	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

// timeAxes returns a plot of bowls first to last across, with time running down to end.
func timeAxes(unit string, first, last, end int) *plot.Plot {
	p := axes("bowl", unit)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = float64(first)-0.5, float64(last)+0.5, -0.5, float64(end)+0.5
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	return p
}

// SpaceTime draws the whole history of one pile of 1 to 500 beans. Each row is
// a round, in which every bowl that can fire does so once.
func SpaceTime(pile int) *Figure {
	if err := within("the number of beans", pile, 1, 500); err != nil {
		return failed(err)
	}
	rounds, err := beans.Rounds(beans.Row(pile), beans.OncePerRound)
	if err != nil {
		return failed(err)
	}
	game, err := beans.Play(beans.Row(pile), beans.AllAtOnce)
	if err != nil {
		return failed(err)
	}
	var end beans.State
	f := spaceTime("round", rounds, 0, func(yield func(beans.State) bool) {
		game(func(state beans.State) bool { end = state; return yield(state) })
	})
	f.title = fmt.Sprintf("A pile of %s settles in %s, over %s", num.Counted(pile, "bean"), num.Counted(end.Moves, "move"), num.Counted(rounds, "round"))
	f.description = fmt.Sprintf("Time runs down. The beans start in bowl 0 and spread to bowls %s to %d", whole(end.First), -end.First)
	return f
}

// spaceTime draws a start and so many steps, which all show the same bowls, in the colours of countShades.
func spaceTime(unit string, steps, take int, states iter.Seq[beans.State]) *Figure {
	// With more steps than rows of pixels, a row shows each bowl at its fullest.
	every := steps/chartHeight + 1
	var rows [][]int
	var end beans.State
	seen := 0
	for end = range states {
		if seen%every == 0 {
			rows = append(rows, make([]int, len(end.Counts)))
		}
		for j, count := range end.Counts {
			rows[len(rows)-1][j] = max(rows[len(rows)-1][j], count)
		}
		seen++
	}
	key, shade := countShades(take)

	p := timeAxes(unit, end.First-1, end.First+len(end.Counts), steps)
	// The ending stands again, as a band of its own underneath.
	over, band := p.Y.Max, 0.025*float64(seen)
	p.Y.Max += 4 * band
	p.Y.Tick.Marker = append(plot.ConstantTicks(roundTicks{whole: true}.Ticks(-0.5, over)), plot.Tick{Value: over + 2.5*band, Label: pick(take > 0 && slices.Max(end.Counts) >= take, "last", "end")})
	p.Add(sketch(func(pen *Pen) {
		draw := func(counts []int, top, bottom float64) {
			for j, count := range counts {
				x := float64(end.First + j)
				pen.box(shade(count), x-0.5, top, x+0.5, bottom)
			}
		}
		for i, row := range rows {
			draw(row, float64(i*every)-0.5, min(float64((i+1)*every)-0.5, over))
		}
		draw(end.Counts, over+band, p.Y.Max)
	}))
	return &Figure{
		note: pick(every > 1, "Each line shows the most that a bowl holds in "+num.Counted(every, unit), "Each line is one "+unit),
		key:  key, width: fullWidth, height: chartHeight + 30, panels: []*plot.Plot{p},
	}
}

// Orders draws which bowl fires at each move of one game, of at most 59 beans,
// played in three different orders.
func Orders(counts ...int) *Figure {
	f := &Figure{width: fullWidth, height: chartHeight + 30}
	var lengths []int
	for _, order := range []beans.Order{beans.Leftmost, beans.Rightmost, beans.Random(1)} {
		states, err := shortGame(counts, order)
		if err != nil {
			return failed(err)
		}
		moves := len(states) - 1
		lengths = append(lengths, moves)
		p := timeAxes("move", states[0].First, states[0].First+len(states[0].Counts)-1, moves)
		p.Title.Text, p.X.Tick.Marker = order.String(), roundTicks{whole: true, most: 6}
		tally := map[int]int{}
		for _, state := range states[1:] {
			tally[state.Fired[0]]++
		}
		p.Y.Tick.Marker = plot.ConstantTicks(roundTicks{whole: true}.Ticks(0, float64(max(moves, 1))))
		p.Y.Max += 0.08 * float64(moves)
		p.Add(sketch(func(pen *Pen) {
			for bowl, times := range tally {
				pen.line(mist, 1, float64(bowl), 0, float64(bowl), float64(moves))
				if s := whole(times); smallFont.width(s) < pen.x(1)-pen.x(0)-2 {
					pen.text(smallFont.strong().in(rust), float64(bowl), 1.06*float64(moves), s)
				}
			}
			for _, state := range states[1:] {
				pen.disc(blue, float64(state.Fired[0]), float64(state.Moves), min(max(200/float64(moves), 1), 4))
			}
		}))
		f.panels = append(f.panels, p)
	}
	f.title = fmt.Sprintf("Three ways to play (%s) take %d, %d and %d moves", listed(counts, ", "), lengths[0], lengths[1], lengths[2])
	f.note = "A dot shows the bowl that fired at that move. The numbers underneath count each bowl's dots"
	f.description = "The three panels fire the leftmost bowl, the rightmost bowl and a random bowl"
	return f
}

// Firings draws how many times each bowl fires, for up to 100 bowls holding up
// to 2000 beans in all.
func Firings(counts ...int) *Figure {
	if err := within("the number of bowls", len(counts), 1, 100); err != nil {
		return failed(err)
	}
	for _, count := range append(slices.Clone(counts), total(counts)) {
		if err := within("the number of beans", count, 0, 2000); err != nil {
			return failed(err)
		}
	}
	firings, err := beans.Firings(beans.Row(counts...))
	if err != nil {
		return failed(err)
	}
	if len(firings) == 0 {
		return refuse("no bowl holds two beans, so none fires")
	}
	first := firings[0].Position
	times := make([]int, firings[len(firings)-1].Position-first+1)
	for _, firing := range firings {
		times[firing.Position-first] = firing.Times
	}
	busiest := slices.Max(times)
	f := bars("bowl", "times fired", first, times, func(int) color.RGBA { return blue })
	f.title = fmt.Sprintf("%s in all, and the busiest bowl fires %s", num.Counted(total(times), "move"), num.Counted(busiest, "time"))
	f.description = fmt.Sprintf("Bar chart. From bowl %s on, the bowls fire this many times: %s", whole(first), listed(times, ", "))
	return f
}

// Labelled draws the path of each of 1 to 16 numbered beans in the game of
// beans.Labelled, and picks out the bean to follow.
func Labelled(n, seed, follow int) *Figure {
	if err := cmp.Or(within("the number of beans", n, 1, 16), within("the bean to follow", follow, 1, n)); err != nil {
		return failed(err)
	}
	game, err := beans.Labelled(n, seed)
	if err != nil {
		return failed(err)
	}
	history := slices.Collect(game)
	final := history[len(history)-1]
	order := make([]int, n)
	for i := range order {
		order[i] = i + 1
	}
	slices.SortFunc(order, func(a, b int) int { return final[a-1] - final[b-1] })

	moves := max(len(history)-1, 1)
	p := timeAxes("move", -n/2, n/2, moves)
	p.X.Tick.Marker = roundTicks{whole: true, most: 17}
	p.Y.Max = 1.14 * float64(moves)
	p.Y.Tick.Marker = plot.ConstantTicks(roundTicks{whole: true}.Ticks(0, float64(moves)))
	p.Add(sketch(func(pen *Pen) {
		for i := range n {
			bean := (follow + i) % n // the followed one comes last, on top
			// Each bean keeps to its own lane within a bowl, so that paths do not hide each other.
			lane := 0.55 * (float64(bean) - float64(n-1)/2) / float64(n)
			colour, width := ramp(0.4+0.6*float64(bean)/float64(max(n-1, 1))), 1.5
			if bean+1 == follow {
				colour, width = rust, 3.5
			}
			var path []float64
			for move, positions := range history {
				path = append(path, float64(positions[bean])+lane, float64(move))
			}
			x, y := float64(final[bean])+lane, 1.08*float64(moves)
			pen.line(colour, width, append(path, x, y)...)
			pen.disc(colour, x, y, 11)
			pen.text(labelFont.strong().sized(13).in(inkOn(colour)), x, y, whole(bean+1))
		}
	}))
	return &Figure{
		title:       fmt.Sprintf("Random moves leave %s %s", num.Counted(n, "numbered bean"), pick(slices.IsSorted(order), "in order", "out of order")),
		description: "Each line follows one bean as time runs down. From left to right they end as " + listed(order, ", "),
		width:       fullWidth, height: chartHeight + 70, panels: []*plot.Plot{p},
	}
}
