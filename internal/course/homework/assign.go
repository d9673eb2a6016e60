package homework

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/marking/judge"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/solvers/num"
)

// Report is what [Assign] did.
type Report struct {
	Questions []lesson.Question
	Tests     map[string][2]int // shown and hidden, for the sheet's own exercises
	Students  int               // 0 if there is only the notebook for Everyone
	New       int               // of those, how many had none before
	ForMoodle bool              // there is a [MoodleZip]
	Warnings  []string
}

// Assign makes homework in the folder out, from the notebook at path. With no
// class, it makes one notebook for everyone. Students of an earlier run stay.
func Assign(ctx context.Context, path, out string, class roster.Class) (report Report, err error) {
	nb, err := batch.Read(path)
	if err != nil {
		return report, err
	}
	dest, err := workcopy.OpenOutput(out, "homework")
	if err != nil {
		return report, fmt.Errorf("cannot write homework in %s: %w", out, folder.Cause(err))
	}
	defer dest.Close()
	r, err := join(out, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), class, &report)
	if err != nil {
		return report, fmt.Errorf("cannot write homework in %s: %w", out, err)
	}
	r.remember(out, nb)
	s := &setting{path: path, report: &report, files: map[string][]byte{}}
	if err := s.make(ctx, nb, r); err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	plan, err := dest.Replace(s.files)
	if err != nil {
		return report, fmt.Errorf("cannot write homework in %s: %w", out, folder.Cause(err))
	}
	if changed := len(slices.DeleteFunc(plan.Updated, func(name string) bool { return !strings.HasPrefix(name, "students/") })); changed > 0 {
		report.Warnings = append(report.Warnings, fmt.Sprintf("this changes %s for students; if those are out already, marking will follow the new ones", num.Counted(changed, "file")))
	}
	return report, nil
}

// join adds a class to the record that a folder has, if any. A student keeps their id, and so their numbers.
func join(out, sheet string, class roster.Class, report *Report) (record, error) {
	r, err := readRecord(out)
	if errors.Is(err, fs.ErrNotExist) {
		r = record{Sheet: sheet, Students: roster.Class{}}
	} else if err != nil {
		return r, err
	} else if r.Sheet != sheet {
		return r, fmt.Errorf("it holds the homework %s, so choose another folder", r.Sheet)
	}
	earlier, matched := slices.Clip(r.Students), map[int]bool{}
	for _, s := range class { // ids first, as a late joiner may share a name
		matched[earlier.ByKey(s.ID)] = true
	}
	for _, s := range class {
		i := earlier.ByKey(s.ID)
		s.Late = false // that was for whatever work the roster came from
		if found := earlier.Find(s); i < 0 && found >= 0 && !matched[found] &&
			(earlier[found].Keys == nil && s.Keys != nil || slices.ContainsFunc(s.Keys, func(key string) bool { return earlier.ByKey(key) == found })) {
			i, matched[found] = found, true
		}
		if strings.EqualFold(s.ID, Everyone) {
			return r, fmt.Errorf("no student can have the id %q, which is for the notebook that goes to everyone", s.ID)
		} else if i < 0 {
			r.Students, report.New = append(r.Students, s), report.New+1
			continue
		}
		r.Students[i].Group = s.Group
		r.Students[i].Name, r.Students[i].Keys = s.Name, slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier[i].Keys, s.Keys))))
	}
	for i := range r.Students {
		slices.Sort(r.Students[i].Keys)
	}
	r.Version, r.Open, report.Students = version, r.Open || len(r.Students) == 0, len(r.Students)
	return r, nil
}

// A setting is homework on its way to being written.
type setting struct {
	path   string // of the teacher's notebook
	report *Report
	files  map[string][]byte
}

func (s *setting) warn(format string, args ...any) {
	if warning := fmt.Sprintf(format, args...); !slices.Contains(s.report.Warnings, warning) {
		s.report.Warnings = append(s.report.Warnings, warning)
	}
}

func (s *setting) make(ctx context.Context, nb *notebook.Notebook, r record) error {
	if len(lesson.Read(nb).Questions()) == 0 {
		return errors.New("it has no questions: none of its cells checks a starter, or is tagged proof")
	}
	// Everything is worked out in a copy of what will be kept, so that marking will find all it needs there.
	kept, err := s.course(nb, r.Sheet)
	if err != nil {
		return err
	}
	keeper, err := process.NewKeeper()
	if err != nil {
		return err
	}
	defer keeper.Close() //nolint:errcheck // its guard tidies up too
	for name, content := range kept {
		file := filepath.Join(keeper.Dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o700), os.WriteFile(file, content, 0o600)); err != nil {
			return err
		}
		s.files[path.Join(teacherDir, name)] = content
	}
	a, err := open(ctx, r, keeper.Dir)
	if err != nil {
		return err
	}
	defer a.Close()
	if err := s.review(ctx, a); err != nil {
		return err
	}
	class := r.Students
	if r.Open {
		class = append(slices.Clip(class), roster.Student{ID: Everyone})
	}
	for _, student := range class {
		if err := s.issue(ctx, a, student, kept); err != nil {
			return fmt.Errorf("for %s, %w", student.ID, err)
		}
	}
	s.forMoodle(r)
	s.files[recordName], err = json.MarshalIndent(r, "", " ")
	return err
}

