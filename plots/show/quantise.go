package show

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"iter"
	"maps"
	"slices"
)

// An rgb is a pixel as it lies in memory, red in the low byte.
type rgb uint32

// distance is the largest difference in any one channel.
func (c rgb) distance(d rgb) int {
	worst := 0
	for shift := 0; shift < 24; shift += 8 {
		gap := int(uint8(c>>shift)) - int(uint8(d>>shift))
		worst = max(worst, gap, -gap)
	}
	return worst
}

// maxError is the largest change to a channel that still counts as faithful.
const maxError = 12

// quantise redraws pictures with one palette of at most 256 colours, and
// reports whether every pixel stayed within maxError of its colour. A figure
// is a few flat colours and their blends along edges, so it nearly always does.
func quantise(pictures ...*image.RGBA) (indexed []*image.Paletted, faithful bool) {
	area := map[rgb]int{}
	for _, picture := range pictures {
		for top, bottom := range bands(picture) {
			eachRun(row(picture, top), func(c rgb, _, length int) { area[c] += length * (bottom - top) })
		}
	}
	colours := slices.SortedFunc(maps.Keys(area), func(a, b rgb) int {
		return cmp.Or(cmp.Compare(area[b], area[a]), cmp.Compare(a, b))
	})

	var kept []rgb
	tolerance := maxError / 4
	for kept = cover(colours, tolerance); kept == nil; kept = cover(colours, tolerance) {
		tolerance *= 2
	}
	palette := make(color.Palette, len(kept))
	for i, c := range kept {
		palette[i] = color.RGBA{R: uint8(c), G: uint8(c >> 8), B: uint8(c >> 16), A: 255}
	}
	index := make(map[rgb]uint8, len(colours))
	for _, c := range colours {
		i, _ := nearest(kept, c)
		index[c] = uint8(i)
	}

	for _, picture := range pictures {
		out := image.NewPaletted(image.Rectangle{Max: picture.Rect.Size()}, palette)
		for top, bottom := range bands(picture) {
			band := out.Pix[top*out.Stride : bottom*out.Stride]
			eachRun(row(picture, top), func(c rgb, start, length int) {
				band[start] = index[c]
				repeat(band[start:start+length], 1)
			})
			repeat(band, out.Stride)
		}
		indexed = append(indexed, out)
	}
	return indexed, tolerance <= maxError
}

// cover keeps each colour that is not within tolerance of an earlier kept one.
// It returns nil if that takes more than 256.
func cover(colours []rgb, tolerance int) []rgb {
	kept := []rgb{}
	for _, c := range colours {
		if _, distance := nearest(kept, c); distance > tolerance {
			if kept = append(kept, c); len(kept) > 256 {
				return nil
			}
		}
	}
	return kept
}

func nearest(palette []rgb, c rgb) (index, distance int) {
	distance = 256
	for i, candidate := range palette {
		if d := c.distance(candidate); d < distance {
			index, distance = i, d
		}
	}
	return index, distance
}

// repeat fills pixels with copies of its first n.
func repeat(pixels []uint8, n int) {
	for ; n < len(pixels); n *= 2 {
		copy(pixels[n:], pixels[:n])
	}
}

func row(picture *image.RGBA, y int) []uint8 {
	return picture.Pix[y*picture.Stride:][:4*picture.Rect.Dx()]
}

// bands yields the rows from top up to bottom that are all alike, as many in a figure are.
func bands(picture *image.RGBA) iter.Seq2[int, int] {
	return func(yield func(top, bottom int) bool) {
		for top, y := 0, 1; y <= picture.Rect.Dy(); y++ {
			if y == picture.Rect.Dy() || !bytes.Equal(row(picture, y), row(picture, top)) {
				if !yield(top, y) {
					return
				}
				top = y
			}
		}
	}
}

// eachRun visits a row's runs of one colour.
func eachRun(row []uint8, visit func(c rgb, start, length int)) {
	const stride = 16 // pixels that each equal the next, compared at once
	for x, width := 0, len(row)/4; x < width; {
		c, start := binary.LittleEndian.Uint32(row[4*x:]), x
		for x+stride < width && bytes.Equal(row[4*x:4*(x+stride)], row[4*(x+1):4*(x+1+stride)]) {
			x += stride
		}
		for x++; x < width && binary.LittleEndian.Uint32(row[4*x:]) == c; {
			x++
		}
		visit(rgb(c), start, x-start)
	}
}
