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
	"math"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/invariants/invariants/internal/course/export/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// imageTypes is in order of preference: an animation wins over its still.
var imageTypes = []string{"image/gif", "image/png", "image/jpeg", "image/webp", svg}

const svg = "image/svg+xml"

// suffix returns the file extension for one of imageTypes.
func suffix(mime string) string {
	return "." + strings.TrimSuffix(strings.TrimPrefix(mime, "image/"), "+xml")
}

// storedImage decodes the image in a bundle. The type is "" if there is none.
func storedImage(bundle notebook.Bundle) (mime string, data []byte, err error) {
	for _, mime := range imageTypes {
		text := bundle.Text(mime)
		switch {
		case text == "":
			continue
		case mime == svg && strings.Contains(text, "<"):
			return mime, []byte(text), nil
		}
		data, err := bundle.Bytes(mime)
		if err == nil && mime != svg && mime != "image/webp" {
			if _, _, err = image.DecodeConfig(bytes.NewReader(data)); err != nil {
				err = fmt.Errorf("the stored %s is damaged", mime)
			}
		}
		return mime, data, err
	}
	return "", nil, nil
}

// figure renders an output's image, at the width in its metadata and with its
// plain text as the alternative. It returns "" if the output has no image.
func (p *Page) figure(out notebook.Output) (template.HTML, error) {
	mime, data, err := storedImage(out.Data)
	if mime == "" || err != nil {
		return "", err
	}
	alt := cmp.Or(strings.Join(strings.Fields(out.Data.Text("text/plain")), " "), "A figure drawn by the code above")
	img := element("img", "src", p.host.Store(data, suffix(mime)), "alt", alt)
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

var dataURL = regexp.MustCompile(`(?s)^data:(image/(?:png|gif|jpeg|webp|svg\+xml));base64,(.*)`)

// image brings the file that an <img> shows into the export. An image that
// cannot be found gives way to its description.
func (p *Page) image(img *html.Node, attachments map[string]notebook.Bundle) {
	src := strings.TrimSpace(attr(img, "src"))
	name, local := markup.Path(src)
	var data []byte
	var ext string
	if found := dataURL.FindStringSubmatch(src); found != nil {
		name, ext = "an image", suffix(found[1])
		data, _ = base64.StdEncoding.DecodeString(found[2])
	} else if key, ok := strings.CutPrefix(src, "attachment:"); ok {
		name, _ = url.PathUnescape(key)
		if attachments[name] == nil {
			name = key
		}
		var mime string
		mime, data, _ = storedImage(attachments[name]) // Cell has checked it
		ext = suffix(mime)
	} else if !local && src != "" {
		p.host.Warn("the image %.80s needs the network", src)
		setAttr(img, "alt", cmp.Or(attr(img, "alt"), src))
		return
	} else if markup.IsImage(name) {
		data, ext = p.host.Read(name), strings.ToLower(path.Ext(name))
	}
	setAttr(img, "alt", cmp.Or(attr(img, "alt"), attr(img, "title"), path.Base(name)))
	if len(data) == 0 {
		p.host.Warn("the image %s is not in the course", name)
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
	replace(node, element("img", "src", p.host.Store([]byte(outer(node)), suffix(svg)), "alt", cmp.Or(alt, "A drawing")))
}
