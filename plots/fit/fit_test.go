package fit_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/fit"
)

func chartOf(xs, ys []float64) *plots.Chart {
	chart := plots.NewChart("t", "x", "y")
	for i := range xs {
		chart.Add("data", xs[i], ys[i])
	}
	return chart
}

// Anscombe's first data set has the line y = 3.00 + 0.500x (The American Statistician, 1973).
func TestALineThroughAnscombesPoints(t *testing.T) {
	chart := chartOf([]float64{10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5}, []float64{8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68})
	law, err := fit.Line(chart, "data")
	if err != nil || math.Abs(law.Slope-0.5) > 5e-4 || math.Abs(law.Constant-3) > 5e-3 {
		t.Errorf("%+v, %v", law, err)
	}
	if got := chart.Description(); !strings.Contains(got, `"fit: 0.5 x + 3" runs from (4, 5) to (14, 10)`) {
		t.Error(got)
	}
}

func TestALineAgreesWithGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for n := 2; n < 50; n++ {
		var xs, ys []float64
		for range n {
			xs, ys = append(xs, 1e6+random.Float64()), append(ys, random.NormFloat64())
		}
		intercept, slope := stat.LinearRegression(xs, ys, nil, false)
		if law, err := fit.Line(chartOf(xs, ys), "data"); err != nil || math.Abs(law.Slope/slope-1) > 1e-6 || math.Abs(law.Constant/intercept-1) > 1e-6 {
			t.Errorf("got %+v, %v; want %g, %g", law, err, slope, intercept)
		}
	}
}

func TestAPowerLawLeavesOutWhatALogAxisDoes(t *testing.T) {
	chart := chartOf([]float64{0, 1, 4, 9, 16, 25}, []float64{0, 5, 40, 135, 320, math.NaN()})
	law, err := fit.Power(chart, "data")
	if err != nil || math.Abs(law.Slope-1.5) > 1e-9 || math.Abs(law.Constant-5) > 1e-9 || !strings.Contains(chart.Description(), "fit: power 1.50") {
		t.Errorf("%+v, %v, %s", law, err, chart.Description())
	}
}

func TestRefusals(t *testing.T) {
	for want, chart := range map[string]*plots.Chart{
		`no line labelled "data"`:      chartOf(nil, nil),
		"two points of":                chartOf([]float64{2, 2}, []float64{1, 3}),
		`2 of "data" is too large`:     chartOf([]float64{1, 2, 3}, []float64{1, math.Inf(1), 2}),
		"are finite and above zero":    chartOf([]float64{1, 2}, []float64{-1, -2}),
		"there is no chart to measure": nil,
	} {
		if _, err := fit.Power(chart, "data"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
