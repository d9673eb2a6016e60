package prove

import (
	"fmt"
	"slices"
	"strings"

	"github.com/invariants/invariants/solvers/automaton"
)

// doubts points out moves that are legal, but that a slip of the hand would explain.
func (r *Rules) doubts() (notes string) {
	brief := reader{&work{limit: 5_000_000}, automaton.Binary}
	for _, m := range r.moves {
		_ = attempt(func() { // a large move goes without this test
			if brief.translate(m.expression, r.heaps, asMove).empty() {
				notes += fmt.Sprintf("\nNote that no move at all fits %s.", quoted(m.text))
			}
		})
		var names []string
		m.rewritten(func(name string) string { names = append(names, name); return name })
		for i, name := range names {
			if len(name) > 1 && !slices.Contains(slices.Concat(names[:i], names[i+1:], []string{"min", "max", "abs", "true", "false"}), name) {
				notes += fmt.Sprintf("\nNote that %s, in %s, is any number that the mover chooses.", name, quoted(m.text))
			}
		}
	}
	return notes
}

// named writes a position with its letters.
func (r *Rules) named(heaps []int) string {
	var parts []string
	for i, heap := range heaps {
		parts = append(parts, fmt.Sprint(r.heaps[i], " = ", heap))
	}
	return listed(parts)
}

// notAPower is a sentence to add if an expression that has failed seems to use ^ for a square or a cube.
func (e expression) notAPower() string {
	if text := strings.ReplaceAll(e.text, " ", ""); strings.Contains(text, "^2") || strings.Contains(text, "^3") {
		return " Mind that ^ is XOR, and not a power: a square is a*a."
	}
	return ""
}

// whyPlayEnds puts a measure into words.
func (r *Rules) whyPlayEnds(measure []quantity) string {
	var parts []string
	for _, q := range measure {
		parts = append(parts, q.text(r.heaps))
	}
	switch {
	case len(parts) == 0:
		return "Play ends, as there are no moves."
	case len(parts) == 1:
		return fmt.Sprintf("Play ends, as every move lowers %s, which is never negative before a move.", parts[0])
	}
	return fmt.Sprintf("Play ends, as every move lowers one of %s, where that is not negative, and raises none that comes before it in this list.", listed(parts))
}

// idle points out a heap that may have been meant as a number for the mover to choose.
func (r *Rules) idle() string {
	for heap, name := range r.heaps {
		if !slices.ContainsFunc(r.moves, func(m move) bool { return m.changes>>heap&1 != 0 }) {
			return "; note that the heap " + name + " never changes, and that a number which the mover chooses needs a name of several letters"
		}
	}
	return ""
}

func (m *relation) note() string {
	if m.unbounded {
		return "\nNote that some move lets a heap become as large as the mover likes."
	}
	return ""
}

func listed(names []string) string {
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// written writes a position as the lessons do.
func written[T any](heaps []T) string {
	if len(heaps) == 1 {
		return fmt.Sprint(heaps[0])
	}
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(heaps), "[]"), " ", ", ") + ")"
}
