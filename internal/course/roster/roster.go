// Package roster reads class lists and gradebooks as a spreadsheet, Moodle, Canvas or Brightspace saves them.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/invariants/invariants/internal/table"
	"github.com/invariants/invariants/internal/textfile"
	"github.com/invariants/invariants/solvers/num"
)

// maxStudents bounds a roster.
const maxStudents = 5000

// The headings of a roster. A student's id is the first of idHeadings that their
// row has, so a new heading goes at the end, where it changes nobody's.
var (
	idHeadings = []string{
		"id", "student id", "student number", "student no", "id number", "sid", "candidate number", "matriculation number", "matrikelnummer",
		"username", "user name", "user id", "login", "login id", "netid", "sis login id", "sis user id", "email address", "email", "student email", "identifier",
		"candidate no", "candidate id", "pupil id", "pupil number", "pupil no", "roll number", "roll no", "registration number", "reg no", "upn", "adm no", "admission number", "org defined id",
	}
	nameHeadings  = []string{"name", "full name", "student name", "student", "names", "students", "pupil", "pupils", "pupil name", "learner", "candidate name"}
	firstHeadings = []string{"first name", "given name", "given names", "forename", "first", "vorname", "legal forename", "preferred forename"}
	lastHeadings  = []string{"last name", "surname", "family name", "last", "nachname", "legal surname", "preferred surname"}
)

// A File is a roster or a gradebook.
type File struct {
	*table.Table
	Students []Student
	Warnings []string
	rows     []int // of each student
}

// Read reads a roster. An error names the file and the cause.
func Read(path string, encoding textfile.Encoding) (*File, error) {
	data, err := textfile.Read(path, nil, table.MaxMegabytes)
	if err != nil {
		return nil, err
	}
	f := &File{}
	text, err := encoding.Decode(data)
	if err == nil {
		err = f.findTable(text)
	}
	if err == nil {
		err = f.findStudents()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable class list: %w", path, err)
	}
	var names []string
	for _, s := range f.Students {
		names = append(names, s.Name)
	}
	f.Warnings = append(f.Warnings, encoding.Doubt(path, data, names)...)
	return f, nil
}

// findTable takes a file with no headings as a list of names, unless its first line is unlike the rest.
func (f *File) findTable(text string) error {
	rows, err := table.Split(text)
	if err != nil {
		return err
	}
	f.Table, err = table.Find(rows, func(t *table.Table) int {
		return len(headings(t, slices.Concat(idHeadings, nameHeadings, lastHeadings)))
	})
	if err == nil {
		for _, heading := range headings(f.Table, slices.Concat(nameHeadings, lastHeadings)) {
			if i := f.Column(heading); slices.Contains(f.Header.Cells[i+1:], heading) {
				return fmt.Errorf("line %d has the heading %q twice; put all the students in one list", f.Header.Line, heading)
			}
		}
	}
	if !errors.Is(err, table.ErrNoHeader) {
		return err
	} else if slices.ContainsFunc(rows, func(r table.Row) bool { return !r.Comment && strings.Join(r.Cells[1:], "") != "" }) {
		return errors.New(`it has several columns and no headings that are understood; call its columns id and name, or "last name" and "first name"`)
	}
	f.Table, _ = table.Find(slices.Insert(rows, 0, table.Row{Cells: []string{"name"}}), func(*table.Table) int { return 1 })
	isName := func(r table.Row) bool {
		return strings.Contains(r.Cell(0), " ") && !strings.ContainsAny(r.Cell(0), "0123456789:")
	}
	if len(f.Rows) > 2 && !isName(f.Rows[0]) && isName(f.Rows[1]) && isName(f.Rows[2]) {
		return fmt.Errorf(`line %d, %.40q, could be a title or a student; put the heading "name" just above the first student`, f.Rows[0].Line, f.Rows[0].Cell(0))
	}
	return nil
}

// headings returns those of some headings that a table has, as it spells them.
func headings(t *table.Table, known []string) (found []string) {
	for _, heading := range known {
		if i := t.Column(heading); i >= 0 && !slices.Contains(found, t.Header.Cells[i]) {
			found = append(found, t.Header.Cells[i])
		}
	}
	return found
}

