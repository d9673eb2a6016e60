package batch

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"image/png"

	"github.com/invariants/invariants/internal/notebook"
)

// Processors round differently, chiefly where they fuse a multiplication and an
// addition. That can move an edge by a sliver of a pixel, or a glyph to the next
// quarter-pixel, which changes a pixel on the edge by up to about a quarter of
// the contrast. A changed digit or a moved point changes some pixels by most of
// the contrast, and a changed colour changes pixels that are on no edge.
const (
	edgeTolerance = 80 // of 255, in any channel
	flatTolerance = 12 // a step of a palette, which a changed pixel can alter for the whole image
	maxStrays     = 2  // pixels that may differ by more; a full stop has several times as many
	maxPixels     = 1 << 26
)

// sameImage reports whether two bundles hold the same PNG or GIF but for antialiasing.
func sameImage(mime string, was, now notebook.Bundle) bool {
	if mime != "image/png" && mime != "image/gif" {
		return false
	}
	a, errA := was.Bytes(mime)
	b, errB := now.Bytes(mime)
	if errA != nil || errB != nil || bytes.Equal(a, b) {
		return errA == nil && errB == nil
	}
	sizeA, _, errA := image.DecodeConfig(bytes.NewReader(a))
	sizeB, _, errB := image.DecodeConfig(bytes.NewReader(b))
	if errA != nil || errB != nil || sizeA.Width != sizeB.Width || sizeA.Height != sizeB.Height || sizeA.Width*sizeA.Height > maxPixels {
		return false
	}
	canvasA := image.NewRGBA(image.Rect(0, 0, sizeA.Width, sizeA.Height))
	canvasB := image.NewRGBA(canvasA.Rect)
	framesA, timingA := decodeFrames(mime, a)
	framesB, timingB := decodeFrames(mime, b)
	if framesA == nil || len(framesA) != len(framesB) || timingA != timingB {
		return false
	}
	for i := range framesA { // a frame may hold only what changed since the last
		draw.Draw(canvasA, framesA[i].Bounds(), framesA[i], framesA[i].Bounds().Min, draw.Over)
		draw.Draw(canvasB, framesB[i].Bounds(), framesB[i], framesB[i].Bounds().Min, draw.Over)
		if !samePixels(canvasA, canvasB) {
			return false
		}
	}
	return true
}

// decodeFrames returns no frames for a damaged image.
func decodeFrames(mime string, data []byte) (frames []image.Image, timing string) {
	if mime == "image/png" {
		if still, err := png.Decode(bytes.NewReader(data)); err == nil {
			frames = append(frames, still)
		}
		return frames, ""
	}
	animation, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		return nil, ""
	}
	for _, frame := range animation.Image {
		frames = append(frames, frame)
	}
	return frames, fmt.Sprintf("%d %d %d", animation.Delay, animation.Disposal, animation.LoopCount)
}

func samePixels(a, b *image.RGBA) bool {
	if bytes.Equal(a.Pix, b.Pix) {
		return true
	}
	strays := 0
	for i := 0; i < len(a.Pix); i += 4 {
		change := distance(a.Pix[i:], b.Pix[i:])
		if change <= flatTolerance {
			continue
		}
		// Antialiasing can only move a pixel towards a neighbour, in both images.
		at := image.Pt(i%a.Stride/4, i/a.Stride)
		contrast := min(contrastAt(a, at), contrastAt(b, at))
		if change > min(contrast+flatTolerance, edgeTolerance) {
			if strays++; strays > maxStrays {
				return false
			}
		}
	}
	return true
}

// contrastAt returns how far a pixel is from the most different of its neighbours.
func contrastAt(img *image.RGBA, at image.Point) int {
	around := image.Rect(at.X-1, at.Y-1, at.X+2, at.Y+2).Intersect(img.Rect)
	contrast := 0
	for y := around.Min.Y; y < around.Max.Y; y++ {
		for x := around.Min.X; x < around.Max.X; x++ {
			contrast = max(contrast, distance(img.Pix[img.PixOffset(at.X, at.Y):], img.Pix[img.PixOffset(x, y):]))
		}
	}
	return contrast
}

// distance is the largest difference in any channel of two pixels.
func distance(a, b []uint8) int {
	d := 0
	for channel := range 4 {
		d = max(d, int(a[channel])-int(b[channel]), int(b[channel])-int(a[channel]))
	}
	return d
}
