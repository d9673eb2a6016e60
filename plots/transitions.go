package plots

import "image"

// asTable has a row for each state, in as many blocks as it needs. It reports whether they fit.
func (m *machine) asTable() bool {
	const leading, gap = 22, 24
	names, widest := m.names(stateFont)
	side, pitch := widest+16, max(widest, columnFont.pixels("0")*m.numbers)+12
	across := max(1, min(len(m.columns), (fullWidth-side-4)/pitch))
	width := side + 4 + across*pitch + gap
	abreast := max(1, min((fullWidth+gap)/width, (len(names)+11)/12))
	down := (len(names)-1)/abreast + 1
	height := leading*(down+1) + gap/2
	m.size = image.Pt(abreast*width-gap, height*(max(0, len(m.columns)-1)/across+1))
	m.move, m.legend = "entry", "Start in the first row. Each %[1]s leads to the state under it, and a dash rejects."
	m.draw = func(p *Pen, now moment) {
		for state, name := range names {
			for i := range max(1, len(m.columns)) {
				left, top := float64(state/down*width), float64(i/across*height+leading/2)
				x, y := left+float64(side+4+i%across*pitch+pitch/2), top+float64(leading*(1+state%down))
				if i%across == 0 {
					if state == now.state {
						p.card(amber, left+float64(side)/2, y, float64(side), leading+2)
					}
					p.card(m.colour(state), left+float64(side)/2, y, float64(side-6), leading-4)
					p.text(stateFont.in(inkOn(m.colour(state))), left+float64(side)/2, y, name)
				}
				if len(m.columns) == 0 {
					break
				} else if state%down == 0 {
					p.text(columnFont.in(slate), x, top, m.columns[i])
				}
				p.box(mist, x-float64(pitch)/2, y-leading/2, x+float64(pitch)/2, y-leading/2+1)
				if state == now.from && m.columns[i] == now.column {
					p.card(amber, x, y, float64(pitch-2), leading-4)
				}
				to, ok := m.States[state].Next[m.columns[i]]
				p.text(columnFont.in(pick(ok, ink, slate)), x, y, pick(ok, names[to], "–"))
			}
		}
	}
	return m.size.Y <= tallestMachine
}
