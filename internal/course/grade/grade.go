// Package grade marks homework. It trusts no stored output: each of a student's
// functions runs in the sandbox, and answers the teacher's own check from there.
package grade

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/textfile"
	"github.com/invariants/invariants/solvers/num"
)

// Options say what to mark.
type Options struct {
	Assigned, Submissions, Out string

	Gradebook, Column string            // the file to fill in, if any, and perhaps its column
	Encoding          textfile.Encoding // of that and marks.csv, if they are not Unicode
	Limit             time.Duration     // of processor time, for one answer on all its tests
	Progress          io.Writer
}

// Report is what [Grade] did.
type Report struct {
	Students, Marked int // how many there are, and how many handed in something to mark
	Waiting          int // the answers that are for the teacher to mark
	Noted            int // the students with a note
	Filled           string
	Warnings         []string
}

// A class is all that is known when marking ends.
type class struct {
	*homework.Assignment
	Scripts []*script
	Strays  []inbox.File
	report  *Report
}

func (c *class) warn(format string, args ...any) {
	c.report.Warnings = append(c.report.Warnings, fmt.Sprintf(format, args...))
}

// Grade marks every submission, and then writes the marks and the pages together.
func Grade(ctx context.Context, o Options) (report Report, err error) {
	a, err := homework.Open(ctx, o.Assigned)
	if err != nil {
		return report, err
	}
	defer a.Close()
	c := &class{Assignment: a, report: &report}
	out, err := folder.OpenFor(o.Out, "marks")
	if err != nil {
		return report, fmt.Errorf("cannot write marks in %s: %w", o.Out, folder.Cause(err))
	}
	defer out.Close()
	if _, err := c.readLedger(o.Out, o.Encoding); err != nil { // before the wait, and again after it
		return report, err
	}
	book, students, err := c.gradebook(o)
	if err != nil {
		return report, err
	}
	files, err := inbox.Read(ctx, o.Submissions, o.Out, o.Assigned)
	if err != nil {
		return report, err
	}
	var piles []*inbox.Pile
	piles, c.Strays = inbox.Sort(files, a.Sheet, students)
	if err := c.mark(ctx, piles, o); err != nil {
		return report, err
	}
	ledger, err := c.readLedger(o.Out, o.Encoding)
	if err != nil {
		return report, err
	}
	made := ledger.settle(c, out)
	c.count()
	if book != nil {
		made[GradebookName] = c.fill(book)
	}
	if err := c.pages(ctx, made, o.Progress); err != nil {
		return report, err
	}
	if _, err := out.Replace(made); err != nil {
		return report, fmt.Errorf("cannot write marks in %s: %w", o.Out, folder.Cause(err))
	}
	return report, nil
}

func (c *class) count() {
	for _, s := range c.Scripts {
		c.report.Students, c.report.Waiting = c.report.Students+1, c.report.Waiting+s.Waiting()
		c.report.Noted += min(1, len(s.Notes))
		c.report.Marked += min(1, len(s.File))
	}
	if len(c.Strays) > 0 {
		c.warn("%s could not be matched to a student, such as %q", num.Counted(len(c.Strays), "file"), c.Strays[0].Path)
	}
}

func (c *class) mark(ctx context.Context, piles []*inbox.Pile, o Options) error {
	m := newMarkers(c.Assignment, o.Limit, o.Progress)
	defer m.close()
	turns := make(chan bool, m.workers())
	c.Scripts = make([]*script, len(piles))
	var wg sync.WaitGroup
	var mu sync.Mutex
	done := 0
	for i := 0; i < len(piles) && ctx.Err() == nil && m.err() == nil; i++ {
		turns <- true
		wg.Go(func() {
			defer func() { <-turns }()
			c.Scripts[i] = m.mark(ctx, c.Assignment, piles[i])
			mu.Lock()
			defer mu.Unlock()
			if done++; ctx.Err() == nil {
				fmt.Fprintf(o.Progress, "%d of %d: %s\n", done, len(piles), piles[i].ID)
			}
		})
	}
	wg.Wait()
	return cmp.Or(context.Cause(ctx), m.err())
}
