package grade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/grade/answers"
	"github.com/invariants/invariants/internal/course/grade/inbox"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/notebook"
)

// A draft is a notebook that has been read for answers.
type draft struct {
	inbox.File
	id       string // whose numbers it is marked with
	issued   *edition.Copy
	code     *answers.Code
	proofs   map[string][]notebook.Cell
	relevant bool
	answered []string // the names of the questions
}

func (m *markers) read(ctx context.Context, pile *inbox.Pile, f inbox.File) (d draft, err error) {
	stamp, holder := f.Stamp(), roster.Student{ID: homework.Everyone}
	own, lender := m.Students.ByKey(pile.ID), m.Students.ByKey(stamp.Student)
	if lender >= 0 && (own < 0 || !pile.Listed || slices.Contains(pile.Team, stamp.Student)) {
		holder = m.Students[lender]
	} else if own >= 0 && pile.Listed && (!m.Open || stamp.Student != homework.Everyone) {
		holder = m.Students[own]
	}
	if d.issued, err = m.Issue(ctx, holder); err != nil {
		return d, err
	}
	d.File, d.id, d.relevant = f, holder.ID, stamp.Sheet == m.Sheet
	d.code, d.proofs = answers.ReadCode(f.Notebook, lesson.Read(d.issued.Notebook)), answers.Proofs(f.Notebook, d.issued, m.Assignment)
	for _, q := range m.Questions {
		// Every sheet has a first proof, so another sheet's counts for nothing.
		proved := d.proofs[q.Name] != nil && (stamp.Sheet == "" || stamp.Sheet == m.Sheet)
		d.relevant = d.relevant || d.code.Declares(q.Name) || proved
		if proved || d.code.Broken(q.Name) != "" || d.code.Versions(q.Name, nil) != nil {
			d.answered = append(d.answered, q.Name)
		}
	}
	return d, nil
}

// maxDrafts is the most notebooks of one student that are looked through.
const maxDrafts = 50

// mark marks the first of a student's notebooks of this homework that has the most answers in it.
func (m *markers) mark(ctx context.Context, pile *inbox.Pile) (s *script) {
	s = newScript(pile.Student, len(m.Questions))
	leave := func(err error) {
		for i := range s.Marks {
			s.Marks[i].leave(err)
		}
	}
	defer func() {
		if cause := recover(); cause != nil { // one notebook must not stop the rest
			leave(fmt.Errorf("%v", cause))
		}
		for i := range s.Marks {
			s.Marks[i].Answer = s.Marks[i].digest(true)
		}
	}()
	var drafts []draft
	var pictures []inbox.File
	var unused []string
	for i, f := range pile.Files {
		if f.Picture != nil {
			pictures = append(pictures, f)
		} else if strings.HasPrefix(f.Problem, inbox.Unreadable) {
			leave(errors.New(f.Path + " " + f.Problem))
			return s
		} else if f.Notebook == nil || i >= maxDrafts && f.Stamp().Sheet != m.Sheet {
			unused = append(unused, f.Path+" "+cmp.Or(f.Problem, "was not read"))
		} else if d, err := m.read(ctx, pile, f); err != nil {
			leave(err)
			return s
		} else if d.relevant {
			drafts = append(drafts, d)
		} else {
			unused = append(unused, f.Path+" is not this homework")
		}
	}
	const most = 3
	for _, note := range unused[:min(len(unused), most)] {
		s.note("%s", note)
	}
	if len(unused) > most {
		s.note("%d more files were not marked", len(unused)-most)
	}
	if s.Receipt = slices.Clone(s.Notes); drafts == nil {
		if pictures != nil && m.proofs(s, nil, nil, pictures, true) {
			s.File = pictures[0].Path
		}
		return s
	}
	d := slices.MaxFunc(drafts, func(a, b draft) int { return len(a.answered) - len(b.answered) })
	s.File, s.seed, s.Numbers = d.Path, m.Seed(d.id), d.issued.Numbers
	m.proofs(s, d.proofs, drafts, pictures, unused != nil)
	m.functions(ctx, s, d.issued, d.code)
	s.compare(d, drafts, m.Questions)
	s.excuse(d, m.Questions)
	if stamp := d.Stamp(); stamp.Sheet != m.Sheet && stamp.Sheet != "" {
		s.note("the notebook was issued as %s", stamp.Sheet)
	} else if stamp.Student != "" && stamp.Student != homework.Everyone && !slices.Contains(pile.Team, stamp.Student) {
		s.note("the notebook was issued to %s", stamp.Student)
		s.Borrowed = d.id == stamp.Student && m.Lesson.Uses(lesson.Draw)
	}
	return s
}

