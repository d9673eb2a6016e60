package render

import (
	"html/template"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/invariants/invariants/internal/notebook"
)

// output renders the richest form of an output that shows anything.
func (p *Page) output(out notebook.Output) (template.HTML, error) {
	switch {
	case out.Type == notebook.Stream && out.Name == "stderr":
		return terminal("stderr", out.Text), nil
	case out.Type == notebook.Stream:
		return terminal("stdout", out.Text), nil
	case out.Type == notebook.Error && len(out.Traceback) > 0:
		return terminal("stderr", strings.Join(out.Traceback, "\n")), nil
	case out.Type == notebook.Error:
		return terminal("stderr", out.ErrorName+": "+out.ErrorValue), nil
	}
	if figure, err := p.figure(out); figure != "" || err != nil {
		return figure, err
	}
	for _, mime := range []string{"text/html", "text/markdown", "text/latex"} {
		var root *html.Node
		switch source := out.Data.Text(mime); {
		case source == "":
			continue
		case mime == "text/markdown":
			root = p.markdown(source, nil)
		default:
			if mime == "text/latex" {
				source = html.EscapeString(source)
			}
			root = p.clean(source, nil)
			p.finish(root, inHTML)
		}
		if content := inner(root); strings.TrimSpace(content) != "" {
			return template.HTML(`<div class="rich">` + content + `</div>`), nil
		}
	}
	return terminal("stdout", out.Data.Text("text/plain")), nil
}

var (
	ansiEscape  = regexp.MustCompile("\x1b\\[[0-9;?]*[A-Za-z]")
	overwritten = regexp.MustCompile(`(?m)^.*\r+([^\r\n])`)
)

// terminal renders text as a terminal would leave it, less the colours.
func terminal(class, text string) template.HTML {
	text = overwritten.ReplaceAllString(ansiEscape.ReplaceAllString(text, ""), "$1")
	if text = strings.TrimRight(text, " \r\n"); text == "" {
		return ""
	}
	return preformatted(class, text)
}
