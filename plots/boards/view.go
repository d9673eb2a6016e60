package boards

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/solvers/nim"
)

// A view draws positions for which the reader gave no drawing. It is chosen once, from
// the start and its moves, so that a click means the same thing all through a game.
type view struct {
	fields []int    // of a struct: the one that is drawn, or those that are heaps
	names  []string // of those heaps
	tiles  bool     // a list of numbers is a square of tiles
	anchor func(changed []cell) cell
}

// A look is a position as a view sees it: heaps, a grid or neither, and words for the rest.
type look struct {
	heaps []int
	grid  [][]string // "" is an empty cell
	note  string
}

const maxHeaps = 12

func isWhole(v reflect.Value) bool { return v.CanInt() || v.CanUint() }

func whole(v reflect.Value) int { return int(v.Convert(reflect.TypeFor[int]()).Int()) }

func isList(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func valueOf(position any) reflect.Value {
	v := reflect.ValueOf(position)
	for v.IsValid() && v.Kind() == reflect.Pointer && !display.Speaks(v) {
		v = v.Elem()
	}
	if !v.IsValid() {
		return reflect.ValueOf(struct{}{})
	}
	return display.Open(v)
}

func viewOf[P any](start P, openings []P) *view {
	w, v := &view{}, valueOf(start)
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		field, rises, falls := display.Open(v.Field(i)), false, false
		if !isWhole(field) {
			if part := w.part(field); part.heaps != nil || part.grid != nil {
				w.fields, w.names = []int{i}, nil
				break
			}
			continue
		}
		for _, p := range openings {
			if after := valueOf(p); after.Type() == v.Type() {
				change := whole(display.Open(after.Field(i))) - whole(field)
				rises, falls = rises || change > 0, falls || change < 0
			}
		}
		if falls && !rises { // and so it is no score or limit
			w.fields, w.names = append(w.fields, i), append(w.names, v.Type().Field(i).Name)
		}
	}
	numbers := slices.Sorted(slices.Values(w.numbers(w.drawn(v))))
	side := int(math.Sqrt(float64(len(numbers))))
	w.tiles = side >= 3 && side*side == len(numbers) && numbers[0] == 0 && numbers[len(numbers)-1] == len(numbers)-1 && len(slices.Compact(numbers)) == side*side

	var changes [][]cell
	for _, p := range openings {
		changes = append(changes, changed(w.look(start).grid, w.look(p).grid))
	}
	w.anchor = anchorOf(changes)
	return w
}

// drawn returns the part of a position that has a picture, unless that is several fields.
func (w *view) drawn(v reflect.Value) reflect.Value {
	if v.Kind() == reflect.Struct && w.fields != nil && w.names == nil {
		return display.Open(v.Field(w.fields[0]))
	}
	return v
}

func (w *view) numbers(v reflect.Value) (all []int) {
	for i := 0; isList(v) && i < v.Len() && isWhole(v.Index(i)); i++ {
		all = append(all, whole(v.Index(i)))
	}
	return all
}

func (w *view) part(v reflect.Value) look {
	numbers := w.numbers(v)
	isText := isList(v) && slices.Contains([]reflect.Kind{reflect.Uint8, reflect.Int32}, v.Type().Elem().Kind()) && numbers != nil && slices.Min(numbers) >= ' '
	switch {
	case isWhole(v):
		return look{heaps: []int{whole(v)}}
	case w.tiles && numbers != nil:
		return look{grid: slices.Collect(slices.Chunk(rowOf(v), int(math.Sqrt(float64(len(numbers))))))}
	case numbers != nil && len(numbers) <= maxHeaps && !isText:
		return look{heaps: numbers}
	}
	return look{grid: gridOf(v)}
}

func (w *view) look(position any) (l look) {
	v := valueOf(position)
	if l = w.part(w.drawn(v)); v.Kind() == reflect.Struct && w.names != nil {
		for _, i := range w.fields {
			l.heaps = append(l.heaps, whole(display.Open(v.Field(i))))
		}
	}
	if l.heaps == nil && l.grid == nil {
		return look{note: cmp.Or(display.Words(position), `""`)}
	}
	var rest []string
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if !slices.Contains(w.fields, i) {
			rest = append(rest, v.Type().Field(i).Name+" = "+display.Words(display.Open(v.Field(i)).Interface()))
		}
	}
	l.note = strings.Join(rest, ", ")
	return l
}

// option names a move by what it changes in the picture, if it can.
func (w *view) option(from, to any) option {
	a, b := w.look(from), w.look(to)
	if i, count := firstChange(a.heaps, b.heaps); count == 1 && b.heaps[i] < a.heaps[i] {
		if w.names != nil {
			return option{name: fmt.Sprintf("take %d from %s, leaving %d", a.heaps[i]-b.heaps[i], w.names[i], b.heaps[i])}
		}
		return option{name: nim.Move[int]{Heap: i, From: a.heaps[i], To: b.heaps[i]}.String()}
	}
	return w.gridOption(a.grid, b.grid)
}

// sketch returns the size and the drawing of the present position.
func (m *match[P]) sketch() (width, height float64, draw func(*plots.Pen, Scene[P])) {
	start, now := m.view.look(m.Start), m.view.look(m.scene.Now)
	picture := func(*plots.Pen, Scene[P]) {}
	if now.heaps != nil {
		rows := newHeapRows(start.heaps, now.heaps, m.view.names, 0, widest)
		width, height = rows.width, rows.height
		picture = func(pen *plots.Pen, s Scene[P]) {
			drawHeaps(pen, rows, s, func(p P) []int { return m.view.look(p).heaps })
		}
	} else if now.grid != nil {
		others := [][][]string{start.grid}
		for _, next := range m.scene.Next {
			others = append(others, m.view.look(next).grid)
		}
		g := newGrid(now.grid, others)
		width, height = g.width, g.height
		picture = func(pen *plots.Pen, s Scene[P]) { drawGrid(pen, g, s, m.view) }
	}
	const perLine, leading = 56, 22
	lines := slices.Collect(slices.Chunk([]rune(oneLine(now.note, 8*perLine)), perLine))
	if m.aim != "" {
		lines = slices.AppendSeq(lines, slices.Chunk([]rune(oneLine("The goal: "+m.aim, 4*perLine)), perLine))
	}
	top := height
	return max(width, narrowest), top + leading*float64(len(lines)), func(pen *plots.Pen, s Scene[P]) {
		picture(pen, s)
		for i, line := range lines {
			pen.TextFrom(plots.Ink, 0, top+leading*(float64(i)+0.6), 14, string(line))
		}
	}
}
