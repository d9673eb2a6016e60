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
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
	"github.com/invariants/invariants/internal/textfile"
)

// The files that hold the marks.
const (
	marksName  = "marks.csv"
	backupName = "marks-before.csv"       // as the teacher last saved it
	ledgerName = ".invariants-marks.json" // which sorts first, so a write that is cut short never leaves it older than the rest
)

// ledgerVersion is that of .invariants-marks.json.
const ledgerVersion = 1

// A ledger holds all that the teacher has entered, and all that has been written for them to enter it in.
type ledger struct {
	Version  int                 `json:"version"`
	Sheet    string              `json:"sheet"`
	Students map[string]*entry   `json:"students"`
	Files    []inbox.File        `json:"files,omitempty"`  // all that have been handed in
	Met      map[string]int      `json:"met,omitempty"`    // the run that first met each, by its identity, so that an old download never passes for a new one
	Owners   map[string][]string `json:"owners,omitempty"` // the teacher's corrections, by a file's identity
	Book     roster.Class        `json:"book,omitempty"`   // the students of the last gradebook

	dir       string
	questions []lesson.Question
	encoding  textfile.Encoding
	read      map[string][]byte // the files that have been taken in, and so may be replaced
	columns   []string          // that the teacher has added
	warnings  []string
}

type entry struct {
	Name    string            `json:"name"`
	Marked  bool              `json:"marked,omitempty"`  // they had a notebook
	Written map[string]string `json:"written"`           // by question, as last written
	Answers map[string]string `json:"answers"`           // a digest of each
	Entered map[string]given  `json:"entered,omitempty"` // by question
	Other   map[string]string `json:"other,omitempty"`   // by the heading of a column of the teacher's

	Rows     []row              `json:"rows,omitempty"`     // each different one that has been written, from the first
	Change   float64            `json:"change,omitempty"`   // what the teacher has added to the total
	Base     float64            `json:"base,omitempty"`     // and what the marks came to when they did
	Comments map[string]comment `json:"comments,omitempty"` // from the marking page, by question
	Carried  bool               `json:"carried,omitempty"`  // their marks are from a run that kept no files
}

// A given is a mark that the teacher entered, and what it was for.
type given struct {
	Mark   string  `json:"mark"`
	Answer string  `json:"answer"`
	OutOf  float64 `json:"out_of,omitempty"`
	Title  string  `json:"title,omitempty"`  // of the question
	Rival  string  `json:"rival,omitempty"`  // a different mark that was entered elsewhere at the same time
	Unsure bool    `json:"unsure,omitempty"` // it may be for another answer

	fresh bool // it has just been read from marks.csv or a marking page
}

// A row is one version of a student's row of marks.csv, which names it in its last column. Whichever
// version the teacher saves, their changes are the cells that differ from it.
type row struct {
	Cells   map[string]string `json:"cells"`
	Answers map[string]string `json:"answers"`
	Edits   map[string]string `json:"edits,omitempty"` // that have been taken up, and are not new if they are saved again
}

// isVersioned reports whether marks.csv named this row's version.
func (r *row) isVersioned() bool {
	_, has := r.Cells["note"]
	return has
}

type comment struct {
	Text   string `json:"text,omitempty"`
	Time   int64  `json:"time"`             // of the last entry that was taken up, in milliseconds
	Answer string `json:"answer,omitempty"` // that it is about
}

// The columns of marks.csv besides the questions'.
var (
	before = []string{"id", "name", "total"}
	after  = []string{"note", "comment", versionColumn}
)

const (
	versionColumn = "row version"
	ownNotes      = "your note"
)

func heading(q lesson.Question) string {
	if slices.Contains(slices.Concat(before, after), strings.ToLower(q.Name)) {
		return q.Name + "()"
	}
	return q.Name
}

// put sets an item of a map that may be nil.
func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

func (l *ledger) entry(id, name string) *entry {
	if l.Students[id] == nil {
		put(&l.Students, id, &entry{Name: name})
	}
	return l.Students[id]
}

func (l *ledger) warn(format string, args ...any) {
	l.warnings = append(l.warnings, fmt.Sprintf(format, args...))
}

// readLedger reads what an earlier run left in a folder, and takes in the teacher's changes.
func (c *class) readLedger(dir string, encoding textfile.Encoding) (*ledger, error) {
	l := &ledger{dir: dir, questions: c.Questions, encoding: encoding, read: map[string][]byte{}}
	for _, name := range []string{ledgerName, backupName, marksName, ownersName} {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			l.read[name] = data
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("cannot read %s: %w", filepath.Join(dir, name), folder.Cause(err))
		}
	}
	if err := json.Unmarshal(l.read[ledgerName], l); err != nil && l.read[marksName] != nil {
		l.warn("%s is lost or damaged, so only your marks for proofs are kept; give grade all the submissions again", ledgerName)
	}
	if l.Version > ledgerVersion {
		return nil, fmt.Errorf("a newer invariants wrote the marks in %s, so use that one", dir)
	} else if l.Sheet != "" && l.Sheet != c.Sheet {
		return nil, fmt.Errorf("%s holds the marks for %s, so choose another folder", dir, l.Sheet)
	}
	l.Version, l.Sheet = ledgerVersion, c.Sheet
	maps.DeleteFunc(l.Students, func(_ string, e *entry) bool { return e == nil })
	for _, e := range l.Students {
		if e.Rows == nil && e.Written != nil { // from before rows had versions
			e.Rows, e.Carried = []row{{Cells: maps.Clone(e.Written), Answers: e.Answers}}, e.Marked
			maps.Copy(e.Rows[0].Cells, e.Other)
			total := 0.0
			for _, mark := range e.Written {
				points, _ := roster.Number(mark)
				total += points
			}
			e.Rows[0].Cells["total"] = roster.Format(total)
		}
	}
	for _, file := range []struct {
		name, key string
		takeIn    func(*table.Table) error
	}{{marksName, "id", l.takeMarks}, {ownersName, "file", l.takeOwners}} {
		if l.read[file.name] == nil {
			continue
		}
		t, err := l.table(file.name, file.key)
		if l.read[ledgerName] == nil && !folder.Has(os.DirFS(dir), ".", folder.Export) {
			err = errors.New("grade did not write it, so choose another folder")
		} else if err == nil {
			err = file.takeIn(t)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot use %s: %w", filepath.Join(dir, file.name), err)
		}
	}
	return l, l.takePages()
}

func (l *ledger) table(name, key string) (*table.Table, error) {
	text, err := l.encoding.Decode(l.read[name])
	if err != nil {
		return nil, err
	}
	rows, err := table.Split(text)
	if err != nil {
		return nil, err
	}
	return table.Find(rows, func(t *table.Table) int { return min(t.Column(key)+1, 1) })
}

// save adds the ledger to some files, and lets them replace what it has taken in.
func (l *ledger) save(files map[string][]byte, out *folder.Folder) {
	files[ledgerName], _ = json.MarshalIndent(l, "", " ")
	if l.read[backupName] != nil {
		files[backupName] = l.read[backupName]
	}
	if saved := l.read[marksName]; saved != nil && folder.Digest(saved) != out.Handed(marksName) {
		files[backupName] = saved
	}
	for name, content := range l.read {
		out.Claim(name, content)
	}
}
