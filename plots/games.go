package plots

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/puzzle"
)

// Losing draws which positions of a game are lost for the player to move, as [Marks] does.
// The function position makes one from the two numbers x and y, which are below side.
func Losing[P any](rules *puzzle.Rules[P], x, y string, side int, position func(x, y int) P) *Figure {
	if position == nil {
		return noFunction("Losing")
	}
	var err error
	outcomes, draws := map[[2]int]puzzle.Outcome{}, false
	f := Marks("The player to move loses on the dark cells", x, y, side, func(x, y int) bool {
		if err == nil {
			outcomes[[2]int{x, y}], err = rules.Outcome(position(x, y))
		}
		draws = draws || outcomes[[2]int{x, y}] == puzzle.Draw
		return outcomes[[2]int{x, y}] == puzzle.Lose
	})
	if f.err = cmp.Or(f.err, err); f.err == nil && draws {
		f.panels = lattice(x, y, square(0, side-1), func(x, y int) color.RGBA {
			return map[puzzle.Outcome]color.RGBA{puzzle.Lose: blue, puzzle.Draw: green, puzzle.Win: mist}[outcomes[[2]int{x, y}]]
		}).panels
		f.description += ". Some others are draws"
		f.keyed(swatch{blue, "losing"}, swatch{green, "a draw"}, swatch{mist, "winning"})
	}
	return f
}

// maxNodes is how many positions a game's graph has room for.
const maxNodes = 60

// A vertex is a position in a game's graph.
type vertex struct {
	label   string
	outcome puzzle.Outcome
	next    []int
	level   int
	x, y, w float64
}

// GameGraph draws all the positions that can follow a start, up to 60, with an arrow for each move.
// It colours the positions by who wins, and picks out the winning moves.
func GameGraph[P any](rules *puzzle.Rules[P], start P) *Figure {
	met := 0
	if _, err := rules.PathTo(start, func(P) bool { met++; return met > maxNodes }); err != nil {
		return failed(err)
	} else if met > maxNodes {
		return refuse("this picture has room for %d positions, and %.60s leads to more; start from a smaller one", maxNodes, display.Words(start))
	}
	positions, err := rules.Reachable(start)
	vertices := make([]vertex, len(positions))
	for i := 0; i < len(positions) && err == nil; i++ {
		v := &vertices[i]
		v.label = strings.ReplaceAll(display.Words(positions[i]), "\n", " / ")
		options, _ := rules.Moves(positions[i]) // the search has called it without fault
		for _, option := range options {
			simplest, _ := rules.Simplest(option)
			if j := slices.IndexFunc(positions, func(p P) bool { return puzzle.Equal(p, simplest) }); j >= 0 && !slices.Contains(v.next, j) {
				v.next = append(v.next, j)
			}
		}
		v.outcome, err = rules.Outcome(positions[i])
	}
	if err != nil {
		return failed(err)
	}
	return drawGame(vertices)
}

// layOutGame puts each position below all that lead to it. If play can loop, that
// cannot be done, and each goes as far down as it is from the start. The nearest come first.
func layOutGame(vertices []vertex) (height float64) {
	for range vertices {
		for i, v := range vertices {
			for _, j := range v.next {
				if j != i {
					vertices[j].level = max(vertices[j].level, v.level+1)
				}
			}
		}
	}
	if slices.ContainsFunc(vertices, func(v vertex) bool { return v.level >= len(vertices) }) {
		for j := range vertices {
			vertices[j].level = 0
			if i := slices.IndexFunc(vertices[:j], func(v vertex) bool { return slices.Contains(v.next, j) }); i >= 0 {
				vertices[j].level = vertices[i].level + 1
			}
		}
	}
	levels := make([][]int, 1+slices.MaxFunc(vertices, func(a, b vertex) int { return a.level - b.level }).level)
	for i, v := range vertices {
		levels[v.level] = append(levels[v.level], i)
	}
	rise := max(32, min(72, 700/float64(len(levels))))
	centre := min(fullWidth/2, 60+80*float64(len(slices.MaxFunc(levels, func(a, b []int) int { return len(a) - len(b) }))))
	for _, level := range levels {
		pitch := min(160, fullWidth/float64(len(level)))
		for k, i := range level {
			v := &vertices[i]
			v.x, v.y = centre+pitch*(float64(k)-float64(len(level)-1)/2), 14+rise*float64(v.level)
			v.w = min(float64(labelFont.sized(13).width(v.label))+16, pitch-6, 200)
		}
	}
	return 50 + rise*float64(len(levels)-1)
}

