package grade

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/grade/inbox"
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

	Borrowed bool // it could be marked only with another student's numbers
	Stale    bool // it was issued with other questions than the sheet now has

	team  []string
	seed  string
	held  bool // none of the automatic marks can be trusted to be theirs
	row   int  // in the gradebook, or -1
	files []inbox.File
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
	Doubt   string // what may be wrong with the teacher's mark, as a sentence for the teacher
	Comment string // the teacher's, for the student
	Taken   int64  // the time of the last entry from the marking page that has been taken up
}

// Some faults.
const (
	unanswered = "Not answered."
	noCompile  = "It does not compile."
	tooSlow    = "It ran out of time."
	notMarked  = "It could not be marked."
)

// Points returns the mark as it stands, or "".
func (m mark) Points() string { return cmp.Or(m.Entered, m.Auto) }

// digest tells one answer from another. Those in a ledger whose marks lack "out_of" leave out the pictures.
func (m mark) digest(pictures bool) string {
	answer := []byte(m.Code)
	for _, c := range m.Proof {
		answer = append(answer, c.Source...)
		for _, name := range slices.Sorted(maps.Keys(c.Attachments)) {
			if pictures {
				answer = fmt.Append(answer, c.Attachments[name])
			}
		}
	}
	return folder.Digest(answer)[:16]
}

func (m *mark) lose(fault, text string) {
	m.Auto, m.Fault, m.Text = "0", fault, display.Clip(text, 3000)
}

// leave is for a failure that is not the student's.
func (m *mark) leave(err error) {
	m.Auto, m.Fault, m.Text = "", notMarked, "This could not be marked automatically."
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

// Total returns the sum of the marks so far, with the teacher's change.
func (s *script) Total() (total float64) {
	for _, m := range s.Marks {
		points, _ := roster.Number(m.Points())
		total += points
	}
	return max(total+s.Change, 0)
}

// Waiting counts the questions that are for the teacher to mark.
func (s *script) Waiting() int {
	return len(slices.DeleteFunc(slices.Clone(s.Marks), func(m mark) bool { return m.Points() != "" }))
}

func (s *script) note(format string, args ...any) {
	s.Notes = append(s.Notes, display.Clip(fmt.Sprintf(format, args...), 400))
}

// noSubmission is the note on a student who has no files.
const noSubmission = "no submission"

func newScript(student roster.Student, questions int) *script {
	s := &script{Student: student, Marks: make([]mark, questions), row: -1}
	for i := range s.Marks {
		s.Marks[i].lose(unanswered, "Not answered.")
		s.Marks[i].Answer = s.Marks[i].digest(true)
	}
	return s
}

// failed reports whether the machine kept some answer from being marked, so that the next run should try again.
func (s *script) failed() bool {
	return slices.ContainsFunc(s.Marks, func(m mark) bool { return m.Fault == notMarked })
}

// describe adds what is known of a student besides their answers. If it is not known whose work to mark, or by which numbers, it holds back every mark.
func (s *script) describe(pile *inbox.Pile, hasRoster bool) *script {
	own := s.Notes
	s.Student, s.Notes, s.row, s.files = pile.Student, nil, pile.Row, pile.Files
	s.team = pile.Team
	if pile.Files == nil && pile.Doubt == "" {
		s.note(noSubmission)
	}
	if hasRoster && !pile.Listed {
		s.note("not on the roster")
	}
	if pile.Late {
		s.note("late")
	}
	s.Receipt, s.Notes = slices.Concat(s.Notes, s.Receipt), append(s.Notes, own...)
	if pile.Lent != "" {
		s.note("their notebook was handed in by someone else, as %s", pile.Lent)
	}
	if pile.Doubt != "" {
		s.note("%s, so say whose it is in %s", pile.Doubt, ownersName)
	} else if s.Borrowed {
		s.note("they have no numbers of their own, so add them with assign or correct %s", ownersName)
	}
	if s.held = pile.Doubt != "" || s.Borrowed; s.held {
		for i, m := range s.Marks {
			s.Marks[i] = mark{Answer: m.Answer, Code: m.Code, Proof: m.Proof, Text: "This is not marked until it is known whose work is whose."}
		}
	}
	return s
}
