package plots

import (
	"math"
	"math/cmplx"

	"gonum.org/v1/plot/vg"
)

// Here a place among the pixels is a complex number, x + iy, and a line or a
// polygon is a list of places.

func times(k float64, z complex128) complex128 { return complex(k*real(z), k*imag(z)) }

func cross(a, b complex128) float64 { return real(a)*imag(b) - imag(a)*real(b) }

// flatten returns the lines of a path, with its arcs and curves cut into short straight pieces.
func flatten(path vg.Path, place func(vg.Point) complex128) (lines [][]complex128) {
	var line []complex128
	curve := func(length float64, at func(t float64) complex128) {
		pieces := 4 + int(2*math.Sqrt(min(length, 1e4))) // so none strays by a tenth of a pixel
		for i := range pieces + 1 {
			line = append(line, at(float64(i)/float64(pieces)))
		}
	}
	for _, step := range path {
		to := place(step.Pos)
		switch {
		case step.Type == vg.CloseComp:
			if len(line) > 0 {
				line = append(line, line[0])
			}
		case step.Type == vg.ArcComp:
			on := func(t float64) complex128 {
				sin, cos := math.Sincos(step.Start + t*step.Angle)
				return place(step.Pos.Add(vg.Point{X: step.Radius * vg.Length(cos), Y: step.Radius * vg.Length(sin)}))
			}
			curve(cmplx.Abs(on(0)-to)*step.Angle*step.Angle, on)
		case step.Type == vg.MoveComp && len(line) > 0:
			lines, line = append(lines, line), []complex128{to}
		case step.Type == vg.CurveComp && len(line) > 0:
			hull, length := []complex128{line[len(line)-1]}, 0.0
			for _, control := range append(step.Control[:len(step.Control):len(step.Control)], step.Pos) {
				length += cmplx.Abs(place(control) - hull[len(hull)-1])
				hull = append(hull, place(control))
			}
			curve(length, func(t float64) complex128 { return bezier(hull, t) })
		default:
			line = append(line, to)
		}
	}
	return append(lines, line)
}

func bezier(hull []complex128, t float64) complex128 {
	if len(hull) == 1 {
		return hull[0]
	}
	return times(1-t, bezier(hull[:len(hull)-1], t)) + times(t, bezier(hull[1:], t))
}

// dashed cuts a line into dashes. The pattern's lengths are drawn and skipped by turns.
func dashed(line []complex128, pattern []float64, offset float64) (dashes [][]complex128) {
	const most = 1e6 // turns of the pattern: with more, the line might as well be solid
	period, length := 0.0, 0.0
	for _, part := range pattern {
		period += math.Abs(part)
	}
	for i := 1; i < len(line); i++ {
		length += cmplx.Abs(line[i] - line[i-1])
	}
	if len(line) == 0 || !(length < most*period) {
		return [][]complex128{line}
	}
	turn := 0
	left := math.Abs(pattern[0]) - math.Mod(math.Mod(offset, 2*period)+2*period, 2*period)
	next := func() {
		turn++
		left += math.Abs(pattern[turn%len(pattern)])
	}
	for left < 0 {
		next()
	}
	dash := line[:1:1]
	for i, to := range line[1:] {
		from, span := line[i], cmplx.Abs(to-line[i])
		for ; left < span; next() {
			cut := from + times(left/span, to-from)
			if turn%2 == 0 {
				dashes = append(dashes, append(dash, cut))
			}
			dash = []complex128{cut}
		}
		dash, left = append(dash, to), left-span
	}
	if turn%2 == 0 {
		dashes = append(dashes, dash)
	}
	return dashes
}

// widened returns polygons, all turning the same way, that cover a line drawn
// out to a radius on each side, with square ends and round corners.
func widened(line []complex128, radius float64) (shapes [][]complex128) {
	var last complex128 // across the last piece
	for start, i := 0, 1; i < len(line); i++ {
		from, to := line[start], line[i]
		if from == to || cmplx.Abs(to-from) < 1 && i < len(line)-1 { // overlapping slivers would darken the edges
			continue
		}
		start = i
		side := times(radius/cmplx.Abs(to-from), (to-from)*1i)
		shapes = append(shapes, []complex128{from - side, to - side, to + side, from + side})
		if bend := cmplx.Phase(side / last); last != 0 && math.Abs(bend)*radius > 0.02 { // fill the wedge outside the corner
			edge := -last
			if bend < 0 {
				edge = side
			}
			wedge, pieces := []complex128{from}, 1+int(math.Abs(bend)*math.Sqrt(min(radius, 100)))
			for j := range pieces + 1 {
				wedge = append(wedge, from+edge*cmplx.Rect(1, math.Abs(bend)*float64(j)/float64(pieces)))
			}
			shapes = append(shapes, wedge)
		}
		last = side
	}
	return shapes
}
