// Package plots draws the course's figures with gonum/plot, in one theme.
// Display them with package show:
//
//	show.Plot(plots.SpaceTime(20))
//
// [NewChart] draws your own data, [Draw] your own diagram and [From] your own
// gonum plot. [Figure.Save] writes any of them to a file.
//
// No function here panics or hangs on a bad number. It returns a figure whose
// Render gives a sentence that names the cause, or the limit that was passed.
// Sizes in this package are in screen pixels.
package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Figure is one or more gonum plots under a title, with a description for
// readers who cannot see it.
type Figure struct {
	title, note   string
	description   string
	key           []swatch
	width, height vg.Length    // of the panels together
	panels        []*plot.Plot // side by side
	foreign       *plot.Plot   // or else a reader's own, which may change until it is drawn
	targets       map[string]image.Rectangle
	apology       string // for the characters that Render could not write
	rigid         bool   // whether it is laid out in pixels
	trim          bool   // whether to cut off blank paper on the right
	square        bool   // whether a unit must be as long on both axes
	err           error
}

// A swatch says what one colour means.
type swatch struct {
	colour  color.RGBA
	meaning string
}

func (f *Figure) keyed(key ...swatch) *Figure { f.key = key; return f }

// Titled returns a copy of the figure with another title, such as one that
// does not give an answer away.
func (f *Figure) Titled(title string) *Figure {
	other := *f
	other.title = title
	return &other
}

// Described returns a copy of the figure with another description, which
// follows its title for a reader who cannot see it.
func (f *Figure) Described(description string) *Figure {
	other := *f
	other.description = description
	return &other
}

// Sized returns a copy of a figure with axes in which they take up width by
// height pixels, each from 100 to 2000. A diagram keeps the size that it was drawn at.
func (f *Figure) Sized(width, height float64) *Figure {
	if f.rigid {
		return refuse("only a figure with axes can be given another size")
	}
	other := *f
	other.width, other.height = vg.Length(math.Ceil(width)), vg.Length(math.Ceil(height))
	other.err = cmp.Or(f.err, checkSize(width, height, 100))
	return &other
}

func checkSize(width, height, least float64) error {
	const most = 2000
	if !(min(width, height) >= least && max(width, height) <= most) {
		return fmt.Errorf("this figure's width and height must be from %v to %d pixels, not %v and %v", least, most, width, height)
	}
	return nil
}

func refuse(format string, args ...any) *Figure { return failed(fmt.Errorf(format, args...)) }

func noFunction(figure string) *Figure {
	return refuse("%s needs a function to call, and was given nil", figure)
}

func failed(err error) *Figure { return &Figure{err: err} }

// Description says in words what the figure shows.
func (f *Figure) Description() string {
	var sentences []string
	for _, s := range []string{f.title, f.note, f.description, f.apology} {
		if s = strings.TrimSpace(s); s != "" {
			if !strings.ContainsAny(s[len(s)-1:], ".?!") {
				s += "."
			}
			sentences = append(sentences, s)
		}
	}
	return strings.Join(sentences, " ")
}

// Render draws the figure at twice its display size.
func (f *Figure) Render() (*image.RGBA, error) {
	if f.err != nil {
		return nil, f.err
	}
	header, _ := f.header()
	sheet := newRaster(f.breadth()+2*margin, header+f.height+2*margin)
	missing, err := f.paint(sheet)
	switch {
	case err != nil:
		return nil, err
	case f.apology == "" && len(missing) > 0:
		f.apology = apology(missing)
		return f.Render()
	case f.trim:
		return sheet.trimmed(), nil
	}
	return sheet.pixels, nil
}

// breadth is the width between the margins. A narrow drawing is widened for its words.
func (f *Figure) breadth() vg.Length {
	const enough = 400
	words := max(titleFont.width(f.title), noteFont.width(f.apology))
	return max(f.width, min(vg.Length(math.Ceil(float64(words))), enough))
}

// paint draws the figure, and returns the characters that it could not write.
func (f *Figure) paint(canvas vg.CanvasSizer) (missing []rune, err error) {
	// gonum reports a plot that it cannot draw by panicking.
	defer func() {
		if cause := recover(); cause == errTooMuchPaint { //nolint:errorlint // it is never wrapped
			err = errTooMuchPaint
		} else if cause != nil {
			err = fmt.Errorf("this plot cannot be drawn: %v", cause)
		}
	}()
	panels := f.panels
	if f.foreign != nil {
		adopted, err := adopt(f.foreign)
		if err != nil {
			return nil, err
		}
		panels = []*plot.Plot{adopted}
	}
	if len(panels) == 0 {
		return nil, errors.New("there is no plot to draw")
	}
	header, drawHeader := f.header()
	writer := &scribe{CanvasSizer: canvas}
	page := draw.Crop(draw.NewCanvas(writer, f.width+2*margin, header+f.height+2*margin), margin, -margin, margin, -margin)
	drawHeader(page)
	body := draw.Crop(page, 0, 0, 0, -header)
	tiles := draw.Tiles{Rows: 1, Cols: len(panels), PadX: margin}
	for i, panel := range panels {
		c := tiles.At(body, i, 0)
		if f.square {
			size := panel.DataCanvas(c).Size()
			fit := size.X * vg.Length((panel.Y.Max-panel.Y.Min)/(panel.X.Max-panel.X.Min)) // the height that suits the width
			c = draw.Crop(c, 0, min(0, size.X*(size.Y/fit-1)), max(0, size.Y-fit), 0)
		}
		panel.Draw(c)
	}
	return writer.missing, nil
}

// header lays out the title, the note and the key.
func (f *Figure) header() (height vg.Length, drawOn func(draw.Canvas)) {
	title, note := wrap(f.title, titleFont, f.breadth()), append(wrap(f.note, noteFont, f.breadth()), wrap(f.apology, noteFont, f.breadth())...)
	height = vg.Length(len(title))*titleLeading + vg.Length(len(note)+min(len(f.key), 1))*noteLeading
	if height > 0 {
		height += margin / 2
	}
	return height, func(page draw.Canvas) {
		at := vg.Point{X: page.Min.X, Y: page.Max.Y}
		for _, line := range title {
			titleFont.write(page, at.Sub(vg.Point{Y: titleLeading / 2}), line)
			at.Y -= titleLeading
		}
		at.Y -= noteLeading / 2
		for _, line := range note {
			noteFont.write(page, at, line)
			at.Y -= noteLeading
		}
		for _, s := range f.key {
			page.SetColor(s.colour)
			page.Fill(vg.Rectangle{Min: at.Sub(vg.Point{Y: 6}), Max: at.Add(vg.Point{X: 12, Y: 6})}.Path())
			noteFont.write(page, at.Add(vg.Point{X: 17}), s.meaning)
			at.X += 35 + noteFont.width(s.meaning)
		}
	}
}

// wrap breaks text into at most four lines that fit in width.
func wrap(text string, f face, width vg.Length) []string {
	const maxLines = 4
	var lines []string
	for word := range strings.FieldsSeq(text) {
		last := len(lines) - 1
		switch {
		case last >= 0 && f.width(lines[last]+" "+word) <= width:
			lines[last] += " " + word
		case len(lines) == maxLines:
			lines[last] = f.shorten(lines[last]+" "+word, width)
			return lines
		default:
			lines = append(lines, f.shorten(word, width))
		}
	}
	return lines
}
