package plots

import (
	"fmt"
	"image/color"

	"github.com/invariants/invariants/solvers/num"
	"github.com/invariants/invariants/solvers/sandpile"
)

// maxGrains keeps a sandpile's cells larger than a pixel, and quick to compute.
const maxGrains = 1 << 18

func drop(grains int) (*sandpile.Grid, error) {
	if err := within("the number of grains", grains, 0, maxGrains); err != nil {
		return nil, err
	}
	return sandpile.Drop(grains)
}

// Sandpile draws the grid at rest after up to 2^18 grains fall on its centre.
func Sandpile(grains int) *Figure {
	grid, err := drop(grains)
	if err != nil {
		return failed(err)
	}
	f := drawSandpile(grid, grid.Radius()+1)
	f.title = fmt.Sprintf("%s at rest, after %s", num.Counted(grains, "grain"), num.Counted(grid.Total(), "toppling"))
	return f
}

// Growing returns the frames of an animation in which a sandpile grows to the
// given size, up to 2^18 grains.
func Growing(grains int) []*Figure {
	const steps = 16
	full, err := drop(grains)
	if err != nil {
		return []*Figure{failed(err)}
	}
	var frames []*Figure
	for step := 1; step <= steps; step++ {
		// The radius follows the square root of the grains, so this grows it steadily.
		fallen := grains * step * step / (steps * steps)
		grid, err := drop(fallen)
		if err != nil {
			return []*Figure{failed(err)}
		}
		f := drawSandpile(grid, full.Radius()+1)
		f.title, f.note = "The pattern keeps its shape as it grows", num.Counted(fallen, "grain")
		frames = append(frames, f)
	}
	return frames
}

func drawSandpile(grid *sandpile.Grid, reach int) *Figure {
	key := []swatch{{mist, "0"}, {hex(0xf7bd5c), "1"}, {hex(0x4d93cf), "2"}, {hex(0x14234f), "3 grains"}}
	colour := func(x, y int) color.RGBA { return key[grid.At(x, y)].colour }
	f := lattice("x", "y", -reach, reach, colour, numbering(-reach, reach, grid.At, colour)).keyed(key...)
	if reach > maxRoomy {
		f.width, f.height = 600, 590
	}
	f.description = fmt.Sprintf("A pattern with the symmetry of a square, reaching %s from the centre, which holds %d", num.Counted(grid.Radius(), "cell"), grid.At(0, 0))
	return f
}
