package grade

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
)

// settle gives a class the marks that the teacher entered, and returns marks.csv.
func (l *ledger) settle(c *class) []byte {
	for _, id := range slices.Sorted(maps.Keys(l.Students)) {
		e := l.Students[id]
		if slices.ContainsFunc(c.Scripts, func(s *script) bool { return s.ID == id }) {
			continue
		} else if len(e.Entered) == 0 && strings.Join(slices.Collect(maps.Values(e.Other)), "") == "" && !e.Carried && e.Change == 0 {
			e.Marked = false // its rows stay, as an older marks.csv may still be saved
			continue
		}
		s := newScript(roster.Student{ID: roster.SafeID(id), Name: e.Name}, len(c.Questions))
		s.note(noSubmission)
		c.Scripts = append(c.Scripts, s)
	}
	header := slices.Clone(before)
	for _, q := range c.Questions {
		header = append(header, heading(q))
	}
	header = append(header, after...)
	for _, s := range c.Scripts {
		l.columns = append(l.columns, slices.Sorted(maps.Keys(l.entry(s.ID, s.Name).Other))...)
	}
	for _, column := range l.columns {
		if !slices.Contains(header, column) {
			header = append(header, column)
		}
	}
	t := &table.Table{Header: table.Row{Cells: header}}
	for _, s := range c.Scripts {
		e, line := l.entry(s.ID, s.Name), table.Row{}
		e.settle(s, c.Questions, l.Students)
		r := row{Cells: map[string]string{}, Answers: e.Answers}
		for _, column := range header[len(before):] {
			r.Cells[column] = e.Other[column]
		}
		maps.Copy(r.Cells, e.Written)
		if r.Cells["total"], r.Cells["note"] = roster.Format(s.Total()), asText(strings.Join(s.Notes, "; ")); s.held && s.Waiting() == len(s.Marks) {
			r.Cells["total"] = ""
		}
		delete(r.Cells, versionColumn)
		if last := len(e.Rows) - 1; last < 0 || e.Rows[last].Edits != nil || !maps.Equal(e.Rows[last].Cells, r.Cells) || !maps.Equal(e.Rows[last].Answers, r.Answers) {
			e.Rows = append(e.Rows, r)
		}
		labels := map[string]string{"id": s.ID, "name": asText(s.Name), versionColumn: fmt.Sprint("v", len(e.Rows))}
		for _, column := range header {
			line.Cells = append(line.Cells, cmp.Or(labels[column], r.Cells[column]))
		}
		t.Rows = append(t.Rows, line)
	}
	return forExcel(t)
}

// forExcel begins a table with the byte order mark, which tells Excel that the names are UTF-8.
func forExcel(t *table.Table) []byte { return append([]byte("\uFEFF"), t.Bytes()...) }

// settle gives a script the teacher's marks, and notes what the teacher should know of them. One that may not fit its answer is held back.
func (e *entry) settle(s *script, questions []lesson.Question, class map[string]*entry) {
	if e.Carried = e.Carried && s.File == ""; e.Carried && !s.held {
		e.carry(s, questions)
	}
	e.Name, e.Marked, e.Written, e.Answers = s.Name, s.File != "", map[string]string{}, map[string]string{}
	s.Comment = e.Other["comment"]
	for i, q := range questions {
		m, name := &s.Marks[i], heading(q)
		g, remark := e.Entered[name], e.Comments[name]
		for _, id := range s.team { // joint work need be marked only once
			if mate := class[id]; g.Mark == "" && mate != nil && mate.Entered[name].Answer == m.Answer {
				if g = mate.Entered[name]; remark.Text == "" {
					remark.Text, remark.Answer = mate.Comments[name].Text, mate.Comments[name].Answer
				}
			}
		}
		points, _ := roster.Number(g.Mark)
		// Before marks had an OutOf, pictures and copied cells were read in another way, so an answer that differs may not have changed.
		if g.Mark != "" && g.OutOf == 0 && s.File != "" && !e.Carried && points <= q.Points {
			g.Unsure, g.Answer, g.OutOf = g.Answer != "" && g.Answer != m.digest(false), m.Answer, q.Points
			put(&e.Entered, name, g)
		}
		if m.Taken = remark.Time; remark.Answer == "" || remark.Answer == m.Answer {
			m.Comment = remark.Text
		}
		switch {
		case g.Mark == "":
		case g.Rival != "":
			m.Doubt = fmt.Sprintf("was given %s in one place and %s in another", g.Mark, g.Rival)
		case g.Answer != "" && g.Answer != m.Answer && (g.Mark != m.Auto || q.IsProof()):
			m.Doubt = "has changed since you marked it, when you gave it " + g.Mark
		case s.Stale && g.Title != "" && g.Title != q.Title:
			m.Doubt = fmt.Sprintf("was under %q when you gave it %s", g.Title, g.Mark)
		case points > q.Points || g.OutOf != 0 && g.OutOf != q.Points && points != 0:
			m.Doubt = fmt.Sprintf("is now out of %s, and was not when you gave it %s", roster.Format(q.Points), g.Mark)
		case g.Unsure:
			m.Entered, m.Doubt = g.Mark, "is not as it was shown when you marked it, and keeps your mark"
		default:
			m.Entered = g.Mark
		}
		switch {
		case m.Doubt != "":
			s.note("%s %s", q.Name, m.Doubt)
			m.Auto, m.Doubt = "", "This answer "+m.Doubt+"."
		case m.Entered != "" && m.Auto != "" && m.Entered != m.Auto && !q.IsProof():
			s.note("%s has your mark in place of %s", q.Name, m.Auto)
		case m.Auto == "" && m.Remark != "":
			s.note("%s %s", q.Name, m.Remark)
		case m.Remark != "":
			s.note("%s", m.Remark)
		case m.Fault == tooSlow:
			s.note("%s ran out of time", q.Name)
		}
		e.Written[name], e.Answers[name] = m.Points(), m.Answer
	}
	// A penalty outlasts other changes. A total that was raised may have stood for the very marks that have come since.
	if e.Change > 0 && roster.Format(s.Total()) != roster.Format(e.Base) {
		s.note("your total of %s no longer counts, as the marks have changed since", roster.Format(e.Base+e.Change))
	} else if s.Change = e.Change; s.Change != 0 {
		s.note("the total has your change of %s", roster.Format(s.Change))
	}
}

// carry fills a script from the first row that was written for it, since its notebook was not kept.
func (e *entry) carry(s *script, questions []lesson.Question) {
	s.File, s.Receipt = "an earlier run", nil
	s.Notes = append(slices.DeleteFunc(s.Notes, func(note string) bool { return note == noSubmission }), "marks kept from an earlier run")
	for i, q := range questions {
		written := e.Rows[0].Cells[heading(q)]
		if points, _ := roster.Number(written); points > q.Points || e.Entered[heading(q)].Mark != "" || q.IsProof() && points > 0 {
			written = ""
		}
		s.Marks[i] = mark{Auto: written, Answer: e.Rows[0].Answers[heading(q)], Text: "To see this answer, give grade its notebook again."}
	}
}

// notText matches what a spreadsheet may take for a formula, a number, a date or a truth value.
var notText = regexp.MustCompile(`(?i)^[=+\-@\d]|^\PL+$|^(?:true|false)$|^(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\pL*[ ./-]*\d[\d ,./-]*$`)

// asText keeps some text as it is in a spreadsheet.
func asText(text string) string {
	if text = strings.Join(strings.Fields(text), " "); notText.MatchString(text) {
		return "'" + text
	}
	return text
}
