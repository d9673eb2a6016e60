package plots

import (
	"fmt"
	"image"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// The most that one chart holds.
const (
	maxSeries = 8
	maxPoints = 20_000
)

// A Chart is a line chart that is built point by point. Each line is labelled
// at its end.
//
//	chart := plots.NewChart("Squares outgrow doubles", "n", "value")
//	for n := range 10 {
//		chart.Add("square", n, n*n)
//		chart.Guide("double", n, 2*n)
//	}
//	show.Plot(chart)
type Chart struct {
	title  string
	x, y   scale
	series []*series
	points int
	dots   bool
	err    error
}

type series struct {
	label  string
	guide  bool
	xs, ys []quantity
}

// NewChart starts a chart with a title, which should state its point, and the
// names of its axes.
func NewChart(title, x, y string) *Chart {
	return &Chart{title: title, x: scale{name: x}, y: scale{name: y}}
}

// LogY gives each factor of ten the same height, and returns c. Points at or
// below zero are left out, with a note.
func (c *Chart) LogY() *Chart { c.y.log = true; return c }

// LogLog does what LogY does on both axes, and returns c.
func (c *Chart) LogLog() *Chart { c.x.log = true; return c.LogY() }

// Dots leaves the points unjoined, and returns c.
func (c *Chart) Dots() *Chart { c.dots = true; return c }

// Add appends a point to the line with that label. A coordinate is an int, an
// int64, a uint64, a float64 or a *big.Int. A chart holds 8 lines and 20,000 points.
func (c *Chart) Add(label string, x, y any) { c.add(label, false, x, y) }

// Guide is Add for a dashed grey line to compare the others with.
func (c *Chart) Guide(label string, x, y any) { c.add(label, true, x, y) }

func (c *Chart) add(label string, guide bool, x, y any) {
	qx, okX := measure(x)
	qy, okY := measure(y)
	i := slices.IndexFunc(c.series, func(s *series) bool { return s.label == label })
	switch {
	case c.err != nil:
	case !okX || !okY:
		c.err = fmt.Errorf("a point on a chart needs two numbers, and (%v, %v) is not that", x, y)
	case c.points == maxPoints:
		c.err = fmt.Errorf("a chart holds at most %d points", maxPoints)
	case i < 0 && len(c.series) == maxSeries:
		c.err = fmt.Errorf("a chart holds at most %d lines", maxSeries)
	default:
		if i < 0 {
			i, c.series = len(c.series), append(c.series, &series{label: label, guide: guide})
		}
		s := c.series[i]
		s.xs, s.ys = append(s.xs, qx), append(s.ys, qy)
		c.points++
	}
}

// Render draws the chart at twice its display size.
func (c *Chart) Render() (*image.RGBA, error) { return c.figure().Render() }

// Description gives the title, the axes, and where each line starts and ends.
func (c *Chart) Description() string { return c.figure().Description() }

func (c *Chart) figure() *Figure {
	if c.err != nil {
		return failed(c.err)
	}
	var curves []curve
	var told strings.Builder
	fmt.Fprintf(&told, "Chart of %s against %s.", c.y.title(), c.x.title())
	omitted := 0
	for _, s := range c.series {
		next := curve{label: s.label, guide: s.guide}
		var ends []string
		for i := range s.xs {
			x, y := c.x.place(s.xs[i]), c.y.place(s.ys[i])
			if !(math.Abs(x) < 1e300 && math.Abs(y) < 1e300) {
				omitted++
				continue
			}
			next.xs, next.ys = append(next.xs, x), append(next.ys, y)
			ends = append(ends[:min(len(ends), 1)], fmt.Sprintf("(%s, %s)", s.xs[i], s.ys[i]))
		}
		if len(ends) > 0 {
			curves = append(curves, next)
			fmt.Fprintf(&told, " %q runs from %s to %s.", s.label, ends[0], ends[len(ends)-1])
		}
	}
	const why = "not a finite number, or not above zero on a log scale"
	switch {
	case c.points == 0:
		return refuse("the chart has no points to draw")
	case len(curves) == 0:
		return refuse("the chart has no points to draw: each is %s", why)
	}
	f := drawCurves(curves, c.x, c.y, c.dots)
	f.title, f.description = c.title, told.String()
	if omitted > 0 {
		f.note = fmt.Sprintf("Left out: %s (%s)", num.Counted(omitted, "point"), why)
	}
	return f
}

// A quantity is a number with its logarithm, which stays finite when a
// *big.Int is too large for a float64.
type quantity struct{ value, log10 float64 }

func measure(number any) (quantity, bool) {
	var v float64
	switch n := number.(type) {
	case int:
		v = float64(n)
	case int64:
		v = float64(n)
	case uint64:
		v = float64(n)
	case float64:
		v = n
	case *big.Int:
		if n == nil {
			return quantity{}, false
		}
		if v, _ = n.Float64(); math.IsInf(v, +1) {
			shift := n.BitLen() - 64
			top, _ := new(big.Int).Rsh(n, uint(shift)).Float64()
			return quantity{v, math.Log10(top) + float64(shift)*math.Log10(2)}, true
		}
	default:
		return quantity{}, false
	}
	return quantity{v, math.Log10(v)}, true
}

func (q quantity) String() string {
	if math.IsInf(q.value, +1) {
		return "about " + powerOfTen(math.Round(q.log10))
	}
	return numeral(q.value, 4)
}
