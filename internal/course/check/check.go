// Package check tries a teacher's notebook as its students will meet it.
package check

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/notebook"
)

// Result is what was found in one notebook. Each fault and doubt begins with its cell.
type Result struct {
	Faults, Doubts            []string
	Runs, Solutions, Controls int // how many were tried
}

// A checker goes through one notebook.
type checker struct {
	Result
	*lesson.Lesson
	ctx     context.Context
	session *engine.Session
	timeout time.Duration
	passed  []attempt // the solutions to try again in the students' copy
}

// Notebook runs every cell, starter and solution of the notebook at path, moves
// each control to its ends, follows each link, and makes the students' copy.
// It changes nothing. One run of a cell may take up to a timeout, unless that is 0.
func Notebook(ctx context.Context, path string, timeout time.Duration) (Result, error) {
	nb, err := batch.Read(path)
	if err != nil {
		return Result{}, err
	}
	session, err := engine.Open(filepath.Dir(path))
	if err != nil {
		return Result{}, err
	}
	defer session.Close() //nolint:errcheck // its guard tidies up too
	c := &checker{Lesson: lesson.Read(nb), ctx: ctx, session: session, timeout: timeout}
	questions, ran := c.Questions(), true
	for i, cell := range nb.Cells {
		for _, fault := range Links(path, cell) {
			c.fault(i, "%s", fault)
		}
		if c.Code[i] != nil && c.Code[i].IsExpression() {
			c.Doubts = append(c.Doubts, batch.CellName(i, cell)+": it is only an expression, which GoNB cannot run; put %% on a line above it, and show.Value(…) round any value")
		}
		// What follows a cell that fails is likely to fail because of it.
		if cell.Type == notebook.Code && strings.TrimSpace(cell.Source) != "" && !cell.HasTag("skip-execution") && ran {
			ran = c.code(i, questions)
		}
	}
	if ran {
		e, err := edition.New(ctx, c.Lesson, edition.Options{Dir: filepath.Dir(path), Homework: c.IsSheet()})
		if err != nil {
			c.Faults = append(c.Faults, err.Error())
			return c.Result, context.Cause(ctx)
		}
		defer e.Close()
		for _, d := range e.Doubts {
			c.Doubts = append(c.Doubts, batch.CellName(d.Cell, nb.Cells[d.Cell])+": "+d.Text)
		}
		c.asStudent(e)
	}
	return c.Result, context.Cause(ctx)
}

func (c *checker) fault(i int, format string, args ...any) {
	c.Faults = append(c.Faults, batch.CellName(i, c.Cells[i])+": "+fmt.Sprintf(format, args...))
}

// try runs something, and returns what it showed.
func (c *checker) try(run func(context.Context, func(output.Event)) error) ([]notebook.Output, error) {
	ctx, cancel := batch.Within(c.ctx, c.timeout)
	defer cancel()
	var shown output.Collector
	err := run(ctx, shown.Add)
	return shown.Outputs(), err
}

func (c *checker) run(source string, live func(*engine.Program)) ([]notebook.Output, error) {
	return c.try(func(ctx context.Context, emit func(output.Event)) error {
		return c.session.Execute(ctx, engine.Request{Source: source, Count: c.Runs, Emit: emit, Live: live})
	})
}

// code tries a code cell, and reports whether it ran.
func (c *checker) code(i int, questions []lesson.Question) bool {
	this := c.Cells[i]
	c.Runs++
	var program *engine.Program
	outputs, err := c.run(this.Source, func(p *engine.Program) { program = p })
	if err != nil && !this.HasTag("raises-exception") {
		c.fault(i, "it fails: %s", strings.Join(report.From(err).Report, "\n"))
		return false
	} else if sentence := stopped(outputs); sentence != "" && !this.HasTag("raises-exception") {
		c.fault(i, "it stops with %.300q; tag it raises-exception if it is meant to", sentence)
		return true
	} else if err == nil && program != nil {
		c.controls(i, program, outputs)
	}
	questions = slices.DeleteFunc(slices.Clone(questions), func(q lesson.Question) bool { return q.Cell != i || q.IsProof() })
	if len(questions) == 0 {
		// Such as a cell tagged solution that calls the check itself.
		if v := verdicts(outputs); len(v) > 0 && (strings.HasPrefix(v[0], marking.Faulty) || lesson.SecretOf(this) == lesson.Solution && !strings.HasPrefix(v[0], marking.Right)) {
			c.fault(i, "its check says: %s", v[0])
		}
		if !lesson.Tagged(this, lesson.ExerciseTag) || lesson.SecretOf(this) != lesson.Public {
			return true
		}
	}
	if starter := lesson.Without(lesson.Public, this); starter != this.Source {
		c.passes(attempt{i, i, "the solution between its BEGIN and END lines", this.Source}, outputs, nil)
		outputs, _ = c.run(starter, nil)
	}
	said := verdicts(outputs)
	if at := slices.IndexFunc(said, func(v string) bool { return !strings.HasPrefix(v, marking.Untried) }); at >= 0 {
		c.fault(i, "a starter must be untried, with the body panic(exercise.TODO), but its check says: %s", said[at])
	} else if len(said) == 0 {
		c.fault(i, "it is an exercise, but no check gives a verdict")
	}
	for _, q := range questions {
		if len(said) == 1 && strings.HasPrefix(said[0], marking.Untried) && q.Definition != "" && !strings.Contains(said[0], " in "+q.Name+" ") {
			c.fault(i, "%s is given to %s, which is for a function of another name", q.Name, q.Check)
		}
		c.solutions(q)
	}
	return true
}
