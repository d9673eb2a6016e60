package plots

import (
	"fmt"
	"hash/crc32"
	"math"
	"math/bits"
	"math/cmplx"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/invariants/invariants/solvers/automaton"
)

// Remainders accepts the multiples of n.
func Remainders(n int) automaton.Automaton {
	a := automaton.Automaton{Names: []string{"n"}}
	for r := range n {
		a.States = append(a.States, automaton.State{Accepts: r == 0, Next: map[string]int{"0": 2 * r % n, "1": (2*r + 1) % n}})
	}
	return a
}

// evenColumns accepts the losing positions of Nim.
func evenColumns(heaps int) automaton.Automaton {
	next := map[string]int{}
	for code := range uint(1) << heaps {
		if bits.OnesCount(code)%2 == 0 {
			next[fmt.Sprintf("%0*b", heaps, code)] = 0
		}
	}
	return automaton.Automaton{States: []automaton.State{{Accepts: true, Next: next}}}
}

// seeded has a path through all its states, and some percentage of the other columns lead somewhere at random.
func seeded(seed, states, numbers, percent int) (a automaton.Automaton) {
	random := rand.New(rand.NewSource(int64(seed)))
	for i := range states {
		s := automaton.State{Accepts: random.Intn(3) == 0, Next: map[string]int{}}
		for code := range 1 << numbers {
			if random.Intn(100) < percent {
				s.Next[fmt.Sprintf("%0*b", numbers, code)] = random.Intn(states)
			}
		}
		s.Next[fmt.Sprintf("%0*b", numbers, random.Intn(1<<numbers))] = (i + 1) % states
		a.States = append(a.States, s)
	}
	return a
}

// A mark is something that was painted, with the words that were then written.
type mark struct {
	outline []complex128
	filled  bool
	words   []string
}

// A witness is a canvas that keeps the marks made on it.
type witness struct {
	*raster
	marks []mark
}

func (w *witness) keep(path vg.Path, filled bool) {
	outline := flatten(path, func(p vg.Point) complex128 { return complex(float64(p.X), float64(p.Y)) })[0]
	w.marks = append(w.marks, mark{outline: outline, filled: filled})
}

func (w *witness) Fill(path vg.Path) { w.keep(path, true) }

func (w *witness) Stroke(path vg.Path) {
	if w.width > 0 { // a hidden axis has none
		w.keep(path, false)
	}
}

func (w *witness) FillString(_ font.Face, _ vg.Point, s string) {
	if last := len(w.marks) - 1; last >= 0 {
		w.marks[last].words = append(w.marks[last].words, strings.Split(s, ", ")...)
	}
}

func marksOf(t *testing.T, f *Figure) []mark {
	t.Helper()
	w, bare := &witness{raster: newRaster(1, 1)}, *f
	bare.key = nil
	if _, err := bare.paint(w); err != nil {
		t.Fatal(err)
	}
	return w.marks
}

// touches reports whether two marks' outlines cross, or one is partly inside the other, which must be convex if it is filled.
func (m mark) touches(other mark) bool {
	inside := func(z complex128, m mark) bool {
		var left, right bool
		for i, b := range m.outline[1:] {
			turn := cross(b-m.outline[i], z-b)
			left, right = left || turn > 1e-6, right || turn < -1e-6
		}
		return m.filled && left != right
	}
	if !bounds(m.outline).Overlaps(bounds(other.outline)) {
		return false
	}
	for i, b := range m.outline[1:] {
		for j, d := range other.outline[1:] {
			if a, c := m.outline[i], other.outline[j]; cross(b-a, c-a)*cross(b-a, d-a) < 0 && cross(d-c, a-c)*cross(d-c, b-c) < 0 {
				return true
			}
		}
	}
	return slices.ContainsFunc(m.outline, func(z complex128) bool { return inside(z, other) }) || inside(other.outline[0], m)
}

// gap is how far a place is outside a disc.
func (m mark) gap(z complex128) float64 {
	rim, opposite := m.outline[0], m.outline[len(m.outline)/2]
	return cmplx.Abs(z-(rim+opposite)/2) - cmplx.Abs(rim-opposite)/2
}

