package plots_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/solvers/linear"
)

func TestAVerdictsColouringIsDrawn(t *testing.T) {
	board, _ := linear.Rectangle(6, 6)
	bars, _ := board.Moves([][]int{{1, 1, 1, 1, 1}})
	found, _ := linear.Find(bars)
	verdict, _ := linear.Separate(found, make([]int, 36), slices.Repeat([]int{1}, 36))
	for want, figure := range map[string]*plots.Figure{
		"Invariant 16, exact, reads":  plots.ColouringsFor("t", board, found, verdict),
		"The first 12 of 16":          plots.Colourings("t", board, found),
		"but there are only 3":        plots.ColouringsFor("t", board, found[:3], verdict),
		"runs under the first 2 rows": plots.ColouringWithLine("t", board, bars[0], 2),
		"rows above the line":         plots.ColouringWithLine("t", board, bars[0], 7),
		"0 weights for 36":            plots.Weights("t", board, nil),
	} {
		got := figure.Description()
		if _, err := figure.Render(); err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
