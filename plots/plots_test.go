package plots_test

import (
	"image"
	"image/color"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/chips"
	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/linear"
	"github.com/invariants/invariants/solvers/puzzle"
	"github.com/invariants/invariants/solvers/tiles"
)

// figures makes each kind of figure from one number.
var figures = map[string]func(n int) show.Figure{
	"Automaton":  func(n int) show.Figure { return plots.Automaton(plots.Remainders(min(n, 99))) },
	"Walk":       func(n int) show.Figure { return plots.Walk(plots.Remainders(5), n, n) },
	"Board":      func(n int) show.Figure { return plots.Board("t", n, n, func(n int) bool { return n%2 == 0 }) },
	"BothSwipes": func(n int) show.Figure { return plots.BothSwipes(n, n, 2) },
	"Columns":    func(n int) show.Figure { return plots.Columns(n, 3) },
	"Covering":   func(n int) show.Figure { return plots.Covering(n) },
	"Cups":       func(n int) show.Figure { return plots.Cups(make([]bool, min(max(n, 0), 99))) },
	"Cuts":       func(n int) show.Figure { return plots.Cuts(strings.Repeat("2048", min(max(n, 0), 99))) },
	"Doubling":   func(n int) show.Figure { return plots.Doubling(n) },
	"Endings":    func(n int) show.Figure { return plots.Endings("t", []int{n}, []int{n, 0, n}) },
	"Firings":    func(n int) show.Figure { return plots.Firings(n, n) },
	"Floats":     func(n int) show.Figure { return plots.Floats(n<<53 + 1) },
	"Growing":    func(n int) show.Figure { return plots.Growing(n)[0] },
	"Colouring": func(n int) show.Figure {
		board, _ := linear.Rectangle(n, 2)
		return plots.Colouring("t", board, board.Position(func(x, _ int) int { return n * x }))
	},
	"Colourings": func(n int) show.Figure {
		board, _ := linear.Rectangle(n, n)
		moves, _ := board.Moves([][]int{{1, 1, 1, 1}})
		found, _ := linear.Find(moves)
		return plots.Colourings("t", board, found)
	},
	"Graph": func(n int) show.Figure {
		g, _ := chips.Complete(min(n, 99))
		return plots.Graph("t", g, slices.Repeat([]int{n}, min(max(n, 0), 99)))
	},
	"Burning": func(n int) show.Figure {
		return plots.Burning("t", show.Must(chips.Wheel(3)), []int{2, 1, 0}, []int{n, 2, 2})
	},
	"History":   func(n int) show.Figure { return plots.History("t", []map[int]int{{0: n}, {n: 2}}) },
	"Sand":      func(n int) show.Figure { return plots.Sand("t", [][]int{{n, 0, 1}}) },
	"Heaps":     func(n int) show.Figure { return plots.Heaps(n, n) },
	"Labelled":  func(n int) show.Figure { return plots.Labelled(n, n, n) },
	"Marks":     func(n int) show.Figure { return plots.Marks("t", "x", "y", n, func(x, y int) bool { return x == y }) },
	"MergeTree": func(n int) show.Figure { return plots.MergeTree(n, n) },
	"Mex":       func(n int) show.Figure { return plots.Mex(n, func(h int) []int { return make([]int, min(h, 1)) }) },
	"NimMove":   func(n int) show.Figure { return plots.NimMove([]int{31, 4}, []int{n, 4}) },
	"Numbers": func(n int) show.Figure {
		return plots.Numbers("t", "x", "y", 3, func(x, _ int) int { return n * (x - 1) })
	},
	"GameGraph": func(n int) show.Figure {
		return plots.GameGraph(puzzle.New(func(p int) []int { return []int{p / 2, (p + 1) % 5} }), n)
	},
	"Losing": func(n int) show.Figure {
		return plots.Losing(puzzle.New(func(p int) []int { return []int{p / 2, p % 3}[:min(p, 2)] }), "x", "y", n, func(x, y int) int { return x * y })
	},
	"Orders":     func(n int) show.Figure { return plots.Orders(n) },
	"Patterns":   func(n int) show.Figure { return plots.Patterns(n) },
	"Positions":  func(n int) show.Figure { return plots.Positions([]int{n, 1}, func([]int) bool { return true }) },
	"Ruler":      func(n int) show.Figure { return plots.Ruler(2, n) },
	"Sandpile":   func(n int) show.Figure { return plots.Sandpile(n) },
	"SpaceTime":  func(n int) show.Figure { return plots.SpaceTime(n) },
	"Spreading":  func(n int) show.Figure { return plots.Spreading(n)[0] },
	"Storyboard": func(n int) show.Figure { return plots.Storyboard(n) },
	"Wrapped":    func(n int) show.Figure { return plots.Wrapped([]int{n, 0, 1, 0}, n) },
	"Wythoff":    func(n int) show.Figure { return plots.Wythoff(n) },
	"BeanStep": func(n int) show.Figure {
		return plots.BeanStep(slices.Collect(show.Must(beans.Play(beans.Row(2, 3), beans.Leftmost))), n)
	},
	"Period": func(n int) show.Figure {
		game, _ := grundy.Subtraction(1, min(n, 1000))
		return plots.Period(game)
	},
	"Replay":         func(n int) show.Figure { return plots.Replay(show.Must(tiles.Solve("8224", tiles.Swipe)), n) },
	"constant chart": func(n int) show.Figure { return chartOf(plots.NewChart("t", "x", "y"), n, n, n) },
	"log chart":      func(n int) show.Figure { return chartOf(plots.NewChart("t", "x", "y").LogLog(), n, n, n) },
}

