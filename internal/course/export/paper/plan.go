// Package paper decides what of a notebook goes on a worksheet and in its key, and lays those out.
package paper

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// A Part is a question, or some text between questions.
type Part struct {
	Shown  []Piece // on the worksheet
	Secret []Piece // only in the key: the answer, and then the notes
	Points float64 // 0 if the notebook gives none
	Lines  int     // to write on; a part with none is not a question

	Number *lesson.Question // if its answer is a number that the notebook works out
}

// A Piece is some of a cell's Markdown, or all of a code cell.
type Piece struct {
	notebook.Cell
	Origin int
}

// Plan returns the parts of a notebook's worksheet, in order: its opening, the questions that need no code and the
// cells that are only for paper, less all that is only for a screen.
func Plan(l *lesson.Lesson) (parts []Part) {
	all := l.Questions()
	chosen, ends := opening(l, all), map[int][]Part{}
	starts, next := map[int]bool{}, 0
	for n, q := range all {
		last := q.Cell
		if last < 0 {
			last = q.From + slices.IndexFunc(l.Cells[q.From:], func(c notebook.Cell) bool { return lesson.Tagged(c, lesson.ProofTag) })
		}
		if !isPrinted(l, q, last) {
			continue
		}
		first := min(max(q.From, next), last) // several questions may share a heading
		for i := first; i <= last; i++ {
			chosen[i] = !isAnswerCell(all, i) && (l.Cells[i].Type == notebook.Markdown || isFigure(l, i))
		}
		starts[first], ends[last], next = true, append(ends[last], question(l, all, n, last)), last+1
	}
	var pending []Piece // the text of a question whose end is still to come
	asking := false
	for i, c := range l.Cells {
		asking = asking || starts[i]
		var own []Part
		switch {
		case lesson.Tagged(c, lesson.PaperTag) && c.Type == notebook.Markdown:
			own = sections(Piece{c, i})
		case lesson.Tagged(c, lesson.PaperTag), chosen[i] && lesson.SecretOf(c) == lesson.Public && !lesson.Tagged(c, lesson.ScreenTag) && !lesson.Tagged(c, lesson.JupyterTag):
			own = []Part{{Shown: []Piece{public(Piece{c, i})}}}
		}
		for _, p := range own {
			if asking && p.Lines == 0 && p.Secret == nil {
				pending = append(pending, p.Shown...)
			} else {
				parts = append(parts, p)
			}
		}
		for _, p := range ends[i] {
			p.Shown, pending, asking = pending, nil, false
			parts = append(parts, p)
		}
	}
	return parts
}

// isPrinted reports whether a question, which ends at a cell, needs no code and is not only for a screen.
func isPrinted(l *lesson.Lesson, q lesson.Question, last int) bool {
	for i := q.From; i <= last; i++ {
		if c := l.Cells[i]; lesson.Tagged(c, lesson.ScreenTag) && (i == q.From || i == q.Cell || lesson.Tagged(c, lesson.ProofTag)) {
			return false
		}
	}
	return q.IsProof() || q.Kind() == "number"
}

func isAnswerCell(all []lesson.Question, i int) bool {
	return slices.ContainsFunc(all, func(q lesson.Question) bool { return q.Cell == i })
}

// opening chooses the prose before the first code that shows anything, and the first board with the cell above it.
func opening(l *lesson.Lesson, all []lesson.Question) map[int]bool {
	chosen, end := map[int]bool{}, len(l.Cells)
	if len(all) > 0 {
		end = all[0].From
	}
	if slices.ContainsFunc(l.Cells[:min(1, end)], func(c notebook.Cell) bool { return lesson.Tagged(c, lesson.ScreenTag) }) {
		return chosen
	}
	for i, c := range l.Cells[:end] {
		if _, runs := lesson.Find(l.Decls[i], "main"); runs || len(c.Outputs) > 0 {
			break
		}
		chosen[i] = c.Type == notebook.Markdown
	}
	for i := range end {
		if IsBoard(l, i) && lesson.SecretOf(l.Cells[i]) == lesson.Public && !lesson.Tagged(l.Cells[i], lesson.ScreenTag) {
			chosen[i], chosen[i-1] = true, i > 0 && l.Cells[i-1].Type == notebook.Markdown
			break
		}
	}
	return chosen
}

// IsBoard reports whether a cell shows a board.
func IsBoard(l *lesson.Lesson, i int) bool {
	if _, runs := lesson.Find(l.Decls[i], "main"); !runs {
		return false
	}
	memory := l.Memory(i)
	return lesson.Reaches(memory, "main", "boards") || lesson.Reaches(memory, "main", "show.Play")
}

func isFigure(l *lesson.Lesson, i int) bool {
	return IsBoard(l, i) || slices.ContainsFunc(l.Cells[i].Outputs, func(o notebook.Output) bool { return o.Data["image/png"] != nil })
}

