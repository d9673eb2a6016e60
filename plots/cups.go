package plots

import (
	"fmt"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// Cups draws rows of 1 to 12 cups, at most 12 rows. True means upside down.
// A cup that was turned since the row above has a mark under it.
func Cups(rows ...[]bool) *Figure {
	if err := within("the number of rows", len(rows), 1, 12); err != nil {
		return failed(err)
	}
	if err := within("the number of cups", len(rows[0]), 1, 12); err != nil {
		return failed(err)
	}
	downs := make([]int, len(rows))
	for i, row := range rows {
		if len(row) != len(rows[0]) {
			return refuse("the first row has %s, but row %d has %d", num.Counted(len(rows[0]), "cup"), i+1, len(row))
		}
		downs[i] = strings.Count(fmt.Sprint(row), "true")
	}
	title, note := fmt.Sprintf("%s, %d upside down", num.Counted(len(rows[0]), "cup"), downs[0]), ""
	if len(rows) > 1 {
		title, note = "Cups upside down: "+listed(downs, ", then "), "A dot marks each cup that was just turned"
	}
	const pitch, height = 42.0, 52.0
	return diagram(title, note, "Upside-down cups are dark, upright ones pale", height*float64(len(rows)), func(p *Pen) {
		for i, row := range rows {
			p := p.moved(0, height*float64(i))
			p.text(noteFont, 0, 22, pick(i == 0, "start", fmt.Sprint("move ", i)))
			for j, down := range row {
				x := 90 + pitch*float64(j)
				p.Cup(x, 22, 32, down)
				if i > 0 && down != rows[i-1][j] {
					p.disc(ink, x, 45, 2.5)
				}
			}
			p.text(labelFont.left(), 90+pitch*float64(len(row)), 22, fmt.Sprint(downs[i], " down"))
		}
	})
}
