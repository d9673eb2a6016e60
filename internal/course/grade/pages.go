package grade

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/mathjax"
	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/web"
)

//go:embed pages.html pages.css
var embedded embed.FS

// A writer renders Markdown for the pages. It is a render.Host that keeps each page in one file.
type writer struct {
	formulas *mathjax.Typesetter
	dir      string // of the teacher's files, while their cells are rendered
}

func (w *writer) Formula(f markup.Formula) (string, error) { return w.formulas.Typeset(f) }
func (*writer) Link(string) (string, bool)                 { return "", false }
func (*writer) Warn(string, ...any)                        {}

func (w *writer) Read(relative string) (data []byte) {
	if w.dir != "" && filepath.IsLocal(relative) {
		data, _ = os.ReadFile(filepath.Join(w.dir, relative))
	}
	return data
}

func (*writer) Store(data []byte, extension string) string {
	kind := strings.NewReplacer(".jpg", "jpeg", ".svg", "svg+xml", ".", "").Replace(extension)
	return "data:image/" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)
}

// maxRendered is the longest cell that is read as Markdown. A longer one is shown as it was typed.
const maxRendered = 50_000

// render gives one person's cells a page of their own, so that their macros and ids touch nobody else's.
func (w *writer) render(cells []notebook.Cell, dir string, folded bool) (all template.HTML) {
	w.dir = dir
	w.formulas.NewPage()
	page := render.NewPage(w)
	for _, c := range cells {
		if len(c.Source) > maxRendered {
			c.Type = notebook.Raw
		}
		blocks, err := page.Cell(c, folded)
		if err != nil { // a damaged picture
			c.Attachments = nil
			blocks, _ = page.Cell(c, folded)
		}
		for _, b := range blocks {
			all += b.HTML
		}
	}
	return all
}

// An answer is a mark as a page shows it.
type answer struct {
	mark
	lesson.Question
	Script *script
	Prose  template.HTML
}

// Tone names the class of an answer's verdict.
func (a answer) Tone() string {
	if points, ok := roster.Number(a.mark.Points()); !ok {
		return "waiting"
	} else if points < a.Question.Points {
		return "short"
	}
	return "full"
}

// Score writes a mark beside what it is out of.
func (a answer) Score() string {
	if a.mark.Points() == "" {
		return "not marked yet, out of " + roster.Format(a.Question.Points)
	}
	return a.mark.Points() + " of " + roster.Format(a.Question.Points)
}

// A column is one question for the whole class.
type column struct {
	lesson.Question
	Answers           []answer // of those who handed something in
	Statement, Scheme template.HTML
}

// A fault is one way in which some students went wrong.
type fault struct {
	Text    string
	Scripts []*script
}

// Faults returns the commonest first.
func (c column) Faults() (all []fault) {
	for _, a := range c.Answers {
		i := slices.IndexFunc(all, func(f fault) bool { return f.Text == a.Fault })
		if a.Fault == "" {
			continue
		} else if i < 0 {
			i, all = len(all), append(all, fault{Text: a.Fault})
		}
		all[i].Scripts = append(all[i].Scripts, a.Script)
	}
	slices.SortStableFunc(all, func(a, b fault) int { return len(b.Scripts) - len(a.Scripts) })
	return all
}

// Count returns how many answers have a tone.
func (c column) Count(tone string) int {
	return len(slices.DeleteFunc(slices.Clone(c.Answers), func(a answer) bool { return a.Tone() != tone }))
}

// Mean returns the mean of the marks so far.
func (c column) Mean() string {
	sum, marked := 0.0, len(c.Answers)-c.Count("waiting")
	for _, a := range c.Answers {
		points, _ := roster.Number(a.mark.Points())
		sum += points
	}
	if marked == 0 {
		return "–"
	}
	return fmt.Sprintf("%.1f", sum/float64(marked))
}

// pages adds a page for each student and each proof, and the summary.
func (c *class) pages(ctx context.Context, files map[string][]byte, progress io.Writer) error {
	w := &writer{formulas: mathjax.New(ctx, progress)}
	style, _ := embedded.ReadFile("pages.css")
	templates, err := template.New("").Funcs(template.FuncMap{
		"points": roster.Format,
		"style":  func() template.CSS { return template.CSS(web.File("pages/content.css") + string(style)) },
	}).ParseFS(embedded, "pages.html")
	if err != nil {
		return err
	}
	fill := func(file, name string, data map[string]any) {
		var buf bytes.Buffer
		data["Class"] = c
		err = cmp.Or(err, templates.ExecuteTemplate(&buf, name, data))
		files[file] = buf.Bytes()
	}
	columns := make([]column, len(c.Questions))
	for i, q := range c.Questions {
		if columns[i].Question = q; q.IsProof() {
			columns[i].Statement, columns[i].Scheme = w.render(c.Lesson.Statement(q), c.Dir, false), w.render(c.Lesson.Scheme(q), c.Dir, true)
		}
	}
	for _, s := range c.Scripts {
		var own []answer
		for i, q := range c.Questions {
			own = append(own, answer{s.Marks[i], q, s, w.render(s.Marks[i].Proof, "", false)})
			if s.File != "" {
				columns[i].Answers = append(columns[i].Answers, own[i])
			}
		}
		fill("feedback/"+s.ID+".html", "feedback", map[string]any{"Script": s, "Answers": own})
	}
	for _, column := range columns {
		if column.IsProof() {
			fill("proofs/"+column.Name+".html", "proof", map[string]any{"Column": column})
		}
	}
	fill("summary.html", "summary", map[string]any{"Columns": columns, "Report": c.report})
	if failure := w.formulas.Err(); failure != nil {
		c.warn("some formulas are shown as TeX: %v", failure)
	}
	return cmp.Or(err, context.Cause(ctx))
}