// question returns all but the text of the nth question, which ends at a cell.
func question(l *lesson.Lesson, all []lesson.Question, n, last int) Part {
	q := all[n]
	from, to := q.From, q.To
	if n > 0 && all[n-1].From == q.From {
		from = last
	}
	if n+1 < len(all) && all[n+1].From == q.From {
		to = max(all[n+1].Cell, last+1)
	}
	var cells []Piece
	for i := from; i < to; i++ {
		if !lesson.Tagged(l.Cells[i], lesson.PaperTag) && !lesson.Tagged(l.Cells[i], lesson.ScreenTag) {
			cells = append(cells, Piece{l.Cells[i], i})
		}
	}
	p := Part{Secret: secrets(cells...), Points: q.Points, Lines: linesFor(q.Points) + 2}
	if !q.IsProof() {
		p.Number = &q
	} else if q.Points == 1 { // as is any proof with no points
		p.Points, p.Lines = 0, 10
	}
	return p
}

func linesFor(points float64) int { return min(max(int(2*points), 2), 18) }

var heading = regexp.MustCompile(`(?m)^#{1,6}[ \t]`)

// sections divides a cell that is only for paper at its headings. One with a solution is a question.
func sections(whole Piece) (parts []Part) {
	if folds := markup.Asides(whole.Source); len(folds) > 0 && folds[0].Body == strings.TrimSpace(whole.Source) && lesson.Classify(folds[0].Title) == lesson.Public {
		whole.Source = inside(folds[0])
	}
	whole.Metadata = nil
	outside := markup.Prose(whole.Source)
	for _, fold := range markup.Asides(whole.Source) {
		at := strings.Index(whole.Source, fold.Body)
		outside = outside[:at] + strings.Repeat(" ", len(fold.Body)) + outside[at+len(fold.Body):]
	}
	from := 0
	for _, at := range append(heading.FindAllStringIndex(outside, -1), []int{len(outside)}) {
		section := whole
		if section.Source, from = whole.Source[from:at[0]], at[0]; strings.TrimSpace(section.Source) == "" {
			continue
		}
		p := Part{Shown: []Piece{public(section)}, Secret: secrets(section)}
		if slices.ContainsFunc(markup.Asides(section.Source), func(fold markup.Aside) bool { return lesson.Classify(fold.Title) == lesson.Solution }) {
			section.Metadata = map[string]any{"tags": []any{lesson.ProofTag}}
			p.Points = lesson.Read(&notebook.Notebook{Cells: []notebook.Cell{section.Cell}}).Questions()[0].Points
			p.Lines = linesFor(p.Points)
		}
		parts = append(parts, p)
	}
	return parts
}

// aims matches the items with which a lesson says what it will find, and how long that takes at a computer.
var aims = regexp.MustCompile(`(?m)^[-*] \*\*(?:You will learn|You need|It takes)\*\*.*\n?`)

// public returns a piece without its folds, or anything else that gives an answer away.
func public(p Piece) Piece {
	if p.Type == notebook.Markdown {
		p.Source = markup.Remove(lesson.Without(lesson.Public, p.Cell), func(markup.Aside) bool { return true })
		p.Source = aims.ReplaceAllString(p.Source, "")
	}
	return p
}

// secrets returns the solutions in some pieces, and then the teacher's notes.
func secrets(pieces ...Piece) (found []Piece) {
	for _, kind := range []lesson.Secret{lesson.Solution, lesson.Note} {
		for _, p := range pieces {
			if p.Type != notebook.Markdown {
				continue
			} else if lesson.SecretOf(p.Cell) == kind {
				p.Source = unfolded(p.Source)
				found = append(found, p)
				continue
			} else if lesson.SecretOf(p.Cell) != lesson.Public {
				continue
			}
			taken := "" // a fold comes with those inside it
			for _, fold := range markup.Asides(p.Source) {
				if own := p; !fold.Comment && lesson.FoldSecret(p.Cell, fold) == kind && !strings.Contains(taken, fold.Body) {
					own.Source, taken = unfolded(fold.Body), fold.Body
					found = append(found, own)
				}
			}
		}
	}
	return found
}

var (
	foldStart = regexp.MustCompile(`(?is)<details(?:\s[^>]*)?>\s*(?:<summary(?:\s[^>]*)?>(.*?)</summary\s*>)?`)
	foldEnd   = regexp.MustCompile(`(?i)</details\s*>`)
	noteTitle = regexp.MustCompile(`(?i)^teacher\PL?s note: *(\pL)`)
)

// inside returns what a fold holds.
func inside(fold markup.Aside) string {
	return strings.TrimSuffix(fold.Body[foldStart.FindStringIndex(fold.Body)[1]:], "</details>")
}

// unfolded makes each fold into ordinary text, under its title.
func unfolded(source string) string {
	return foldEnd.ReplaceAllString(foldStart.ReplaceAllStringFunc(source, func(start string) string {
		title := cmp.Or(strings.TrimSpace(foldStart.FindStringSubmatch(start)[1]), "Note")
		if at := noteTitle.FindStringSubmatchIndex(title); at != nil {
			title = strings.ToUpper(title[at[2]:at[3]]) + title[at[3]:]
		}
		return "\n\n<h4>" + title + "</h4>\n\n"
	}), "\n\n")
}