func chartOf(chart *plots.Chart, ys ...any) *plots.Chart {
	for x, y := range ys {
		chart.Add("line", x, y)
	}
	return chart
}

// inked counts the pixels of area that are not paper.
func inked(picture *image.RGBA, area image.Rectangle) (count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if picture.RGBAAt(x, y) != (color.RGBA{255, 255, 255, 255}) {
				count++
			}
		}
	}
	return count
}

func TestAnyNumberGivesAWholePictureOrASentence(t *testing.T) {
	for name, figure := range figures {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			drawn := 0
			for _, n := range []int{math.MinInt, -1, 0, 1, 2, 4, 16, 31, 400, 1e17, math.MaxInt} {
				f := figure(n)
				picture, err := f.Render()
				if err != nil {
					if message := err.Error(); strings.Contains(message, "cannot be drawn") || len(message) > 200 {
						t.Errorf("%d: %v", n, err)
					}
					continue
				}
				drawn++
				all := inked(picture, picture.Rect)
				if all < 1000 || all != inked(picture, picture.Rect.Inset(8)) {
					t.Errorf("%d: the picture is blank, or runs off its edge", n)
				}
				if len(f.Description()) < 30 {
					t.Errorf("%d: the description is only %q", n, f.Description())
				}
			}
			if drawn == 0 {
				t.Error("no number gave a picture")
			}
		})
	}
}

func TestDescriptionsStateWhatWasComputed(t *testing.T) {
	for want, figure := range map[string]show.Figure{
		"comes to rest after 8 moves":                       plots.Storyboard(2, 3), // Project Euler 334
		"385 moves, over 77 rounds":                         plots.SpaceTime(20),    // 1² + … + 10²; OEIS A088804
		"1 odd column, so the XOR is 2":                     plots.Columns(3, 4, 5),
		"13 = 8 + 5":                                        plots.Patterns(5),
		"holes: 0, 2, 4":                                    plots.Endings("t", []int{2, 0, 0, 0, 2}),
		"the 4 at offset 2 straddles":                       plots.Ruler(2, 4, 2),
		"150320021261690848, which prints as 1503200212616": plots.Floats(150320021261690835),
		"Left out: 2 points":                                chartOf(plots.NewChart("t", "x", "y").LogY(), 0, math.NaN(), 5),
		"to (1, about 10¹⁰⁰⁰)":                              chartOf(plots.NewChart("t", "x", "y").LogY(), 1, new(big.Int).Exp(big.NewInt(10), big.NewInt(1000), nil)),
	} {
		if _, err := figure.Render(); err != nil || !strings.Contains(figure.Description(), want) {
			t.Errorf("got %q, %v; want %q in it", figure.Description(), err, want)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	crowded, long := plots.NewChart("t", "x", "y"), plots.NewChart("t", "x", "y")
	for i := range 20_001 {
		crowded.Add(strings.Repeat("a", i%17), i, i)
		long.Add("a", i, i)
	}
	logOfZero := plot.New()
	logOfZero.Y.Scale = plot.LogScale{}
	logOfZero.Add(show.Must(plotter.NewLine(plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: 1}})))
	for want, figure := range map[string]show.Figure{
		"no points":                   plots.NewChart("t", "x", "y"),
		"not above zero":              chartOf(plots.NewChart("t", "x", "y").LogY(), 0, -1),
		"needs two numbers":           chartOf(plots.NewChart("t", "x", "y"), "seven"),
		"at most 16 lines":            crowded,
		"at most 20000 points":        long,
		"from 1 to 500, not 501":      plots.SpaceTime(501),
		"number of heaps":             plots.Heaps(),
		"no merge tree":               plots.MergeTree(2, 4, 2),
		"greater than 0 for a log":    plots.From(logOfZero, "d"),
		"there is no plot":            plots.From(nil, "d"),
		"cannot be cut into tiles":    plots.Cuts("2047"),
		"keeps the number of heaps":   plots.NimMove([]int{1}, []int{1, 2}),
		"there is no row of tiles to": plots.Replay(tiles.Verdict{}, 0),
	} {
		if _, err := figure.Render(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want an error with %q", err, want)
		}
	}
}

// A grid's x runs right and its y runs up, and a marked cell is where it should be.
func TestMarksPutsCellsInTheirCorner(t *testing.T) {
	picture := show.Must(plots.Marks("", "", "", 2, func(x, y int) bool { return x == 1 && y == 0 }).Render())
	size := picture.Rect.Size()
	for quarter, wantDark := range map[image.Point]bool{{1, 1}: false, {3, 1}: false, {1, 3}: false, {3, 3}: true} {
		if dark := picture.RGBAAt(size.X*quarter.X/4, size.Y*quarter.Y/4).R < 100; dark != wantDark {
			t.Errorf("at %v quarters from the top left, dark is %v", quarter, dark)
		}
	}
}

func TestFramesHaveOneSize(t *testing.T) {
	for _, frames := range [][]*plots.Figure{plots.Spreading(30), plots.Growing(100)} {
		if len(frames) < 10 || len(frames) > 100 {
			t.Fatalf("%d frames", len(frames))
		}
		for i, frame := range frames {
			if got, want := show.Must(frame.Render()).Rect, show.Must(frames[0].Render()).Rect; got != want {
				t.Fatalf("frame %d is %v, and the first is %v", i, got, want)
			}
		}
	}
}

func BenchmarkRender(b *testing.B) {
	for name, n := range map[string]int{"SpaceTime": 100, "Columns": 13, "Sandpile": 1 << 16, "log chart": 5} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				show.Must(figures[name](n).Render())
			}
		})
	}
}
