package homework

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// lines returns the lines of a notebook's prose, without their links, which assign may take out.
func lines(nb *notebook.Notebook) (all []string) {
	for _, c := range nb.Cells {
		for line := range strings.Lines(c.Source) {
			if c.Type != notebook.Code && lesson.SecretOf(c) == lesson.Public {
				all = append(all, plain(line))
			}
		}
	}
	return all
}

func plain(line string) string {
	if strings.Contains(line, "![") || strings.Contains(line, "<img") { // a picture may be all of an answer
		line, _ = markup.Detach(line)
	} else if strings.Contains(line, "](") {
		line = markup.Unlink(line, func(string) bool { return true })
	}
	return strings.Join(strings.Fields(line), " ")
}

// remember keeps the lines that a new version of the sheet drops, since students may have been given them.
func (r *record) remember(out string, next *notebook.Notebook) {
	if last, err := notebook.Read(filepath.Join(out, teacherDir, "notebooks", r.Sheet+".ipynb")); err == nil {
		kept := lines(next)
		r.Earlier = slices.DeleteFunc(append(r.Earlier, lines(last)...), func(line string) bool { return line == "" || slices.Contains(kept, line) })
		r.Earlier = slices.Compact(slices.Sorted(slices.Values(r.Earlier)))
	}
}

var quotedVariable = regexp.MustCompile(`\\\{\\\{ ?\w+ ?\\\}\\\}`)

// Wording returns a test of whether a line is the teacher's: from the prose of a student's copy, or of an earlier version of it.
func (a *Assignment) Wording(issued *notebook.Notebook) func(line string) bool {
	patterns := []string{"", `\*\*Homework.*hand in this one file\.`, "Points, out of [\\d.]+: `.*\\)\\."}
	for _, line := range a.Earlier {
		patterns = append(patterns, quotedVariable.ReplaceAllLiteralString(regexp.QuoteMeta(line), `\PL*`))
	}
	earlier, current := regexp.MustCompile("^(?:"+strings.Join(patterns, "|")+")$"), lines(issued)
	return func(line string) bool {
		line = plain(line)
		return slices.Contains(current, line) || earlier.MatchString(line)
	}
}

var (
	pointsLine = regexp.MustCompile(`(?m)^Points, out of .*`)
	listed     = regexp.MustCompile("`([^`]+)` \\(")
)

// Asked returns the names of the questions that a student's notebook says it was issued with, or nil.
func Asked(nb *notebook.Notebook) (names []string) {
	for _, c := range nb.Cells {
		for _, found := range listed.FindAllStringSubmatch(pointsLine.FindString(c.Source), -1) {
			names = append(names, found[1])
		}
		if names != nil {
			break
		}
	}
	return names
}
