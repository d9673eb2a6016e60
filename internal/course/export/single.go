package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/export/mathjax"
	"github.com/invariants/invariants/internal/course/export/onefile"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/workcopy"
)

// Single is one notebook as one HTML file.
type Single struct {
	HTML     []byte
	Name     string // of the notebook, in its course
	Warnings []string
	Telling  bool // it holds solutions or teacher's notes
	Homework bool // it is a sheet, and so was made as students get it
}

// Page makes a site's page for one notebook, with all that it needs inside it. The notebook is given by its
// path in the course, or as in a list of lessons. It loses its solutions if it is homework, or if the source's are "none".
func Page(ctx context.Context, source Source, which string, progress io.Writer) (*Single, error) {
	c, err := read(source, "page")
	if err != nil {
		return nil, err
	}
	name, err := c.only(which)
	if err != nil {
		return nil, err
	}
	l, err := c.notebook(name)
	if err != nil {
		return nil, err
	}
	isHomework := isSheet(name, l)
	if isHomework || source.Solutions == "none" {
		if c.notebooks[name], err = c.studentsCopy(ctx, source, name, isHomework); err != nil {
			return nil, err
		}
	}
	b := c.apart(ctx, source, progress)
	defer b.animator.close()
	c.lessons, c.Count = []string{name}, 1
	p := b.pageOf(name)
	if err := cmp.Or(b.render(ctx, p), b.formulas.Err(), context.Cause(ctx)); err != nil {
		return nil, err
	} else if err := b.assemble(); err != nil {
		return nil, err
	}
	licences := string(b.files["assets/go/LICENSE-Go.txt"]) + string(b.files["assets/go/LICENSE-modules.txt"])
	page, err := onefile.Join(b.files[p.file], b.files, licences)
	return &Single{HTML: page, Name: name, Warnings: c.Warnings, Telling: c.Telling, Homework: isHomework}, err
}

// apart returns a builder of pages that each stand alone.
func (c *course) apart(ctx context.Context, source Source, progress io.Writer) *builder {
	return &builder{Export: c.Export, course: c, formulas: mathjax.New(ctx, progress), animator: animator{source: source, progress: progress}, alone: true}
}

// only returns the one notebook that a path, a name or a number means.
func (c *course) only(which string) (string, error) {
	if name, _, found := c.resolve(".", which); found && workcopy.IsNotebook(name) {
		return name, nil
	}
	all := c.allNotebooks()
	chosen, _ := pick(which, all)
	hint := nearest(which, all)
	switch all = slices.DeleteFunc(all, func(name string) bool { _, ok := chosen[name]; return !ok }); len(all) {
	case 0:
		return "", fmt.Errorf("the course has no notebook %q%s", which, hint)
	case 1:
		return all[0], nil
	}
	return "", fmt.Errorf("a page is of one notebook, but %q means both %s and %s", which, all[0], all[1])
}

// studentsCopy returns a notebook without the teacher's parts. Homework gets the numbers that the teacher sees.
func (c *course) studentsCopy(ctx context.Context, source Source, name string, isHomework bool) (*lesson.Lesson, error) {
	dir, remove, err := source.onDisk()
	if err != nil {
		return nil, err
	}
	defer remove()
	e, err := edition.New(ctx, c.notebooks[name], edition.Options{Dir: filepath.Join(dir, path.Dir(name)), Homework: isHomework})
	if err != nil {
		return nil, fmt.Errorf("%s, %w", name, err)
	}
	defer e.Close()
	for _, d := range e.Doubts {
		c.warn(cellPlace(name, d.Cell), "%s", d.Text)
	}
	return lesson.Read(e.Sample.Notebook), nil
}

// onDisk returns a folder that holds the course, for running its cells. The built-in one gets a copy, until remove is called.
func (s Source) onDisk() (dir string, remove func(), err error) {
	if s.Dir != "" {
		return s.Dir, func() {}, nil
	}
	if dir, err = os.MkdirTemp("", "invariants-course-"); err != nil {
		return "", nil, err
	}
	remove = func() { _ = os.RemoveAll(dir) }
	if err := os.CopyFS(dir, s.Files); err != nil {
		remove()
		return "", nil, err
	}
	return dir, remove, nil
}

// isSheet reports whether a notebook is homework, by its folder or by its code.
func isSheet(name string, l *lesson.Lesson) bool {
	return strings.HasPrefix(name, sheets) || l.IsSheet()
}
