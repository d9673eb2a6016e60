package grade

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/solvers/num"
)

// GradebookName is the copy of the gradebook that is filled in.
const GradebookName = "gradebook-upload.csv"

// gradebook reads the file to fill in, if there is one.
func (c *class) gradebook(o Options) (*roster.Gradebook, error) {
	if o.Gradebook == "" {
		return nil, nil
	}
	file, err := roster.Read(o.Gradebook, o.Encoding)
	if err != nil {
		return nil, err
	}
	c.report.Warnings = append(c.report.Warnings, file.Warnings...)
	return file.Gradebook(o.Column, c.Sheet, c.Title())
}

// isDone reports whether there is a whole mark to send back.
func (s *script) isDone() bool {
	return s.Waiting() == 0 && (s.File != "" || s.Change != 0 || slices.ContainsFunc(s.Marks, func(m mark) bool { return m.Entered != "" }))
}

// fill leaves alone the row of a student who has nothing marked, or something still to mark.
func (c *class) fill(book *roster.Gradebook) []byte {
	left := map[string][]string{}
	filled, outOf := 0, book.Maximum()
	for _, s := range c.Scripts {
		why := ""
		switch {
		case !s.isDone() && s.Waiting() == 0:
			continue
		case s.row < 0:
			why = "the gradebook has no one row for %s"
		case book.Excused(s.row):
			why = "the gradebook excuses %s, and that stays"
		case !s.isDone():
			why = "the upload has no new mark for %s, as you have answers of theirs to mark; any mark that the gradebook had for them stays"
		default:
			filled++
			book.Fill(s.row, s.Total(), c.Points())
			book.Comment(s.row, c.remarks(s))
			continue
		}
		left[why] = append(left[why], s.ID)
	}
	if outOf == 0 {
		outOf = c.Points()
		c.warn("the gradebook gives no maximum and its marks are out of %s, so give the assignment that maximum before you upload it", roster.Format(outOf))
	}
	c.report.Filled = fmt.Sprintf("%s under %q, out of %s", num.Counted(filled, "mark"), book.Heading(), roster.Format(outOf))
	if book.IsWorksheet() {
		c.report.Advice = "If you have uploaded marks since you downloaded that worksheet, let Moodle update records that were modified more recently, or it will skip them."
	}
	for _, why := range slices.Sorted(maps.Keys(left)) {
		c.warn(why, some(left[why]))
	}
	return book.Bytes()
}

// remarks has a line for each of a student's marks, and then the teacher's comment.
func (c *class) remarks(s *script) (lines []string) {
	for i, q := range c.Questions {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s: %s of %s. %s", q.Name, s.Marks[i].Points(), roster.Format(q.Points), s.Marks[i].Comment)))
	}
	if s.Change != 0 {
		lines = append(lines, "Your teacher has changed the total by "+roster.Format(s.Change)+".")
	}
	if s.Comment != "" {
		lines = append(lines, s.Comment)
	}
	return lines
}

// some lists up to ten students.
func some(ids []string) string {
	if len(ids) > 10 {
		ids = append(ids[:9:9], fmt.Sprint("and ", len(ids)-9, " more"))
	}
	return strings.Join(ids, ", ")
}
