package plots

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
)

// bars returns an untitled bar chart of values, which are not negative and
// stand at first, first+1, …. A few bars have their values written on top.
// A zero has no bar.
func bars(x, y string, first int, values []int, colour func(at int) color.RGBA) *Figure {
	p := axes(x, y)
	p.X.Min, p.X.Max = float64(first)-0.6, float64(first+len(values))-0.4
	p.Y.Min, p.Y.Max = 0, 1.12*float64(max(slices.Max(values), 1))
	p.X.Tick.Marker, p.Y.Tick.Marker = roundTicks{whole: true, most: 13}, roundTicks{whole: true, most: 6}
	p.Add(sketch(func(pen *Pen) {
		pitch := float64(pen.x(1) - pen.x(0))
		half := pick(pitch > 4, 0.42, 0.5)
		hair := 0.5 / float64(pen.y(1)-pen.y(0)) // one pixel of the picture
		for i, value := range values {
			at, top := float64(first+i), float64(value)
			if value > 0 {
				pen.box(colour(first+i), at-half, 0, at+half, max(top, hair))
			}
			if s := whole(value); float64(smallFont.width(whole(slices.Max(values)))) < pitch-2 {
				pen.text(smallFont.in(ink), at, top+p.Y.Max/18, s)
			}
		}
	}))
	return &Figure{width: fullWidth, height: 240, panels: []*plot.Plot{p}}
}
