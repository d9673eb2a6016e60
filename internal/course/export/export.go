// Package export makes teaching material from a course: a site, slides, handouts, JupyterLite,
// worksheets and single pages.
//
// Each is built whole in memory, from the outputs stored in the notebooks, and
// only then written by [Export.Write]. So a damaged lesson leaves nothing behind.
package export

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/textfile"
)

// Export is finished material that is ready to be written.
type Export struct {
	folder.Label
	Count    int      // of its lessons
	Warnings []string // what was left out, or could not be shown as written, or is doubtful, each with its place
	Telling  bool     // it holds solutions or teacher's notes

	files map[string][]byte // by slash-separated path
}

// Source is a course, and what to export of it.
type Source struct {
	Files fs.FS
	Dir   string // where the files are, or "" for the course that the binary carries

	// Lessons lists the lessons that go out, as in "0-3,5,extra"; "" is all.
	// Solutions lists those whose handouts keep their solutions; "" is none.
	Lessons, Solutions string

	Static bool // a site's or a deck's controls stay as stored pictures
	Lite   bool // a site holds JupyterLite, and links to it
}

// Name tells one course from another, and gives away no more of its path than its last part.
func (s Source) Name() string {
	if s.Dir == "" {
		return "the built-in one"
	}
	dir, _ := filepath.EvalSymlinks(s.Dir)
	return filepath.Base(dir) + "#" + folder.Digest([]byte(dir))[:12]
}

// A course is the files of a course folder, with its notebooks parsed.
type course struct {
	fs.FS
	*Export
	names     []string // what belongs in a copy
	lessons   []string // the notebooks that go out: those in notebooks/ by name, then those in its folders
	withheld  map[string]bool
	notebooks map[string]*lesson.Lesson
}

// read lists the files of a course, and chooses none of its notebooks.
func read(source Source, kind string) (*course, error) {
	names, err := workcopy.Files(source.Files)
	if err != nil {
		return nil, err
	}
	label := folder.Label{Kind: kind, Source: source.Name(), Lessons: source.Lessons, Solutions: source.Solutions}
	c := &course{FS: source.Files, Export: &Export{Label: label, files: map[string][]byte{}}, withheld: map[string]bool{}, notebooks: map[string]*lesson.Lesson{}}
	c.names = slices.DeleteFunc(names, func(name string) bool { return workcopy.InOutput(c, name) })
	return c, nil
}

// load is read, and chooses the lessons.
func load(source Source, kind string) (*course, error) {
	c, err := read(source, kind)
	if err != nil {
		return nil, err
	}
	if err := c.choose(); err != nil {
		return nil, err
	}
	c.Count = len(c.lessons)
	slices.SortStableFunc(c.lessons, func(a, b string) int { return min(strings.Count(a, "/"), 2) - min(strings.Count(b, "/"), 2) })
	return c, nil
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

func (c *course) read(name string) ([]byte, error) {
	if info, err := fs.Stat(c, name); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot read %s: it is not an ordinary file", name)
	}
	data, err := fs.ReadFile(c, name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, folder.Cause(err))
	}
	return data, nil
}

// text reads a file in whichever form an editor saved it.
func (c *course) text(name string) (string, error) {
	data, err := c.read(name)
	if err != nil {
		return "", err
	}
	text, err := textfile.Default.Decode(data)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: it is not plain text", name)
	}
	return text, nil
}

// notebook reads a notebook. One that is a student's homework comes with an error, since it must not go out.
func (c *course) notebook(name string) (l *lesson.Lesson, err error) {
	if c.notebooks[name] == nil {
		data, err := c.read(name)
		if err != nil {
			return nil, err
		}
		nb, err := notebook.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s is not a usable notebook: %w", name, err)
		}
		c.notebooks[name] = lesson.Read(nb)
	}
	if l = c.notebooks[name]; l.Metadata[homework.MetadataKey] != nil {
		err = fmt.Errorf("%s is a student's copy of some homework, and may hold their answers; move it out of the course", name)
	}
	return l, err
}

// open returns a notebook, or a Markdown file as one, or else nil.
func (c *course) open(name string) (*lesson.Lesson, error) {
	if workcopy.IsNotebook(name) {
		return c.notebook(name)
	} else if !isMarkdown(name) {
		return nil, nil
	}
	text, err := c.text(name)
	return lesson.Read(&notebook.Notebook{Cells: []notebook.Cell{{Type: notebook.Markdown, Source: text}}}), err
}

// linked returns the course's files that a notebook or a page leads to.
func (c *course) linked(from string, l *lesson.Lesson) (names []string) {
	for _, relative := range l.Files() {
		if name, info, found := c.resolve(from, relative); found && info.Mode().IsRegular() {
			names = append(names, name)
		}
	}
	return names
}

// resolve returns the name that a relative path has when seen from a file. It
// is found only if it is in the course, and not hidden as .git and .env are.
func (c *course) resolve(from, relative string) (name string, info fs.FileInfo, found bool) {
	name = path.Join(path.Dir(from), relative)
	if path.IsAbs(relative) || name != "." && strings.Contains("/"+name, "/.") {
		return name, nil, false
	}
	info, err := fs.Stat(c, name)
	return name, info, err == nil
}

func (e *Export) warn(place, format string, args ...any) {
	if warning := place + ": " + fmt.Sprintf(format, args...); !slices.Contains(e.Warnings, warning) {
		e.Warnings = append(e.Warnings, warning)
	}
}

func cellPlace(name string, index int) string { return name + ", " + lesson.Place(index) }
