package inbox

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/table"
)

// A Member is someone on the roster, in the gradebook, or in both.
type Member struct {
	roster.Student
	Listed bool // on the roster
	Row    int  // their index among the gradebook's students, or -1

	names []string // their Spellings in both; none if they have only an id
}

// Class is everyone who is known.
type Class []Member

// NewClass joins a roster to a gradebook's students. With no roster, those are the roster.
func NewClass(listed, book roster.Class) (c Class) {
	names := func(s roster.Student) []string {
		if table.Fold(s.Name) == table.Fold(s.ID) && s.Keys != nil {
			return nil
		}
		return s.Spellings()
	}
	for _, s := range listed {
		c = append(c, Member{s, true, -1, names(s)})
	}
	rows := map[int]int{}
	for row, s := range book {
		i := listed.Find(s)
		if i < 0 {
			for c.students().ByKey(s.ID) >= 0 {
				s.ID += "-2"
			}
			c = append(c, Member{s, len(listed) == 0, row, names(s)})
			continue
		}
		m := &c[i]
		m.Keys, m.names, m.Row, m.Late = slices.Concat(s.Keys, m.Keys), append(m.names, names(s)...), row, s.Late
		if s.Key(Moodle) != "" {
			m.Group = s.Group
		}
		if rows[i]++; rows[i] > 1 {
			m.Row = -1
		}
	}
	return c
}

func (c Class) students() roster.Class {
	all := make(roster.Class, len(c))
	for i, m := range c {
		all[i] = m.Student
	}
	return all
}

func (c Class) where(wanted func(Member) bool) (found []int) {
	for i, m := range c {
		if wanted(m) {
			found = append(found, i)
		}
	}
	return found
}

func (c Class) called(name string) []int {
	name = table.Fold(name)
	return c.where(func(m Member) bool { return name != "" && slices.Contains(m.names, name) })
}

// A link says which of the class a sender is.
type link struct {
	students []int // several for a group
	how      string
	certain  bool // it rests on the platform's own id
}

const inGroup = "members of that group"

// link takes the student whom a notebook was issued to, or -1, only to choose among namesakes.
func (c Class) link(from Sender, stamped int) link {
	folded, namesakes := table.Fold(from.Name), c.called(from.Name)
	if members := c.where(func(m Member) bool { return folded != "" && table.Fold(m.Group) == folded }); from.Platform == Moodle && members != nil {
		return link{members, inGroup, true}
	}
	// An older Moodle puts the group before the name. Its groups and its participants are numbered alike, so there the name must agree.
	agrees := func(m Member) bool {
		return slices.ContainsFunc(m.names, func(name string) bool { return strings.HasSuffix(folded, name) })
	}
	if known := c.where(func(m Member) bool {
		if slices.Contains(m.Keys, from.key()) {
			return from.Platform != Moodle || from.Name == "" || agrees(m)
		}
		has := strings.EqualFold(m.ID, from.ID) || slices.Contains(m.Keys, strings.ToLower(from.ID))
		return has && (from.Platform == Blackboard || from.Platform == Canvas && m.Key(Canvas) == "" && (agrees(m) || m.names == nil))
	}); len(known) == 1 {
		return link{known, "student who has that id", true}
	}
	namesakes = slices.DeleteFunc(namesakes, func(i int) bool { return from.Platform == Canvas && c[i].Key(Canvas) != "" })
	if len(namesakes) == 1 {
		return link{students: namesakes, how: "student who has that name"}
	} else if slices.Contains(namesakes, stamped) {
		return link{students: []int{stamped}, how: "student who has that name, and was issued the notebook"}
	}
	return link{}
}

// named returns the student whom a file or a folder is called after, or -1.
func (c Class) named(name, sheet string) int {
	name = copyMark.ReplaceAllString(name, "")
	if i := max(c.students().ByKey(name), c.students().ByKey(strings.TrimPrefix(name, sheet+"-"))); i >= 0 {
		return i
	} else if found := c.called(name); len(found) == 1 {
		return found[0]
	}
	return -1
}

// mentioned returns the students whose id or name is among the words of a path.
func (c Class) mentioned(path string) (found []int) {
	words, students := strings.FieldsFunc(copyMark.ReplaceAllString(path, ""), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), c.students()
	for i, word := range words {
		if _, err := strconv.Atoi(word); (err != nil || len(word) > 3) && students.ByKey(word) >= 0 { // not the 2 of "homework 2"
			found = append(found, students.ByKey(word))
		}
		for j := i + 2; j <= min(i+4, len(words)); j++ {
			found = append(found, c.called(strings.Join(words[i:j], ""))...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
