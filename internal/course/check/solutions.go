package check

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/notebook"
)

// An attempt is a solution, with the call of its check.
type attempt struct {
	cell, starter int
	what, source  string
}

// verdicts returns what the checks among some outputs said.
func verdicts(outputs []notebook.Output) (said []string) {
	for _, o := range outputs {
		text := o.Data.Text("text/plain")
		if slices.ContainsFunc([]string{marking.Right, marking.Wrong, marking.Untried, marking.Noted, marking.Faulty}, func(v string) bool { return strings.HasPrefix(text, v) }) {
			said = append(said, text)
		}
	}
	return said
}

// stopped returns the sentence at which a cell ended early, as show.Require and a refused figure make it do.
func stopped(outputs []notebook.Output) string {
	for _, o := range outputs {
		if text := o.Data.Text(display.Plain); o.Data.Text("text/html") == display.Boxed(display.Warning, text).Data["text/html"] && verdicts([]notebook.Output{o}) == nil {
			return text
		}
	}
	return ""
}

// failure says how a run fell short of some verdicts, or returns "".
func failure(outputs []notebook.Output, err error, good ...string) string {
	switch said := append(verdicts(outputs), cmp.Or(stopped(outputs), "nothing")); {
	case err != nil:
		return "fails: " + strings.Join(report.From(err).Report, "\n")
	case !slices.ContainsFunc(good, func(verdict string) bool { return strings.HasPrefix(said[0], verdict) }):
		return "does not pass its check, which says: " + said[0]
	}
	return ""
}

func (c *checker) passes(a attempt, outputs []notebook.Output, err error) {
	c.Solutions++
	if failure := failure(outputs, err, marking.Right); failure != "" {
		c.fault(a.cell, "%s %s", a.what, failure)
	} else if lesson.SecretOf(c.Cells[a.cell]) != lesson.Note { // the teacher's own key may use what students lack
		c.passed = append(c.passed, a)
	}
}

// solutions tries each solution of a question: the Go in a fold or a cell below its starter.
func (c *checker) solutions(q lesson.Question) {
	declares, tried := regexp.MustCompile(`(?m)^\s*func `+q.Name+`\b`), false
	helpers := ""
	for i := q.Cell + 1; i < len(c.Cells); i++ {
		for _, block := range solutionsIn(c.Cells[i]) {
			parsed := cell.Split(block)
			block = strings.TrimSuffix(block, parsed.Main())
			if !declares.MatchString(block) {
				if decls, _ := cell.Split(block).Parse(); i < q.To && c.Cells[i].Type != notebook.Code && len(decls) > 0 {
					helpers += block + "\n"
				}
				continue
			}
			a := attempt{i, q.Cell, "the solution for " + q.Name, helpers + block + "\n%%\n" + q.Check + "(" + q.Name + ")"}
			outputs, err := c.run(a.source, nil)
			c.passes(a, outputs, err)
			tried = true
		}
	}
	switch {
	case tried:
		_, _ = c.run(q.Starter.Source(), nil) // later cells meet the starter, as a student's do
	case helpers != "" && !slices.ContainsFunc(c.Questions(), func(other lesson.Question) bool {
		return !other.IsProof() && other.From == q.From && other.Name != q.Name
	}):
		c.fault(q.Cell, "the solution below it does not declare %s", q.Name)
	}
}

func solutionsIn(c notebook.Cell) (blocks []string) {
	if lesson.SecretOf(c) != lesson.Public && c.Type == notebook.Code {
		return []string{c.Source}
	} else if lesson.SecretOf(c) == lesson.Solution {
		return markup.GoBlocks(c.Source)
	}
	for _, fold := range markup.Asides(c.Source) {
		if c.Type == notebook.Markdown && lesson.FoldSecret(c, fold) == lesson.Solution {
			blocks = append(blocks, markup.GoBlocks(fold.Body)...)
		}
	}
	return blocks
}

// asStudent tries the solutions again, if students get less code than the teacher has.
func (c *checker) asStudent(e *edition.Edition) {
	for _, a := range c.passed {
		if slices.EqualFunc(e.Sample.Memory(a.starter), c.Memory(a.starter), func(a, b cell.Decl) bool { return a.Source() == b.Source() }) {
			continue
		}
		outputs, err := c.try(func(ctx context.Context, emit func(output.Event)) error {
			program, err := e.Build(ctx, a.starter, a.source)
			if err != nil {
				return err
			}
			defer program.Release()
			return program.Rerun(ctx, nil, emit)
		})
		if failure := failure(outputs, err, marking.Right, marking.Noted); failure != "" {
			c.fault(a.cell, "in the students' copy, which lacks the teacher's cells and any helper beside exercise.New, %s %s", a.what, failure)
		}
	}
}
