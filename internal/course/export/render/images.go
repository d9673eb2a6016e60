package render

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"image"
	_ "image/gif" // for image.DecodeConfig
	_ "image/jpeg"
	_ "image/png"
	"maps"
	"math"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	_ "golang.org/x/image/webp"
	"golang.org/x/net/html"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// storedImage decodes the image in a bundle, and returns the key that it is under,
// or "" if there is none. An animation wins over its still.
func storedImage(bundle notebook.Bundle) (mime string, data []byte, err error) {
	for _, mime := range append([]string{"image/gif", "image/png", "image/jpeg"}, slices.Sorted(maps.Keys(bundle))...) {
		text := bundle.Text(mime)
		switch {
		case text == "" || !strings.HasPrefix(mime, "image/"):
			continue
		case strings.Contains(text, "<"): // SVG is stored as text
			data = []byte(text)
		default:
			data, err = bundle.Bytes(mime)
		}
		if err == nil && suffix(data) == "" {
			err = fmt.Errorf("the stored %s is damaged", mime)
		}
		return mime, data, err
	}
	return "", nil, nil
}

// suffix returns the file extension that suits an image, or "" if no browser would
// show it. Like a browser it goes by the content, since labels are often wrong.
func suffix(data []byte) string {
	if _, format, err := image.DecodeConfig(bytes.NewReader(data)); err == nil {
		return "." + format
	}
	switch head := string(data[:min(len(data), 40)]); {
	case strings.HasPrefix(head, "BM"):
		return ".bmp"
	case strings.HasPrefix(head, "RIFF") && strings.Contains(head, "WEBP"): // in a form that Go does not read
		return ".webp"
	case strings.Contains(head, "ftyp") && strings.Contains(head, "avif"):
		return ".avif"
	case bytes.Contains(data, []byte("<svg")):
		return ".svg"
	}
	return ""
}

// figure renders an output's image, at the width in its metadata and with its
// plain text as the alternative. It returns "" if the output has no image.
func (p *Page) figure(out notebook.Output) (template.HTML, error) {
	mime, data, err := storedImage(out.Data)
	if mime == "" || err != nil {
		return "", err
	}
	alt := cmp.Or(strings.Join(strings.Fields(out.Data.Text("text/plain")), " "), "A figure drawn by the code above")
	img := element("img", "src", p.host.Store(data, suffix(data)), "alt", alt)
	metadata, _ := out.Metadata[mime].(map[string]any)
	if width, ok := metadata["width"].(json.Number); ok {
		setAttr(img, "width", string(width))
	}
	setSize(img, data)
	return template.HTML("<figure>" + outer(img) + "</figure>"), nil
}

// setSize completes an image's width and height, so that a page can be laid out
// before the image loads.
func setSize(img *html.Node, data []byte) {
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || config.Width == 0 || attr(img, "height") != "" {
		return
	}
	width, err := strconv.ParseFloat(cmp.Or(attr(img, "width"), strconv.Itoa(config.Width)), 64)
	if err != nil { // a percentage
		return
	}
	setAttr(img, "width", fmt.Sprint(math.Round(width)))
	setAttr(img, "height", fmt.Sprint(math.Round(width*float64(config.Height)/float64(config.Width))))
}

var dataURL = regexp.MustCompile(`(?s)^data:[^,]*?(;base64)?,(.*)`)

// image brings the file that an <img> shows into the export. An image that
// cannot be found gives way to its description.
func (p *Page) image(img *html.Node, attachments map[string]notebook.Bundle) {
	src := strings.TrimSpace(attr(img, "src"))
	name, local := markup.Path(src)
	var data []byte
	if found := dataURL.FindStringSubmatch(src); found != nil {
		content, _ := url.PathUnescape(found[2])
		if name, data = "in the text", []byte(cmp.Or(content, found[2])); found[1] != "" {
			data, _ = base64.RawStdEncoding.DecodeString(strings.Trim(strings.ReplaceAll(content, " ", ""), "=\n"))
		}
	} else if key, ok := strings.CutPrefix(src, "attachment:"); ok {
		name, _ = url.PathUnescape(key)
		if attachments[name] == nil {
			name = key
		}
		_, data, _ = storedImage(attachments[name]) // Cell has checked it
	} else if !local && src != "" {
		p.host.Warn("the image %.80s needs the network", src)
		setAttr(img, "alt", cmp.Or(attr(img, "alt"), src))
		return
	} else if markup.IsImage(name) {
		data = p.host.Read(name)
	}
	setAttr(img, "alt", cmp.Or(attr(img, "alt"), attr(img, "title"), path.Base(name)))
	ext := suffix(data)
	if ext == "" {
		if len(data) == 0 {
			p.host.Warn("the image %s is not in the course", name)
		} else {
			p.host.Warn("the image %s is damaged, or of a kind that browsers do not show", name)
		}
		replace(img, textNode("["+attr(img, "alt")+"]"))
		return
	}
	setAttr(img, "src", p.host.Store(data, ext))
	setSize(img, data)
}

// drawing turns an inline <svg> into an image, in which no script can run.
func (p *Page) drawing(node *html.Node) {
	setAttr(node, "xmlns", "http://www.w3.org/2000/svg")
	alt := attr(node, "aria-label")
	for child := range node.ChildNodes() {
		if child.Data == "title" {
			alt = cmp.Or(alt, text(child))
		}
	}
	replace(node, element("img", "src", p.host.Store([]byte(outer(node)), ".svg"), "alt", cmp.Or(alt, "A drawing")))
}
