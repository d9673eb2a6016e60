package plots

import (
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"sync"

	xfont "golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// density is the number of image pixels to a screen pixel, and to a vg point.
const density = 2

// A raster is a gonum canvas of pixels. gonum's own takes seconds over a line
// that zigzags, leaves seams between cells, blurs level text, and brings in
// several image libraries that every cell would have to link.
type raster struct {
	pixels *image.RGBA
	rasterState
	saved  []rasterState
	faces  map[font.Font]xfont.Face
	filler filler
}

// rasterState is what Push saves.
type rasterState struct {
	colour color.Color
	width  float64   // of a line, in pixels
	dashes []float64 // in pixels
	offset float64   // into the dashes

	// A point (x, y) is at the pixel origin + x·right + y·up.
	origin, right, up complex128
	moved             bool // by Translate, Rotate or Scale
}

func newRaster(width, height vg.Length) *raster {
	r := &raster{pixels: image.NewRGBA(image.Rect(0, 0, density*int(width), density*int(height))), faces: map[font.Font]xfont.Face{}}
	r.rasterState = rasterState{colour: color.Black, width: density, origin: complex(0, float64(r.pixels.Rect.Dy())), right: density, up: -density * 1i}
	// Touching new memory is a fifth of a figure's time, so two cores share it.
	var halves sync.WaitGroup
	for _, half := range []int{-1, +1} {
		area := r.pixels.Rect.Add(image.Pt(0, half*r.pixels.Rect.Dy()/2))
		halves.Go(func() { imagedraw.Draw(r.pixels, area, image.NewUniform(paper), image.Point{}, imagedraw.Src) })
	}
	halves.Wait()
	return r
}

func (r *raster) Size() (width, height vg.Length) {
	return vg.Length(r.pixels.Rect.Dx()) / density, vg.Length(r.pixels.Rect.Dy()) / density
}

func (r *raster) Push() { r.saved = append(r.saved, r.rasterState) }

func (r *raster) Pop() { r.rasterState, r.saved = r.saved[len(r.saved)-1], r.saved[:len(r.saved)-1] }

func (r *raster) SetColor(c color.Color) {
	if r.colour = c; c == nil {
		r.colour = color.Black
	}
}

func (r *raster) SetLineWidth(width vg.Length) { r.width = density * float64(width) }

func (r *raster) SetLineDash(pattern []vg.Length, offset vg.Length) {
	r.dashes, r.offset = nil, density*float64(offset)
	for _, length := range pattern {
		r.dashes = append(r.dashes, density*float64(length))
	}
}

func (r *raster) Translate(to vg.Point) { r.origin, r.moved = r.place(to), true }

func (r *raster) Scale(x, y float64) {
	r.right, r.up, r.moved = times(x, r.right), times(y, r.up), true
}

func (r *raster) Rotate(angle float64) {
	sin, cos := math.Sincos(angle)
	r.right, r.up, r.moved = times(cos, r.right)+times(sin, r.up), times(cos, r.up)-times(sin, r.right), true
}

// place returns where a point is among the pixels.
func (r *raster) place(p vg.Point) complex128 {
	return r.origin + times(float64(p.X), r.right) + times(float64(p.Y), r.up)
}

// pixel rounds to the nearest pixel corner. Layouts often land exactly half
// way, so the tie is moved to where rounding errors cannot decide it.
func (r *raster) pixel(p vg.Point) image.Point {
	const half = 0.5 + 1.0/1009
	return image.Pt(int(math.Floor(density*float64(p.X)+half)), r.pixels.Rect.Dy()-int(math.Floor(density*float64(p.Y)+half)))
}

func (r *raster) Fill(path vg.Path) {
	if r.moved || !isUpright(path) {
		r.filler.fill(r.pixels, r.colour, flatten(path, r.place))
		return
	}
	area := image.Rectangle{Min: r.pixel(path[0].Pos), Max: r.pixel(path[2].Pos)}.Canon()
	r.filler.spend(area.Intersect(r.pixels.Rect), 0)
	op := imagedraw.Over
	if _, _, _, alpha := r.colour.RGBA(); alpha == 0xffff {
		op = imagedraw.Src
	}
	imagedraw.Draw(r.pixels, area, image.NewUniform(r.colour), image.Point{}, op)
}

// isUpright reports whether path is a rectangle as vg.Rectangle.Path makes them.
func isUpright(path vg.Path) bool {
	if len(path) != 5 || path[4].Type != vg.CloseComp {
		return false
	}
	a, b, c, d := path[0].Pos, path[1].Pos, path[2].Pos, path[3].Pos
	return path[1].Type == vg.LineComp && path[2].Type == vg.LineComp && path[3].Type == vg.LineComp &&
		a.Y == b.Y && b.X == c.X && c.Y == d.Y && d.X == a.X
}

func (r *raster) Stroke(path vg.Path) {
	if !(r.width > 0) {
		return
	}
	var shapes [][]complex128
	for _, line := range flatten(path, r.place) {
		for _, dash := range dashed(line, r.dashes, r.offset) {
			shapes = append(shapes, widened(dash, r.width/2)...)
		}
	}
	r.filler.fill(r.pixels, r.colour, shapes)
}

func (r *raster) FillString(f font.Face, at vg.Point, s string) {
	if f.Font.Size == 0 {
		return
	}
	if r.faces[f.Font] == nil {
		r.faces[f.Font] = f.FontFace(density * float64(vg.Inch))
	}
	drawer := xfont.Drawer{Dst: r.pixels, Src: image.NewUniform(r.colour), Face: r.faces[f.Font]}
	side := int(density * min(f.Font.Size, maxReach))
	r.filler.spend(image.Rect(0, 0, side*len(s), side), 10*len(s))
	if !r.moved {
		dot := r.pixel(at)
		drawer.Dot = fixed.P(dot.X, dot.Y)
		drawer.DrawString(s)
		return
	}
	// Write it level on a slip, and lay that in place.
	drawer.Dot = fixed.Point26_6{X: fixed.Int26_6(math.Round(64 * density * float64(at.X))), Y: fixed.Int26_6(math.Round(-64 * density * float64(at.Y)))}
	box, _ := drawer.BoundString(s)
	slip := image.NewRGBA(image.Rect(box.Min.X.Floor(), box.Min.Y.Floor(), box.Max.X.Ceil(), box.Max.Y.Ceil()).Inset(-1))
	drawer.Dst = slip
	drawer.DrawString(s)
	paste(r.pixels, slip, r.origin, r.right/density, -r.up/density)
}

func (r *raster) DrawImage(area vg.Rectangle, picture image.Image) {
	size, bounds := area.Size(), picture.Bounds()
	across, down := times(float64(size.X)/float64(bounds.Dx()), r.right), times(-float64(size.Y)/float64(bounds.Dy()), r.up)
	corner := r.place(vg.Point{X: area.Min.X, Y: area.Max.Y})
	paste(r.pixels, picture, corner-times(float64(bounds.Min.X), across)-times(float64(bounds.Min.Y), down), across, down)
}

// trimmed returns the pixels up to a margin beyond the rightmost mark. The
// width moves in steps, so that it does not jitter under a slider.
func (r *raster) trimmed() *image.RGBA {
	const step = 4 * margin * density
	bounds, used := r.pixels.Rect, 0
	for y := range bounds.Dy() {
		x := bounds.Dx() - 1
		for x > used && r.pixels.RGBAAt(x, y) == paper {
			x--
		}
		used = x
	}
	bounds.Max.X = (used + margin*density + step - 1) / step * step
	return r.pixels.SubImage(bounds).(*image.RGBA)
}
