package boards

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

const maxBeans = 24

// total checks a start, and returns its number of beans.
func total(counts []int, mostBowls int) (sum int) {
	require("the number of bowls", len(counts), 1, mostBowls)
	for _, count := range counts {
		require("the beans in a bowl", count, 0, maxBeans)
		sum += count
	}
	require("the number of beans", sum, 1, maxBeans)
	return sum
}

// drawBowl draws a bowl with the middle of its rim at (x, y), and its number underneath.
func drawBowl(pen *plots.Pen, c color.Color, position, count int, x, y, pitch float64) {
	pen.Bowl(c, x, y, pitch, 44, count)
	pen.Text(plots.Slate, x, y+min(12, 0.3*pitch+2)+11, min(13, 0.55*pitch), position)
}

// Beans lets the reader fire any crowded bowl, from up to 24 beans in up to 12
// bowls, numbered from 0. A move is "fire bowl -1".
func Beans(counts []int, example ...string) { fireBowls(counts, false, example) }

// Moments is [Beans] with the three moments underneath.
func Moments(counts []int, example ...string) { fireBowls(counts, true, example) }

func fireBowls(counts []int, moments bool, example []string) {
	total(counts, 12)
	var now beans.State
	for now = range show.Must(beans.Play(beans.Row(counts...), beans.Leftmost)) {
		break // the start, with every bowl that the game will reach
	}
	before, pitch := now.Moments, min(56, widest/float64(len(now.Counts)))
	width := max(narrowest, pitch*float64(len(now.Counts)))
	name := func(position int) string { return fmt.Sprint("fire bowl ", position) }

	moves := func(offer show.Offer) {
		for _, position := range now.Crowded() {
			offer(name(position), func() { before, now = now.Moments, show.Must(now.Fire(position)) })
		}
	}
	draw := func() show.Figure {
		title := num.Counted(now.Moves, "move") + " so far: fire any amber bowl"
		if now.Crowded() == nil {
			title = "At rest, after " + num.Counted(now.Moves, "move")
		}
		description := fmt.Sprintf("From bowl %d on, the counts are %v", now.First, now.Counts)
		if moments {
			description += fmt.Sprintf(". N is %d, S is %d and Q is %d", now.Moments.Beans, now.Moments.Sum, now.Moments.Squares)
		}
		return plots.Draw(title, width, pick(moments, 164.0, 92), func(pen *plots.Pen) {
			for k, count := range now.Counts {
				x := pitch * (float64(k) + 0.5)
				drawBowl(pen, pick(count >= 2, plots.Amber, plots.Silver), now.First+k, count, x, 56, pitch)
				pen.Target(name(now.First+k), x, 45, pitch-2, 90)
			}
			if moments {
				drawMoment(pen, width/6, "beans N", before.Beans, now.Moments.Beans, now.Moves > 0)
				drawMoment(pen, width/2, "sum S", before.Sum, now.Moments.Sum, now.Moves > 0)
				drawMoment(pen, 5*width/6, "squares Q", before.Squares, now.Moments.Squares, now.Moves > 0)
			}
		}).Described(description)
	}
	show.Play("beans", show.Game{Moves: moves, Draw: draw}, example...)
}

func drawMoment(pen *plots.Pen, x float64, name string, before, now int, moved bool) {
	pen.Card(pick(now == before, plots.Mist, plots.PaleBlue), x, 134, 128, 56, "")
	pen.Text(plots.Ink, x, 125, 14, fmt.Sprintf("%s = %d", name, now))
	if moved {
		pen.Text(plots.Slate, x, 146, 13, fmt.Sprint("was ", before))
	}
}

// Starts lets the reader rearrange up to 24 beans among up to 8 bowls, and shows
// how the game from there ends and how long it takes. A move is "move a bean from 0 to 1".
func Starts(counts []int, example ...string) {
	n, counts := total(counts, 8), slices.Clone(counts)
	first, bowls := -n/2, len(counts)+2*(n/2) // all that any start can reach
	const pitch = 80.0
	small := min(40, widest/float64(bowls))
	name := func(from, step int) string { return fmt.Sprintf("move a bean from %d to %d", from, from+step) }
	steps := func(from int) []int {
		return slices.DeleteFunc([]int{-1, 1}, func(step int) bool { return counts[from] == 0 || from+step < 0 || from+step == len(counts) })
	}

	moves := func(offer show.Offer) {
		for from := range counts {
			for _, step := range steps(from) {
				offer(name(from, step), func() { counts[from]--; counts[from+step]++ })
			}
		}
	}
	draw := func() show.Figure {
		end := show.Must(beans.Solve(beans.Row(counts...)))
		title := "This start takes " + num.Counted(int(end.Moves.Int64()), "move")
		caption := fmt.Sprintf("With N = %d and S = %d, it ends like this:", end.Before.Beans, end.Before.Sum)
		return plots.Draw(title, max(narrowest, pitch*float64(len(counts)), small*float64(bowls)), 216, func(pen *plots.Pen) {
			for from, count := range counts {
				x := pitch * (float64(from) + 0.5)
				drawBowl(pen, plots.Silver, from, count, x, 54, 60)
				for _, step := range steps(from) {
					at := x + 19*float64(step)
					pen.Arrow(plots.Rust, at-10*float64(step), 106, at+11*float64(step), 106)
					pen.Target(name(from, step), at, 106, 35, 34)
				}
			}
			pen.TextFrom(plots.Ink, 0, 150, 14, caption)
			for k := range bowls {
				position, x := int64(first+k), small*(float64(k)+0.5)
				holds := slices.ContainsFunc(end.Runs, func(r beans.Run) bool { return r.First.Int64() <= position && position <= r.Last.Int64() })
				drawBowl(pen, plots.Silver, first+k, pick(holds, 1, 0), x, 184, small)
			}
		}).Described(fmt.Sprintf("From bowl 0 on, the counts are %v. %s one bean in each of bowls %v", counts, caption, end.Runs))
	}
	show.Play("start", show.Game{Moves: moves, Draw: draw}, example...)
}
