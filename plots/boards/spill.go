package boards

import (
	"fmt"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

// Spill is [Beans] under a rule of your own, from up to 12 bowls of up to 99 beans. It
// shows the first 24 bowls that beans reach. A bowl beyond those is fired with a button.
func Spill(rule beans.Rule, table beans.Table, counts []int, example ...string) {
	const most = 24
	require("the number of bowls", len(counts), 1, 12)
	for _, count := range counts {
		require("the beans in a bowl", count, 0, 99)
	}
	history := show.Must(rule.History(beans.Row(counts...), table, beans.AllAtOnce, 100))
	first, last := 0, len(counts)-1
	for _, bowls := range history {
		for i := last - most + 1; i < first+most; i++ {
			if bowls[i] > 0 {
				first, last = min(first, i), max(last, i)
			}
		}
	}
	now, made, pitch := history[0], 0, min(56, widest/float64(last-first+1))
	name := func(position int) string { return fmt.Sprint("fire bowl ", position) }

	moves := func(offer show.Offer) {
		for _, position := range rule.Crowded(now, table) {
			offer(name(position), func() { now, made = show.Must(rule.Fire(now, table, position)), made+1 })
		}
	}
	draw := func() show.Figure {
		title, crowded := "At rest, after "+num.Counted(made, "move"), map[int]bool{}
		for _, position := range rule.Crowded(now, table) {
			title, crowded[position] = num.Counted(made, "move")+" so far: fire any amber bowl", true
		}
		shown, unseen, caption := make([]int, last-first+1), 0, "The rule is: "+rule.String()
		for position, count := range now {
			if position < first || position > last {
				unseen += count
			} else {
				shown[position-first] = count
			}
		}
		if unseen > 0 {
			caption = "Out of sight: " + num.Counted(unseen, "bean")
		}
		return plots.Draw(title, max(narrowest, pitch*float64(len(shown))), 116, func(pen *plots.Pen) {
			for k, count := range shown {
				x := pitch * (float64(k) + 0.5)
				drawBowl(pen, pick(crowded[first+k], plots.Amber, plots.Silver), first+k, count, x, 56, pitch)
				pen.Target(name(first+k), x, 45, pitch-2, 90)
			}
			if table == beans.Wall && first < 0 {
				pen.Line(plots.Rust, 3, -pitch*float64(first), 10, -pitch*float64(first), 70)
			}
			pen.TextFrom(plots.Slate, 0, 105, 13, caption)
		}).Described(fmt.Sprintf("From bowl %d on, the counts are %v. %s", first, shown, caption))
	}
	show.Play("beans", show.Game{Moves: moves, Draw: draw}, example...)
}
