package plots

import (
	"fmt"
	"image"

	"gonum.org/v1/plot/vg"

	"github.com/invariants/invariants/solvers/automaton"
	"github.com/invariants/invariants/solvers/num"
)

// Walk draws an automaton as [Automaton] does, after it has read step columns of some
// numbers. Above it are their digits, and under each column that has been read is the state
// that it led to. The last step gives the verdict, and a step past either end counts as that end.
// Every step has the same size, so a walk can be animated. Long numbers wrap onto more lines,
// and are refused if the figure would be over 2000 pixels high.
func Walk(a automaton.Automaton, step int, numbers ...int) *Figure {
	w, err := a.Walk(numbers...)
	if err != nil {
		return failed(err)
	}
	m, err := newMachine(a)
	if err != nil {
		return failed(err)
	}
	step = min(max(step, 0), len(w.Columns), len(w.States))
	now := moment{state: w.States[min(step, len(w.States)-1)], from: -1}
	if step > 0 {
		now.from, now.column = w.States[step-1], w.Columns[step-1]
	}
	var rows, visited []string
	for i, n := range numbers {
		if rows = append(rows, whole(n)); len(a.Names) > 0 {
			rows[i] = labelFont.shorten(brief(a.Names[i]), 90) + " = " + rows[i]
		}
	}
	for _, state := range w.States[:min(step+1, len(w.States))] {
		visited = append(visited, m.name(state))
	}
	const reportHeight = 2*noteLeading + 12
	tape, drawTape := m.tape(w, rows, step)
	size := image.Pt(max(tape.X, m.size.X, 460), tape.Y+reportHeight+m.size.Y)
	if size.Y > 2000 {
		return refuse("this picture has no room for %s of %d digits beside the automaton; try smaller numbers", num.Counted(len(numbers), "number"), len(w.Columns))
	}
	report, over := m.report(w, step, now)
	description := fmt.Sprintf("The numbers are %s. %s The states so far are %s", inWords(rows), report, listed(visited, "; "))
	f := m.figure("A walk through an automaton with "+num.Counted(len(a.States), "state"), description, size, func(p *Pen) {
		drawTape(p)
		font := pick(over, labelFont.strong().in(pick(w.Accepted, blue, rust)), labelFont).left()
		lines := wrap(report, font, vg.Length(size.X))
		for i, line := range lines[:min(len(lines), 2)] {
			p.text(font, 0, float64(tape.Y+noteLeading*i+10), line)
		}
		m.draw(p.moved(0, float64(tape.Y+reportHeight)), now)
	})
	return f.keyed(append(f.key, swatch{amber, "this step"})...)
}

// report says in a sentence what a step did, and whether the walk is over.
func (m *machine) report(w automaton.Walk, step int, now moment) (sentence string, over bool) {
	state := "state " + labelFont.shorten(m.name(now.state), 150)
	switch {
	case step == len(w.States):
		return fmt.Sprintf("Rejected: %s has no %s for %s.", state, m.move, now.column), true
	case step == len(w.Columns):
		ending := pick(step == 0, "there are no digits to read, so it stays", "it ends")
		return fmt.Sprintf("%s: %s in %s, which %s.", pick(w.Accepted, "Accepted", "Rejected"), ending, state, pick(w.Accepted, "accepts", "does not accept")), true
	case step == 0:
		return fmt.Sprintf("It starts in %s.", state), false
	}
	return fmt.Sprintf("Step %d of %d: it reads %s, and %s %s.", step, len(w.Columns), now.column, pick(now.from == now.state, "stays in", "goes to"), state), false
}

// tape lays out the numbers' digits as they are written, with a blank column for
// the start at the end where the reading begins, and the states underneath.
func (m *machine) tape(w automaton.Walk, rows []string, step int) (size image.Point, draw sketch) {
	const leading, gap = 20, 10
	font := stateFont.sized(12)
	names, widest := m.names(font)
	left := labelFont.pixels("state")
	for _, row := range rows {
		left = max(left, labelFont.pixels(row))
	}
	pitch, slots := max(24, widest+12), len(w.Columns)+1
	bands := (slots-1)/((fullWidth-left-gap)/pitch) + 1
	across, height := (slots-1)/bands+1, leading*(len(rows)+1)+4+gap
	return image.Pt(left+gap+across*pitch, bands*height), func(p *Pen) {
		for slot := range slots {
			read := pick(m.LowFirst, slots-1-slot, slot) // the step that ends in this slot
			x, top := float64(left+gap+slot%across*pitch+pitch/2), float64(slot/across*height)
			y := func(row int) float64 { return top + float64(leading*row+leading/2+1) }
			under := y(len(rows)) + 1
			if read == step {
				p.card(amber, x, top+float64(height-gap)/2, float64(pitch), float64(height-gap))
			}
			for i, row := range rows {
				if slot%across == 0 {
					p.text(labelFont.right(), float64(left), y(i), pick(slot == 0, row, "…"))
				}
				if read > 0 {
					p.text(labelFont.sized(15).in(pick(read <= step, ink, slate)), x, y(i), w.Columns[read-1][i:i+1])
				}
			}
			if slot%across == 0 {
				p.text(labelFont.in(slate).right(), float64(left), under, "state")
			}
			if read <= step && read < len(w.States) {
				fill := m.colour(w.States[read])
				p.card(fill, x, under, float64(pitch-4), leading-2)
				p.text(font.in(inkOn(fill)), x, under, names[w.States[read]])
			} else if read == step {
				p.text(labelFont.strong(), x, under, "×")
			}
		}
	}
}
