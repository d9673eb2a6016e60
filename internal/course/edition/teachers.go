package edition

import (
	"context"
	"errors"
	"fmt"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/controls"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Values works out what a notebook does not store, with the numbers that the teacher sees.
// It needs Go only once it is asked for something, and must be closed.
type Values struct{ f filler }

// NewValues returns the values of a notebook in dir.
func NewValues(ctx context.Context, l *lesson.Lesson, dir string) *Values {
	e := &Edition{options: Options{Dir: dir, Homework: true}, lesson: l, values: map[key]*value{}}
	return &Values{filler{Edition: e, ctx: ctx, copy: &Copy{Numbers: map[string]string{}, Constants: map[string]string{}}}}
}

// Close removes the programs that were built.
func (v *Values) Close() { v.f.Close() }

// Fill replaces each {{name}} in some of a cell's Markdown.
func (v *Values) Fill(cell int, source string) (string, error) {
	source = v.f.prose(cell, source)
	return source, v.f.err
}

// Answer returns the reference answer to a question that asks for a number, or "" if the notebook does not define one.
func (v *Values) Answer(q lesson.Question) (string, error) {
	memory := v.f.lesson.Memory(q.Cell)
	d, found := lesson.Find(memory, q.Definition)
	if !found {
		return "", nil
	}
	for _, call := range lesson.Calls(d, "New") {
		if call.Callee == lesson.Define && len(call.Args) == 2 {
			result, err := v.f.evaluate(v.f.ctx, &value{memory: memory, name: "(" + call.Args[1] + ")()"}, "")
			if err != nil {
				return "", fmt.Errorf("%s: cannot work out %s: %w", lesson.Place(q.Cell), q.Name, err)
			}
			return result.Prose, nil
		}
	}
	return "", nil
}

// Start runs a cell, and returns the picture of each of its boards before any move.
func (v *Values) Start(cell int) (pictures []notebook.Output, err error) {
	l := v.f.lesson
	above, _ := l.Memory(cell - 1).Without("main")
	program, err := v.f.build(v.f.ctx, above, l.Cells[cell].Source)
	if err != nil {
		return nil, err
	}
	ctx, cancel := batch.Within(v.f.ctx, Patience)
	defer cancel()
	var shown output.Collector
	if err := program.Rerun(ctx, map[string]string{pipe.KeyAttended: pipe.OnPaper}, shown.Add); err != nil {
		return nil, err
	}
	for _, o := range shown.Outputs() {
		if controls.IsBoard(o) {
			pictures = append(pictures, o)
		}
	}
	if pictures == nil {
		return nil, errors.New("the cell ends before it shows one")
	}
	return pictures, nil
}
