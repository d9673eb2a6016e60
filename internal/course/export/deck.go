package export

import (
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/lesson"
)

// Sizes, in lines of text.
const (
	slideLines = 14 // fill a slide well
	listLines  = 26 // are the most that a list or a table keeps on one slide
	mostLines  = 40 // are the most that can be read, and an author's slide may have a tenth more in two columns
)

// A slide is what is on the screen at once.
type slide struct {
	Parts []part
	Notes []render.Block // for the teacher, shown on request
	Steps int            // how many fragments it has
}

// A part is a block that appears after Step presses of the clicker.
type part struct {
	render.Block
	Step int

	lines  int
	waits  bool // for the clicker
	stays  bool // with the part before it, as a fragment does
	goesOn bool // from a list or a table that filled the slide before
	notes  []render.Block
}

// Slides cuts a lesson into slides, by the slide type in each cell's metadata.
// A subslide is simply the next slide, and a cell tagged teacher is a note.
func (p *page) Slides() (slides []slide) {
	starts := func(c cell) bool {
		return lesson.SlideType(c.Cell) == "slide" || lesson.SlideType(c.Cell) == "subslide"
	}
	marked := slices.ContainsFunc(p.Cells, starts)
	var parts []part
	var early []render.Block // notes that come before any part
	for _, c := range p.Cells {
		switch {
		case lesson.SlideType(c.Cell) == "skip", !marked && lesson.Tagged(c.Cell, lesson.SetupTag):
		case c.isAside() && parts == nil:
			early = append(early, c.Blocks...)
		case c.isAside():
			parts[len(parts)-1].notes = append(parts[len(parts)-1].notes, c.Blocks...)
		case starts(c) && parts != nil:
			slides, parts = append(slides, share(parts, marked)...), c.parts()
		default:
			parts = append(parts, c.parts()...)
		}
	}
	if parts != nil || slides == nil {
		slides = append(slides, share(parts, marked)...)
	}
	slides[0].Notes = append(early, slides[0].Notes...)
	return slides
}

func (c cell) isAside() bool { return c.IsNote() || lesson.SlideType(c.Cell) == "notes" }

func (c cell) parts() (parts []part) {
	fragment := lesson.SlideType(c.Cell) == "fragment"
	for _, block := range c.Blocks {
		if block.Kind == render.Code && c.HidesCode() {
			continue
		}
		pieces := []render.Block{block}
		if block.Lines() > listLines {
			pieces = block.Split(slideLines)
		}
		for i, piece := range pieces {
			// A cell that is a solution waits for the clicker, as does what follows a guess.
			waits := len(parts) == 0 && (fragment || c.isSolution()) || len(parts) > 0 && piece.Held && !parts[len(parts)-1].Held
			parts = append(parts, part{Block: piece, lines: piece.Lines(), waits: waits, stays: fragment, goesOn: i > 0})
		}
	}
	return parts
}

// need returns how many lines a slide must have room for to show the largest part of a cell.
func (c cell) need() (lines int) {
	if c.isAside() || lesson.SlideType(c.Cell) == "skip" {
		return 0
	}
	for _, p := range c.parts() {
		lines = max(lines, p.Need())
	}
	return lines
}

// share puts parts on as many slides as they need. What an author chose for one slide stays so, if it can be read.
func share(parts []part, chosen bool) []slide {
	chosen = chosen && height(parts) <= mostLines*11/10
	slides := []slide{{}}
	for _, p := range parts {
		if last := slides[len(slides)-1]; p.goesOn || !chosen && last.endsBefore(p) {
			slides = append(slides, slide{})
		}
		last := &slides[len(slides)-1]
		if p.waits && (len(last.Parts) > 0 || !p.stays) {
			last.Steps++
		}
		p.Step = last.Steps
		last.Parts, last.Notes = append(last.Parts, p), append(last.Notes, p.notes...)
	}
	return slides
}

func height(parts []part) (lines int) {
	for _, p := range parts {
		if p.Kind != render.Heading {
			lines += p.lines
		}
	}
	return lines
}

// endsBefore decides where to cut when the author has not: before a heading,
// after a code cell's output, and when the prose would not fit.
func (s slide) endsBefore(next part) bool {
	used := height(s.Parts)
	switch {
	case used == 0:
		return false
	case next.stays, next.Kind == render.Output, strings.HasPrefix(string(next.HTML), "<details"):
		return used+next.lines > mostLines
	case next.Kind == render.Heading, slices.ContainsFunc(s.Parts, func(p part) bool { return p.Kind == render.Output }):
		return true
	case next.Kind == render.Code: // which can stand beside the prose that leads to it
		return used > slideLines/2
	}
	return used+next.lines > slideLines
}
