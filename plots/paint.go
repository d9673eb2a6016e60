package plots

import (
	"errors"
	"image"
	"image/color"
	imagedraw "image/draw"
	"math"
	"math/cmplx"
	"slices"

	"golang.org/x/image/vector"
)

// A filler paints polygons, and keeps its buffers from one to the next.
type filler struct {
	edges vector.Rasterizer
	cover []uint8
	spent int
}

// maxPaint bounds the time of a figure, to a few seconds. It counts the pixels of the rectangle round each shape, and 100 for each corner.
const maxPaint = 1_000_000_000

var errTooMuchPaint = errors.New("this figure would take too long to paint, as its shapes together cover more than the limit of 250 million pixels; draw fewer shapes, or smaller ones")

// spend panics once a figure has cost too much, since gonum's canvas has no other way to fail.
func (f *filler) spend(area image.Rectangle, corners int) {
	if f.spent += area.Dx()*area.Dy() + 100*corners; f.spent > maxPaint {
		panic(errTooMuchPaint)
	}
}

// fill paints what the polygons wind round. One with a place that is not finite is left out.
func (f *filler) fill(dst *image.RGBA, c color.Color, polygons [][]complex128) {
	const batch = 2000 // more edges than this in one pixel could overflow the rasteriser's sums
	for polygons := range slices.Chunk(polygons, batch) {
		var area image.Rectangle
		for i, polygon := range polygons {
			f.spend(image.Rectangle{}, len(polygon))
			box := bounds(polygon)
			if !box.In(dst.Rect) {
				polygons[i] = clipped(polygon, dst.Rect)
				box = bounds(polygons[i]).Intersect(dst.Rect)
			}
			if area = area.Union(box); box.Empty() {
				polygons[i] = nil
			}
		}
		if area.Empty() {
			continue
		}
		f.spend(area, 0)
		f.edges.Reset(area.Dx(), area.Dy())
		f.edges.DrawOp = imagedraw.Src
		for _, polygon := range polygons {
			to := f.edges.MoveTo
			for _, z := range polygon {
				to(float32(real(z)-float64(area.Min.X)), float32(imag(z)-float64(area.Min.Y)))
				to = f.edges.LineTo
			}
			f.edges.ClosePath()
		}
		f.cover = slices.Grow(f.cover[:0], area.Dx()*area.Dy())[:area.Dx()*area.Dy()]
		mask := &image.Alpha{Pix: f.cover, Stride: area.Dx(), Rect: f.edges.Bounds()}
		f.edges.Draw(mask, mask.Rect, image.Opaque, image.Point{})
		imagedraw.DrawMask(dst, area, image.NewUniform(c), image.Point{}, mask, image.Point{}, imagedraw.Over)
	}
}

// bounds returns the pixels that some places span, or none if one is not finite.
func bounds(places []complex128) (box image.Rectangle) {
	for _, z := range places {
		if cmplx.IsNaN(z) || cmplx.IsInf(z) {
			return image.Rectangle{}
		}
		x, y := int(math.Floor(min(max(real(z), -1e9), 1e9))), int(math.Floor(min(max(imag(z), -1e9), 1e9)))
		box = box.Union(image.Rect(x, y, x+1, y+1))
	}
	return box
}

// clipped returns the part of a polygon in a rectangle, by cutting along each side in turn.
func clipped(polygon []complex128, box image.Rectangle) []complex128 {
	for _, inside := range []func(complex128) float64{
		func(z complex128) float64 { return real(z) - float64(box.Min.X) },
		func(z complex128) float64 { return float64(box.Max.X) - real(z) },
		func(z complex128) float64 { return imag(z) - float64(box.Min.Y) },
		func(z complex128) float64 { return float64(box.Max.Y) - imag(z) },
	} {
		var kept []complex128
		for i, from := range polygon {
			to := polygon[(i+1)%len(polygon)]
			if inside(from) >= 0 {
				kept = append(kept, from)
			}
			if a, b := inside(from), inside(to); (a >= 0) != (b >= 0) {
				kept = append(kept, from+times(a/(a-b), to-from))
			}
		}
		polygon = kept
	}
	for i, z := range polygon { // rounding can leave a cut far outside, if its ends were
		polygon[i] = complex(min(max(real(z), float64(box.Min.X)), float64(box.Max.X)), min(max(imag(z), float64(box.Min.Y)), float64(box.Max.Y)))
	}
	return polygon
}

// paste lays a picture on dst with its point (x, y) at origin + x·across + y·down,
// blending the four nearest of its pixels for each of dst's.
func paste(dst *image.RGBA, picture image.Image, origin, across, down complex128) {
	from := picture.Bounds()
	at := func(x, y int) complex128 { return origin + times(float64(x), across) + times(float64(y), down) }
	area := bounds([]complex128{at(from.Min.X, from.Min.Y), at(from.Max.X, from.Min.Y), at(from.Min.X, from.Max.Y), at(from.Max.X, from.Max.Y)})
	laid := image.NewRGBA(area.Intersect(dst.Rect))
	for y := laid.Rect.Min.Y; y < laid.Rect.Max.Y; y++ {
		for x := laid.Rect.Min.X; x < laid.Rect.Max.X; x++ {
			z := complex(float64(x)+0.5, float64(y)+0.5) - origin
			u, v := cross(z, down)/cross(across, down), cross(across, z)/cross(across, down)
			if !(u >= float64(from.Min.X) && u < float64(from.Max.X) && v >= float64(from.Min.Y) && v < float64(from.Max.Y)) {
				continue
			}
			var sum [4]float64
			for corner := range 4 {
				i, j := math.Floor(u-0.5)+float64(corner%2), math.Floor(v-0.5)+float64(corner/2)
				weight := (1 - math.Abs(u-0.5-i)) * (1 - math.Abs(v-0.5-j))
				r, g, b, a := picture.At(min(max(int(i), from.Min.X), from.Max.X-1), min(max(int(j), from.Min.Y), from.Max.Y-1)).RGBA()
				for k, channel := range []uint32{r, g, b, a} {
					sum[k] += weight * float64(channel) / 0x101
				}
			}
			laid.SetRGBA(x, y, color.RGBA{R: uint8(sum[0] + 0.5), G: uint8(sum[1] + 0.5), B: uint8(sum[2] + 0.5), A: uint8(sum[3] + 0.5)})
		}
	}
	imagedraw.Draw(dst, laid.Rect, laid, laid.Rect.Min, imagedraw.Over)
}
