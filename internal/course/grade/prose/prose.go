// Package prose renders what students and teachers wrote, for the marking and feedback pages.
// None of it can run or fetch anything, and a picture that cannot be shown is never passed over in silence.
package prose

import (
	"context"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/invariants/invariants/internal/course/export/mathjax"
	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// A Writer renders one passage after another. Each has a page of its own, so that its macros and ids touch nobody else's.
type Writer struct {
	typesetter *mathjax.Typesetter
	cache      Cache
	dir        string
}

// NewWriter takes the folder of the teacher's notebook, whose prose may show the files there.
func NewWriter(ctx context.Context, dir string, cache Cache, progress io.Writer) *Writer {
	return &Writer{mathjax.New(ctx, progress), cache, dir}
}

// Err returns the failure, if any, that has left formulas as TeX.
func (w *Writer) Err() error { return w.typesetter.Err() }

// A passage is the render.Host of some cells.
type passage struct {
	*formulas
	page     *render.Page
	dir      string             // "" for a student, who may read no file
	pictures map[string]picture // by address
}

func (w *Writer) begin(cells []notebook.Cell, dir string) *passage {
	p := &passage{formulas: w.formulas(cells), dir: dir, pictures: map[string]picture{}}
	p.page = render.NewPage(p)
	return p
}

func (*passage) Link(string) (string, bool) { return "", false }
func (*passage) Warn(string, ...any)        {}

func (p *passage) Read(relative string) (data []byte) {
	if p.dir != "" && filepath.IsLocal(relative) {
		data, _ = os.ReadFile(filepath.Join(p.dir, relative))
	}
	return data
}

func (p *passage) cell(c notebook.Cell, folded bool) (all string) {
	blocks, err := p.page.Cell(c, folded)
	if err != nil { // a damaged picture
		c.Attachments = nil
		blocks, _ = p.page.Cell(c, folded)
	}
	for _, b := range blocks {
		all += string(b.HTML)
	}
	return all
}

// Teachers renders a question or a marking scheme, with its pictures inside it and its outer folds open.
func (w *Writer) Teachers(cells []notebook.Cell) template.HTML {
	p, all := w.begin(cells, w.dir), ""
	defer p.keep()
	for _, c := range cells {
		all += p.cell(c, true)
	}
	return p.embed(all)
}

// A Heading is rendered, and is also plain text for where there can be no markup.
type Heading struct {
	HTML template.HTML
	Text string
}

// Heading renders the content of one of the teacher's headings.
func (w *Writer) Heading(source string) Heading {
	c := notebook.Cell{Type: notebook.Markdown, Source: "# " + source}
	p := w.begin([]notebook.Cell{c}, w.dir)
	defer p.keep()
	_, content, _ := strings.Cut(p.cell(c, false), ">")
	return Heading{p.embed(strings.TrimSuffix(content, "</h1>")), p.page.Title}
}

// maxRendered is the longest cell that is read as Markdown. A longer one is shown as it was typed.
const maxRendered = 50_000

// Students renders a student's proof.
func (w *Writer) Students(cells []notebook.Cell) Answer {
	p, all := w.begin(cells, ""), ""
	defer p.keep()
	for _, c := range cells {
		shown := notebook.Cell{Type: c.Type, Source: c.Source, Attachments: map[string]notebook.Bundle{}}
		pictures := map[string]picture{}
		for name, bundle := range c.Attachments {
			if pictures[name] = attached(name, bundle); pictures[name].drawn {
				shown.Attachments[name] = bundle
			}
		}
		if len(c.Source) > maxRendered {
			shown.Type = notebook.Raw
		} else if c.Type == notebook.Markdown {
			shown.Source = markup.Literal(c.Source)
		}
		all += p.complete(c, pictures, p.place(p.cell(shown, false)))
	}
	return Answer{all, p.pictures}
}
