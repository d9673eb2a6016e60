package boards

import (
	"fmt"
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
)

// Numbered puts 2 to 8 numbered beans in bowl 0. The reader picks two from one
// bowl, one by one ("pick bean 3"), and the smaller goes left and the larger right.
func Numbered(n int, example ...string) {
	require("the number of beans", n, 2, 8)
	const pitch, size = 74.0, 34.0
	where, held := make([]int, n), -1
	name := func(bean int) string { return fmt.Sprint("pick bean ", bean+1) }
	in := func(bowl int) (beans []int) {
		for bean := range n {
			if where[bean] == bowl {
				beans = append(beans, bean)
			}
		}
		return beans
	}
	free := func(bean int) bool {
		return len(in(where[bean])) >= 2 && (held < 0 || bean != held && where[bean] == where[held])
	}

	moves := func(offer show.Offer) {
		for bean := range n {
			if free(bean) {
				offer(name(bean), func() {
					if held < 0 {
						held = bean
						return
					}
					where[min(bean, held)]--
					where[max(bean, held)]++
					held = -1
				})
			}
		}
	}
	draw := func() show.Figure {
		title := pick(held < 0, "Pick two beans from one bowl", "Pick a second bean from that bowl")
		if len(slices.Compact(slices.Sorted(slices.Values(where)))) == n {
			title = pick(slices.IsSorted(where), "At rest, and in order", "At rest, and out of order!")
		}
		rim := size*float64((n+1)/2) + 2
		return plots.Draw(title, max(narrowest, pitch*float64(n/2*2+1)), rim+32, func(pen *plots.Pen) {
			for bowl := -n / 2; bowl <= n/2; bowl++ {
				x, beans := pitch*(float64(bowl+n/2)+0.5), in(bowl)
				drawBowl(pen, pick(len(beans) >= 2, plots.Amber, plots.Silver), bowl, 0, x, rim, pitch)
				for k, bean := range beans {
					u, v := x+size*pick(k%2 == 0 && k == len(beans)-1, 0, float64(k%2)-0.5), rim-size*(float64(k/2)+0.5)
					pen.Disc(pick(bean == held, plots.Rust, plots.Blue), u, v, 14, bean+1)
					pen.Target(name(bean), u, v, size-1, size-1)
				}
			}
		}).Described(fmt.Sprintf("Beans 1 to %d are in bowls %v", n, where))
	}
	show.Play("numbered beans", show.Game{Moves: moves, Draw: draw}, example...)
}
