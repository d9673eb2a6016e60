package grade

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/grade/prose"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/web"
	"github.com/invariants/invariants/solvers/num"
)

//go:embed pages.html marking.html pages.css
var embedded embed.FS

// An answer is a mark as a page shows it.
type answer struct {
	mark
	lesson.Question
	Script  *script
	Heading template.HTML // with the student's own numbers
	Prose   template.HTML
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

// Doubt is the mark's, and not the question's.
func (a answer) Doubt() string { return a.mark.Doubt }

// Typed returns a proof as its student typed it.
func (a answer) Typed() string {
	var sources []string
	for _, c := range a.Proof {
		sources = append(sources, c.Source)
	}
	return strings.Join(sources, "\n\n")
}

// quotedCode matches the lines of a compile error that quote some code, and point at a place in it.
var quotedCode = regexp.MustCompile(`(?m)(?:^[ \d]{5} \| .*\n?)+`)

// Verdict returns an answer's Text, with any code that it quotes kept in columns.
func (a answer) Verdict() template.HTML {
	return template.HTML(quotedCode.ReplaceAllString(template.HTMLEscapeString(a.Text), `<samp class="scroll" tabindex="0">$0</samp>`))
}

// isForTeacher reports whether an answer's mark is, or was, the teacher's to give.
func (a answer) isForTeacher() bool { return a.Auto == "" || a.Entered != "" || a.Taken != 0 }

// A column is one question for the whole class.
type column struct {
	lesson.Question
	Answers           []answer // of those who handed something in
	ToMark            []answer // those of them that are on its marking page
	Heading           prose.Heading
	Statement, Scheme template.HTML
}

// HasPage reports whether a question has a marking page. A function has one if the teacher must mark somebody's.
func (c column) HasPage() bool { return c.IsProof() || c.ToMark != nil }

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

func templates() (*template.Template, error) {
	style, _ := embedded.ReadFile("pages.css")
	sheet, script := template.CSS(web.File("pages/content.css")+string(style)), web.Script("marking/marking.js")
	sum := sha256.Sum256([]byte(script))
	return template.New("").Funcs(template.FuncMap{
		"points":     roster.Format,
		"counted":    num.Counted,
		"style":      func() template.CSS { return sheet },
		"script":     func() template.JS { return template.JS(script) },
		"scriptHash": func() string { return base64.StdEncoding.EncodeToString(sum[:]) },
	}).ParseFS(embedded, "*.html")
}

// pages adds a page for each student, one for each question that the teacher marks, and the summary.
func (c *class) pages(ctx context.Context, files map[string][]byte, o Options) error {
	all, err := templates()
	if err != nil {
		return err
	}
	cache := &formulaCache{dir: o.Out, setting: c.setting(o), files: files}
	writers := make([]*prose.Writer, min(runtime.GOMAXPROCS(0), 1+len(c.Scripts)/50)) // each takes a second to start
	for i := range writers {
		writers[i] = prose.NewWriter(ctx, c.Dir, cache, o.Progress)
	}
	w, proofs := writers[0], c.renderProofs(writers)
	headings := map[string]prose.Heading{}
	heading := func(source string, numbers map[string]string) prose.Heading {
		if source = c.worded(source, numbers); headings[source].HTML == "" {
			headings[source] = w.Heading(source)
		}
		return headings[source]
	}
	fill := func(file, name string, numbers map[string]string, data map[string]any) {
		var buf bytes.Buffer
		data["Class"], data["Title"] = c, heading(cmp.Or(c.Lesson.Title(), markup.Escape(c.Sheet)), numbers)
		err = cmp.Or(err, all.ExecuteTemplate(&buf, name, data))
		files[file] = buf.Bytes()
	}
	columns := make([]column, len(c.Questions))
	for at, s := range c.Scripts {
		var own []answer
		shown := map[string]bool{}
		for i, q := range c.Questions {
			proof := proofs[at][i]
			a := answer{s.Marks[i], q, s, heading(cmp.Or(q.Title, markup.Escape(q.Name)), s.Numbers).HTML, proof.Whole(shown)}
			own = append(own, a)
			if a.Prose = proof.Linked("proofs", files); s.File != "" || a.isForTeacher() {
				columns[i].Answers = append(columns[i].Answers, a)
			}
			if q.IsProof() && s.File != "" || a.isForTeacher() {
				columns[i].ToMark = append(columns[i].ToMark, a)
			}
		}
		fill("feedback/"+s.ID+".html", "feedback", s.Numbers, map[string]any{"Script": s, "Answers": own})
	}
	for i, q := range c.Questions {
		column := &columns[i]
		if column.Question = q; column.HasPage() {
			column.Heading = heading(cmp.Or(q.Title, markup.Escape(q.Name)), nil)
			column.Statement, column.Scheme = c.teachers(w, c.Lesson.Statement(q)), c.teachers(w, c.Lesson.Scheme(q))
			fill("proofs/"+q.Name+".html", "marking", nil, map[string]any{"Column": column})
		}
	}
	fill("summary.html", "summary", nil, map[string]any{"Columns": columns, "Report": c.report})
	if at := slices.IndexFunc(writers, func(w *prose.Writer) bool { return w.Err() != nil }); at >= 0 {
		c.warn("some formulas are shown as TeX: %v", writers[at].Err())
	}
	return cmp.Or(err, context.Cause(ctx))
}
