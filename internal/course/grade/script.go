package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/grade/answers"
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/notebook"
)

// A script is one student's work, and what it has earned.
type script struct {
	roster.Student
	File    string            // the notebook that was marked, or ""
	Notes   []string          // for the teacher
	Receipt []string          // those of them that are for the student too
	Marks   []mark            // by question
	Numbers map[string]string // their own
	Comment string            // the teacher's
	Change  float64           // what the teacher has added to the total, such as a penalty

	seed string
}

// A mark is how one question went.
type mark struct {
	Auto    string // the points that marking gave, or "" if it is for the teacher to give them
	Entered string // those that the teacher gave, which come first
	Text    string // for the student
	Fault   string // what went wrong, in words that others with the same fault share
	Remark  string // for the teacher
	Code    string
	Proof   []notebook.Cell

	Answer  string // a digest of the code or the proof
	Doubt   string // why the mark is held back, as a sentence for the teacher
	Comment string // the teacher's, for the student
	Taken   int64  // the time of the last entry from the marking page that has been taken up
}

// Some faults.
const (
	unanswered = "Not answered."
	noCompile  = "It does not compile."
	tooSlow    = "It ran out of time."
)

// Points returns the mark as it stands, or "".
func (m mark) Points() string { return cmp.Or(m.Entered, m.Auto) }

func (m *mark) lose(fault, text string) {
	m.Auto, m.Fault, m.Text = "0", fault, display.Clip(text, 3000)
}

// leave is for a failure that is not the student's.
func (m *mark) leave(err error) {
	m.Auto, m.Fault, m.Text = "", "It could not be marked.", "This could not be marked automatically."
	m.Remark = "could not be marked: " + report.From(err).Message
}

var firstCall = regexp.MustCompile(`^\S+ \S+ (\w+\(.{1,80}?\)) (?:returns|leaves|should)`)

func (m *mark) take(v marking.Verdict, q lesson.Question) {
	text := "Wrong." + strings.TrimPrefix(v.Text, marking.Wrong)
	first, _, _ := strings.Cut(v.Text, "\n")
	switch call := firstCall.FindStringSubmatch(first); {
	case v.Outcome == marking.Right:
		m.Auto, m.Fault, m.Text = roster.Format(q.Points), "", v.Text
	case v.Outcome == marking.Untried:
		m.lose(unanswered, "Not answered.")
	case v.Outcome == marking.Faulty:
		m.leave(errors.New(v.Text))
	case v.Advice != "":
		m.lose(v.Advice, text)
	case strings.Contains(first, ", but it is still running after"):
		m.lose(tooSlow, text)
	case call != nil:
		m.lose("It is first wrong on "+call[1]+".", text)
	default:
		m.lose("It is wrong in another way.", text)
	}
}

// Total returns the sum of the marks so far.
func (s *script) Total() (total float64) {
	for _, m := range s.Marks {
		points, _ := roster.Number(m.Points())
		total += points
	}
	return total
}

// Waiting counts the questions that are for the teacher to mark.
func (s *script) Waiting() int {
	return len(slices.DeleteFunc(slices.Clone(s.Marks), func(m mark) bool { return m.Points() != "" }))
}

func (s *script) note(format string, args ...any) {
	s.Notes = append(s.Notes, display.Clip(fmt.Sprintf(format, args...), 400))
}

func newScript(student roster.Student, questions int) *script {
	s := &script{Student: student, Marks: make([]mark, questions)}
	for i := range s.Marks {
		s.Marks[i].lose(unanswered, "Not answered.")
	}
	return s
}

// A draft is a notebook that has been read for answers.
type draft struct {
	inbox.File
	stamp  homework.Stamp
	id     string // whose numbers it is marked with
	issued *edition.Copy
	code   *answers.Code
	proofs map[string][]notebook.Cell

	relevant bool
	answered int // how many of the questions
}