func (f *File) findStudents() error {
	places := map[string]int{}
	for i, row := range f.Rows {
		s := f.student(row)
		if f.isCanvas() && (f.Field(row, "id") == "" || table.Fold(s.Name) == "studenttest" || table.Fold(s.Name) == "teststudent") {
			continue // Points Possible, Manual Posting, or the teacher's view as a student
		}
		earlier, repeated := places[strings.ToLower(s.ID)]
		switch {
		case table.IsTotal(row.Cells...) && strings.ContainsFunc(cmp.Or(row.Cells...), unicode.IsLetter):
			f.Warnings = append(f.Warnings, fmt.Sprintf("line %d of the class list, %.40q, sums up the others, so it is not taken as a student", row.Line, row.Text))
			continue
		case s.ID == "":
			return fmt.Errorf("line %d has no id or name", row.Line)
		case slices.ContainsFunc(s.Keys[:min(1, len(s.Keys))], rounded.MatchString):
			return fmt.Errorf("line %d has the id %s, which a spreadsheet has rounded; format that column as text, or use the file as it was downloaded", row.Line, s.ID)
		case repeated && reflect.DeepEqual(f.student(f.Rows[earlier]), s) && len(s.Keys) > 0:
			continue // they are in two groups
		case repeated:
			return fmt.Errorf("lines %d and %d both have the id %s; give each student their own in a column called id", f.Rows[earlier].Line, row.Line, s.ID)
		case len(f.Students) == maxStudents:
			return fmt.Errorf("it has more than the limit of %d students", maxStudents)
		}
		if s.Keys == nil && (len(headings(f.Table, idHeadings)) > 0 || strings.ContainsAny(s.Name, "0123456789")) && len(f.Warnings) < 5 {
			f.Warnings = append(f.Warnings, fmt.Sprintf("line %d of the class list, %.40q, is taken as a student with the id %s", row.Line, row.Text, s.ID))
		}
		places[strings.ToLower(s.ID)], f.Students, f.rows = i, append(f.Students, s), append(f.rows, i)
	}
	if f.Students == nil {
		return errors.New("it has no students")
	}
	return nil
}

func (f *File) isCanvas() bool {
	return min(f.Column("student", "lastname"), f.Column("id"), f.Column("section"), f.Column("sis login id", "sis user id")) >= 0
}

var (
	participant = regexp.MustCompile(`(?i)^participant ?(\d+)$`)
	late        = regexp.MustCompile(`(?i)\blate\b`)
	rounded     = regexp.MustCompile(`(?i)^\d([.,]\d+)?e\+\d+$`)
	pointZero   = regexp.MustCompile(`^(\d+)[.,]00?$`) // as a column of numbers is saved by pandas
)

func (f *File) student(row table.Row) (s Student) {
	parts := strings.TrimSpace(f.Field(row, firstHeadings...) + " " + f.Field(row, lastHeadings...))
	if s.Name = f.Field(row, nameHeadings...); s.Name == "" || f.Column(firstHeadings...) >= 0 && f.Column(lastHeadings...) >= 0 {
		s.Name = cmp.Or(parts, s.Name)
	} else if !strings.Contains(s.Name, parts) { // as under Name and Surname
		s.Name += " " + parts
	}
	for _, heading := range idHeadings {
		value := strings.TrimSuffix(strings.TrimLeft(f.Field(row, heading), `='"#`), `"`) // spreadsheets' and Brightspace's ways to say that a number is text
		for _, key := range slices.Compact([]string{pointZero.ReplaceAllString(value, "$1"), value}) {
			if s.ID = cmp.Or(s.ID, key); key != "" {
				s.Keys = append(s.Keys, participant.ReplaceAllString(strings.ToLower(key), "moodle:$1"))
			}
		}
	}
	if f.isCanvas() {
		s.Keys = append(s.Keys, "canvas:"+s.ID)
	} else if s.Key("moodle") != "" {
		s.Group, s.Late = f.Field(row, "group"), late.MatchString(f.Field(row, "status"))
	}
	s.Name = strings.Join(strings.Fields(cmp.Or(s.Name, s.ID)), " ")
	s.ID = SafeID(cmp.Or(s.ID, s.Name))
	return s
}

// Summary says how many students were found and in which columns, so that a teacher can see a mistake.
func (f *File) Summary() string {
	filled := func(known ...[]string) (quoted []string) {
		for _, heading := range headings(f.Table, slices.Concat(known...)) {
			if slices.ContainsFunc(f.rows, func(i int) bool { return f.Field(f.Rows[i], heading) != "" }) {
				quoted = append(quoted, strconv.Quote(heading))
			}
		}
		return quoted
	}
	ids, names := filled(idHeadings), filled(firstHeadings, lastHeadings)
	if f.Column(firstHeadings...) < 0 || f.Column(lastHeadings...) < 0 || names == nil {
		names = append(filled(nameHeadings), names...)
	}
	first, last := f.Students[0], f.Students[len(f.Students)-1]
	text := fmt.Sprintf("The roster has %s, from %q to %q.", num.Counted(len(f.Students), "student"), first.Name, last.Name)
	switch {
	case f.Header.Line == 0:
		return text + " It has no headings, so each line is a name, and ids are made from the names."
	case ids == nil:
		text += fmt.Sprintf(" Names are from %s. No column is called id, so ids are made from the names.", strings.Join(names, " and "))
	case names == nil:
		text += fmt.Sprintf(" Ids are from %s. No column is called name, so the ids stand for names.", ids[0])
	default:
		return text + fmt.Sprintf(" Ids are from %s, and names from %s.", ids[0], strings.Join(names, " and "))
	}
	for _, heading := range f.Header.Cells {
		if quoted := strconv.Quote(heading); heading != "" && !slices.Contains(slices.Concat(ids, names), quoted) {
			text += " The column " + quoted + " is not used."
		}
	}
	return text
}
