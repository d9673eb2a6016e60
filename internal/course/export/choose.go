package export

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/workcopy"
)

// sheets is the folder for homework, which goes out only as worksheets, or as a single page.
const sheets = "notebooks/sheets/"

// stray matches the names that Jupyter, editors and file managers give to drafts and copies.
var stray = regexp.MustCompile(`(?i)(?:/untitled[ \d]*(?:folder[ \d]*/.*)?|-copy\d+|[ _-]copy(?: \(?\d+\)?)?| \(\d+\)|/copy of .*|-checkpoint)(?:\.\w+)?$|(?:~|\.bak|\.orig|\.mine\d*)$`)

// unfit says why a file's name should keep it out of an export, or returns "".
func unfit(name string) string {
	switch inside := name[strings.Index(name, "/")+1:]; {
	case workcopy.IsOurs(name) || workcopy.IsSource(name):
	case stray.MatchString(name):
		return "its name is that of a draft or a copy"
	case lesson.Classify(inside) != lesson.Public || marksFile.MatchString(name):
		return "its name says that it is the teacher's"
	}
	return ""
}

var marksFile = regexp.MustCompile(`(?i)\b(?:marks|grades|gradebook|roster|class.?list)\b[^/]*\.(?:csv|tsv|xlsx?|ods|txt)$`)

func (c *course) allNotebooks() []string {
	return slices.DeleteFunc(slices.Clone(c.names), func(name string) bool { return !workcopy.IsNotebook(name) || !strings.HasPrefix(name, "notebooks/") })
}

// choose parts the notebooks into the lessons and the withheld.
func (c *course) choose() error {
	all := c.allNotebooks()
	chosen, err := pick(cmp.Or(c.Lessons, "all"), all)
	setAside := func(name string) bool { return c.Kind != worksheets && strings.HasPrefix(name, sheets) }
	if err == nil {
		if _, err = pick(c.Lessons, slices.DeleteFunc(slices.Clone(all), setAside)); err != nil {
			err = fmt.Errorf("it names homework in %s, which this export does not take; give that out with `invariants assign`", sheets)
		}
	}
	if err != nil {
		return fmt.Errorf("--lessons: %w", err)
	}
	for _, name := range all {
		byName, wanted := chosen[name]
		if c.withheld[name] = true; !wanted || setAside(name) {
			continue
		} else if why := unfit(name); why != "" && !byName {
			c.warn(name, "it is left out, as %s; rename it, or name it in --lessons", why)
			continue
		}
		l, err := c.notebook(name)
		if err != nil {
			return err
		} else if refused := l.IsSheet() && c.Kind != worksheets; refused && byName {
			return fmt.Errorf("--lessons: %s is homework, as it draws numbers or hides tests; give it out with `invariants assign`", name)
		} else if refused {
			c.warn(name, "it is left out, as it draws numbers or hides tests; give it out with `invariants assign`")
			continue
		}
		c.lessons, c.withheld[name] = append(c.lessons, name), false
	}
	if len(c.lessons) == 0 {
		return errors.New("the course has no lessons: there is no .ipynb file in its notebooks folder that can go out")
	}
	return nil
}

var (
	span     = regexp.MustCompile(`^(\d{1,6})(?:\s*(?:-|–|\.\.)\s*(\d{1,6}))?$`)
	numbered = regexp.MustCompile(`^\d+`)
)

// pick returns the notebooks in a list such as "0-3,5,extra", and for each whether it was given by name.
func pick(list string, notebooks []string) (map[string]bool, error) {
	chosen := map[string]bool{}
	for item := range strings.SplitSeq(list, ",") {
		item = strings.TrimSpace(item)
		found := item == "" || item == "none"
		for _, name := range notebooks {
			stem := func(name string) string { return strings.TrimSuffix(name, ".ipynb") }
			byName, byNumber := strings.HasSuffix("/"+stem(name), "/"+stem(item)), false
			if ends := span.FindStringSubmatch(item); ends != nil {
				n, err := strconv.Atoi(numbered.FindString(path.Base(name)))
				low, _ := strconv.Atoi(ends[1])
				high, _ := strconv.Atoi(cmp.Or(ends[2], ends[1]))
				byNumber = err == nil && low <= n && n <= high
			}
			if byName || byNumber || item == "all" {
				chosen[name], found = chosen[name] || byName, true
			}
		}
		if !found && item != "all" {
			return nil, fmt.Errorf("there is no lesson %q%s", item, cmp.Or(nearest(item, notebooks), "; give numbers, ranges or names, as in 0-3,5,my-lesson"))
		}
	}
	return chosen, nil
}

// nearest returns the end of a sentence that suggests a notebook with some word in its name, or "".
func nearest(word string, notebooks []string) string {
	for _, name := range notebooks {
		if stem := strings.TrimSuffix(path.Base(name), ".ipynb"); strings.Contains(strings.ToLower(stem), strings.ToLower(word)) && !span.MatchString(word) {
			return "; did you mean " + stem + "?"
		}
	}
	return ""
}
