package inbox

import (
	"image"
	"image/color"
	"strings"
	"testing"
)

func TestEachOrientationIsUndone(t *testing.T) {
	picture := image.NewGray(image.Rect(0, 0, 3, 2))
	picture.SetGray(0, 0, color.Gray{Y: 255})
	for turn, corner := range map[int]image.Point{1: {0, 0}, 2: {2, 0}, 3: {2, 1}, 4: {0, 1}, 5: {0, 0}, 6: {1, 0}, 7: {1, 2}, 8: {0, 2}} {
		got := redraw(picture, 1, turn)
		if red, _, _, _ := got.At(corner.X, corner.Y).RGBA(); red != 0xffff || (got.Bounds().Dx() == 2) != (turn > 4) {
			t.Errorf("%d: the first pixel is not at %v of %v", turn, corner, got.Bounds())
		}
	}
}

func TestAPictureThatIsLeftOutSaysSo(t *testing.T) {
	r := &reader{}
	r.pictures.Store(maxPictures)
	if got := Attachment(r.picture([]byte("%PDF-1.4"))).Text("text/plain"); !strings.Contains(got, "the limit of 2000 MB") {
		t.Errorf("got %q", got)
	}
}
