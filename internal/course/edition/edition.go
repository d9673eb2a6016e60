// Package edition makes the students' copy of a teacher's notebook. It removes
// what is plainly the teacher's, and names what is doubtful. An exercise that the
// notebook defines is sealed, and a number that it draws is written out.
package edition

import (
	"cmp"
	"context"
	"fmt"
	"go/token"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/notebook"
)

// Options say what kind of copy to make.
type Options struct {
	Dir      string        // where the notebook is, if it may have to be run
	Allowed  lesson.Secret // the most that students get
	Homework bool          // hidden tests are left out, and so is anything that would give a reference answer away
}

// Edition makes copies of one notebook, and must be closed.
type Edition struct {
	Sample *Copy // with the numbers that the teacher sees
	Doubts []Doubt

	options   Options
	lesson    *lesson.Lesson
	questions []lesson.Question
	prose     string        // all that students get of it, without spaces
	plans     map[int]*plan // for the code cells that cannot go out as they are
	values    map[key]*value
	shop      *engine.Workshop
	mu        sync.Mutex // held for the values
}

// A Doubt is something that goes out, and that the teacher should look at.
type Doubt struct {
	Cell int
	Text string
}

// Copy is one student's notebook.
type Copy struct {
	*notebook.Notebook
	Origins   []int             // the teacher's cell of each of its cells
	Numbers   map[string]string // the drawn variables that it shows
	Constants map[string]string // the other variables that it shows
	Tests     map[string][2]int // how many tests each of the notebook's own exercises shows and hides, by function
}

// Memory returns what the copy has declared by the time of one of the teacher's cells.
func (c *Copy) Memory(origin int) cell.Memory {
	after, _ := slices.BinarySearch(c.Origins, origin+1)
	return lesson.Read(c.Notebook).Memory(after - 1)
}

// New prepares a lesson's edition. It needs Go only if the lesson defines an exercise or draws a number.
func New(ctx context.Context, l *lesson.Lesson, options Options) (*Edition, error) {
	e := &Edition{options: options, lesson: l, questions: l.Questions(), plans: map[int]*plan{}, values: map[key]*value{}}
	for i, c := range l.Cells {
		if c.Type == notebook.Markdown && !e.withheld(i) {
			e.prose += strings.ReplaceAll(lesson.Without(options.Allowed, c), " ", "")
		}
	}
	if err := e.plan(); err != nil {
		return nil, err
	}
	sample, err := e.For(ctx, "")
	if err == nil {
		err = e.compiles(ctx, sample)
	}
	if err != nil {
		e.Close()
		return nil, err
	}
	e.Sample = sample
	e.review(sample)
	slices.SortStableFunc(e.Doubts, func(a, b Doubt) int { return cmp.Or(a.Cell-b.Cell, strings.Compare(a.Text, b.Text)) })
	return e, nil
}

// Build builds some Go as a student's cell would be, after one of the teacher's cells in the sample.
func (e *Edition) Build(ctx context.Context, after int, source string) (*engine.Program, error) {
	return e.build(ctx, e.Sample.Memory(after), source)
}

func (e *Edition) build(ctx context.Context, memory cell.Memory, source string) (_ *engine.Program, err error) {
	if e.shop == nil {
		if e.shop, err = engine.OpenWorkshop(e.options.Dir, false); err != nil {
			return nil, err
		}
	}
	return e.shop.Build(ctx, memory, source)
}

// Close removes the programs that the edition built.
func (e *Edition) Close() {
	if e.shop != nil {
		_ = e.shop.Close()
	}
}

func (e *Edition) doubt(cell int, format string, args ...any) {
	if d := (Doubt{cell, fmt.Sprintf(format, args...)}); !slices.Contains(e.Doubts, d) {
		e.Doubts = append(e.Doubts, d)
	}
}

func (e *Edition) withheld(i int) bool { return lesson.SecretOf(e.lesson.Cells[i]) > e.options.Allowed }

// For returns the copy whose numbers are drawn from a seed. Several goroutines may call it at once.
func (e *Edition) For(ctx context.Context, seed string) (*Copy, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	c := &Copy{Notebook: new(*e.lesson.Notebook), Numbers: map[string]string{}, Constants: map[string]string{}, Tests: map[string][2]int{}}
	c.Cells, c.Metadata = nil, map[string]any{}
	maps.Copy(c.Metadata, e.lesson.Metadata)
	delete(c.Metadata, "widgets") // their state may hold any cell's outputs
	f := filler{e, c, ctx, seed, nil}
	for i, original := range e.lesson.Cells {
		var cells []notebook.Cell
		if p := e.plans[i]; p != nil {
			cells = f.code(i, p)
		} else if !e.withheld(i) {
			cells = []notebook.Cell{original}
		}
		for _, cell := range cells {
			if cell, kept := e.strip(cell, i); kept {
				if cell.Type == notebook.Markdown {
					cell.Source = f.prose(i, cell.Source)
				}
				c.Cells, c.Origins = append(c.Cells, cell), append(c.Origins, i)
			}
		}
	}
	return c, f.err
}

// strip cuts the secrets from a cell, and reports whether anything is left.
func (e *Edition) strip(cell notebook.Cell, origin int) (_ notebook.Cell, kept bool) {
	source := lesson.Without(e.options.Allowed, cell)
	if source != cell.Source && strings.TrimSpace(source) == "" {
		return cell, false
	}
	if cell.Type == notebook.Code && (source != cell.Source || e.telling(cell, origin)) {
		cell.Outputs, cell.ExecutionCount = nil, 0
	}
	cell.Source, cell.Metadata, cell.Attachments = source, maps.Clone(cell.Metadata), maps.Clone(cell.Attachments)
	delete(cell.Metadata, controls.MetadataKey) // the teacher's own games and guesses
	// An attachment outlives the text that showed it.
	maps.DeleteFunc(cell.Attachments, func(name string, _ notebook.Bundle) bool {
		return !strings.Contains(source, "attachment:"+name) && !slices.ContainsFunc(markup.Targets(source), func(target string) bool {
			plain, _ := url.PathUnescape(target)
			return plain == "attachment:"+name
		})
	})
	return cell, true
}

// telling reports whether a cell's stored outputs come from the teacher's answer, or the teacher's numbers.
func (e *Edition) telling(c notebook.Cell, origin int) bool {
	if slices.ContainsFunc(e.questions, func(q lesson.Question) bool { return q.Cell == origin }) {
		return !slices.ContainsFunc(c.Outputs, func(o notebook.Output) bool {
			return strings.HasPrefix(o.Data.Text("text/plain"), marking.Untried)
		}) || e.draws(origin)
	}
	return e.draws(origin) || slices.ContainsFunc(lesson.Needs(e.lesson.Memory(origin), "main"), func(d cell.Decl) bool {
		at := lesson.Index(d)
		c := e.lesson.Cells[at]
		return d.Kind != token.IMPORT && (e.withheld(at) || lesson.Without(e.options.Allowed, c) != c.Source)
	})
}

func (e *Edition) draws(i int) bool {
	return e.lesson.Uses(lesson.Draw) && lesson.Reaches(e.lesson.Memory(i), "main", lesson.Draw)
}