// forMoodle adds the students' files as one zip, if the roster says what Moodle calls them.
func (s *setting) forMoodle(r record) {
	files, byFolder := map[string][]byte{}, map[string]roster.Student{}
	for _, student := range r.Students {
		byFolder["students/"+student.ID] = student
	}
	for name, content := range s.files {
		if student := byFolder[path.Dir(name)]; student.Key("moodle") != "" && student.Group == "" {
			files[MoodleName(student.Name, student.Key("moodle"), path.Base(name))] = content
		}
	}
	if s.report.ForMoodle = len(files) > 0; s.report.ForMoodle {
		s.files[MoodleZip] = Zip(files)
	}
}

// course returns the packages of the course that the notebook is in, the notebook, and the files beside it that it uses.
func (s *setting) course(nb *notebook.Notebook, sheet string) (map[string][]byte, error) {
	course := workcopy.Course()
	if root, inside := workcopy.Root(filepath.Dir(s.path)); inside {
		course = os.DirFS(root)
		if _, err := fs.Stat(course, "internal/marking"); err != nil {
			return nil, fmt.Errorf("its course is too old for homework; upgrade it with `invariants init` on %s, or export it again if it is a handout", root)
		}
	}
	names, err := workcopy.Files(course)
	if err != nil {
		return nil, err
	}
	files, err := workcopy.Read(course, slices.DeleteFunc(names, func(name string) bool {
		return !workcopy.IsSource(name) && name != "LICENSE" || workcopy.InOutput(course, name)
	}))
	if err != nil {
		return nil, err
	}
	for _, relative := range lesson.Read(nb).Files() {
		file := filepath.Join(filepath.Dir(s.path), relative)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && travels(relative) {
			if files[path.Join("notebooks", relative)], err = os.ReadFile(file); err != nil {
				return nil, err
			}
		}
	}
	files["notebooks/"+sheet+".ipynb"], err = nb.Marshal()
	return files, err
}

// travels reports whether a file that a sheet uses can go with it. Another notebook or page may hold solutions.
func travels(relative string) bool {
	return filepath.IsLocal(relative) && !strings.Contains("/"+path.Clean(relative), "/.") && !workcopy.IsNotebook(relative) && path.Ext(relative) != ".md"
}

// review makes sure that students get starters, and not answers.
func (s *setting) review(ctx context.Context, a *Assignment) error {
	s.report.Questions, s.report.Tests = a.Questions, a.edition.Sample.Tests
	for _, d := range a.edition.Doubts {
		s.warn("%s: %s", lesson.Place(d.Cell), d.Text)
	}
	var ours []string
	for _, q := range a.Questions {
		if q.IsProof() {
			continue
		} else if q.Definition == "" && q.Kind() != "claim" { // a claim has no answer to give away
			ours = append(ours, q.Name)
		}
		var result judge.Result
		program, err := a.edition.Build(ctx, q.Cell, edition.JudgeMain+"_judge.Local()\n"+q.Check+"("+q.Name+")")
		if err == nil {
			limited, cancel := batch.Within(ctx, edition.Patience)
			err = program.Result(limited, &result, marking.EnvSeed+"=")
			cancel()
		}
		if err != nil {
			return fmt.Errorf("%s: the students' check for %s fails: %w", lesson.Place(q.Cell), q.Name, err)
		} else if result.Outcome != marking.Untried {
			return fmt.Errorf("%s: %s holds an answer, or part of one; make its body panic(exercise.TODO)", lesson.Place(q.Cell), q.Name)
		}
	}
	for i, c := range a.Lesson.Cells {
		if lesson.Tagged(c, lesson.ExerciseTag) && !slices.ContainsFunc(a.Questions, func(q lesson.Question) bool { return q.Cell == i || !q.IsProof() && lesson.Index(q.Starter) == i }) {
			s.warn("%s: it is tagged exercise but will not be marked, as it gives no function of its own to a check", lesson.Place(i))
		}
	}
	if ours != nil {
		s.warn("the checks for %s are the course's own or are made by exercise.Invariant, so they hide no tests, and students can read their source", strings.Join(ours, ", "))
	}
	return nil
}

// issue adds a student's notebook, and the files that it uses.
func (s *setting) issue(ctx context.Context, a *Assignment, student roster.Student, kept map[string][]byte) error {
	c, err := a.Issue(ctx, student)
	if err != nil {
		return err
	}
	dir := path.Join("students", student.ID)
	for _, relative := range lesson.Read(c.Notebook).Files() {
		if content, ok := kept[path.Join("notebooks", relative)]; ok && travels(relative) {
			s.files[path.Join(dir, relative)] = content
			s.warn("students also get %s, which the notebook uses", relative)
		}
	}
	for i, cell := range c.Cells {
		if cell.Type == notebook.Markdown {
			c.Cells[i].Source = markup.Unlink(cell.Source, func(target string) bool {
				relative, local := markup.Path(target)
				dead := local && s.files[path.Join(dir, relative)] == nil && !workcopy.IsOurs(path.Join("notebooks", relative))
				if dead {
					s.warn("%s: the link to %s becomes plain text, as that file does not go with the notebook", lesson.Place(c.Origins[i]), relative)
				}
				return dead
			})
		}
	}
	s.files[path.Join(dir, a.Sheet+"-"+student.ID+".ipynb")], err = c.Marshal()
	return err
}
