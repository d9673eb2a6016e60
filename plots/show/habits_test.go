package show_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/fit"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/nim"
	"github.com/invariants/invariants/solvers/puzzle"
)

// displayed returns the text of what a cell displays, with its spaces closed up.
func displayed(values map[string]string, cell func()) string {
	var all []string
	display.Run(values, func(d pipe.Display) { all = append(all, fmt.Sprint(d.Data[display.Plain])) }, cell)
	return strings.Join(strings.Fields(strings.Join(all, " | ")), " ")
}

func TestValueShowsAnything(t *testing.T) {
	type point struct {
		x    int
		name string
		n    *big.Int
	}
	type ring struct{ next *ring }
	loop := &ring{}
	loop.next = loop
	halving := puzzle.New(func(n int) []int { return []int{n / 2, n / 3}[:min(n, 2)] })
	for want, cell := range map[string]func(){
		"1.618":                           func() { show.Value(nim.Growth(1, 2, 3)) },
		"No beans.":                       func() { show.Value(7, errors.New("no beans")) },
		"a [1 2] true nil":                func() { show.Value("a", []int{1, 2}, true, nil, nil) },
		"key value 2 b 10 a":              func() { show.Value(map[int]string{10: "a", 2: "b"}) },
		"field value x 1 name <b> n 5":    func() { show.Value(&point{1, "<b>", big.NewInt(5)}) },
		"index x name n 0 1 p <nil>":      func() { show.Value([]point{{1, "p", nil}}) },
		"[1] [2 3]":                       func() { show.Value([][]int{{1}, {2, 3}}) },
		"[] (none)":                       func() { show.Value(halving.Path(1, 2)) },
		"field value next {next: {next:":  func() { show.Value(loop) },
		"first | The Nim position (1, 2)": func() { show.Value("first", plots.Heaps(1, 2)) },
		"Of the 5 positions from 9, 3 are losing": func() {
			show.Value(plots.GameGraph(puzzle.New(func(n int) []int { return []int{n / 2}[:min(n, 1)] }), 9))
		},
		"This picture has room for 60": func() { show.Value(plots.GameGraph(halving, 1<<40)) },
	} {
		if got := displayed(nil, cell); !strings.HasPrefix(got, want) {
			t.Errorf("got %.200q, want %q", got, want)
		}
	}
}

func TestAKeptValueIsComputedOnceUntilItIsForgotten(t *testing.T) {
	t.Setenv("GONB_TMP_DIR", t.TempDir())
	calls := 0
	cell := func() {
		show.Value(show.Keep("../n", func() map[string]*big.Int { calls++; return map[string]*big.Int{"n": big.NewInt(int64(calls))} })["n"])
	}
	for _, c := range []struct {
		cell func()
		want string
	}{
		{cell, "1"},
		{cell, `Reused the value kept as "../n". To compute it afresh, run show.Forget("../n") and then this cell. | 1`},
		{func() { show.Forget("../n") }, "Forgot"},
		{cell, "2"},
		{func() { show.Value(show.Keep("../n", func() string { return "another type" })) }, "another type"},
		{func() { show.Keep("f", func() func() { return cell }) }, "Only data can be kept"},
	} {
		if got := displayed(nil, c.cell); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestASliderTakesFractions(t *testing.T) {
	for moved, want := range map[string]string{"": "0.25", "0.30000000000000004": "0.3", "7": "1", "NaN": "0.25"} {
		if got := displayed(map[string]string{"p": moved}, func() { show.Value(show.FloatSlider("p", 0, 1, 0.25)) }); !strings.HasSuffix(got, "| "+want) {
			t.Errorf("%q: got %q", moved, got)
		}
	}
	if got := displayed(nil, func() { show.FloatSlider("p", 0, math.NaN(), 0) }); !strings.Contains(got, "cannot run from 0 to NaN") {
		t.Error(got)
	}
}

func TestATableShowsAllItsRows(t *testing.T) {
	rows := func(n int) func() {
		return func() {
			table := show.NewTable("n")
			for i := range n {
				table.Row(i)
			}
			table.ShowAll()
		}
	}
	if got := displayed(nil, rows(500)); len(strings.Fields(got)) != 501 || !strings.Contains(displayed(nil, rows(100_001)), "up to 100000 cells") {
		t.Error(got)
	}
}

func TestAChartOfFibonacciNumbers(t *testing.T) {
	chart, a, b := plots.NewChart("t", "k", "=count").LogY(), big.NewInt(1), big.NewInt(2)
	for k := range 100 {
		chart.Add("F", k, a)
		chart.Add("none", k, 0.0)
		a, b = b, a.Add(a, b)
	}
	path := t.TempDir() + "/f.csv"
	show.Must(0, chart.Save(path))
	if got := string(show.Must(os.ReadFile(path))); !strings.HasPrefix(got, "line,k,'=count,kind\r\nF,0,1,data\r\nF,1,2,data\r\n") || !strings.Contains(got, "F,99,573147844013817084101,data\r\nnone,0,0,data\r\n") {
		t.Error(got)
	}
	if growth, err := fit.Exponential(chart, "F"); err != nil || math.Abs(growth.Rate-math.Phi) > 1e-3 || math.Abs(growth.Constant-math.Phi*math.Phi/math.Sqrt(5)) > 0.01 {
		t.Errorf("got %v, %v", growth, err)
	}
	show.Must(fit.Line(chart, "F"))
	if got := chart.Description(); !strings.Contains(got, `all of "none"`) || !strings.Contains(got, "use fit.Exponential") {
		t.Error(got)
	}
}

func TestAFigureThatCostsTooMuchIsRefused(t *testing.T) {
	discs := func(n int) *plots.Figure {
		return plots.Draw("", 2000, 2000, func(pen *plots.Pen) {
			for range n {
				pen.Disc(plots.Blue, 1000, 1000, 1000, "")
			}
		})
	}
	frames := make([]*plots.Figure, 100)
	frames[0] = discs(0)
	for want, cell := range map[string]func(){"too long to paint": func() { show.Plot(discs(500)) }, "limit of 32 million pixels": func() { show.Animate(frames) }} {
		if got := displayed(nil, cell); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
