package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/invariants/invariants/internal/table"
)

// Student is one of a class.
type Student struct {
	ID   string `json:"id"` // safe as the name of a file
	Name string `json:"name"`
	// Keys are all that identifies them, in lower case: numbers, logins, addresses, "moodle:7" and "canvas:7".
	Keys []string `json:"keys,omitempty"`

	// Group and Late are from Moodle's grading worksheet.
	Group string `json:"group,omitempty"`
	Late  bool   `json:"late,omitempty"`
}

var unsafeInID = regexp.MustCompile(`[^\pL\pN._@+-]+`)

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
	name = table.Fold(name)
	return c.only(func(s Student) bool { return name != "" && slices.Contains(s.Spellings(), name) })
}

// Spellings returns the student's name with only its letters and digits, as it reads from each of its words.
func (s Student) Spellings() (all []string) {
	words := strings.FieldsFunc(s.Name, func(r rune) bool { return r == ' ' || r == ',' })
	for i := range words {
		all = append(all, table.Fold(strings.Join(slices.Concat(words[i:], words[:i]), "")))
	}
	return all
}

// Key returns what a platform, such as "moodle", knows the student by, or "".
func (s Student) Key(platform string) string {
	for _, key := range s.Keys {
		if id, ok := strings.CutPrefix(key, strings.ToLower(platform)+":"); ok {
			return id
		}
	}
	return ""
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
		} else if i >= 0 && named < 0 && table.Fold(c[i].Name) == table.Fold(c[i].ID) {
			return i
		}
	}
	return named
}
