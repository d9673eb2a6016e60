package plots

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
)

// Floats draws the float64 values around n, from 2^53 to 2^60, where they are
// too far apart to hold every whole number.
func Floats(n int) *Figure {
	if err := within("the number", n, 1<<53, 1<<60); err != nil {
		return failed(err)
	}
	nearest := int(float64(n))
	below, above := int(math.Nextafter(float64(n), 0)), int(math.Nextafter(float64(n), math.Inf(1)))
	printed, _ := new(big.Int).SetString(strconv.FormatFloat(float64(n), 'f', -1, 64), 10)
	tail := func(v int) string { return fmt.Sprintf("…%03d", v%1000) }
	title := fmt.Sprintf("Near %d, float64 values are %d apart", n, above-nearest)
	description := fmt.Sprintf("A number line. The nearest float64 is %d, which prints as %d", nearest, printed)
	return diagram(title, "", description, 150, func(p *Pen) {
		const line = 76.0
		x := func(v int) float64 { return 50 + (fullWidth-100)*float64(v-below)/float64(above-below) }
		p.line(silver, 1, 10, line, fullWidth-10, line)
		for v := below; v <= above && above-below <= 128; v++ {
			p.line(silver, 1, x(v), line-4, x(v), line+4)
		}
		for _, v := range []int{below, nearest, above} {
			p.disc(blue, x(v), line, 6)
			p.text(labelFont.in(blue), x(v), line+24, tail(v))
		}
		p.text(labelFont.in(blue), x(nearest), line+44, "the nearest float64")
		p.line(rust, 2, x(n), line, x(n), 20)
		p.text(labelFont.in(rust), x(n), 8, "the number: "+tail(n))
		shown := int(printed.Int64())
		p.line(ink, 1.5, x(shown), line, x(shown), 42)
		p.text(pick(shown >= n, labelFont.left(), labelFont.right()), x(shown)+pick(shown >= n, 7.0, -7), 46, "how that float64 prints: "+tail(shown))
	}).keyed(swatch{blue, "float64 values"}, swatch{silver, "whole numbers"})
}
