package plots_test

import (
	"slices"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/chips"
)

func init() {
	figures["NumberedGraphs"] = func(n int) show.Figure {
		return plots.NumberedGraphs("t", show.Must(chips.Fan(3)), slices.Repeat([][]int{{1, n, 1}}, min(max(n, 0), 99))...)
	}
}