func drawGame(vertices []vertex) *Figure {
	height := layOutGame(vertices)
	colours := map[puzzle.Outcome]color.RGBA{puzzle.Lose: blue, puzzle.Draw: green, puzzle.Win: paleAmber}
	key := []swatch{{blue, "losing"}, {paleAmber, "winning"}, {rust, "a winning move"}}
	var losing []string
	draws := 0
	for _, v := range vertices {
		if draws += pick(v.outcome == puzzle.Draw, 1, 0); v.outcome == puzzle.Lose {
			losing = append(losing, v.label)
		}
	}
	all := fmt.Sprintf("%s from %s", num.Counted(len(vertices), "position"), titleFont.shorten(vertices[0].label, 300))
	title := fmt.Sprintf("Of the %s, %d %s losing", all, len(losing), pick(len(losing) == 1, "is", "are"))
	description := "The losing ones are " + cmp.Or(listed(losing, ", "), "none")
	if draws == len(vertices) { // as in most puzzles for one player
		title, description, key, colours[puzzle.Draw] = "The "+all, "Arrows show the moves. Play can always go on", nil, paleBlue
	} else if draws > 0 {
		key = append(key, swatch{green, "a draw"})
	}
	return diagram(title, "", description, height, func(p *Pen) {
		for _, winning := range []bool{false, true} {
			for _, from := range vertices {
				for _, j := range from.next {
					if to := vertices[j]; winning == (to.outcome == puzzle.Lose) {
						drawMove(p, pick(winning, rust, silver), from, to, vertices)
					}
				}
			}
		}
		for _, v := range vertices {
			p.badge(colours[v.outcome], labelFont.sized(13), v.x, v.y, v.w, 22, labelFont.sized(9).shorten(v.label, 170))
		}
	}).keyed(key...)
}

// drawMove draws an arrow with the least bend that keeps it clear of the other positions.
func drawMove(p *Pen, c color.RGBA, from, to vertex, all []vertex) {
	if from.level == to.level { // an arc underneath, which is a small loop if the move changes nothing
		side := math.Copysign(7, to.x-from.x)
		p.arrow(c, from.x+side, from.y+11, (from.x+to.x)/2, from.y+pick(side > 0, 54.0, 34), to.x-side, to.y+12)
		return
	}
	down := math.Copysign(1, to.y-from.y)
	y0, y1 := from.y+11*down, to.y-12*down
	var best [3]float64
	fewest := math.MaxInt
	for try := pick(down > 0, 0, 1); try < 24 && fewest > 0; try++ { // a move back never lies on the move there
		via := (from.x+to.x)/2 + 36*float64((try+1)/2*(try%2*2-1))
		x0, x1 := from.x+max(-from.w/2, min(from.w/2, (via-from.x)/6)), to.x+max(-to.w/2, min(to.w/2, (via-to.x)/6))
		hits := 0
		for t := 0.0; t <= 1; t += 1.0 / 128 {
			x, y := (1-t)*(1-t)*x0+2*t*(1-t)*via+t*t*x1, y0+t*(y1-y0)
			if x < 0 || x > fullWidth || slices.ContainsFunc(all, func(v vertex) bool {
				return v.level != from.level && v.level != to.level && math.Abs(x-v.x) < v.w/2+6 && math.Abs(y-v.y) < 16
			}) {
				hits++
			}
		}
		if hits < fewest {
			best, fewest = [3]float64{x0, via, x1}, hits
		}
	}
	p.arrow(c, best[0], y0, best[1], (y0+y1)/2, best[2], y1)
}
