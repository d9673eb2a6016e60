package batch

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/color/palette"
	"image/gif"
	"image/png"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/invariants/invariants/internal/notebook"
)

// figure is a plot with the things that can differ between two runs.
type figure struct {
	title string
	y     float64   // of the middle point
	shade uint8     // of the points
	shift vg.Length // of everything, as rounding might
}

func (f figure) draw() image.Image {
	p := plot.New()
	p.Title.Text = f.title
	points := must(plotter.NewScatter(plotter.XYs{{X: 0, Y: 0}, {X: 1, Y: f.y}, {X: 2, Y: 100}}))
	points.Color, points.Shape = color.RGBA{B: f.shade, A: 255}, draw.CircleGlyph{}
	p.Add(points)
	canvas := vgimg.NewWith(vgimg.UseWH(200, 150), vgimg.UseDPI(192))
	p.Draw(draw.Crop(draw.New(canvas), 5+f.shift, f.shift-5, 5+f.shift, f.shift-5))
	return canvas.Image()
}

func (f figure) outputs(mime string) []notebook.Output {
	var file bytes.Buffer
	if img := f.draw(); mime == "image/png" {
		_ = png.Encode(&file, img)
	} else {
		blank, frame := image.NewPaletted(img.Bounds(), palette.Plan9), image.NewPaletted(img.Bounds(), palette.Plan9)
		nearest := map[color.Color]int{} // draw.Draw would search the palette for every pixel
		for i := range frame.Pix {
			c := img.At(i%frame.Stride, i/frame.Stride)
			if _, ok := nearest[c]; !ok {
				nearest[c] = frame.Palette.Index(c)
			}
			frame.Pix[i] = uint8(nearest[c])
		}
		_ = gif.EncodeAll(&file, &gif.GIF{Image: []*image.Paletted{blank, frame}, Delay: []int{1, 1}})
	}
	return []notebook.Output{{Type: notebook.DisplayData, Data: notebook.Bundle{mime: base64.StdEncoding.EncodeToString(file.Bytes())}}}
}

func TestImagesDifferOnlyInWhatAReaderCouldSee(t *testing.T) {
	for _, mime := range []string{"image/png", "image/gif"} {
		stored := figure{"2178308 losses", 50, 200, 0}.outputs(mime)
		for changed, same := range map[figure]bool{
			{"2178308 losses", 50, 200, 0.01}:  true,
			{"2178308 losses", 50, 200, -0.02}: true,
			{"2178309 losses", 50, 200, 0}:     false,
			{"2178308 losses.", 50, 200, 0}:    false,
			{"2178308 losses", 50.5, 200, 0}:   false,
			{"2178308 losses", 50, 160, 0}:     false,
		} {
			fresh := changed.outputs(mime)
			if fresh[0].Data[mime] == stored[0].Data[mime] {
				t.Errorf("%s, %v: the images are identical, so the case tests nothing", mime, changed)
			}
			if difference := Difference(stored, fresh); (difference == "") != same {
				t.Errorf("%s, %v: got %q", mime, changed, difference)
			}
			if keepMatchingImages(stored, fresh); (fresh[0].Data[mime] == stored[0].Data[mime]) != same {
				t.Errorf("%s, %v: the wrong image would be written", mime, changed)
			}
		}
	}
}
