package roster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/textfile"
)

// Student is one of a class.
type Student struct {
	ID   string `json:"id"` // safe as the name of a file
	Name string `json:"name"`
	// Keys are all that identifies them, in lower case: numbers, logins, addresses, "moodle:7" and "canvas:7".
	Keys []string `json:"keys,omitempty"`
}

// maxStudents bounds a roster.
const maxStudents = 5000

// The headings of a roster. A student's id is the first of idHeadings that their row has.
var (
	idHeadings = []string{
		"id", "student id", "student number", "student no", "id number", "sid", "candidate number", "matriculation number", "matrikelnummer",
		"username", "user name", "user id", "login", "login id", "netid", "sis login id", "sis user id", "email address", "email", "student email", "identifier",
	}
	nameHeadings  = []string{"name", "full name", "student name", "student"}
	firstHeadings = []string{"first name", "given name", "given names", "forename", "first", "vorname"}
	lastHeadings  = []string{"last name", "surname", "family name", "last", "nachname"}
)

// A File is a roster or a gradebook.
type File struct {
	*Table
	Students []Student
	rows     []int // of each student
}

// Read reads a roster. An error names the file and the cause.
func Read(path string) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, folder.Cause(err))
	}
	defer file.Close() //nolint:errcheck // it is only read
	data, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, folder.Cause(err))
	}
	f, err := Parse(data)
	if errors.Is(err, ErrNoHeader) {
		err = fmt.Errorf("%w; call its columns id and name", err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a usable class list: %w", path, err)
	}
	return f, nil
}

var (
	participant = regexp.MustCompile(`(?i)^participant ?(\d+)$`)
	rounded     = regexp.MustCompile(`(?i)^\d([.,]\d+)?e\+\d+$`)
	unsafeInID  = regexp.MustCompile(`[^\pL\pN._@+-]+`)
)

// Parse reads the content of a roster.
func Parse(data []byte) (*File, error) {
	t, err := ParseTable(data, func(t *Table) bool { return t.Column(slices.Concat(idHeadings, nameHeadings, lastHeadings)...) >= 0 })
	if errors.Is(err, ErrNoHeader) && !bytes.ContainsAny(data, ",;\t") { // a bare list
		text, _ := textfile.Read(bytes.NewReader(data), maxBytes)
		if t, err = ParseTable([]byte("name\n"+text), func(*Table) bool { return true }); err == nil {
			for i := range t.Lines {
				t.Lines[i]--
			}
		}
	}
	if err != nil {
		return nil, err
	}
	f, lines := &File{Table: t}, map[string]int{}
	for i, row := range t.Rows {
		s := t.student(row)
		if t.isCanvas() && (t.Field(row, "id") == "" || Fold(s.Name) == "studenttest" || Fold(s.Name) == "teststudent") {
			continue // Points Possible, Manual Posting, or the teacher's view as a student
		}
		earlier, repeated := lines[strings.ToLower(s.ID)]
		switch {
		case s.ID == "":
			return nil, fmt.Errorf("line %d has no id or name", t.Lines[i])
		case slices.ContainsFunc(s.Keys[:min(1, len(s.Keys))], rounded.MatchString):
			return nil, fmt.Errorf("line %d has the id %s, which a spreadsheet has rounded; format that column as text, or use the file as it was downloaded", t.Lines[i], s.ID)
		case repeated && reflect.DeepEqual(t.student(t.Rows[earlier]), s) && len(s.Keys) > 0:
			continue // they are in two groups
		case repeated:
			return nil, fmt.Errorf("lines %d and %d both have the id %s; give each student their own in a column called id", t.Lines[earlier], t.Lines[i], s.ID)
		case len(f.Students) == maxStudents:
			return nil, fmt.Errorf("it has more than the limit of %d students", maxStudents)
		}
		lines[strings.ToLower(s.ID)], f.Students, f.rows = i, append(f.Students, s), append(f.rows, i)
	}
	if f.Students == nil {
		return nil, errors.New("it has no students")
	}
	return f, nil
}

func (t *Table) isCanvas() bool {
	return t.Column("student", "lastname") == 0 && t.Column("id") > 0 && t.Column("section") > 0 && t.Column("sis login id", "sis user id") > 0
}

func (t *Table) student(row []string) (s Student) {
	parts := strings.TrimSpace(t.Field(row, firstHeadings...) + " " + t.Field(row, lastHeadings...))
	if s.Name = t.Field(row, nameHeadings...); s.Name == "" || t.Column(firstHeadings...) >= 0 && t.Column(lastHeadings...) >= 0 {
		s.Name = cmp.Or(parts, s.Name)
	} else if !strings.Contains(s.Name, parts) { // as under Name and Surname
		s.Name += " " + parts
	}
	for _, heading := range idHeadings {
		value := strings.TrimSuffix(strings.TrimLeft(t.Field(row, heading), `='"`), `"`) // spreadsheets' ways to say that a number is text
		if s.ID = cmp.Or(s.ID, value); value != "" {
			s.Keys = append(s.Keys, participant.ReplaceAllString(strings.ToLower(value), "moodle:$1"))
		}
	}
	if t.isCanvas() {
		s.Keys = append(s.Keys, "canvas:"+s.ID)
	}
	s.Name = strings.Join(strings.Fields(cmp.Or(s.Name, s.ID)), " ")
	s.ID = SafeID(cmp.Or(s.ID, s.Name))
	return s
}

// SafeID makes an id that can name a file, and that a spreadsheet will not take for a formula.
func SafeID(text string) string {
	id := strings.Trim(unsafeInID.ReplaceAllString(norm.NFC.String(text), "-"), "._@+-")
	return strings.ToValidUTF8(id[:min(len(id), 100)], "")
}

// Class is a list of students to look people up in.
type Class []Student

// ByKey returns the index of the only student with some id or key, or -1.
func (c Class) ByKey(key string) int {
	key = strings.ToLower(norm.NFC.String(key))
	if i := slices.IndexFunc(c, func(s Student) bool { return strings.EqualFold(s.ID, key) }); i >= 0 {
		return i
	}
	return c.only(func(s Student) bool { return slices.Contains(s.Keys, key) })
}

// ByName returns the index of the only student with some name, or -1. Its
// words may begin at any one of them, and may be run together as Canvas does.
func (c Class) ByName(name string) int {
	name = Fold(name)
	return c.only(func(s Student) bool {
		words := strings.FieldsFunc(s.Name, func(r rune) bool { return r == ' ' || r == ',' })
		for i := range words {
			if name != "" && Fold(strings.Join(slices.Concat(words[i:], words[:i]), "")) == name {
				return true
			}
		}
		return false
	})
}

func (c Class) only(wanted func(Student) bool) int {
	if i := slices.IndexFunc(c, wanted); i >= 0 && !slices.ContainsFunc(c[i+1:], wanted) {
		return i
	}
	return -1
}

// Find returns the index of a student of another list, or -1. A bare number may
// mean different things in the two, so it counts only if the names do not say otherwise.
func (c Class) Find(s Student) int {
	named := c.ByName(s.Name)
	for _, key := range s.Keys {
		_, err := strconv.Atoi(key)
		if i := c.ByKey(key); i >= 0 && (err != nil || named < 0 && !slices.Contains(s.Keys, "canvas:"+key)) {
			return i
		} else if i >= 0 && named < 0 && Fold(c[i].Name) == Fold(c[i].ID) {
			return i
		}
	}
	return named
}
