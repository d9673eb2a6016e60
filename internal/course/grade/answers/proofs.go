package answers

import (
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/notebook"
)

// Proofs returns the cells that a student wrote for each proof, by its name. Under ""
// is any prose of theirs that is by no proof, in case one has been moved there.
//
// A cell is for a proof if it has that proof's stamp or id, or is new and follows
// a cell of its question. So is what was added to one of the question's own cells.
func Proofs(nb *notebook.Notebook, issued *edition.Copy, questions []lesson.Question) map[string][]notebook.Cell {
	proofAt := func(i int) (name string) {
		for _, q := range questions { // of two under one heading, the later has only what follows the earlier's cell
			if origin := issued.Origins[i]; q.IsProof() && q.From <= origin && origin < q.To && (name == "" || q.Cell <= origin) {
				name = q.Name
			}
		}
		return name
	}
	byID, bySource := map[string]int{}, map[string][]int{}
	for i, c := range issued.Cells {
		byID[c.ID], bySource[squeezed(c.Source)] = i, append(bySource[squeezed(c.Source)], i)
	}
	found, current := map[string][]notebook.Cell{}, ""
	for _, c := range nb.Cells {
		same := bySource[squeezed(c.Source)]
		original, known := byID[c.ID]
		if !known && len(same) == 1 {
			original, known = same[0], true
		}
		stamp := homework.StampOf(c.Metadata).Proof
		if known {
			current, stamp = proofAt(original), homework.StampOf(issued.Cells[original].Metadata).Proof
			if stamp == "" {
				c.Source = added(c.Source, issued.Cells[original].Source)
			}
		}
		if slices.ContainsFunc(questions, func(q lesson.Question) bool { return q.Name == stamp }) {
			current = stamp
		}
		c.Source = strings.TrimSpace(strings.ReplaceAll(c.Source, lesson.Unanswered, ""))
		if c.Type == notebook.Code && stamp == "" && (known || current == "" || isGo(c.Source)) || same != nil || c.Source == "" ||
			slices.ContainsFunc(found[current], func(have notebook.Cell) bool { return have.Source == c.Source }) {
			continue
		}
		if c.Type == notebook.Code && !isGo(c.Source) {
			c.Type = notebook.Markdown
		}
		found[current] = append(found[current], c)
	}
	return found
}

// added returns the lines of some text that another lacks.
func added(text, before string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == "" || !strings.Contains(before, strings.TrimSpace(line)) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "")
}

func isGo(source string) bool {
	decls, _ := cell.Split(source).Parse()
	return len(decls) > 0
}