func read(ctx context.Context, a *homework.Assignment, pile *inbox.Pile, f inbox.File) (d draft, err error) {
	d = draft{File: f, stamp: homework.StampOf(f.Notebook.Metadata)}
	holder := roster.Student{ID: homework.Everyone}
	if i := a.Students.ByKey(pile.ID); i >= 0 && pile.Listed && (!a.Open || d.stamp.Student != homework.Everyone) {
		holder = a.Students[i]
	} else if i := a.Students.ByKey(d.stamp.Student); i >= 0 {
		holder = a.Students[i]
	}
	if d.issued, err = a.Issue(ctx, holder); err != nil {
		return d, err
	}
	d.id, d.code, d.proofs = holder.ID, answers.ReadCode(f.Notebook, lesson.Read(d.issued.Notebook)), answers.Proofs(f.Notebook, d.issued, a.Questions)
	d.relevant = d.stamp.Sheet == a.Sheet
	for _, q := range a.Questions {
		// Every sheet has a first proof, so another sheet's counts for nothing.
		proved := d.proofs[q.Name] != nil && (d.stamp.Sheet == "" || d.stamp.Sheet == a.Sheet)
		d.relevant = d.relevant || d.code.Declares(q.Name) || proved
		if proved || d.code.Broken(q.Name) != "" || d.code.Versions(q.Name, nil) != nil {
			d.answered++
		}
	}
	return d, nil
}

// maxDrafts is the most notebooks of one student that are looked through.
const maxDrafts = 50

// mark marks the first of a student's notebooks of this homework that has the most answers in it.
func (m *markers) mark(ctx context.Context, a *homework.Assignment, pile *inbox.Pile) (s *script) {
	s = newScript(pile.Student, len(a.Questions))
	leave := func(err error) {
		for i := range s.Marks {
			s.Marks[i].leave(err)
		}
	}
	defer func() {
		if cause := recover(); cause != nil { // one notebook must not stop the rest
			leave(fmt.Errorf("%v", cause))
		}
	}()
	var drafts []draft
	var unused []string
	for i, f := range pile.Files {
		if f.Notebook == nil || i >= maxDrafts && homework.StampOf(f.Notebook.Metadata).Sheet != a.Sheet {
			unused = append(unused, f.Path+" "+cmp.Or(f.Problem, "was not read"))
		} else if d, err := read(ctx, a, pile, f); err != nil {
			leave(err)
			return s
		} else if d.relevant {
			drafts = append(drafts, d)
		} else {
			unused = append(unused, f.Path+" is not this homework")
		}
	}
	s.describe(pile, len(a.Students) > 0, unused)
	s.Receipt = slices.Clone(s.Notes)
	if drafts == nil {
		return s
	}
	d := slices.MaxFunc(drafts, func(a, b draft) int { return a.answered - b.answered })
	s.File, s.seed, s.Numbers = d.Path, a.Seed(d.id), d.issued.Numbers
	if len(drafts) > 1 {
		s.note("handed in %d versions, and %s was marked", len(drafts), d.Path)
	}
	if d.stamp.Sheet != a.Sheet && d.stamp.Sheet != "" {
		s.note("the notebook was issued as %s", d.stamp.Sheet)
	} else if d.stamp.Student != "" && d.stamp.Student != homework.Everyone && d.stamp.Student != pile.ID {
		s.note("the notebook was issued to %s", d.stamp.Student)
	}
	for i, q := range a.Questions {
		switch {
		case !q.IsProof():
		case d.proofs[q.Name] != nil:
			s.Marks[i] = mark{Proof: d.proofs[q.Name]}
		case d.proofs[""] != nil:
			s.Marks[i] = mark{Proof: d.proofs[""], Text: "Nothing was written under this question. This is the other prose in the notebook."}
		case unused != nil:
			s.Marks[i] = mark{Text: "Nothing was written under this question. It may be in another file."}
		}
	}
	m.functions(ctx, s, d.issued, d.code)
	return s
}

// describe notes what is unusual about a student's files.
func (s *script) describe(pile *inbox.Pile, listed bool, unused []string) {
	if pile.Files == nil {
		s.note("no submission")
	}
	if listed && !pile.Listed {
		s.note("not on the roster")
	}
	if pile.Late {
		s.note("late")
	}
	const most = 3
	for _, note := range unused[:min(len(unused), most)] {
		s.note("%s", note)
	}
	if len(unused) > most {
		s.note("%d more files were not marked", len(unused)-most)
	}
}
