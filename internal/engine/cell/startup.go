package cell

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"

	"github.com/invariants/invariants/internal/pipe"
)

// Initialisers and init functions run at the start of every later cell, so one
// that panics, exits or hangs would stop them all. Each is therefore a step that
// the program announces, in a marked line on standard error, just before it
// begins. If the last step announced is not the end of start-up, it is the culprit.

// started is the step after the last.
const started = -1

var announcer = fmt.Sprintf(`
func init() { _announce("%d") }

func _announce(step string, _ ...interface{}) bool {
	_syscall.Write(2, []uint8(%q+step+"\n"))
	return true
}
`, started, pipe.Mark)

func (d Decl) isStep() bool { return d.acts && d.Kind != token.IMPORT && !d.Is("main") }

// hasStartUp reports whether the program does anything of its own before main.
func (p *Program) hasStartUp() bool {
	return slices.ContainsFunc(p.decls, func(d Decl) bool { return d.acts && !d.Is("main") })
}

// announce returns the Go that announces the declaration at a place in the
// memory, when written just above it. Go initialises the first variable that
// waits for no other, so the announcement waits for those that the step may.
func (p *Program) announce(at, step int) string {
	if p.memory[at].Kind == token.FUNC {
		return fmt.Sprintf("\nfunc init() { _announce(\"%d\") }\n", step)
	}
	waits := ""
	for i, kept := range p.memory.reachFrom(func(i int) bool { return i == at }).kept {
		if d := p.memory[i]; kept && i != at && d.Kind == token.VAR && len(d.Names) > 0 {
			waits += ", &" + d.Names[0]
		}
	}
	return fmt.Sprintf("\nvar _ = _announce(\"%d\"%s)\n", step, waits)
}

// AfterStartUp takes the steps that a run of c's program announced. If start-up
// did not finish, it returns the culprit, where there is one, and the memory with
// these made dormant: the culprit, whatever needs it, and c's steps that never ran.
func (m Memory) AfterStartUp(p *Program, c *Cell, announced []string) (next Memory, culprit *Decl) {
	if !p.hasStartUp() || slices.Contains(announced, strconv.Itoa(started)) {
		return m, nil
	}
	steps := slices.DeleteFunc(p.reached(), func(d Decl) bool { return !d.isStep() })
	var begun []Decl
	for _, text := range announced {
		if step, err := strconv.Atoi(text); err == nil && step >= 0 && step < len(steps) {
			begun, culprit = append(begun, steps[step]), &steps[step]
		}
	}
	doomed := m.needing(func(d Decl) bool { return culprit != nil && d.same(*culprit) })
	next = slices.Clone(m)
	for i, d := range m {
		untried := d.Cell == c && !slices.ContainsFunc(begun, d.same) && (d.Kind != token.IMPORT || culprit == nil)
		next[i].dormant = d.dormant || d.acts && (doomed[i] || untried)
	}
	return next, culprit
}

// same reports whether two declarations are one, from the same text of a cell.
func (d Decl) same(e Decl) bool { return d.text == e.text }
