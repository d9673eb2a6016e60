package show

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"image/png"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/pipe"
)

// A Figure is a picture with words for those who cannot see it. Package plots
// makes them.
type Figure interface {
	// Render draws the figure, opaque, at twice the size to display it at.
	Render() (*image.RGBA, error)
	// Description says what the figure shows.
	Description() string
}

// Plot displays a figure, or the sentence that says why it cannot be drawn.
func Plot(figure Figure) {
	picture := Must(figure.Render())
	display.Send(still(picture, figure.Description()))
}

func still(picture *image.RGBA, description string) pipe.Display {
	// One byte a pixel encodes several times faster than four, and smaller.
	var encoded image.Image = picture
	if indexed, faithful := quantise(picture); faithful {
		encoded = indexed[0]
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, encoded)
	return imageDisplay("image/png", Must(file.Bytes(), err), picture.Rect, description)
}

// The timing of an animation, in hundredths of a second, and its greatest length.
const (
	frameDelay = 18
	lastDelay  = 250
	maxFrames  = 100
	maxPixels  = 32_000_000 // in all the frames, at their display size
)

// Animate displays 1 to 100 figures as a GIF, which plays with no kernel. Frames
// of different sizes share their top left corner. Its description is the last frame's.
// The frames may have 32 million pixels in all, which is 100 of a chart's size.
func Animate[F Figure](frames []F) {
	Require(len(frames) >= 1 && len(frames) <= maxFrames, "an animation needs 1 to %d frames, and this one has %d", maxFrames, len(frames))
	pictures := make([]*image.RGBA, len(frames))
	var screen image.Rectangle
	for i, frame := range frames {
		pictures[i] = Must(frame.Render())
		screen = screen.Union(image.Rectangle{Max: pictures[i].Rect.Size()})
		Require(len(frames)*screen.Dx()*screen.Dy()/4 <= maxPixels, "%d frames of %d by %d pixels pass an animation's limit of %d million pixels; use fewer frames, or smaller ones",
			len(frames), screen.Dx()/2, screen.Dy()/2, maxPixels/1_000_000)
	}
	for i, picture := range pictures {
		if picture.Rect != screen {
			pictures[i] = image.NewRGBA(screen)
			draw.Draw(pictures[i], screen, image.White, image.Point{}, draw.Src)
			draw.Draw(pictures[i], screen, picture, picture.Rect.Min, draw.Src)
		}
	}
	indexed, _ := quantise(pictures...)
	film := gif.GIF{Image: changesOnly(indexed), Delay: make([]int, len(frames))}
	for i := range film.Delay {
		film.Delay[i] = frameDelay
	}
	film.Delay[len(frames)-1] = lastDelay
	var file bytes.Buffer
	err := gif.EncodeAll(&file, &film)
	display.Send(imageDisplay("image/gif", Must(file.Bytes(), err), screen, "Animation, ending with: "+frames[len(frames)-1].Description()))
}

// changesOnly crops each frame after the first to what differs from the one before.
func changesOnly(frames []*image.Paletted) []*image.Paletted {
	cropped := []*image.Paletted{frames[0]}
	for i, frame := range frames[1:] {
		var changed image.Rectangle
		for at, index := range frame.Pix {
			if index != frames[i].Pix[at] {
				x, y := at%frame.Stride, at/frame.Stride
				changed = changed.Union(image.Rect(x, y, x+1, y+1))
			}
		}
		if changed.Empty() {
			changed = image.Rect(0, 0, 1, 1)
		}
		cropped = append(cropped, frame.SubImage(changed).(*image.Paletted))
	}
	return cropped
}

func imageDisplay(mime string, file []byte, bounds image.Rectangle, description string) pipe.Display {
	return pipe.Display{
		Data:     map[string]any{mime: file, display.Plain: display.Clip(description, maxText)},
		Metadata: map[string]any{mime: map[string]any{"width": bounds.Dx() / 2}},
	}
}
