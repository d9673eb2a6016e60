package render

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// policy allows about what JupyterLab shows of a notebook that it does not trust.
var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.UGCPolicy()
	p.RequireNoFollowOnLinks(false)
	p.AllowNoAttrs().OnElements("kbd", "center", "font", "big", "nobr", "label", "address", "fieldset", "legend")
	p.AllowAttrs("align", "valign", "bgcolor", "color", "face", "size", "width", "height", "border", "hspace", "vspace").Globally()
	p.AllowAttrs("cellpadding", "cellspacing", "frame", "rules").OnElements("table")
	p.AllowAttrs("type", "checked", "disabled").OnElements("input")
	p.AllowAttrs("style", "title", "id", "role", "aria-label", "aria-hidden", "aria-valuemin", "aria-valuemax", "aria-valuenow").Globally()
	p.AllowAttrs("alt").OnElements("img")
	p.AllowAttrs("start", "reversed").OnElements("ol")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^(alert( alert-[a-z]+)?|language-go)$`)).Globally()
	return p
})

var pixels = regexp.MustCompile(`[0-9.]+px`)

// restyle drops the declarations that could fetch something, and turns px into em
// so that the rest scale with a slide.
func restyle(style string) string {
	style = strings.Join(slices.DeleteFunc(strings.Split(style, ";"), markup.MayFetch), ";")
	return pixels.ReplaceAllStringFunc(style, func(length string) string {
		px, _ := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64)
		return fmt.Sprintf("%.4gem", px/16)
	})
}

// clean parses someone's HTML, points its links and images into the export, and
// then removes whatever could run or use the network.
func (p *Page) clean(source string, attachments map[string]notebook.Bundle) *html.Node {
	root := parse(source)
	for _, node := range descendants(root) {
		if node.Type != html.ElementNode || node.Parent.Namespace != "" {
			continue
		}
		setAttr(node, "style", restyle(attr(node, "style")))
		setAttr(node, "class", knownClass(attr(node, "class")))
		switch node.DataAtom {
		case atom.A:
			p.link(node)
		case atom.Img:
			p.image(node, attachments)
		case atom.Svg:
			p.drawing(node)
		case atom.Code:
			if attr(node, "class") == "language-mermaid" {
				p.host.Warn("a Mermaid diagram is shown as its source")
			}
		case atom.Input:
			p.checkbox(node)
		case atom.Iframe, atom.Video, atom.Audio, atom.Object, atom.Embed, atom.Canvas, atom.Button, atom.Select, atom.Textarea:
			p.host.Warn("an embedded <%s> was left out", node.Data)
		}
	}
	return parse(policy().Sanitize(inner(root)))
}

// knownClass reduces a class such as "alert alert-block alert-info" to the parts that JupyterLab has a style for.
func knownClass(class string) string {
	names := strings.Fields(class)
	if !slices.Contains(names, "alert") {
		return class
	}
	for _, kind := range []string{"alert-danger", "alert-success", "alert-warning", "alert-info"} {
		if slices.Contains(names, kind) {
			return "alert " + kind
		}
	}
	return "alert"
}

// checkbox keeps the box of a task list, and removes any other <input>.
func (p *Page) checkbox(input *html.Node) {
	if !strings.EqualFold(attr(input, "type"), "checkbox") {
		p.host.Warn("an embedded <input> was left out")
		replace(input)
		return
	}
	setAttr(input, "aria-label", "done")
}

// link points an <a> at the exported form of its target. If there is none, the
// link becomes plain text.
func (p *Page) link(a *html.Node) {
	if name := attr(a, "name"); name != "" {
		setAttr(a, "id", name)
	}
	ref := strings.TrimSpace(attr(a, "href"))
	path, local := markup.Path(ref)
	if !local && !strings.HasPrefix(ref, "#") {
		return
	}
	var href string
	if local {
		var ok bool
		if href, ok = p.host.Link(path); !ok {
			replace(a, slices.Collect(a.ChildNodes())...)
			return
		}
	}
	if u, err := url.Parse(ref); err == nil && u.Fragment != "" {
		href += "#" + url.PathEscape(slug(asText(u.Fragment)))
	}
	setAttr(a, "href", href)
}

// slug makes an id as GitHub does. It also maps the id that Jupyter gives a
// heading, such as "Who-wins?", to the same thing, so both kinds of link work.
func slug(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(title))
}
