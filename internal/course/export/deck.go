package export

import (
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/lesson"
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
}

// Slides cuts a lesson into slides, by the slide type in each cell's metadata.
// A subslide is simply the next slide, and a cell tagged teacher is a note.
func (p *page) Slides() []slide {
	marked := slices.ContainsFunc(p.Cells, func(c cell) bool {
		return lesson.SlideType(c.Cell) == "slide" || lesson.SlideType(c.Cell) == "subslide"
	})
	slides := []slide{{}}
	cut := func() {
		if len(slides[len(slides)-1].Parts) > 0 {
			slides = append(slides, slide{})
		}
	}
	for _, c := range p.Cells {
		kind := lesson.SlideType(c.Cell)
		switch {
		case kind == "skip", !marked && lesson.Tagged(c.Cell, lesson.SetupTag):
			continue
		case kind == "notes", c.IsNote():
			last := &slides[len(slides)-1]
			last.Notes = append(last.Notes, c.Blocks...)
			continue
		case kind == "slide", kind == "subslide":
			cut()
		}
		if c.HidesCode() {
			c.Blocks = slices.DeleteFunc(slices.Clone(c.Blocks), func(b render.Block) bool { return b.Kind == render.Code })
		}
		for i, block := range c.Blocks {
			if !marked && kind != "fragment" && slides[len(slides)-1].endsBefore(block) {
				cut()
			}
			last := &slides[len(slides)-1]
			// A cell that is a solution waits for the clicker, as does what follows a guess.
			revealed := i > 0 && block.Held && !c.Blocks[i-1].Held
			if revealed || i == 0 && (kind == "fragment" && len(last.Parts) > 0 || c.isSolution()) {
				last.Steps++
			}
			last.Parts = append(last.Parts, part{block, last.Steps})
		}
	}
	return slides
}

// slideLines is about how many lines of text fill a slide.
const slideLines = 14

// endsBefore decides where to cut a lesson that has no slide types: before a
// heading, after a code cell's output, and when the prose would not fit.
func (s slide) endsBefore(next render.Block) bool {
	used, ran := 0, false
	for _, p := range s.Parts {
		if p.Kind != render.Heading {
			used += lines(p.Block)
		}
		ran = ran || p.Kind == render.Output
	}
	switch {
	case used == 0, next.Kind == render.Output, strings.HasPrefix(string(next.HTML), "<details"):
		return false
	case next.Kind == render.Heading, ran:
		return true
	case next.Kind == render.Code: // which can stand beside the prose that leads to it
		return used > slideLines/2
	}
	return used+lines(next) > slideLines
}

// lines estimates the height of a block.
func lines(b render.Block) int {
	if b.Kind == render.Code {
		return 1 + strings.Count(string(b.HTML), "\n")
	}
	letters := 0
	for piece := range strings.SplitSeq(string(b.HTML), "<") {
		letters += len([]rune(piece[strings.IndexByte(piece, '>')+1:]))
	}
	return 2 + letters/90 + strings.Count(string(b.HTML), "<li") + strings.Count(string(b.HTML), "<tr")
}
