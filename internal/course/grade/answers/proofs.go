package answers

import (
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/notebook"
)

// Proofs returns the cells that a student wrote for each proof, by its name. Under ""
// is any prose of theirs that is by no proof, in case one has been moved there.
//
// A cell is for a proof if it has that proof's stamp or id, or is new and follows a cell of its question. So is what was added
// to one of the question's own cells. A proof's cell under another question is shown under each that could otherwise lose by it.
func Proofs(nb *notebook.Notebook, issued *edition.Copy, a *homework.Assignment) map[string][]notebook.Cell {
	all, settled := prose(nb, issued, a), map[string]bool{}
	for _, p := range all {
		settled[p.stamp] = settled[p.stamp] || p.stamp == p.place
	}
	found := map[string][]notebook.Cell{}
	for _, p := range all {
		names := []string{p.place}
		if !settled[p.stamp] && settled[p.place] {
			names = []string{p.stamp}
		} else if !settled[p.stamp] {
			names = append(names, p.stamp)
		}
		for _, name := range names {
			if !slices.ContainsFunc(found[name], func(have notebook.Cell) bool { return reflect.DeepEqual(have, p.Cell) }) {
				found[name] = append(found[name], p.Cell)
			}
		}
	}
	return found
}

// A passage is a cell of a student's own words, with the proof that it was issued for and the one that it stands under.
type passage struct {
	notebook.Cell
	stamp, place string
}

func prose(nb *notebook.Notebook, issued *edition.Copy, a *homework.Assignment) (all []passage) {
	proofs := map[string]lesson.Question{}
	proofAt := make([]string, len(issued.Cells))
	for _, q := range a.Questions {
		for i, origin := range issued.Origins { // of two under one heading, the later has only what follows the earlier's cell
			if q.IsProof() && q.From <= origin && origin < q.To && (proofAt[i] == "" || q.Cell <= origin) {
				proofs[q.Name], proofAt[i] = q, q.Name
			}
		}
	}
	wasGiven := a.Wording(issued.Notebook)
	var current passage
	for i, original := range originals(nb.Cells, issued.Cells) {
		c := nb.Cells[i]
		stamp := homework.StampOf(c.Metadata).Proof
		if stamp == "" && original >= 0 {
			stamp = homework.StampOf(issued.Cells[original].Metadata).Proof
		}
		c.Source = strings.ReplaceAll(c.Source, lesson.Unanswered, "")
		own := added(c.Source, wasGiven)
		first, _, _ := strings.Cut(c.Source, "\n")
		if (original < 0 || stamp != "") && strings.Contains(c.Source, "attachment:") { // Jupyter calls everybody's picture image.png
			own = c.Source
		}
		switch q, isAnswer := proofs[stamp]; {
		case isAnswer:
			if current.stamp = stamp; current.place == "" || proofs[current.place].From == q.From {
				current.place = stamp
			}
		case stamp != "": // its question has been withdrawn
			current = passage{stamp: stamp, place: stamp}
		case original >= 0:
			current, c.Source = passage{stamp: proofAt[original], place: proofAt[original]}, own
		case strings.TrimSpace(c.Source) != "" && own == "", strings.HasPrefix(first, "#") && wasGiven(first): // from an earlier version of the sheet
			current, c.Source = passage{}, own
		}
		c.Source = strings.TrimSpace(c.Source)
		if c.Type == notebook.Code && stamp == "" && (original >= 0 || current.place == "" || isGo(c.Source)) || own == "" {
			continue
		} else if c.Type == notebook.Code && !isGo(c.Source) {
			c.Type = notebook.Markdown
		}
		current.Cell = notebook.Cell{Type: c.Type, Source: c.Source, Attachments: c.Attachments}
		all = append(all, current)
	}
	return all
}

// originals returns the index of the issued cell that each cell was, or -1.
func originals(cells, issued []notebook.Cell) []int {
	byID, bySource := map[string]int{}, map[string][]int{}
	for i, c := range issued {
		byID[c.ID], bySource[squeezed(c.Source)] = i, append(bySource[squeezed(c.Source)], i)
	}
	// A sheet with no ids has its cells numbered, and the numbers shift if it is assigned again with another cell.
	shifted := slices.ContainsFunc(cells, func(c notebook.Cell) bool {
		i, known := byID[c.ID]
		same := bySource[squeezed(c.Source)]
		return known && len(same) == 1 && same[0] != i && c.Source != lesson.Unanswered
	})
	all := make([]int, len(cells))
	for at, c := range cells {
		if i, known := byID[c.ID]; known && !shifted {
			all[at] = i
		} else if same := bySource[squeezed(c.Source)]; len(same) == 1 {
			all[at] = same[0]
		} else {
			all[at] = -1
		}
	}
	return all
}

// added returns the lines of some text that the teacher did not write. One with no words, such as $$, stays if any other does.
func added(text string, wasGiven func(line string) bool) (own string) {
	some := false
	for line := range strings.Lines(text) {
		if isOwn := !wasGiven(line); isOwn || !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
			own, some = own+line, some || isOwn
		}
	}
	if !some {
		return ""
	}
	return own
}

func isGo(source string) bool {
	decls, _ := cell.Split(source).Parse()
	return len(decls) > 0
}
