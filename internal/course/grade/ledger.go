package grade

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
	"github.com/invariants/invariants/internal/textfile"
)

// The files that hold the marks.
const (
	marksName  = "marks.csv"
	backupName = "marks-before.csv" // as the teacher last saved it
	ledgerName = ".invariants-marks.json"
)

// ledgerVersion is that of .invariants-marks.json.
const ledgerVersion = 1

// A ledger tells the marks that the teacher entered in marks.csv from those that were written there.
type ledger struct {
	Version  int               `json:"version"`
	Sheet    string            `json:"sheet"`
	Students map[string]*entry `json:"students"`

	stored   []byte   // this ledger
	saved    []byte   // marks.csv
	backup   []byte   // marks-before.csv
	columns  []string // that the teacher has added
	warnings []string
}

type entry struct {
	Name    string            `json:"name"`
	Marked  bool              `json:"marked,omitempty"`  // they had a notebook
	Written map[string]string `json:"written"`           // by question
	Answers map[string]string `json:"answers"`           // a digest of each
	Entered map[string]given  `json:"entered,omitempty"` // by question
	Other   map[string]string `json:"other,omitempty"`   // by the heading of a column of the teacher's
}

// A given is a mark that the teacher entered, and the digest of the answer that it was for.
type given struct {
	Mark   string `json:"mark"`
	Answer string `json:"answer"`
}

// The columns of marks.csv besides the questions'.
var (
	before = []string{"id", "name", "total"}
	after  = []string{"note", "comment"}
)

func heading(q lesson.Question) string {
	if slices.Contains(slices.Concat(before, after), strings.ToLower(q.Name)) {
		return q.Name + "()"
	}
	return q.Name
}

func (l *ledger) entry(id, name string) *entry {
	if l.Students[id] == nil {
		l.Students[id] = &entry{Name: name}
	}
	e := l.Students[id]
	if e.Entered == nil {
		e.Entered = map[string]given{}
	}
	if e.Other == nil {
		e.Other = map[string]string{}
	}
	return e
}

// readLedger reads what an earlier run left in a folder, and takes in the teacher's changes.
func (c *class) readLedger(dir string, encoding textfile.Encoding) (*ledger, error) {
	l := &ledger{}
	l.stored, _ = os.ReadFile(filepath.Join(dir, ledgerName))
	_ = json.Unmarshal(l.stored, l) // if it is damaged, marks.csv still has the marks for proofs
	if l.Version > ledgerVersion {
		return nil, fmt.Errorf("a newer invariants wrote the marks in %s, so use that one", dir)
	} else if l.Sheet != "" && l.Sheet != c.Sheet {
		return nil, fmt.Errorf("%s holds the marks for %s, so choose another folder", dir, l.Sheet)
	} else if l.Students == nil {
		l.Students = map[string]*entry{}
	}
	l.Version, l.Sheet = ledgerVersion, c.Sheet
	l.backup, _ = os.ReadFile(filepath.Join(dir, backupName))
	file := filepath.Join(dir, marksName)
	var err error
	if l.saved, err = os.ReadFile(file); errors.Is(err, fs.ErrNotExist) {
		for _, e := range l.Students {
			l.columns = slices.AppendSeq(l.columns, maps.Keys(e.Other))
		}
		slices.Sort(l.columns)
		return l, nil
	} else if l.stored == nil && !folder.Has(os.DirFS(dir), ".", folder.Export) {
		err = errors.New("grade did not write it, so choose another folder")
	} else if err == nil {
		err = l.takeIn(c.Questions, encoding)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", file, folder.Cause(err))
	}
	return l, nil
}

func (l *ledger) takeIn(questions []lesson.Question, encoding textfile.Encoding) error {
	text, err := encoding.Decode(l.saved)
	if err != nil {
		return err
	}
	rows, err := table.Split(text)
	if err != nil {
		return err
	}
	t, err := table.Find(rows, func(t *table.Table) int { return min(t.Column("id")+1, 1) })
	if err != nil {
		return err
	}
	var cells []string
	for _, row := range t.Rows {
		cells = append(cells, row.Cells...)
	}
	l.warnings = encoding.Doubt(marksName, l.saved, cells)
	header := t.Header.Cells
	ours := slices.Concat(before, after)
	for _, q := range questions {
		ours = append(ours, heading(q))
	}
	for i, have := range header { // a spreadsheet may give them capitals
		if at := slices.IndexFunc(ours, func(want string) bool { return strings.EqualFold(have, want) }); at >= 0 && !slices.Contains(ours, have) {
			header[i] = ours[at]
		}
	}
	seen := map[string]int{}
	for _, row := range t.Rows {
		name := strings.TrimPrefix(t.Field(row, "name"), "'")
		id := l.identify(t.Field(row, "id"), name)
		if id == "" || l.Students[id] == nil && name == "" {
			continue // such as a row of averages, which stays in the backup
		} else if seen[id] > 0 {
			return fmt.Errorf("lines %d and %d are both for %s", seen[id], row.Line, id)
		}
		seen[id] = row.Line
		e := l.entry(id, name)
		for i, text := range row.Cells {
			at := slices.IndexFunc(questions, func(q lesson.Question) bool { return heading(q) == header[i] })
			written, known := e.Written[header[i]]
			if at < 0 {
				if !slices.Contains(append(before[:3:3], "note", ""), strings.ToLower(header[i])) && (!known || text != written || e.Entered[header[i]].Mark != "") {
					e.Other[header[i]] = text
					l.columns = append(l.columns, header[i])
				}
				continue
			}
			q := questions[at]
			points, ok := roster.Number(text)
			switch {
			case text == written, ok && roster.Format(points) == written, !known && e.Marked, !known && !q.IsProof() && t.Field(row, "total") != "":
			case text == "":
				delete(e.Entered, heading(q))
			case !ok || points < 0 || points > q.Points:
				return fmt.Errorf("line %d gives %s the mark %q for %s, which is not a number from 0 to %s", row.Line, id, text, q.Name, roster.Format(q.Points))
			default:
				e.Entered[heading(q)] = given{roster.Format(points), e.Answers[heading(q)]}
			}
		}
	}
	return nil
}

