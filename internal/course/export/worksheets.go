package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/export/onefile"
	"github.com/invariants/invariants/internal/course/export/paper"
	"github.com/invariants/invariants/internal/course/export/pdf"
	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

const worksheets = "worksheets" // the kind of export

// Printing says how worksheets are to be made.
type Printing struct {
	URL string // of the course's site, or ""
	PDF string // "a4", "letter" or "none"
}

// Worksheets makes a worksheet and its key for each lesson and each homework sheet,
// as HTML files that stand alone, and as PDFs if there is a browser to print them.
func Worksheets(ctx context.Context, source Source, printing Printing, progress io.Writer) (*Export, error) {
	site, err := siteAddress(printing.URL)
	size, wantsPDF := pdf.Sizes[strings.ToLower(printing.PDF)]
	switch {
	case err != nil:
		return nil, err
	case !wantsPDF && printing.PDF != "none":
		return nil, fmt.Errorf("--pdf is a4, letter or none, not %q", printing.PDF)
	case source.Dir != "" && folder.ReadLabel(source.Dir, folder.Export).Kind == "handouts":
		return nil, errors.New("handouts have no answers to put in a key; export the worksheets from the course itself")
	}
	c, err := load(source, worksheets)
	if err != nil {
		return nil, err
	}
	dir, remove, err := source.onDisk()
	if err != nil {
		return nil, err
	}
	defer remove()
	b, printed := c.apart(ctx, source, progress), map[string][]byte{}
	for _, name := range c.lessons {
		l, address := c.notebooks[name], ""
		if site != "" && !isSheet(name, l) {
			address = site + b.pageOf(name).Href
		}
		w := worksheet{host: &host{builder: b, source: name}, Lesson: l, values: edition.NewValues(ctx, l, filepath.Join(dir, path.Dir(name)))}
		sheet, key, err := w.documents(address)
		w.values.Close()
		if err := cmp.Or(context.Cause(ctx), b.formulas.Err(), err); err != nil {
			return nil, err
		}
		stem := freeStem(name, printed)
		printed[stem+".html"], printed[stem+"-key.html"] = sheet, key
	}
	c.files = printed
	if wantsPDF {
		c.addPDFs(ctx, size, progress)
	}
	return c.Export, nil
}

