package grade

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
)

// takeMarks takes in what the teacher has changed in marks.csv.
func (l *ledger) takeMarks(t *table.Table) error {
	var cells []string
	for _, r := range t.Rows {
		cells = append(cells, r.Cells...)
	}
	l.warnings = append(l.warnings, l.encoding.Doubt(marksName, l.read[marksName], cells)...)
	header, ours := t.Header.Cells, slices.Concat(before, after)
	for _, q := range l.questions {
		ours = append(ours, heading(q))
	}
	for i, have := range header { // a spreadsheet may give them capitals
		if at := slices.IndexFunc(ours, func(want string) bool { return strings.EqualFold(have, want) }); at >= 0 && !slices.Contains(ours, have) {
			header[i] = ours[at]
		}
	}
	seen, older := map[string]int{}, false
	for _, r := range t.Rows {
		name := strings.TrimPrefix(t.Field(r, "name"), "'")
		id := l.identify(t.Field(r, "id"), name)
		if id == "" && name != "" && !table.IsTotal(r.Cells...) {
			l.warn("line %d of %s, for %.40q, has no id, so it is kept only in %s", r.Line, marksName, name, backupName)
		}
		if id == "" || l.Students[id] == nil && name == "" {
			continue // such as a row of averages, which stays in the backup
		} else if seen[id] > 0 {
			return fmt.Errorf("lines %d and %d are both for %s", seen[id], r.Line, id)
		}
		seen[id] = r.Line
		saved := map[string]string{}
		for i, text := range r.Cells {
			saved[header[i]] = text
		}
		e := l.entry(id, name)
		was := e.version(saved)
		if err := l.takeRow(id, e, was, header, saved); err != nil {
			return fmt.Errorf("line %d gives %s %w", r.Line, id, err)
		}
		older = older || len(e.Rows) > 0 && was != &e.Rows[len(e.Rows)-1]
	}
	if older {
		l.warn("%s was saved from an older copy, so only the cells that you changed in it were taken", marksName)
	}
	return nil
}

// version finds which row a saved one began as. If it does not say, its total and its note may.
func (e *entry) version(saved map[string]string) *row {
	n, _ := strconv.Atoi(strings.TrimLeft(saved[versionColumn], "vV"))
	if e.Rows == nil || n > len(e.Rows) {
		return &row{}
	} else if n > 0 {
		return &e.Rows[n-1]
	} else if !e.Rows[0].isVersioned() {
		return &e.Rows[0]
	}
	for i, r := range slices.Backward(e.Rows) {
		if same(r.Cells["total"], saved["total"]) && same(r.Cells["note"], saved["note"]) {
			return &e.Rows[i]
		}
	}
	return &e.Rows[len(e.Rows)-1]
}

// same reports whether a spreadsheet could have saved one cell as the other.
func same(a, b string) bool {
	x, isNumber := roster.Number(a)
	y, isToo := roster.Number(b)
	return strings.TrimPrefix(a, "'") == strings.TrimPrefix(b, "'") || isNumber && isToo && roster.Format(x) == roster.Format(y)
}

func (l *ledger) takeRow(id string, e *entry, was *row, header []string, saved map[string]string) error {
	edited := func(column string) bool {
		text, present := saved[column]
		if taken, again := was.Edits[column]; !present || same(text, was.Cells[column]) || again && same(text, taken) {
			return false
		}
		put(&was.Edits, column, text)
		return true
	}
	sum := 0.0
	for _, q := range l.questions {
		name := heading(q)
		text, present := saved[name]
		if !present {
			text = was.Cells[name]
		}
		points, ok := roster.Number(text)
		sum += points
		// With no record of the cell, a 0 or a function's mark may be one that grade wrote.
		switch _, known := was.Cells[name]; {
		case !known && (e.Marked || saved["total"] != "" && (points == 0 || !q.IsProof())), !edited(name):
		case text == "":
			delete(e.Entered, name)
		case !ok || points < 0 || points > q.Points:
			return fmt.Errorf("the mark %q for %s, which is not a number from 0 to %s", text, q.Name, roster.Format(q.Points))
		case !was.isVersioned():
			put(&e.Entered, name, given{Mark: roster.Format(points), Answer: was.Answers[name], fresh: true})
		default:
			put(&e.Entered, name, given{Mark: roster.Format(points), Answer: was.Answers[name], OutOf: q.Points, Title: q.Title, fresh: true})
		}
	}
	if total, ok := roster.Number(saved["total"]); was.Cells != nil && edited("total") {
		most := 0.0
		for _, q := range l.questions {
			most += q.Points
		}
		if saved["total"] != "" && (!ok || total < 0 || total > most && !same(saved["total"], roster.Format(sum))) {
			return fmt.Errorf("the total %q, which is not a number from 0 to %s", saved["total"], roster.Format(most))
		} else if e.Change, e.Base = 0, 0; ok && roster.Format(total) != roster.Format(sum) {
			e.Change, e.Base = total-sum, sum
		}
	}
	if note := was.Cells["note"]; was.isVersioned() && edited("note") {
		own := slices.DeleteFunc(strings.Split(strings.Replace(saved["note"], note, "", 1), ";"), func(piece string) bool {
			return strings.Contains(note, strings.TrimSpace(piece))
		})
		if text := strings.Trim(strings.Join(own, ";"), " ,"); text != "" {
			defer func() { put(&e.Other, ownNotes, asText(strings.TrimPrefix(e.Other[ownNotes]+"; "+text, "; "))) }()
			l.warn("what you typed in the note for %s is now in the column %q", id, ownNotes)
		}
	}
	for _, column := range header {
		_, wasQuestion := was.Answers[column]
		if column == "" || column != "comment" && slices.Contains(slices.Concat(before, after), column) || slices.ContainsFunc(l.questions, func(q lesson.Question) bool { return heading(q) == column }) {
			continue
		} else if changed := edited(column); changed || wasQuestion && e.Entered[column].Mark != "" {
			put(&e.Other, column, saved[column])
		} else if wasQuestion {
			continue
		}
		l.columns = append(l.columns, column)
	}
	maps.DeleteFunc(e.Other, func(column, _ string) bool { // the teacher has deleted it
		_, had := was.Cells[column]
		return had && column != "comment" && !slices.Contains(header, column)
	})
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
