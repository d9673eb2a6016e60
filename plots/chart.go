package plots

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// The most that one chart holds.
const (
	maxSeries = 16
	maxGuides = 8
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
	title   string
	x, y    scale
	series  []*series
	points  int
	dots    bool
	err     error
	apology string // of the last Render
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

// Add appends a point to the line with that label. A coordinate is any integer or
// floating-point number, or one from math/big. A chart holds 16 lines, 8 guides and 20,000 points.
func (c *Chart) Add(label string, x, y any) { c.add(label, false, x, y) }

// Guide is Add for a dashed grey line to compare the others with.
func (c *Chart) Guide(label string, x, y any) { c.add(label, true, x, y) }

func (c *Chart) add(label string, guide bool, x, y any) {
	qx, errX := measure(x)
	qy, errY := measure(y)
	i := slices.IndexFunc(c.series, func(s *series) bool { return s.label == label && s.guide == guide })
	switch {
	case c.err != nil:
	case errX != nil || errY != nil:
		c.err = cmp.Or(errX, errY)
	case c.points == maxPoints:
		c.err = fmt.Errorf("a chart holds at most %d points", maxPoints)
	case i < 0 && c.count(guide) == pick(guide, maxGuides, maxSeries):
		c.err = fmt.Errorf("a chart holds at most %d lines and %d guides", maxSeries, maxGuides)
	default:
		if i < 0 {
			i, c.series = len(c.series), append(c.series, &series{label: label, guide: guide})
		}
		s := c.series[i]
		s.xs, s.ys = append(s.xs, qx), append(s.ys, qy)
		c.points++
	}
}

func (c *Chart) count(guides bool) int {
	return len(slices.DeleteFunc(slices.Clone(c.series), func(s *series) bool { return s.guide != guides }))
}

// Render draws the chart at twice its display size.
func (c *Chart) Render() (*image.RGBA, error) {
	f := c.figure()
	picture, err := f.Render()
	if f.apology != c.apology {
		c.apology = f.apology
	}
	return picture, err
}

// Description gives the title, the axes, and where each line starts and ends.
func (c *Chart) Description() string {
	f := c.figure()
	f.apology = c.apology
	return f.Description()
}

// Sized returns the chart as it stands, as [Figure.Sized] would.
func (c *Chart) Sized(width, height float64) *Figure { return c.figure().Sized(width, height) }

// Points returns what Add has put on the line with that label.
func (c *Chart) Points(label string) (xs, ys []float64, err error) {
	i := slices.IndexFunc(c.series, func(s *series) bool { return s.label == label && !s.guide })
	if i < 0 || c.err != nil {
		return nil, nil, cmp.Or(c.err, fmt.Errorf("the chart has no line labelled %.40q", label))
	}
	for j, x := range c.series[i].xs {
		xs, ys = append(xs, x.value), append(ys, c.series[i].ys[j].value)
	}
	return xs, ys, nil
}

func (c *Chart) figure() *Figure {
	if c.err != nil {
		return failed(c.err)
	}
	var curves []curve
	var told strings.Builder
	fmt.Fprintf(&told, "Chart of %s against %s.", c.y.title(), c.x.title())
	omitted, straight := 0, false
	var lost []string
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
		} else {
			lost = append(lost, fmt.Sprintf("%.30q", s.label))
		}
		straight = straight || s.guide && strings.HasPrefix(s.label, "fit: ") && strings.Contains(s.label, " x ")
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
	if lost != nil {
		f.note += ", and so all of " + strings.Join(lost, " and ")
	}
	if straight && c.y.log && !c.x.log { // it is from fit.Line
		f.note = strings.TrimPrefix(f.note+". A fitted line bends on a log scale: for steady growth, use fit.Exponential", ". ")
	}
	return f
}