// siteAddress checks the address of a site, and returns it with a slash at its end.
func siteAddress(given string) (string, error) {
	if given == "" {
		return "", nil
	}
	u, err := url.Parse(strings.TrimSuffix(strings.TrimSpace(given), "index.html"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.RawQuery+u.Fragment != "" || path.Ext(u.Path) == ".html" || len(given) > 200 {
		return "", fmt.Errorf("--url is the address of the site's front page, which begins with https:// and has up to 200 characters, such as https://example.org/course/, and not %.80q", given)
	}
	return strings.TrimSuffix(u.String(), "/") + "/", nil
}

// freeStem names a notebook's worksheet after it, with a number if that name or its key's is taken.
func freeStem(name string, files map[string][]byte) string {
	base := strings.TrimSuffix(path.Base(name), path.Ext(name))
	for stem, n := base, 2; ; stem, n = fmt.Sprint(base, "-", n), n+1 {
		taken := false
		for file := range files {
			taken = taken || strings.EqualFold(file, stem+".html") || strings.EqualFold(file, stem+"-key.html")
		}
		if !taken {
			return stem
		}
	}
}

func (e *Export) addPDFs(ctx context.Context, size [2]float64, progress io.Writer) {
	browser := pdf.Find()
	if browser == "" {
		fmt.Fprintln(progress, "There are no PDFs, as Chromium, Chrome and Edge were not found. Print the HTML files from any browser.")
		return
	}
	printed, err := pdf.Print(ctx, browser, size, e.files)
	if err != nil {
		e.warn(browser, "it made no PDFs, as %v; print the HTML files from any browser", err)
	}
	for name, content := range printed {
		e.files[strings.TrimSuffix(name, ".html")+".pdf"] = content
	}
}

// A worksheet renders the parts of one notebook. As a render.Host it links to no file.
type worksheet struct {
	*host
	*lesson.Lesson
	values *edition.Values
	page   *render.Page
}

func (w *worksheet) Link(string) (string, bool) { return "", false }

// documents returns the worksheet and its key.
func (w *worksheet) documents(address string) (sheet, key []byte, err error) {
	w.formulas.NewPage()
	w.page, w.place = render.NewPage(w), w.source
	w.render([]paper.Piece{{Cell: notebook.Cell{Type: notebook.Markdown, Source: "# " + w.Title()}}}, true)
	d := paper.Document{Title: cmp.Or(w.page.Title, strings.TrimSuffix(path.Base(w.source), ".ipynb")), Address: address}
	for _, part := range paper.Plan(w.Lesson) {
		r := paper.Rendered{Part: part, Text: w.render(part.Shown, false), Answer: w.render(part.Secret, true)}
		if part.Number != nil && w.err == nil {
			r.Value, err = w.values.Answer(*part.Number)
			w.fail(err)
		}
		if w.err != nil {
			return nil, nil, w.err
		} else if r.Lines > 0 && r.Answer == "" && r.Value == "" {
			w.Warn("the key has no answer to this question; put one in a fold called Model answer")
		}
		d.Parts = append(d.Parts, r)
	}
	if !slices.ContainsFunc(d.Parts, func(r paper.Rendered) bool { return r.Lines > 0 }) {
		w.warn(w.source, "its worksheet has no questions; tag one %s, or write some in a cell tagged %s", lesson.ProofTag, lesson.PaperTag)
	}
	if len(w.Cells) > 0 && lesson.Tagged(w.Cells[0], lesson.ScreenTag) && !slices.ContainsFunc(w.Cells, func(c notebook.Cell) bool { return lesson.Tagged(c, lesson.PaperTag) }) {
		w.warn(w.source, "its worksheet has no opening, as its first cell is tagged %s and none is tagged %s", lesson.ScreenTag, lesson.PaperTag)
	}
	sheet = w.whole(d)
	d.Key, d.Address = true, ""
	key = w.whole(d)
	return sheet, key, w.err
}

// whole returns a document with its pictures inside it.
func (w *worksheet) whole(d paper.Document) []byte {
	page, err := d.HTML()
	if err == nil {
		page, err = onefile.Join(page, w.files, "")
	}
	w.fail(err)
	return page
}

func (w *worksheet) fail(err error) {
	if err != nil && w.err == nil {
		w.err = fmt.Errorf("%s, %w", w.source, err)
	}
}

// render returns some pieces as HTML, without their Go or the notebook's title.
func (w *worksheet) render(pieces []paper.Piece, forKey bool) (all template.HTML) {
	add := func(c notebook.Cell, origin int) {
		blocks, err := w.page.Cell(c, false)
		if err != nil {
			w.fail(fmt.Errorf("%s: %w", lesson.Place(origin), err))
		}
		for _, block := range blocks {
			if !block.Held && (!strings.HasPrefix(string(block.HTML), "<h1") || !strings.Contains(c.Source, "# "+w.Title())) {
				all += block.HTML + "\n"
			}
		}
	}
	for _, p := range pieces {
		if w.place = cellPlace(w.source, p.Origin); p.Type != notebook.Markdown {
			add(notebook.Cell{Type: notebook.Code, Outputs: w.figures(p.Origin)}, p.Origin)
			continue
		}
		if isSheet(w.source, w.Lesson) {
			var err error
			p.Source, err = w.values.Fill(p.Origin, p.Source)
			w.fail(err)
		}
		if !forKey && !lesson.Tagged(w.Cells[p.Origin], lesson.KeepTag) {
			w.review(p.Source)
		}
		prose := func(source string) {
			add(notebook.Cell{Type: notebook.Markdown, Source: source, Attachments: p.Attachments}, p.Origin)
		}
		if paper.Divide(p.Source, prose, func(board template.HTML) { all += board }) && !forKey {
			w.Warn("its Go is left off the worksheet; if the text needs it, tag the cell %s", lesson.ScreenTag)
		}
	}
	return all
}

var clicking = regexp.MustCompile(`(?i)\bclick\b`)

// review warns of what some Markdown should perhaps not put before a class with pencils.
func (w *worksheet) review(source string) {
	if label := edition.SecretPart(source); label != "" {
		w.Warn("the worksheet prints a part called %.40q; move it to a fold called Solution, or tag the cell %s if students should have it", label, lesson.KeepTag)
	}
	if clicking.MatchString(markup.Prose(source)) {
		w.Warn("the worksheet tells its reader to click; move that to a cell tagged %s", lesson.ScreenTag)
	}
}

// figures returns the pictures of a code cell, up to any guess. A board is run, since what is stored is its worked example.
func (w *worksheet) figures(i int) (figures []notebook.Output) {
	if paper.IsBoard(w.Lesson, i) {
		board, err := w.values.Start(i)
		if err != nil {
			w.Warn("its board is left off the worksheet, as it cannot be drawn at its start: %v", err)
		}
		return board
	}
	if len(w.Cells[i].Outputs) == 0 && lesson.Tagged(w.Cells[i], lesson.PaperTag) {
		w.Warn("it has no stored figure to print; store one with `invariants run --write`")
	}
	for _, o := range w.Cells[i].Outputs {
		if o.Metadata[pipe.MetadataGuess] == true {
			break
		} else if o.Data["image/png"] != nil {
			figures = append(figures, o)
		}
	}
	return figures
}
