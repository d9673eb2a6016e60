package export

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/notebook/carry"
)

// A handout is a course on its way to students.
type handout struct {
	*course
	dir    string
	solved map[string]bool            // the lessons that keep their solutions
	copies map[string]*edition.Copy   // of the notebooks, and of each Markdown file as one cell
	doubts map[string][]edition.Doubt // about those
}

// Handouts makes a runnable copy of a course for students. It has no solutions,
// teacher's notes or teacher's guide, and no link to anything that it lacks.
func Handouts(ctx context.Context, source Source) (*Export, error) {
	c, err := load(source, "handouts")
	if err != nil {
		return nil, err
	}
	h := handout{course: c, dir: source.Dir, copies: map[string]*edition.Copy{}, doubts: map[string][]edition.Doubt{}}
	if h.solved, err = pick(source.Solutions, c.lessons); err != nil {
		return nil, fmt.Errorf("--solutions: %w", err)
	}
	names, err := h.forStudents(ctx)
	if err != nil {
		return nil, err
	}
	c.Count = len(slices.DeleteFunc(c.lessons, func(name string) bool { return !slices.Contains(names, name) }))
	for _, name := range names {
		for _, d := range h.doubts[name] {
			c.warn(cellPlace(name, d.Cell), "%s", d.Text)
		}
		if c.files[name], err = h.content(name, names); err != nil {
			return nil, err
		}
	}
	return c.Export, nil
}

// ForStudents returns the files of some handouts as they were exported, or of a course's handouts as they would be.
func ForStudents(ctx context.Context, source Source) (map[string][]byte, error) {
	if folder.ReadLabel(source.Dir, folder.Export).Kind == "handouts" {
		return workcopy.Read(source.Files, folder.Names(source.Dir, folder.Export))
	}
	e, err := Handouts(ctx, source)
	if err != nil {
		return nil, err
	}
	return e.files, nil
}

func (h *handout) content(name string, present []string) ([]byte, error) {
	theirs := h.copies[name]
	if theirs == nil {
		// To cut a file of code could break the checks that use it.
		if !workcopy.IsOurs(name) {
			if text, _ := h.text(name); lesson.Without(lesson.Public, notebook.Cell{Type: notebook.Code, Source: text}) != text {
				h.warn(name, "it goes out whole, though part of it is marked as a solution or as hidden")
			}
		}
		return h.read(name)
	}
	for i, cell := range theirs.Cells {
		if cell.Type != notebook.Markdown {
			continue
		}
		theirs.Cells[i].Source = markup.Unlink(cell.Source, func(target string) bool {
			relative, local := markup.Path(target)
			to, _, found := h.resolve(name, relative)
			if local && !found && workcopy.IsNotebook(name) {
				h.warn(name, "%s is not in the course", relative)
			}
			return local && to != "." && !slices.ContainsFunc(present, func(n string) bool { return strings.HasPrefix(n+"/", to+"/") })
		})
	}
	if workcopy.IsNotebook(name) {
		carry.Stamp(theirs.Notebook)
		return theirs.Marshal()
	} else if len(theirs.Cells) == 0 {
		return nil, nil
	}
	return []byte(theirs.Cells[0].Source), nil
}

// strip makes the students' copy of a file, if it needs one, and returns what that leads to.
func (h *handout) strip(ctx context.Context, name string) ([]string, error) {
	l, err := h.open(name)
	if l == nil || err != nil {
		return nil, err
	}
	if h.copies[name] == nil {
		options := edition.Options{Dir: filepath.Join(h.dir, path.Dir(name))}
		if _, solved := h.solved[name]; solved {
			options.Allowed = lesson.Solution
		}
		e, err := edition.New(ctx, l, options)
		if err != nil {
			return nil, fmt.Errorf("%s, %w", name, err)
		}
		defer e.Close()
		if h.copies[name] = e.Sample; workcopy.IsNotebook(name) || !workcopy.IsOurs(name) {
			h.doubts[name] = e.Doubts
		}
	}
	return h.linked(name, lesson.Read(h.copies[name].Notebook)), nil
}

// forStudents lists the files that students get: those that their lessons lead to,
// and the rest of the course's, but for any that only the teacher's parts lead to.
func (h *handout) forStudents(ctx context.Context) ([]string, error) {
	teachers, err := h.teachersFiles(ctx)
	if err != nil {
		return nil, err
	}
	names := slices.DeleteFunc(slices.Clone(h.names), func(name string) bool {
		return h.withheld[name] || teachers[name] || name == workcopy.TeachersGuide || unfit(name) != "" && !slices.Contains(h.lessons, name)
	})
	linked := map[string]bool{}
	for i := 0; i < len(names); i++ {
		targets, err := h.strip(ctx, names[i])
		if err != nil {
			return nil, err
		}
		for _, name := range targets {
			if !workcopy.IsNotebook(names[i]) && workcopy.IsOurs(names[i]) || h.withheld[name] || name == workcopy.TeachersGuide {
				continue // the manual also describes parts of a checkout
			}
			if linked[name] = true; !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(h.names, names)))) {
		switch goes, why := slices.Contains(names, name), unfit(name); {
		case h.withheld[name] || workcopy.IsOurs(name) || workcopy.IsSource(name) || goes && slices.Contains(h.lessons, name):
		case !goes && (why != "" || workcopy.IsNotebook(name)):
			h.warn(name, "it is left out, as %s", cmp.Or(why, "only the teacher's parts link to it"))
		case goes && why != "":
			h.warn(name, "it goes out because a lesson uses it, though %s", why)
		case goes && !linked[name]:
			h.warn(name, "it goes out, though no lesson uses it")
		}
	}
	return names, nil
}

// teachersFiles finds the user's own files that a removed part leads to, or a notebook that stays behind.
func (h *handout) teachersFiles(ctx context.Context) (map[string]bool, error) {
	found := map[string]bool{}
	for queue := slices.Clone(h.names); len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		l, _ := h.open(from) // one that is damaged matters only if it goes out
		if l == nil {
			continue
		}
		var theirs []string
		if !h.withheld[from] && !found[from] && from != workcopy.TeachersGuide {
			var err error
			if theirs, err = h.strip(ctx, from); err != nil {
				return nil, err
			}
		}
		for _, name := range h.linked(from, l) {
			isLesson := slices.Contains(h.lessons, name) && (h.withheld[from] || numbered.MatchString(path.Base(name)))
			if !found[name] && !isLesson && !slices.Contains(theirs, name) && !workcopy.IsOurs(name) && !workcopy.IsSource(name) {
				found[name], queue = true, append(queue, name)
			}
		}
	}
	return found, nil
}
