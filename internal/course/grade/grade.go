// Package grade marks homework. It trusts no stored output: each of a student's
// functions runs in the sandbox, and answers the teacher's own check from there.
package grade

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"time"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/workcopy"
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
	Students, Marked int      // how many there are, and how many handed in something to mark
	Waiting          int      // the answers that are for the teacher to mark
	Noted            int      // the students with a note
	Filled, Advice   string   // about the gradebook
	Zips             []string // of feedback, for a platform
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
	out, err := workcopy.OpenOutput(o.Out, "marks")
	if err != nil {
		return report, fmt.Errorf("cannot write marks in %s: %w", o.Out, folder.Cause(err))
	}
	defer out.Close()
	earlier, err := c.readLedger(o.Out, o.Encoding)
	if err != nil {
		return report, err
	}
	book, err := c.gradebook(o)
	if err != nil {
		return report, err
	} else if book != nil {
		earlier.Book = book.Students
	}
	files, err := inbox.Read(ctx, o.Submissions, earlier.load, o.Out, o.Assigned)
	if err != nil {
		return report, err
	}
	members, made := inbox.NewClass(a.Students, earlier.Book), map[string][]byte{}
	piles, placings := c.gather(earlier, inbox.Recognise(files, members), members)
	if err := c.mark(ctx, piles, o, made); err != nil {
		return report, err
	}
	ledger, err := c.readLedger(o.Out, o.Encoding) // the teacher may have gone on marking meanwhile
	if err != nil {
		return report, err
	} else if !bytes.Equal(ledger.read[ownersName], earlier.read[ownersName]) {
		return report, fmt.Errorf("%s was changed while grade ran, so run it again", ownersName)
	}
	ledger.Book = earlier.Book
	ledger.keep(placings, made)
	made[marksName], made[ownersName] = ledger.settle(c), owners(placings)
	report.Warnings = append(report.Warnings, ledger.warnings...)
	c.count(placings)
	if book != nil {
		made[GradebookName] = c.fill(book)
	}
	if err := c.pages(ctx, made, o); err != nil {
		return report, err
	}
	c.returns(made, book != nil && book.IsWorksheet())
	ledger.save(made, out)
	if _, err := out.Replace(made); err != nil {
		return report, fmt.Errorf("cannot write marks in %s: %w", o.Out, folder.Cause(err))
	}
	return report, nil
}

func (c *class) count(placings []inbox.Placing) {
	for _, s := range c.Scripts {
		c.report.Students, c.report.Waiting = c.report.Students+1, c.report.Waiting+s.Waiting()
		c.report.Noted += min(1, len(s.Notes))
		c.report.Marked += min(1, len(s.File))
	}
	for _, p := range placings {
		if p.Owners == nil && p.Reason != inbox.Corrected {
			c.Strays = append(c.Strays, p.File)
		}
	}
	if len(c.Strays) > 0 {
		c.warn("%s could not be matched to a student, such as %q; you can say whose in %s", num.Counted(len(c.Strays), "file"), c.Strays[0].Path, ownersName)
	}
}
