package inbox

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/jpeg"
	_ "image/png" // for image.Decode
	"math"
	"regexp"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	_ "golang.org/x/image/webp"
)

const (
	smallBytes = 500 << 10   // a picture of this size is kept as it is
	keptPixels = 3_200_000   // which is 180 to the inch on a sheet of A4
	maxPixels  = 210_000_000 // a larger one is left for the browser to draw
)

// shrink returns a photograph upright, and no larger than reading it needs. Anything else stays as it is.
func shrink(data []byte) []byte {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	turn := orientation(data)
	if err != nil || format == "gif" || config.Width*config.Height > maxPixels || len(data) <= smallBytes && turn == 1 {
		return data
	}
	picture, _, err := image.Decode(bytes.NewReader(data))
	if err != nil { // a browser shows what there is of one that is cut short
		return data
	}
	// The fast scaler reads four pixels for each that it writes, so a longer step than a half would lose thin lines.
	for size := picture.Bounds().Size(); size.X*size.Y > 4*keptPixels; size = picture.Bounds().Size() {
		picture = redraw(picture, 0.5, 1)
	}
	size := picture.Bounds().Size()
	picture = redraw(picture, min(1, math.Sqrt(keptPixels/float64(size.X*size.Y))), turn)
	var small bytes.Buffer
	if jpeg.Encode(&small, picture, nil) != nil || small.Len() >= len(data) && turn == 1 {
		return data
	}
	return small.Bytes()
}

// turns holds the matrix that undoes each of Exif's orientations.
var turns = [...][4]float64{
	1: {1, 0, 0, 1}, 2: {-1, 0, 0, 1}, 3: {-1, 0, 0, -1}, 4: {1, 0, 0, -1},
	5: {0, 1, 1, 0}, 6: {0, -1, 1, 0}, 7: {0, -1, -1, 0}, 8: {0, 1, -1, 0},
}

// redraw scales and turns a picture, on white paper.
func redraw(picture image.Image, scale float64, turn int) image.Image {
	m, from := turns[turn], picture.Bounds()
	w, h := math.Ceil(scale*float64(from.Dx())), math.Ceil(scale*float64(from.Dy()))
	x, y := w/float64(from.Dx()), h/float64(from.Dy())
	across, down := m[0]*w+m[1]*h, m[2]*w+m[3]*h
	paper := image.NewRGBA(image.Rect(0, 0, int(math.Abs(across)), int(math.Abs(down))))
	draw.Draw(paper, paper.Bounds(), image.White, image.Point{}, draw.Src)
	move := f64.Aff3{m[0] * x, m[1] * y, max(0, -across), m[2] * x, m[3] * y, max(0, -down)}
	draw.ApproxBiLinear.Transform(paper, move, picture, from, draw.Over, nil)
	return paper
}

var exifStart = regexp.MustCompile(`(?:Exif\x00\x00|eXIf)(II\*\x00|MM\x00\*)`) // in a JPEG and in a PNG

// orientation returns how the camera was held, from 1 for upright to 8.
func orientation(data []byte) int {
	at := exifStart.FindSubmatchIndex(data[:min(len(data), 1<<16)])
	if at == nil || len(data) < at[2]+8 {
		return 1
	}
	tiff, order := data[at[2]:], binary.ByteOrder(binary.BigEndian)
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	const tag, fieldBytes = 0x112, 12
	list := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff)-2)):]
	for n, fields := order.Uint16(list), list[2:]; n > 0 && len(fields) >= fieldBytes; n, fields = n-1, fields[fieldBytes:] {
		if turn := int(order.Uint16(fields[8:])); order.Uint16(fields) == tag && turn >= 1 && turn < len(turns) {
			return turn
		}
	}
	return 1
}
