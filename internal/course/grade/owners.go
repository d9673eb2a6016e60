package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
)

// ownersName is the table of whose each file is, which the teacher can correct.
const (
	ownersName = "owners.csv"
	nobody     = "nobody"
)

// seal is the last cell of a row. It says which file the row is for, and lets an owner that has been changed be told from one that has not.
func seal(identity, owners string) string {
	return "f" + identity + "-" + folder.Digest([]byte(strings.TrimPrefix(owners, "'")))[:6]
}

func owners(placings []inbox.Placing) []byte {
	t := &table.Table{Header: table.Row{Cells: []string{"file", "owner", "name", "reason", "key"}}}
	for _, p := range placings {
		var ids, names []string
		for _, pile := range p.Owners {
			ids, names = append(ids, pile.ID), append(names, pile.Name)
		}
		// An id that a spreadsheet would alter must come back as it was written, or it would pass for a correction.
		owner := cmp.Or(strings.Join(ids, " "), nobody)
		if strings.Trim(owner, "0123456789") != "" || owner[0] == '0' || len(owner) > 11 {
			owner = asText(owner)
		}
		t.Rows = append(t.Rows, table.Row{Cells: []string{asText(p.Path), owner, asText(strings.Join(names, "; ")), p.Reason, seal(p.Identity(), owner)}})
	}
	return forExcel(t)
}

// takeOwners takes in the teacher's corrections. To empty an owner withdraws one.
func (l *ledger) takeOwners(t *table.Table) error {
	if t.Column("owner") < 0 || t.Column("key") < 0 {
		return fmt.Errorf("it has lost its column owner or key; delete it, and grade will write it again")
	}
	for _, r := range t.Rows {
		text, key := strings.TrimPrefix(t.Field(r, "owner"), "'"), t.Field(r, "key")
		identity, _, _ := strings.Cut(strings.TrimPrefix(key, "f"), "-")
		if key == "" {
			return fmt.Errorf("line %d has no key; change only the owners in the rows that are there", r.Line)
		} else if key == seal(identity, text) {
			if name := t.Field(r, "name"); l.namesAnother(name, text) {
				return fmt.Errorf("line %d has the name %q but the owner %s; to give a file to someone, change its owner", r.Line, name, text)
			}
			continue
		} else if delete(l.Owners, identity); text == "" {
			continue
		}
		ids, err := l.whom(text)
		if err != nil {
			return fmt.Errorf("line %d gives a file to %w", r.Line, err)
		}
		put(&l.Owners, identity, ids)
	}
	return nil
}

// namesAnother reports whether a row's name is that of a student who is none of its owners.
func (l *ledger) namesAnother(name, owners string) bool {
	named, _ := l.whom(name)
	ids, err := l.whom(owners)
	return err == nil && len(named) == 1 && !slices.ContainsFunc(ids, func(id string) bool {
		return id == named[0] || l.Students[id] != nil && l.Students[id].Name == name // one student's name may be another's id
	})
}

// whom reads a name, or some ids.
func (l *ledger) whom(text string) ([]string, error) {
	var known roster.Class
	for id, e := range l.Students {
		known = append(known, roster.Student{ID: id, Name: e.Name})
	}
	known, ids := slices.Concat(known, slices.DeleteFunc(slices.Clone(l.Book), func(s roster.Student) bool { return known.Find(s) >= 0 })), []string{}
	if i := known.ByName(text); i >= 0 && known.ByKey(text) < 0 {
		return []string{known[i].ID}, nil
	}
	for _, id := range strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == ',' || r == ';' }) {
		if i := known.ByKey(l.identify(id, "")); i >= 0 {
			ids = append(ids, known[i].ID)
		} else if !strings.EqualFold(text, nobody) {
			return nil, fmt.Errorf("%q, which is no id or name in %s; to leave a file out, write %s", text, marksName, nobody)
		}
	}
	return ids, nil
}
