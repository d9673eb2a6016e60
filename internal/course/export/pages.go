package export

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/mathjax"
	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/web"
)

//go:embed pages.html
var layouts string

// Site makes a page of each lesson, with an index. The pages need no network,
// but the first formula ever exported installs MathJax, and tells progress.
func Site(ctx context.Context, source Source, progress io.Writer) (*Export, error) {
	return pages(ctx, "site", source, progress)
}

// Slides is like [Site], but makes a deck of each lesson.
func Slides(ctx context.Context, source Source, progress io.Writer) (*Export, error) {
	return pages(ctx, "slides", source, progress)
}

// A page is a lesson, or another file of the course that a page links to.
// All pages lie in one folder, so an address means the same on each.
type page struct {
	*render.Page
	Href           string
	Cells          []cell
	Previous, Next *page  // among the lessons
	Live           *Live  // nil if none of its cells is
	Notebook       string // its address in JupyterLite, if the site has that
	Alone          bool   // it is in no site

	source, file string
}

// A cell is a notebook's cell, rendered.
type cell struct {
	notebook.Cell
	Blocks []render.Block
	Task   *task
}

// A task is a link to where an exercise or a proof can be done.
type task struct{ Href, Text string }

// IsNote reports whether a cell is for the teacher alone.
func (c cell) IsNote() bool { return lesson.SecretOf(c.Cell) == lesson.Note }

func (c cell) isSolution() bool { return lesson.SecretOf(c.Cell) == lesson.Solution }

// Fold returns the label behind which a whole cell is folded, if it is.
func (c cell) Fold() string {
	switch {
	case c.IsNote():
		return "Teacher’s note"
	case c.isSolution():
		return "Solution"
	case lesson.Tagged(c.Cell, lesson.SetupTag):
		return "Set-up"
	}
	return ""
}

// HidesCode reports whether the author wants the cell's outputs without its code.
func (c cell) HidesCode() bool {
	view, _ := c.Metadata["jupyter"].(map[string]any)
	return c.Type == notebook.Code && c.Fold() == "" && (lesson.Tagged(c.Cell, lesson.HideCodeTag) || view["source_hidden"] == true)
}

// Reveal returns the outputs that follow a guess.
func (c cell) Reveal() []render.Block {
	return slices.DeleteFunc(slices.Clone(c.Blocks), func(b render.Block) bool { return !b.Held })
}

// A builder makes the pages of one export.
type builder struct {
	*Export
	course   *course
	formulas *mathjax.Typesetter
	animator animator
	pages    []*page // the lessons come first
	guide    *page
	alone    bool // a page can lead to no other
}

func pages(ctx context.Context, kind string, source Source, progress io.Writer) (*Export, error) {
	c, err := load(source, kind)
	if err != nil {
		return nil, err
	}
	b := &builder{
		Export:   c.Export,
		course:   c,
		formulas: mathjax.New(ctx, progress),
		animator: animator{source: source, progress: progress},
	}
	defer b.animator.close()
	if source.Lite {
		if err := b.animator.open(ctx); err != nil {
			return nil, err
		}
	}
	for _, name := range c.lessons {
		b.pageOf(name)
	}
	for i := 0; i < len(b.pages) && err == nil; i++ { // rendering a page may add others
		err = b.render(ctx, b.pages[i])
		if i == c.Count-1 && b.Telling && kind == "site" && slices.Contains(c.names, workcopy.TeachersGuide) {
			b.guide = b.pageOf(workcopy.TeachersGuide)
		}
	}
	if err := cmp.Or(err, b.formulas.Err(), context.Cause(ctx)); err != nil {
		return nil, err
	}
	if source.Lite {
		err = c.addLite(ctx, "lite", b.animator.maker, progress)
	}
	return b.Export, cmp.Or(err, b.assemble())
}

