package plots

import (
	"image"
	"strings"
)

const lineLeading = 15

// links returns the start's arrow, and one for each pair of states that some columns join.
func (m *machine) links() []link {
	links := []link{{from: -1, lines: []string{"start"}, size: image.Pt(columnFont.pixels("start")+4, lineLeading)}}
	var joining [maxDrawn][maxDrawn][]string
	for from, s := range m.States {
		for _, column := range m.columns {
			if to, ok := s.Next[column]; ok {
				joining[from][to] = append(joining[from][to], column)
			}
		}
	}
	for from := range m.States {
		for to, columns := range joining[from] {
			if len(columns) == 0 {
				continue
			}
			// A label wraps to a block, which may be long and low if it has the page to itself.
			each, abreast := 7*m.numbers+8, 1
			for each*abreast*abreast < pick(len(m.States) == 1, 120, 36)*len(columns) && each*(abreast+1) < 420 {
				abreast++
			}
			l := link{from: from, to: to, opposed: joining[to][from] != nil, size: image.Pt(0, 3)}
			rows := (len(columns)-1)/abreast + 1
			for abreast = (len(columns)-1)/rows + 1; len(columns) > 0; columns = columns[min(abreast, len(columns)):] {
				line := strings.Join(columns[:min(abreast, len(columns))], ", ")
				l.lines, l.size = append(l.lines, line), image.Pt(max(l.size.X, columnFont.pixels(line)+4), l.size.Y+lineLeading)
			}
			links = append(links, l)
		}
	}
	return links
}

// arrange finds places for the states and routes for the links, with as little room as
// it can. It returns nil if something still collides in the most room that a page has.
func arrange(states, radius int, links []link) []image.Point {
	const tallest, tries = 860, 3
	var label, loop image.Point // the largest of each
	arrows := 0
	for _, l := range links {
		arrows += pick(l.local(), 0, 1)
		largest := pick(l.local(), &loop, &label)
		*largest = image.Pt(max(largest.X, l.size.X), max(largest.Y, l.size.Y))
	}
	// The states keep clear of the left edge by the start's arrow, and of the others by a loop.
	left, top := radius+loopOut+24, radius+loopOut+loop.Y
	span := image.Pt(fullWidth-left-max(radius+12, loop.X/2), tallest)
	step := image.Pt(radius+max(30, label.X/2+22), radius+max(26, label.Y/2+20))
	room := image.Rect(0, -span.Y/step.Y/2, span.X/step.X+1, span.Y/step.Y/2+1)
	if (room.Dx()+1)/2*((room.Dy()+1)/2) < states {
		return nil
	}
	p := newPlacing(states, links)
	for range tries {
		places := p.anneal(room)
		var used image.Rectangle
		for _, at := range places {
			used = used.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))})
		}
		wide, high := used.Dx()-1, used.Dy()-1
		// The lattice is stretched by quarters, at once if there are many arrows to a state.
		for stretch := 4 + min(4, max(0, 3*arrows/states-4, arrows/16)); ; stretch += 2 {
			pitch := image.Pt(min(step.X*stretch/4, span.X/max(wide, 1)), min(step.Y*stretch/4, span.Y/max(high, 1)))
			at := make([]image.Point, states)
			for v, place := range places {
				at[v] = image.Pt(left+(span.X-wide*pitch.X)/2+place.X*pitch.X, top+(place.Y-used.Min.Y)*pitch.Y)
			}
			collisions := routeAll(links, at, radius, 2*top+high*pitch.Y)
			if collisions == 0 {
				return at
			} else if stretch >= 7 && collisions > 8 {
				return nil
			} else if stretch >= 7 {
				break
			}
		}
	}
	return nil
}

func complexAt(p image.Point) complex128 { return complex(float64(p.X), float64(p.Y)) }

// asDiagram reports whether the automaton can be drawn cleanly with discs and arrows.
func (m *machine) asDiagram() bool {
	if len(m.States) > maxDrawn {
		return false
	}
	links := m.links()
	if len(links)-1 > maxLinks {
		return false
	}
	// A disc must hold its name, and have rim enough for its arrows.
	names, radius := make([][]string, len(m.States)), min(max(17, 7*len(links)/len(m.States)-2), 23)
	for state := range names {
		names[state] = wrap(m.name(state), stateFont, 66)
		for _, line := range names[state] {
			radius = max(radius, 6+norm(image.Pt(stateFont.pixels(line), lineLeading*len(names[state])-6))/2)
		}
	}
	at := arrange(len(names), radius, links)
	if at == nil {
		return false
	}
	var used image.Rectangle
	for _, centre := range at {
		used = used.Union(around(centre, image.Pt(2*radius+10, 2*radius+10)))
	}
	for _, l := range links {
		used = used.Union(l.label)
		for _, z := range l.track {
			used = used.Union(around(z, image.Pt(6, 6)))
		}
	}
	used = used.Intersect(image.Rect(0, used.Min.Y, fullWidth, used.Max.Y))
	m.size, m.move, m.legend = used.Size(), "arrow", "Follow the arrow for each %[1]s, and reject if there is none."
	m.draw = func(p *Pen, now moment) {
		p = p.moved(-float64(used.Min.X), -float64(used.Min.Y))
		r := float64(radius)
		if now.state >= 0 {
			p.disc(amber, float64(at[now.state].X), float64(at[now.state].Y), r+5)
		}
		_, leads := m.States[max(now.from, 0)].Next[now.column]
		for _, l := range links {
			l.draw(p, at, r, l.from == now.from && l.to == now.state && (leads || l.from < 0))
		}
		for state, lines := range names {
			x, y, fill := float64(at[state].X), float64(at[state].Y), m.colour(state)
			p.disc(fill, x, y, r)
			p.ring(pick(fill == blue, paper, slate), x, y, r-pick(fill == blue, 2.0, 0))
			p.lines(stateFont.in(inkOn(fill)), x, y, lines)
		}
	}
	return m.size.Y <= tallestMachine
}

// draw draws a link between discs of some radius, heavily if it was just taken.
func (l *link) draw(p *Pen, at []image.Point, radius float64, taken bool) {
	var hull []complex128
	for _, z := range l.hull {
		hull = append(hull, complexAt(z))
	}
	from := discAt(complexAt(at[max(l.from, 0)]), radius)
	p.curve(pick(taken, rust, slate), pick(taken, 3, 1.4), hull, from, discAt(complexAt(at[l.to]), radius))
	centre := complexAt(l.label.Min.Add(l.label.Max)) / 2
	p.card(pick(taken, amber, paper), real(centre), imag(centre), float64(l.size.X), float64(l.size.Y))
	p.lines(columnFont, real(centre), imag(centre), l.lines)
}

// lines writes some lines one above the other, centred on (x, y).
func (p *Pen) lines(f face, x, y float64, lines []string) {
	for i, line := range lines {
		p.text(f, x, y+lineLeading*(float64(i)-float64(len(lines)-1)/2), line)
	}
}
