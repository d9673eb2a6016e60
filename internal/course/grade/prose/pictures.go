package prose

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"image"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// A picture is a photograph, a scan or a drawing.
type picture struct {
	data   []byte
	format string // such as jpeg or pdf
	name   string // what the student called it
	drawn  bool   // any browser can draw it
}

// formats holds the MIME type of each picture that is given to a browser.
var formats = map[string]string{
	"png": "image/png", "jpeg": "image/jpeg", "gif": "image/gif", "webp": "image/webp", "avif": "image/avif", "bmp": "image/bmp",
	"svg": "image/svg+xml", "heic": "image/heic", "tiff": "image/tiff", "pdf": "application/pdf",
}

func (p picture) address() string {
	return "pictures/" + folder.Digest(p.data)[:20] + "." + p.format
}

func (p picture) dataAddress() string {
	return "data:" + formats[p.format] + ";base64," + base64.StdEncoding.EncodeToString(p.data)
}

// html shows a picture at its full width, whatever the student asked for, or else offers it to be opened.
func (p picture) html(address string) string {
	name, size := html.EscapeString(p.name), ""
	if !p.drawn {
		file := strings.TrimSuffix(name, path.Ext(name)) + "." + p.format
		return fmt.Sprintf(`<a class="enclosed" href="%s" download="%s" target="_blank">Open %s (%s, %.1f MB)</a>`, address, file, file, strings.ToUpper(p.format), max(0.1, float64(len(p.data))/(1<<20)))
	} else if config, _, err := image.DecodeConfig(bytes.NewReader(p.data)); err == nil {
		size = fmt.Sprintf(` width="%d" height="%d"`, config.Width, config.Height)
	}
	return fmt.Sprintf(`<img class="picture" loading="lazy" alt="%s"%s src="%s">`, name, size, address)
}

// attached reads an attachment. Its format is "" if it is no picture.
func attached(name string, bundle notebook.Bundle) (p picture) {
	for _, format := range slices.Sorted(maps.Keys(formats)) {
		if text := bundle.Text(formats[format]); format == "svg" && strings.Contains(text, "<svg") {
			return picture{[]byte(text), format, name, true}
		} else if data, _ := bundle.Bytes(formats[format]); len(data) > 0 && format != "svg" && !strings.HasPrefix(http.DetectContentType(data), "text/plain") {
			_, _, err := image.DecodeConfig(bytes.NewReader(data))
			return picture{data, format, name, format == "avif" || format == "bmp" || err == nil && format != "tiff"}
		}
	}
	return picture{name: name}
}

// Store gives a picture a relative address for now, since no data: address gets through the cleaning.
func (p *passage) Store(data []byte, extension string) string {
	stored := picture{data: data, format: strings.TrimPrefix(extension, "."), drawn: true}
	address := stored.address()
	p.pictures[address] = stored
	return address
}

// These read HTML that has been cleaned, in which every other < and " is escaped.
var (
	imgTag  = regexp.MustCompile(`<img\b[^>]*>`)
	srcPart = regexp.MustCompile(` src="([^"]*)"`)
	altPart = regexp.MustCompile(` alt="([^"]*)"`)
)

func value(part *regexp.Regexp, tag string) string {
	if found := part.FindStringSubmatch(tag); found != nil {
		return html.UnescapeString(found[1])
	}
	return ""
}

// embed puts the teacher's pictures into their tags.
func (p *passage) embed(content string) template.HTML {
	return template.HTML(imgTag.ReplaceAllStringFunc(content, func(tag string) string {
		address := value(srcPart, tag)
		if stored, ok := p.pictures[address]; ok {
			return strings.Replace(tag, ` src="`+address, ` src="`+stored.dataAddress(), 1)
		}
		return tag
	}))
}

// A slot holds a picture's place in an answer. The cleaning leaves no comment of a student's.
func slot(address string) string { return "<!--" + address + "-->" }

var anySlot = regexp.MustCompile(`<!--(pictures/[\w.]+)-->`)

// place replaces each of a student's pictures with a slot. One that is elsewhere must not be fetched.
func (p *passage) place(content string) string {
	return imgTag.ReplaceAllStringFunc(content, func(tag string) string {
		address, name := value(srcPart, tag), value(altPart, tag)
		if stored, ok := p.pictures[address]; ok {
			stored.name = cmp.Or(name, "A picture")
			p.pictures[address] = stored
			return slot(address)
		}
		return html.EscapeString("[" + name + "]")
	})
}

// complete adds to a cell's content the attachments that it names and does not show, and says which of its pictures are missing.
func (p *passage) complete(c notebook.Cell, pictures map[string]picture, all string) string {
	say := func(name, what string) {
		all += `<p class="flag">` + html.EscapeString(fmt.Sprintf("The picture %.200s %s", name, what)) + "</p>"
	}
	var targets []string
	if len(c.Source) <= maxRendered {
		for _, target := range markup.Targets(c.Source) {
			plain, _ := url.PathUnescape(target)
			targets = append(targets, cmp.Or(plain, target))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.Attachments)) {
		if !slices.Contains(targets, "attachment:"+name) && !strings.Contains(c.Source, "attachment:"+name) {
			continue // an attachment outlives the text that showed it
		} else if one := pictures[name]; one.format == "" {
			say(name, cmp.Or(c.Attachments[name].Text("text/plain"), "is damaged."))
		} else if address := one.address(); !strings.Contains(all, slot(address)) {
			before, after, _ := strings.Cut(all, "<p>["+html.EscapeString(name)+"]</p>") // which stands for it, if anything does
			p.pictures[address], all = one, before+"<p>"+slot(address)+"</p>"+after
		}
	}
	for _, target := range targets {
		if name, ok := strings.CutPrefix(target, "attachment:"); ok && c.Attachments[name] == nil || !ok && markup.IsImage(target) {
			say(name, "is linked to, but was not handed in.")
		}
	}
	return all
}

// An Answer is a student's proof, ready for either kind of page.
type Answer struct {
	content  string
	pictures map[string]picture
}

func (a Answer) fill(show func(address string, p picture) string) template.HTML {
	return template.HTML(anySlot.ReplaceAllStringFunc(a.content, func(found string) string {
		address := anySlot.FindStringSubmatch(found)[1]
		return show(address, a.pictures[address])
	}))
}

// Whole returns an answer with its pictures inside it. A page holds each only once, and notes it in shown.
func (a Answer) Whole(shown map[string]bool) template.HTML {
	return a.fill(func(address string, p picture) string {
		if shown[address] {
			return html.EscapeString("[" + p.name + ", which is above]")
		}
		shown[address] = true
		return p.html(p.dataAddress())
	})
}

// Linked returns an answer for a page in dir, and adds its pictures to files, so that the page can load each when it comes into view.
func (a Answer) Linked(dir string, files map[string][]byte) template.HTML {
	return a.fill(func(address string, p picture) string {
		if p.format == "svg" { // as a file, it could be opened in a way that runs its scripts
			return p.html(p.dataAddress())
		}
		files[path.Join(dir, address)] = p.data
		return p.html(address)
	})
}