// pageOf returns the page of a file, adding it if need be.
func (b *builder) pageOf(source string) *page {
	if i := slices.IndexFunc(b.pages, func(p *page) bool { return p.source == source }); i >= 0 {
		return b.pages[i]
	}
	stem := strings.TrimPrefix(strings.TrimSuffix(source, path.Ext(source)), "notebooks/")
	stem = strings.NewReplacer("/", "-", ":", "-").Replace(stem)
	file := stem + ".html"
	taken := func(p *page) bool { return strings.EqualFold(p.file, file) }
	for n := 2; strings.EqualFold(file, "index.html") || slices.ContainsFunc(b.pages, taken); n++ {
		file = fmt.Sprintf("%s-%d.html", stem, n)
	}
	p := &page{Href: url.PathEscape(file), Alone: b.alone, source: source, file: file}
	b.pages = append(b.pages, p)
	return p
}

func (b *builder) render(ctx context.Context, p *page) error {
	l, err := b.lessonOf(p.source)
	if err != nil {
		return err
	}
	h, isNotebook := &host{builder: b, source: p.source, place: p.source}, workcopy.IsNotebook(p.source)
	p.Page = render.NewPage(h)
	if b.formulas.NewPage(); isNotebook {
		p.Live = b.animate(ctx, p.source, l)
	}
	if isNotebook && b.animator.source.Lite {
		p.Notebook = notebookLink(p.source, "")
	}
	for i, c := range l.Cells {
		shown := cell{Cell: c}
		if isNotebook {
			b.Telling, h.place = b.Telling || tells(c), cellPlace(p.source, i)
			shown = p.adapt(c)
		}
		shown.Blocks, err = p.Cell(shown.Cell, shown.Fold() != "")
		if err = cmp.Or(err, h.err); err != nil {
			return fmt.Errorf("%s: %w", h.place, err)
		}
		if isNotebook && l.Code[i] != nil && (hasControls(l, i) || p.Live.has(i)) {
			shown.Blocks = p.Live.enclose(i, shown.Blocks)
		}
		if b.Kind == "slides" && slices.Contains(b.pages[:b.Count], p) {
			if need := shown.need(); need > mostLines {
				h.Warn("part of it needs the room of about %d lines, and will be too small to read on a slide: divide it, or skip it", need)
			}
		}
		if len(shown.Blocks) > 0 || shown.Task != nil {
			p.Cells = append(p.Cells, shown)
		}
	}
	if p.Title == "" {
		p.Title = strings.TrimSuffix(strings.TrimPrefix(p.source, "notebooks/"), ".ipynb")
		title := render.Block{Kind: render.Heading, HTML: template.HTML("<h1>" + template.HTMLEscapeString(p.Title) + "</h1>")}
		p.Cells = slices.Insert(p.Cells, 0, cell{Blocks: []render.Block{title}})
	}
	return nil
}

// lessonOf reads a notebook. A Markdown or Go file counts as a notebook of one cell.
func (b *builder) lessonOf(source string) (*lesson.Lesson, error) {
	if l, err := b.course.open(source); l != nil || err != nil {
		return l, err
	}
	text, err := b.course.text(source)
	return &lesson.Lesson{Notebook: &notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Code, Source: text}}}}, err
}

// assemble fills the templates and adds the files that they use.
func (b *builder) assemble() error {
	templates, err := template.New("").Parse(layouts)
	if err != nil {
		return err
	}
	fill := func(file, name string, data any) {
		var buf bytes.Buffer
		err = cmp.Or(err, templates.ExecuteTemplate(&buf, name, data))
		b.files[file] = buf.Bytes()
	}
	lessons := b.pages[:b.Count]
	for i := 1; i < len(lessons); i++ {
		lessons[i-1].Next, lessons[i].Previous = lessons[i], lessons[i-1]
	}
	for i, p := range b.pages {
		if b.Kind == "slides" && i < b.Count {
			fill(p.file, "deck", p)
		} else {
			fill(p.file, "page", p)
		}
	}
	fill("index.html", "index", b.front())
	b.files["assets/passages.js"] = b.passages()

	b.files["assets/page.js"] = []byte(web.Script("pages/page.js"))
	b.files["assets/page.css"], b.files["assets/content.css"] = []byte(web.File("pages/page.css")), []byte(web.File("pages/content.css"))
	if b.Kind == "slides" {
		b.files["assets/deck.js"], b.files["assets/deck.css"] = []byte(web.Script("slides/deck.js")), []byte(web.File("slides/deck.css"))
	}
	return err
}
