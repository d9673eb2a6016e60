// Package fit measures a line of a chart by least squares, and
// adds the law that it finds to the chart as a labelled guide.
//
//	law := show.Must(fit.Power(chart, "moves"))
//	show.Plot(chart)
//	show.Printf("The slope is %.2f.", law.Slope)
package fit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/plots"
)

// A Law is y = Slope·x + Constant from [Line], and y = Constant·x^Slope from [Power].
type Law struct{ Slope, Constant float64 }

// Line fits a straight line to the chart's points with that label.
func Line(chart *plots.Chart, label string) (Law, error) {
	return fit(chart, label, linear, linear, "finite", func(law Law) string {
		sign := " + "
		if law.Constant < 0 {
			sign = " − "
		}
		return "fit: " + brief(law.Slope) + " x" + sign + brief(math.Abs(law.Constant))
	})
}

// Power fits a power law, which is a straight line on log axes. Like those axes,
// it leaves out the points at or below zero.
func Power(chart *plots.Chart, label string) (Law, error) {
	return fit(chart, label, logarithmic, logarithmic, "finite and above zero", func(law Law) string {
		return "fit: power " + strings.Replace(fmt.Sprintf("%.2f", law.Slope), "-", "−", 1)
	})
}

// A Growth is y = Constant·Rate^x.
type Growth struct{ Rate, Constant float64 }

// Exponential fits steady growth, which is a straight line on a chart with LogY. For counts that
// grow like the Fibonacci numbers, the Rate is near 1.618. It leaves out the points at or below zero.
func Exponential(chart *plots.Chart, label string) (Growth, error) {
	law, err := fit(chart, label, linear, logarithmic, "finite, with y above zero", func(law Law) string {
		return fmt.Sprintf("fit: ×%.4g a step", math.Exp(law.Slope))
	})
	if err != nil {
		return Growth{}, err
	} else if law.Constant == 0 || math.IsInf(law.Constant, 0) {
		return Growth{}, fmt.Errorf("the points of %q are too far from x = 0 for the law's constant to fit a float64; count x from the first of them", label)
	}
	return Growth{math.Exp(law.Slope), law.Constant}, nil
}

// A scale places numbers on an axis, and reads them off it.
type scale struct{ to, from func(float64) float64 }

func same(v float64) float64 { return v }

var linear, logarithmic = scale{same, same}, scale{math.Log, math.Exp}

func brief(v float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'e', 2, 64), 64)
	return strings.Replace(fmt.Sprint(rounded), "-", "−", 1)
}

// fit finds the straight line through the points as two scales place them.
func fit(chart *plots.Chart, label string, across, up scale, usable string, name func(Law) string) (Law, error) {
	if chart == nil {
		return Law{}, errors.New("there is no chart to measure")
	}
	rawXs, rawYs, err := chart.Points(label)
	if err != nil {
		return Law{}, err
	}
	var xs, ys []float64
	for i := range rawXs {
		if x, y := across.to(rawXs[i]), up.to(rawYs[i]); math.Abs(x) < 1e150 && math.Abs(y) < 1e150 {
			xs, ys = append(xs, x), append(ys, y)
		} else if math.Abs(rawXs[i]) >= 1e150 || math.Abs(rawYs[i]) >= 1e150 {
			return Law{}, fmt.Errorf("point %d of %q is too large to fit: chart its logarithm, and fit a line to that", i+1, label)
		}
	}
	if len(xs) == 0 || slices.Min(xs) == slices.Max(xs) {
		return Law{}, fmt.Errorf("a fit needs two points of %q that differ in x and are %s", label, usable)
	}
	intercept, slope := regression(xs, ys)
	if math.Abs(intercept) < 1e-12*max(slices.Max(ys), -slices.Min(ys)) { // only rounding
		intercept = 0
	}
	law := Law{slope, up.from(intercept)}
	const steps = 40 // the guide bends if the chart's axes are not the law's
	for i, low, high := 0, slices.Min(xs), slices.Max(xs); i <= steps; i++ {
		x := low + (high-low)*float64(i)/steps
		chart.Guide(name(law), across.from(x), up.from(intercept+slope*x))
	}
	return law, nil
}

// regression is gonum/stat's LinearRegression, whose imports would add 2 MB to what a browser fetches.
func regression(xs, ys []float64) (intercept, slope float64) {
	var meanX, meanY, xx, xy float64
	for i := range xs {
		meanX, meanY = meanX+xs[i], meanY+ys[i]
	}
	meanX, meanY = meanX/float64(len(xs)), meanY/float64(len(xs))
	for i := range xs {
		xx, xy = xx+(xs[i]-meanX)*(xs[i]-meanX), xy+(xs[i]-meanX)*(ys[i]-meanY)
	}
	return meanY - xy/xx*meanX, xy / xx
}
