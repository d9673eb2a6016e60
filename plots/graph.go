package plots

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/invariants/invariants/solvers/chips"
	"github.com/invariants/invariants/solvers/num"
)

// What the pictures of graphs have room for.
const (
	maxVertices = 24
	maxStates   = 24
)

func checkState(g *chips.Graph, state []int) error {
	if g == nil {
		return errors.New("there is no graph to draw")
	}
	if len(state) != g.Size() && (len(state) != g.Size()-1 || g.Sink() != len(state)) {
		return fmt.Errorf("the graph has %d vertices, but a state has %s", g.Size(), num.Counted(len(state), "count"))
	}
	return within("the number of vertices", g.Size(), 2, maxVertices)
}

// Graph draws a state of a graph of up to 24 vertices, on a circle round (x, y).
// A vertex that can fire is amber, and the sink is a dark square. It returns where
// each vertex is, and how large.
func (p *Pen) Graph(g *chips.Graph, state []int, x, y, radius float64) (places [][2]float64, size float64) {
	if p.err = cmp.Or(p.err, checkState(g, state)); p.err != nil {
		return nil, 0
	}
	places, size = layOut(g, x, y, radius)
	p.graph(g, state, places, size, nil, func(v int) color.RGBA { return pick(canFire(g, state, v), amber, paleBlue) })
	return places, size
}

func canFire(g *chips.Graph, state []int, v int) bool {
	return v != g.Sink() && state[v] >= len(g.Neighbours(v))
}

// layOut goes clockwise. A sink is at the bottom, or in the middle of a wheel.
func layOut(g *chips.Graph, x, y, radius float64) (places [][2]float64, size float64) {
	n, hub := g.Size(), g.Sink() >= 0 && g.Size() > 3
	for v := range n {
		hub = hub && (v == g.Sink() || len(g.Neighbours(v)) == 3 && slices.Contains(g.Neighbours(v), g.Sink()))
	}
	round := float64(pick(hub, n-1, n))
	for v := range n {
		turn := float64(v) / round
		if hub && v > g.Sink() {
			turn -= 1 / round
		} else if !hub && g.Sink() >= 0 {
			turn += 0.5 - float64(g.Sink())/round
		}
		sin, cos := math.Sincos(2 * math.Pi * turn)
		places = append(places, pick(hub && v == g.Sink(), [2]float64{x, y}, [2]float64{x + radius*sin, y - radius*cos}))
	}
	return places, min(20, 0.36*radius, 0.8*radius*math.Sin(math.Pi/round))
}

// graph draws heavily the edge from each vertex to its parent, if it is given one.
func (p *Pen) graph(g *chips.Graph, state []int, places [][2]float64, size float64, parents []int, colour func(v int) color.RGBA) {
	for v, from := range places {
		neighbours := g.Neighbours(v)
		for i, w := range neighbours {
			first, to := slices.Index(neighbours, w), places[w]
			if w < v || i-first > 5 {
				continue
			}
			// Each further edge between the same two bends aside.
			aside := float64((i-first+1)/2*(1-(i-first)%2*2)) * 0.12
			heavy := parents != nil && i == first && (parents[v] == w || parents[w] == v)
			p.Line(pick(heavy, rust, silver), pick(heavy, 4, 1.5), from[0], from[1],
				(from[0]+to[0])/2+aside*(to[1]-from[1]), (from[1]+to[1])/2-aside*(to[0]-from[0]), to[0], to[1])
		}
	}
	for v, at := range places {
		if v == g.Sink() {
			p.Card(ink, at[0], at[1], 1.5*size, 1.5*size, "")
		} else {
			p.Disc(colour(v), at[0], at[1], size, state[v])
		}
	}
}

// Graph draws 1 to 24 states of a graph, as [Pen.Graph] does.
func Graph(title string, g *chips.Graph, states ...[]int) *Figure {
	return graphs(title, g, states, false)
}

// NumberedGraphs is [Graph] with "state 0", "state 1", … under the pictures.
func NumberedGraphs(title string, g *chips.Graph, states ...[]int) *Figure {
	return graphs(title, g, states, true)
}

func graphs(title string, g *chips.Graph, states [][]int, numbered bool) *Figure {
	f := gallery(title, g, states, numbered, func(p *Pen, state []int, x, y, radius float64) { p.Graph(g, state, x, y, radius) })
	f.description = pick(numbered, "The states are numbered from 0. ", "") + "From vertex 0 on, the beans are " + listed(states, ", then ")
	for _, state := range states {
		for v := 0; f.err == nil && v < len(state); v++ {
			if canFire(g, state, v) {
				return f.keyed(swatch{amber, "can fire"})
			}
		}
	}
	return f
}

// Burning draws the burning test on 1 to 24 stable states, with the edge that
// each vertex catches by. For a recurrent state those are a spanning tree.
func Burning(title string, g *chips.Graph, states ...[]int) *Figure {
	var told []string
	f := gallery(title, g, states, false, func(p *Pen, state []int, x, y, radius float64) {
		fire, err := g.Burn(state)
		if p.err = cmp.Or(p.err, err); err != nil {
			return
		}
		told = append(told, fmt.Sprint(state, pick(fire.Recurrent, " burns", " does not")))
		places, size := layOut(g, x, y, radius)
		p.graph(g, state, places, size, fire.From, func(v int) color.RGBA { return pick(fire.Round[v] < 0, mist, rust) })
	})
	f.description = "From vertex 0 on: " + listed(told, ", ")
	return f.keyed(swatch{rust, "burnt"}, swatch{mist, "never catches"}, swatch{ink, "the sink"})
}

func gallery(title string, g *chips.Graph, states [][]int, numbered bool, draw func(p *Pen, state []int, x, y, radius float64)) *Figure {
	err := within("the number of states", len(states), 1, maxStates)
	for _, state := range states {
		err = cmp.Or(err, checkState(g, state))
	}
	if err != nil {
		return failed(err)
	}
	abreast := max(2, min(6, 36/g.Size(), len(states)))
	side := min(fullWidth/float64(abreast), 120+14*float64(g.Size()))
	height := side + pick(numbered, 24.0, 0)
	return Draw(title, max(400, side*float64(abreast)), height*float64((len(states)-1)/abreast+1), func(p *Pen) {
		for i, state := range states {
			x, top := side*(float64(i%abreast)+0.5), height*float64(i/abreast)
			draw(p, state, x, top+side/2, 0.32*side)
			if numbered {
				p.Text(ink, x, top+side+6, 14, fmt.Sprint("state ", i))
			}
		}
	})
}