// checkDiagram reads the automaton back from what is painted: a shaft, a head and a label
// for each arrow, and then a disc and a ring for each state.
func checkDiagram(t *testing.T, a automaton.Automaton, f *Figure) {
	t.Helper()
	marks := marksOf(t, f)
	arrows, columns := len(marks)-2*len(a.States), 0
	stateAt := func(z complex128) int {
		for state := range a.States {
			if math.Abs(marks[arrows+2*state].gap(z)) < 0.5 {
				return state
			}
		}
		return -1
	}
	for i := 0; i < arrows; i += 3 {
		from, to := stateAt(marks[i].outline[0]), stateAt(marks[i+1].outline[0])
		if from != to && from >= 0 && !marks[i].touches(marks[i+2]) {
			t.Errorf("the label %v is off its arrow", marks[i+2].words)
		}
		for _, column := range marks[i+2].words {
			if next, ok := a.States[max(from, 0)].Next[column]; from >= 0 && ok && next == to {
				columns++
			} else if column != "start" || to != 0 {
				t.Errorf("an arrow for %s leads from %d to %d", column, from, to)
			}
		}
		for j, other := range marks {
			for part, mine := range marks[i : i+3] {
				shafts := part == 0 && !other.filled && from != to && from >= 0 // only these may cross, not loops
				ownState := part < 2 && (j == arrows+2*to || from >= 0 && j == arrows+2*from)
				ring, own := j >= arrows && !other.filled, j == i || j == i+part || part == 0 && j/3 == i/3 && j < arrows
				if !shafts && !ownState && !ring && !own && mine.touches(other) {
					t.Errorf("part %d of the arrow from %d to %d touches mark %d", part, from, to, j)
				}
			}
		}
	}
	for _, s := range a.States {
		columns -= len(s.Next)
	}
	if columns != 0 || f.width > fullWidth {
		t.Errorf("%d columns are missing, and the width is %v", -columns, f.width)
	}
}

func isTable(f *Figure) bool { return strings.Contains(f.note, "first row") }

func TestFamiliarAutomataAreDrawnCleanly(t *testing.T) {
	t.Parallel()
	named := Remainders(5)
	for i, name := range []string{"0,1,1", "even so far", strings.Repeat("long ", 99), "\n", "⊕"} {
		named.States[i].Name = name
	}
	all := []automaton.Automaton{named, {States: make([]automaton.State, 3)}}
	for n := 1; n <= 20; n++ {
		all = append(all, Remainders(n), evenColumns(1+n%7))
	}
	for _, a := range all {
		if f := Automaton(a); isTable(f) {
			t.Errorf("this is a table:\n%v", a)
		} else {
			checkDiagram(t, a, f)
		}
	}
}

func TestNothingCollidesInSeededAutomata(t *testing.T) {
	t.Parallel()
	const count = 152
	tables := 0
	for seed := range count {
		kind := [][2]int{{1, 100}, {2, 30}, {2, 60}, {3, 25}}[seed%4]
		a := seeded(seed, 2+seed%19, kind[0], kind[1])
		if f := Automaton(a); isTable(f) {
			tables++
		} else {
			checkDiagram(t, a, f)
		}
	}
	if t.Logf("%d of %d are tables", tables, count); tables > count/20 {
		t.Error("that is too many")
	}
}

// Stored pictures depend on the layout, so it must be the same on every machine.
func TestTheLayoutIsAlwaysTheSame(t *testing.T) {
	m, _ := newMachine(seeded(1, 13, 2, 50))
	links := m.links()
	at := arrange(13, 17, links)
	if got := crc32.ChecksumIEEE(fmt.Append(nil, at, links)); got != 1678532459 {
		t.Errorf("the layout's checksum is %d", got)
	}
}

func TestAFigureKeepsTheAutomatonAsItWas(t *testing.T) {
	a := Remainders(30)
	f, want := Automaton(a), marksOf(t, Automaton(a))
	a.States[0].Next["1"] = 99
	if got := marksOf(t, f); !isTable(f) || !slices.EqualFunc(got, want, func(a, b mark) bool { return slices.Equal(a.words, b.words) }) {
		t.Error("the table changed")
	}
}

func BenchmarkAutomaton(b *testing.B) {
	for name, a := range map[string]automaton.Automaton{
		"7 states": Remainders(7), "13 states": seeded(1, 13, 2, 50), "19 states": Remainders(19),
		"20 states": seeded(1, 20, 2, 55), "20 states, tabled": seeded(1, 20, 2, 100),
	} {
		b.Run(name+"/layout", func(b *testing.B) {
			for b.Loop() {
				Automaton(a)
			}
		})
		b.Run(name+"/painted", func(b *testing.B) {
			for b.Loop() {
				if _, err := Automaton(a).Render(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
