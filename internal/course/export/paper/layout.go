package paper

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"rsc.io/qr"

	"github.com/invariants/invariants/internal/web"
)

//go:embed paper.html
var layout string

// A Document is a worksheet, or its key.
type Document struct {
	Title   string
	Key     bool
	Address string // of the lesson's live page, or ""
	Parts   []Rendered
}

// Rendered is a part with its HTML.
type Rendered struct {
	Part
	Text, Answer template.HTML
	Value        string // of its Number
}

var statesPoints = regexp.MustCompile(`(?i)\d ?(?:points?|marks?|pts?)[)\]]`)

// Marks says what a question is worth, unless its own text does.
func (r Rendered) Marks() string {
	if r.Points == 0 || statesPoints.MatchString(string(r.Text)) {
		return ""
	} else if r.Points == 1 {
		return "1 mark"
	}
	return fmt.Sprintf("%.6g marks", r.Points)
}

// HTML returns the document as a page that needs no other file.
func (d Document) HTML() ([]byte, error) {
	page, err := template.New("").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(web.File("pages/content.css") + web.File("paper/paper.css")) },
		"quoted": cssString,
		"qr":     qrCode,
	}).Parse(layout)
	var filled bytes.Buffer
	if err == nil {
		err = page.Execute(&filled, d)
	}
	return filled.Bytes(), err
}

// cssString writes any text as a string of CSS.
func cssString(text string) template.CSS {
	var escaped strings.Builder
	for _, r := range text {
		fmt.Fprintf(&escaped, `\%06x`, r)
	}
	return template.CSS(`"` + escaped.String() + `"`)
}

// qrCode draws an address, with the blank border that a scanner needs.
func qrCode(address string) (template.HTML, error) {
	code, err := qr.Encode(address, qr.M)
	if err != nil {
		return "", err
	}
	var path strings.Builder
	for i := range code.Size * code.Size {
		if x, y := i%code.Size, i/code.Size; code.Black(x, y) {
			fmt.Fprintf(&path, "M%d %dh1v1h-1z", x, y)
		}
	}
	const svg = `<svg role="img" aria-label="A QR code of this address" viewBox="-4 -4 %d %[1]d" shape-rendering="crispEdges"><path d="%s"/></svg>`
	return template.HTML(fmt.Sprintf(svg, code.Size+8, path.String())), nil
}
