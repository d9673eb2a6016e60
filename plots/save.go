package plots

// The built-in kernel links gonum's formats only into programs that may ask for
// one. The next line tells it that this file asks only on behalf of a caller of Save.
//invariants:save

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"image/png"
	"strings"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/invariants/invariants/plots/internal/file"
)

// Save writes the figure as SVG, PDF or PNG, as the path's suffix says, in place
// of any file of that name. A PNG has twice the display size. In the other two
// the letters are outlines, so they look the same wherever they are opened.
func (f *Figure) Save(path string) error {
	format, err := file.Format(path, "figure", "svg", "pdf", "png")
	if err != nil {
		return err
	}
	picture, err := f.Render()
	if err != nil {
		return err
	}
	var content bytes.Buffer
	if format == "png" {
		err = png.Encode(&content, picture)
	} else {
		err = f.trace(&content, format, vg.Length(picture.Rect.Dx())/density, vg.Length(picture.Rect.Dy())/density)
	}
	if err != nil {
		return fmt.Errorf("cannot save %q: %w", path, err)
	}
	if format == "svg" {
		return file.Replace(path, f.labelSVG(content.Bytes()))
	}
	return file.Replace(path, content.Bytes())
}

// Save writes the chart as [Figure.Save] does. If the path ends in .csv it writes the chart's
// numbers instead, with a row for each point: its line's label, its x, its y, and "data" or "guide". Whole numbers are exact.
func (c *Chart) Save(path string) error {
	if format, err := file.Format(path, "chart", "svg", "pdf", "png", "csv"); err != nil || c.err != nil {
		return cmp.Or(err, c.err)
	} else if format != "csv" {
		return c.figure().Save(path)
	}
	var rows file.CSV
	rows.Add("line", file.Text(c.x.name), file.Text(c.y.name), "kind")
	for _, s := range c.series {
		for i := range s.xs {
			rows.Add(file.Text(s.label), fmt.Sprint(s.xs[i].exact), fmt.Sprint(s.ys[i].exact), pick(s.guide, "guide", "data"))
		}
	}
	return rows.Save(path)
}

func (f *Figure) trace(out *bytes.Buffer, format string, width, height vg.Length) error {
	canvas, err := draw.NewFormattedCanvas(width, height, format)
	if err != nil {
		return err
	}
	canvas.SetColor(paper)
	canvas.Fill(vg.Rectangle{Max: vg.Point{X: width, Y: height}}.Path())
	if _, err := f.paint(tracer{canvas}); err != nil {
		return err
	}
	_, err = canvas.WriteTo(out)
	return err
}

// labelSVG gives a drawing the title and description that screen readers look for.
func (f *Figure) labelSVG(svg []byte) []byte {
	safe := func(text string) string {
		return html.EscapeString(strings.Map(func(r rune) rune { return pick(unicode.IsGraphic(r), r, ' ') }, text))
	}
	root := bytes.Index(svg, []byte("<svg"))
	end := root + bytes.IndexByte(svg[root:], '>') + 1
	return fmt.Appendf(svg[:end:end], "\n<title>%s</title>\n<desc>%s</desc>%s", safe(f.title), safe(f.Description()), svg[end:])
}

// A tracer hands a vector canvas nothing but lines and cubic curves. gonum's own
// writers know few characters, and its PDF bends arcs and quadratic curves wrongly.
type tracer struct{ vg.CanvasSizer }

func (t tracer) Fill(path vg.Path)   { t.CanvasSizer.Fill(straightened(path)) }
func (t tracer) Stroke(path vg.Path) { t.CanvasSizer.Stroke(straightened(path)) }

func straightened(path vg.Path) (straight vg.Path) {
	const fineness = 8
	place := func(p vg.Point) complex128 { return complex(fineness*float64(p.X), fineness*float64(p.Y)) }
	for _, line := range flatten(path, place) {
		if len(line) < 2 || bounds(line).Empty() {
			continue
		}
		for i, z := range line {
			straight = append(straight, vg.PathComp{
				Type: pick(i == 0, vg.MoveComp, vg.LineComp), Pos: vg.Point{X: vg.Length(real(z) / fineness), Y: vg.Length(imag(z) / fineness)},
			})
		}
		if line[0] == line[len(line)-1] {
			straight.Close()
		}
	}
	return straight
}

func (t tracer) FillString(f font.Face, at vg.Point, text string) {
	var path vg.Path
	var buffer sfnt.Buffer
	em := fixed.Int26_6(f.Face.UnitsPerEm())
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(f.Font.Size / vg.Length(em)))
	}
	for _, r := range text {
		index, _ := f.Face.GlyphIndex(&buffer, r)
		segments, _ := f.Face.LoadGlyph(&buffer, index, em, nil) // a glyph with no outline is left blank
		for _, s := range segments {
			a, b, c := point(s.Args[0]), point(s.Args[1]), point(s.Args[2])
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(a)
			case sfnt.SegmentOpLineTo:
				path.Line(a)
			case sfnt.SegmentOpQuadTo:
				path.CubeTo(path[len(path)-1].Pos.Add(a.Scale(2)).Scale(1.0/3), b.Add(a.Scale(2)).Scale(1.0/3), b)
			case sfnt.SegmentOpCubeTo:
				path.CubeTo(a, b, c)
			}
		}
		at.X += f.Width(string(r))
	}
	if len(path) > 0 {
		t.CanvasSizer.Fill(path)
	}
}
