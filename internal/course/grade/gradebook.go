package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/solvers/num"
)

// GradebookName is the copy of the gradebook that is filled in.
const GradebookName = "gradebook-upload.csv"

// gradebook reads the file to fill in, if there is one. It returns the class too,
// with all that the gradebook knows of them, which helps to place their files.
func (c *class) gradebook(o Options) (*roster.Gradebook, roster.Class, error) {
	if o.Gradebook == "" {
		return nil, c.Students, nil
	}
	file, err := roster.Read(o.Gradebook, o.Encoding)
	if err != nil {
		return nil, nil, err
	}
	c.report.Warnings = append(c.report.Warnings, file.Warnings...)
	book, err := file.Gradebook(o.Column, c.Sheet, c.Title())
	if len(c.Students) == 0 {
		return book, file.Students, err
	}
	students := slices.Clone(c.Students)
	for _, s := range file.Students {
		if i := c.Students.Find(s); i >= 0 {
			students[i].Keys = slices.Concat(students[i].Keys, s.Keys)
		}
	}
	return book, students, err
}

// fill leaves alone the row of a student who has nothing marked.
func (c *class) fill(book *roster.Gradebook) []byte {
	var students roster.Class
	for _, s := range c.Scripts {
		students = append(students, s.Student)
	}
	rows := make([][]int, len(students))
	for row, s := range book.Students {
		if i := students.Find(s); i >= 0 {
			rows[i] = append(rows[i], row)
		}
	}
	var absent []string
	filled, outOf := 0, c.Points()
	for i, s := range c.Scripts {
		if s.File == "" && !slices.ContainsFunc(s.Marks, func(m mark) bool { return m.Entered != "" }) {
			continue
		} else if len(rows[i]) != 1 {
			absent = append(absent, s.ID)
			continue
		}
		filled, outOf = filled+1, book.Fill(rows[i][0], s.Total(), c.Points())
	}
	if outOf == 0 {
		outOf = c.Points()
		c.warn("the gradebook gives no maximum and its marks are out of %s, so give the assignment that maximum before you upload it", roster.Format(outOf))
	}
	c.report.Filled = fmt.Sprintf("%s under %q, out of %s", num.Counted(filled, "mark"), book.Heading(), roster.Format(outOf))
	if absent != nil {
		c.warn("the gradebook has no one row for %s", strings.Join(absent, ", "))
	}
	if c.report.Waiting > 0 {
		c.warn("the gradebook counts %s as 0, so mark those before you upload it", num.Counted(c.report.Waiting, "unmarked answer"))
	}
	return book.Bytes()
}