// proofs gives a script all that could be an answer to each proof, and reports whether the sheet has any.
func (m *markers) proofs(s *script, own map[string][]notebook.Cell, drafts []draft, pictures []inbox.File, otherFiles bool) bool {
	var names []string
	found, from := map[string][]notebook.Cell{}, map[string]string{}
	for _, q := range m.Questions {
		if !q.IsProof() {
			continue
		}
		names, found[q.Name] = append(names, q.Name), own[q.Name]
		if i := slices.IndexFunc(drafts, func(d draft) bool { return slices.Contains(d.answered, q.Name) }); own[q.Name] == nil && i >= 0 {
			found[q.Name], from[q.Name] = drafts[i].proofs[q.Name], "Nothing was written under this question. This is from "+drafts[i].Path+"."
		} else if own[q.Name] == nil && own[""] != nil {
			found[q.Name], from[q.Name] = own[""], "Nothing was written under this question. This is the other prose in the notebook."
		}
	}
	found = answers.Illustrate(found, names, pictures)
	for i, q := range m.Questions {
		if q.IsProof() && len(found[q.Name]) > 0 {
			s.Marks[i] = mark{Proof: found[q.Name], Text: from[q.Name]}
		} else if q.IsProof() && otherFiles {
			s.Marks[i] = mark{Text: "Nothing was written under this question. It may be in another file."}
		}
	}
	return names != nil
}

// compare says what a student's other notebooks hold that the marked one lacks, and leaves those answers for the teacher.
func (s *script) compare(marked draft, drafts []draft, questions []lesson.Question) {
	if len(drafts) > 1 {
		s.note("handed in %d versions, and %s was marked", len(drafts), marked.Path)
	}
	told := map[string]bool{}
	for _, d := range drafts {
		var lacked []string
		isNewer := cmp.Or(d.Run-marked.Run, d.Time.Compare(marked.Time)) > 0
		for i, q := range questions {
			m, had := &s.Marks[i], slices.Contains(marked.answered, q.Name)
			if told[q.Name] || !slices.Contains(d.answered, q.Name) || had && (!isNewer || d.agrees(marked, q.Name)) {
				continue
			}
			told[q.Name], lacked = true, append(lacked, q.Name)
			if !q.IsProof() {
				*m = mark{Code: source(d.code, q.Name), Text: "This answer is from " + d.Path + ", so it is left for your teacher to mark."}
			} else if had {
				m.Proof = slices.Concat(m.Proof, []notebook.Cell{{Type: notebook.Raw, Source: "A later answer, from " + d.Path + ":"}}, d.proofs[q.Name])
			}
		}
		if lacked != nil {
			s.note("%s holds answers that the marked one lacks: %s", d.Path, strings.Join(lacked, ", "))
		}
	}
}

// agrees reports whether two drafts have the same answer to a question.
func (d draft) agrees(other draft, name string) bool {
	return source(d.code, name) == source(other.code, name) && reflect.DeepEqual(d.proofs[name], other.proofs[name])
}

// excuse gives no 0 for what a student may not have been asked, or may have answered under another name.
func (s *script) excuse(d draft, questions []lesson.Question) {
	asked := homework.Asked(d.Notebook)
	if s.Stale = asked != nil && slices.ContainsFunc(questions, func(q lesson.Question) bool { return !slices.Contains(asked, q.Name) }); !s.Stale {
		return
	}
	s.note("the notebook was issued with other questions, namely %s", strings.Join(asked, ", "))
	for i, q := range questions {
		if m := &s.Marks[i]; m.Fault == unanswered && (q.IsProof() || !slices.Contains(asked, q.Name)) {
			*m = mark{Text: "The questions have changed since this notebook was issued, so this is left for your teacher to mark."}
			for _, name := range asked {
				if q.IsProof() && d.proofs[name] != nil {
					m.Proof = slices.Concat(m.Proof, []notebook.Cell{{Type: notebook.Raw, Source: "Written for " + name + ":"}}, d.proofs[name])
				} else if !q.IsProof() && !slices.ContainsFunc(questions, func(other lesson.Question) bool { return other.Name == name }) {
					m.Code += source(d.code, name)
				}
			}
		}
	}
}

// source returns a student's last version of a function, or what is wrong with it.
func source(code *answers.Code, name string) string {
	if versions := code.Versions(name, nil); versions != nil {
		return versions[0].Source()
	}
	return code.Broken(name)
}
