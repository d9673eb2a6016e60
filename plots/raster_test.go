package plots

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
)

func pathOf(xys ...vg.Length) (path vg.Path) {
	path.Move(vg.Point{X: xys[0], Y: xys[1]})
	for i := 2; i < len(xys); i += 2 {
		path.Line(vg.Point{X: xys[i], Y: xys[i+1]})
	}
	return path
}

func TestARasterDrawsWhatGonumsOwnCanvasDoes(t *testing.T) {
	curved := pathOf(10, 10)
	curved.QuadTo(vg.Point{X: 20, Y: 90}, vg.Point{X: 50, Y: 50})
	curved.CubeTo(vg.Point{X: 60, Y: 0}, vg.Point{X: 70, Y: 99}, vg.Point{X: 90, Y: 60})
	curved.Arc(vg.Point{X: 70, Y: 30}, 20, 0.5, -3)
	picture := image.NewRGBA(image.Rect(0, 0, 2, 2))
	copy(picture.Pix, []uint8{255, 0, 0, 255, 0, 0, 255, 255, 0, 99, 0, 255, 0, 0, 0, 255})
	for name, draw := range map[string]func(vg.Canvas){
		"a star": func(c vg.Canvas) { c.Fill(pathOf(50, 95, 20, 5, 95, 60, 5, 60, 80, 5)) },
		"a frame": func(c vg.Canvas) {
			c.Fill(append(pathOf(5, 5, 95, 9, 90, 90, 9, 95, 5, 5), pathOf(30, 30, 30, 70, 70, 50)...))
		},
		"off page": func(c vg.Canvas) { c.Fill(pathOf(-300, 20, 50, 400, 180, -50)) },
		"corners":  func(c vg.Canvas) { c.SetLineWidth(9); c.Stroke(pathOf(10, 10, 30, 90, 50, 20, 90, 20, 90, 80)) },
		"curves":   func(c vg.Canvas) { c.SetLineWidth(3); c.Stroke(curved) },
		"a blob":   func(c vg.Canvas) { c.SetColor(color.NRGBA{B: 200, A: 99}); c.Fill(curved) },
		"dashes": func(c vg.Canvas) {
			c.SetLineWidth(4)
			c.SetLineDash([]vg.Length{9, 4, 2, 4}, 5)
			c.Stroke(pathOf(5, 5, 90, 30, 20, 95))
		},
		"transforms": func(c vg.Canvas) {
			c.Push()
			c.Translate(vg.Point{X: 50, Y: 20})
			c.Rotate(0.6)
			c.Scale(2, 0.5)
			c.SetColor(rust)
			c.Fill(vg.Rectangle{Max: vg.Point{X: 20, Y: 40}}.Path())
			c.Pop()
			c.Fill(pathOf(5, 95, 30, 95, 5, 60))
		},
		"upright text": func(c vg.Canvas) {
			c.Rotate(math.Pi / 2)
			style := labelFont.sized(30).style()
			c.FillString(style.Handler.Cache().Lookup(style.Font, 30), vg.Point{X: 10, Y: -60}, "Fig 7")
		},
		"an image": func(c vg.Canvas) {
			c.DrawImage(vg.Rectangle{Min: vg.Point{X: 10, Y: 20}, Max: vg.Point{X: 90, Y: 70}}, picture)
		},
	} {
		ours, theirs := newRaster(100, 100), vgimg.NewWith(vgimg.UseWH(100, 100), vgimg.UseDPI(density*72))
		draw(ours)
		draw(theirs)
		inked, far := 0, 0
		for i, level := range theirs.Image().(*image.RGBA).Pix {
			if level != 255 {
				inked++
			}
			if gap := int(level) - int(ours.pixels.Pix[i]); max(gap, -gap) > 100 { // more than antialiasing
				far++
			}
		}
		if inked < 1000 || far > inked/200 {
			t.Errorf("%s: %d of %d inked samples differ", name, far, inked)
		}
	}
}

func TestARasterSurvivesPlacesFarOffThePage(t *testing.T) {
	for _, far := range []vg.Length{1e9, -1e300, vg.Length(math.Inf(1)), vg.Length(math.NaN())} {
		r := newRaster(20, 20)
		r.SetLineDash([]vg.Length{1e-9}, far)
		r.Stroke(pathOf(2, 15, far, 15))
		r.Fill(pathOf(2, 12, far, far, 2, far))
		r.SetLineDash(nil, 0)
		if r.Stroke(pathOf(0, 5, 20, 5)); r.pixels.RGBAAt(9, 30) != (color.RGBA{A: 255}) {
			t.Errorf("%v: a later line is lost", far)
		}
	}
}

// BenchmarkZigzag draws the hardest line that a chart can hold.
func BenchmarkZigzag(b *testing.B) {
	for _, points := range []int{1000, maxPoints} {
		chart := NewChart("", "", "")
		for i := range points {
			chart.Add("a", i, i%2)
		}
		b.Run(fmt.Sprint(points), func(b *testing.B) {
			for b.Loop() {
				if _, err := chart.Render(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