// identify undoes what a spreadsheet does to an id that looks like a number or a date.
func (l *ledger) identify(id, name string) string {
	if l.Students[id] != nil || id == "" {
		return id
	}
	for _, same := range []func(string, *entry) bool{
		func(known string, e *entry) bool { return strings.TrimLeft(known, "0") == id && e.Name == name },
		func(_ string, e *entry) bool { return e.Name == name },
		func(known string, _ *entry) bool { return strings.TrimLeft(known, "0") == id },
	} {
		var found []string
		for known, e := range l.Students {
			if same(known, e) {
				found = append(found, known)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return roster.SafeID(id)
}

// settle gives a class the marks that the teacher entered, and returns the files that hold the result.
func (l *ledger) settle(c *class, out *folder.Folder) map[string][]byte {
	for _, id := range slices.Sorted(maps.Keys(l.Students)) {
		e := l.entry(id, "")
		if slices.ContainsFunc(c.Scripts, func(s *script) bool { return s.ID == id }) {
			continue
		} else if len(e.Entered) == 0 && strings.Join(slices.Collect(maps.Values(e.Other)), "") == "" && !e.Marked {
			delete(l.Students, id)
			continue
		}
		s := newScript(roster.Student{ID: roster.SafeID(id), Name: e.Name}, len(c.Questions))
		s.note("no submission")
		c.Scripts = append(c.Scripts, s)
	}
	header := slices.Clone(before)
	for _, q := range c.Questions {
		header = append(header, heading(q))
	}
	header = append(header, after...)
	others := len(header) - 1
	for _, column := range l.columns {
		if !slices.Contains(header, column) {
			header = append(header, column)
		}
	}
	t := &table.Table{Header: table.Row{Cells: header}}
	var gone []string
	for _, s := range c.Scripts {
		e := l.entry(s.ID, s.Name)
		if e.Marked && s.File == "" {
			gone = append(gone, s.ID)
		}
		row := slices.Insert(e.settle(s, c.Questions), 0, s.ID, asText(s.Name), roster.Format(s.Total()))
		row = append(row, asText(strings.Join(s.Notes, "; ")))
		for _, column := range header[others:] {
			row = append(row, e.Other[column])
		}
		t.Rows, s.Comment = append(t.Rows, table.Row{Cells: row}), e.Other["comment"]
	}
	c.report.Warnings = append(c.report.Warnings, l.warnings...)
	if gone != nil {
		c.warn("there is nothing to mark for %s, who had a notebook last time; give grade all the submissions together", strings.Join(gone, ", "))
	}
	// The byte order mark tells Excel that the names are UTF-8.
	files := map[string][]byte{marksName: append([]byte("\uFEFF"), t.Bytes()...)}
	files[ledgerName], _ = json.MarshalIndent(l, "", " ")
	out.Claim(ledgerName, l.stored)
	if l.backup != nil {
		out.Claim(backupName, l.backup)
		files[backupName] = l.backup
	}
	if l.saved != nil && folder.Digest(l.saved) != out.Handed(marksName) {
		out.Claim(marksName, l.saved)
		files[backupName] = l.saved
	}
	return files
}

// settle returns a student's marks, and notes what the teacher should know of them.
func (e *entry) settle(s *script, questions []lesson.Question) (marks []string) {
	e.Name, e.Marked, e.Written, e.Answers = s.Name, s.File != "", map[string]string{}, map[string]string{}
	for i, q := range questions {
		m, name := &s.Marks[i], heading(q)
		answer := m.Code
		for _, c := range m.Proof {
			answer += c.Source
		}
		g := e.Entered[name]
		m.Entered, e.Answers[name] = g.Mark, folder.Digest([]byte(answer))[:16]
		switch {
		case s.File != "" && g.Answer != "" && g.Answer != e.Answers[name]:
			s.note("%s has changed since you marked it", q.Name)
		case g.Mark != "" && m.Auto != "" && g.Mark != m.Auto && !q.IsProof():
			s.note("%s has your mark in place of %s", q.Name, m.Auto)
		case m.Auto == "" && m.Remark != "":
			s.note("%s %s", q.Name, m.Remark)
		case m.Remark != "":
			s.note("%s", m.Remark)
		case m.Fault == tooSlow:
			s.note("%s ran out of time", q.Name)
		}
		e.Written[name], marks = m.Points(), append(marks, m.Points())
	}
	return marks
}

// asText stops a spreadsheet from taking some text for a formula or a number.
func asText(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if _, isNumber := roster.Number(text); isNumber || strings.IndexAny(text, "=+-@") == 0 {
		return "'" + text
	}
	return text
}
