// Package homework turns a lesson or a sheet into a notebook for each student, and
// keeps beside them all that is needed to mark those.
package homework

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/notebook"
)

// version is that of teacher/assignment.json, and of the metadata in students' notebooks.
const version = 1

// Where things are in an assigned folder.
const (
	teacherDir = "teacher" // a course of its own: the packages that the sheet was set with, and the sheet
	recordName = teacherDir + "/assignment.json"
	// Everyone is the id of the notebook that is made when there is no roster.
	Everyone = "all"
)

// record is teacher/assignment.json.
type record struct {
	Version  int          `json:"version"`
	Sheet    string       `json:"sheet"`          // the notebook's name, less its extension
	Open     bool         `json:"open,omitempty"` // there is a notebook for Everyone
	Students roster.Class `json:"students"`
	Earlier  []string     `json:"earlier,omitempty"` // lines that the sheet once had
}

func readRecord(dir string) (r record, err error) {
	data, err := os.ReadFile(filepath.Join(dir, recordName))
	if err != nil {
		return r, err
	}
	err = json.Unmarshal(data, &r)
	if r.Version > version {
		return r, errors.New("a newer invariants assigned it, so use that one")
	} else if err != nil || r.Sheet == "" || slices.ContainsFunc(r.Students, func(s roster.Student) bool { return s.ID != roster.SafeID(s.ID) || s.ID == "" }) {
		return r, fmt.Errorf("its %s is damaged; assign the same notebook to the same roster in a new folder, which gives the same numbers", recordName)
	}
	return r, nil
}

// Assignment is homework that has been set. It must be closed.
type Assignment struct {
	record
	Lesson    *lesson.Lesson // the teacher's
	Questions []lesson.Question
	Dir       string // of that notebook

	edition *edition.Edition
}

// Open reads a folder that [Assign] wrote.
func Open(ctx context.Context, dir string) (*Assignment, error) {
	r, err := readRecord(dir)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("%s is not a folder that `invariants assign` wrote, as it has no %s", dir, recordName)
	} else if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w", dir, err)
	}
	return open(ctx, r, filepath.Join(dir, teacherDir))
}

func open(ctx context.Context, r record, course string) (*Assignment, error) {
	a := &Assignment{record: r, Dir: filepath.Join(course, "notebooks")}
	nb, err := notebook.Read(filepath.Join(a.Dir, r.Sheet+".ipynb"))
	if err != nil {
		return nil, err
	}
	a.Lesson = lesson.Read(nb)
	a.Questions = a.Lesson.Questions()
	a.edition, err = edition.New(ctx, a.Lesson, edition.Options{Dir: a.Dir, Homework: true})
	return a, err
}

// Close removes the programs that the assignment built.
func (a *Assignment) Close() { a.edition.Close() }

// Title returns the sheet's first heading, or else its name.
func (a *Assignment) Title() string { return cmp.Or(a.Lesson.Title(), a.Sheet) }

// Sample returns the students' copy with the numbers that the teacher sees.
func (a *Assignment) Sample() *edition.Copy { return a.edition.Sample }

// Points returns what the questions are worth together.
func (a *Assignment) Points() (total float64) {
	for _, q := range a.Questions {
		total += q.Points
	}
	return total
}

// Seed returns what a student's numbers are drawn from.
func (a *Assignment) Seed(id string) string { return a.Sheet + "\x1f" + id }

// MetadataKey holds a [Stamp] in a student's notebook, and in each of its cells for a proof.
const MetadataKey = "invariants_homework"

// A Stamp says what a notebook or a cell was issued as. A student can change it, so it is only a clue.
type Stamp struct {
	Version int    `json:"version"`
	Sheet   string `json:"sheet,omitempty"`
	Student string `json:"student,omitempty"`
	Proof   string `json:"proof,omitempty"`
}

// StampOf reads the stamp in some metadata, which is empty if there is none.
func StampOf(metadata map[string]any) (s Stamp) {
	data, _ := json.Marshal(metadata[MetadataKey])
	_ = json.Unmarshal(data, &s)
	return s
}

// Issue returns the notebook that a student gets. Several goroutines may call it at once.
func (a *Assignment) Issue(ctx context.Context, s roster.Student) (*edition.Copy, error) {
	c, err := a.edition.For(ctx, a.Seed(s.ID))
	if err != nil {
		return nil, err
	}
	insert := func(at, origin int, source string, tags ...string) {
		c.Cells = slices.Insert(c.Cells, at, notebook.Cell{Type: notebook.Markdown, Source: source, Metadata: map[string]any{"tags": append([]string{}, tags...)}})
		c.Origins = slices.Insert(c.Origins, at, origin)
	}
	var worth []string
	for _, q := range a.Questions {
		worth = append(worth, fmt.Sprintf("`%s` (%s)", q.Name, roster.Format(q.Points)))
		if !q.IsProof() {
			continue
		}
		at, _ := slices.BinarySearch(c.Origins, q.Cell)
		if q.Cell < 0 {
			at, _ = slices.BinarySearch(c.Origins, q.From+1)
			insert(at, q.From, lesson.Unanswered, lesson.AnswerTag)
		}
		if at < len(c.Cells) {
			c.Cells[at].Metadata = with(c.Cells[at].Metadata, Stamp{Version: version, Proof: q.Name})
		}
	}
	whose := "**Homework.**"
	if s.ID != Everyone {
		whose = fmt.Sprintf("**Homework for %s.**", markup.Escape(s.Name))
	}
	insert(0, -1, whose+" Keep this file in the `notebooks` folder of your copy of the course. Answer in it, leave the functions' names "+
		"as they are, save it, and hand in this one file.\n\nPoints, out of "+roster.Format(a.Points())+": "+strings.Join(worth, ", ")+".")
	c.Metadata, c.Minor = with(c.Metadata, Stamp{Version: version, Sheet: a.Sheet, Student: s.ID}), max(c.Minor, 5)
	if c.Metadata["kernelspec"] == nil {
		c.Metadata["kernelspec"] = map[string]any{"display_name": "Go (gonb)", "language": "go", "name": "gonb"}
	}
	seen := map[string]bool{"": true}
	for i := range c.Cells {
		if seen[c.Cells[i].ID] {
			c.Cells[i].ID = fmt.Sprint("homework-", i)
		}
		seen[c.Cells[i].ID] = true
	}
	return c, nil
}

func with(metadata map[string]any, stamp Stamp) map[string]any {
	all := map[string]any{}
	maps.Copy(all, metadata)
	all[MetadataKey] = stamp
	return all
}
