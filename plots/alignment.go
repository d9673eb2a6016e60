package plots

import (
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/tiles"
)

// solidRow makes a drawable row from tile values, without its empty cells.
func solidRow(values []int) (tiles.Row, error) {
	return newRow(slices.DeleteFunc(slices.Clone(values), func(v int) bool { return v == 0 }))
}

// Ruler lays tiles end to end, each as long as its value, over the slots that
// tiles of its size can fill. The values may add up to 128.
func Ruler(values ...int) *Figure {
	row, err := solidRow(values)
	if err != nil {
		return failed(err)
	}
	if err := within("the total of the tiles", total(values), 2, 128); err != nil {
		return failed(err)
	}
	top := 1
	for 1<<top < total(values) {
		top++
	}
	var misfits []string
	offsets := make([]int, len(row)+1)
	for i, tile := range row {
		offsets[i+1] = offsets[i] + 1<<tile
		if offsets[i]%(1<<tile) != 0 {
			misfits = append(misfits, fmt.Sprintf("the %v at offset %d", tile, offsets[i]))
		}
	}

	p := axes("offset: the total of the tiles to the left", "tile")
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, float64(int(1)<<top), 0.5, float64(top)+0.5
	var across, up plot.ConstantTicks
	for offset := 0; offset <= 1<<top; offset += max(2, 1<<top/16) {
		across = append(across, plot.Tick{Value: float64(offset), Label: whole(offset)})
	}
	for level := 1; level <= top; level++ {
		up = append(up, plot.Tick{Value: float64(level), Label: whole(1 << level)})
	}
	p.X.Tick.Marker, p.Y.Tick.Marker = across, up
	p.Add(sketch(func(pen *Pen) {
		unit := float64(pen.x(1) - pen.x(0))
		for level := 1; level <= top; level++ {
			size := float64(int(1) << level)
			for start := 0.0; start < p.X.Max; start += size {
				pen.card(mist, start+size/2, float64(level), unit*size-min(4, unit/2), 32)
			}
		}
		for i, tile := range row {
			size := float64(int(1) << tile)
			fill := pick(offsets[i]%(1<<tile) == 0, blue, amber)
			pen.badge(fill, labelFont.strong(), float64(offsets[i])+size/2, float64(tile), unit*size-min(4, unit/2), 24, tile.String())
		}
	}))
	f := &Figure{width: fullWidth, height: 46 + 38*vg.Length(top), panels: []*plot.Plot{p}}
	f.title = fmt.Sprintf("%v: every tile sits in a slot of its own size", spelled(row))
	if len(misfits) > 0 {
		f.title = fmt.Sprintf("%v: %s straddles two slots", spelled(row), misfits[0])
	}
	f.description = fmt.Sprintf("The tiles start at offsets %s. Out of place: %s", listed(offsets[:len(row)], ", "), listed(misfits, ", "))
	return f.keyed(swatch{mist, "slot"}, swatch{blue, "tile in a slot"}, swatch{amber, "tile out of place"})
}

// MergeTree draws how up to 20 tiles merge freely into one.
func MergeTree(values ...int) *Figure {
	row, err := solidRow(values)
	if err != nil {
		return failed(err)
	}
	type node struct {
		tile     tiles.Tile
		x        float64
		children []*node
	}
	// Merging equal neighbours from the left, as soon as they appear, builds the
	// tree whenever there is one.
	var nodes, stack []*node
	pitch := min(80, fullWidth/float64(len(row)))
	for i, tile := range row {
		next := &node{tile: tile, x: pitch * (float64(i) + 0.5)}
		for nodes = append(nodes, next); len(stack) > 0 && stack[len(stack)-1].tile == next.tile; nodes = append(nodes, next) {
			left := stack[len(stack)-1]
			stack, next = stack[:len(stack)-1], &node{next.tile + 1, (left.x + next.x) / 2, []*node{left, next}}
		}
		stack = append(stack, next)
	}
	if len(stack) > 1 {
		return refuse("the row %v has no merge tree: it does not merge into one tile", spelled(row))
	}
	root := stack[0].tile
	const level = 58.0
	title := fmt.Sprintf("%v merges into %v along one tree", spelled(row), root)
	description := fmt.Sprintf("A binary tree with the row's tiles as its leaves and %s", num.Counted(len(row)-1, "merge"))
	return diagram(title, "The row's own tiles are outlined", description, level*float64(root-slices.Min(row))+tileRow, func(p *Pen) {
		y := func(n *node) float64 { return tileRow/2 + level*float64(root-n.tile) }
		for _, n := range nodes {
			for _, child := range n.children {
				p.line(slate, 1.5, n.x, y(n), child.x, y(child))
			}
		}
		w := min(50, pitch-7)
		for _, n := range nodes {
			if n.children == nil {
				p.card(ink, n.x, y(n), w+4, tileRow-4)
			}
			p.Tile(n.tile, n.x, y(n), w, tileRow-8)
		}
	})
}
