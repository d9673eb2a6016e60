package plots

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func drawn(t *testing.T, draw func(*Pen)) []mark {
	t.Helper()
	return marksOf(t, Draw("", 300, 200, draw))
}

func TestAnArrowStopsAtTheEdgesOfItsShapes(t *testing.T) {
	marks := drawn(t, func(p *Pen) {
		p.Card(mist, 150, 100, 300, 200, "")
		p.Disc(blue, 50, 100, 20, "")
		p.Arrow(ink, 50, 100, 200, 100)
		p.Card(blue, 200, 100, 60, 30, "")
	})
	tail, tip := marks[2].outline[0], marks[3].outline[0]
	if math.Abs(real(tail)-margin-70) > 0.1 || math.Abs(real(tip)-margin-170) > 0.1 {
		t.Errorf("it runs from %v to %v", tail, tip)
	}
}

func TestAnArrowInsideOneShapeIsLeftAlone(t *testing.T) {
	want := drawn(t, func(p *Pen) {
		p.add(func(p *Pen) { p.arrow(ink, 120, 90, 150, 100, 180, 110) })
	})
	got := drawn(t, func(p *Pen) {
		p.Arrow(ink, 120, 90, 180, 110)
		p.Card(mist, 150, 100, 300, 200, "")
		p.Disc(mist, 150, 100, 80, "")
	})
	if !slices.Equal(got[0].outline, want[0].outline) || !slices.Equal(got[1].outline, want[1].outline) {
		t.Errorf("got %v; want %v", got[:2], want)
	}
}

func TestLoopsAndOppositeArrowsKeepApart(t *testing.T) {
	f := Draw("", 300, 200, func(p *Pen) {
		p.Disc(blue, 70, 25, 20, "")
		p.Disc(blue, 200, 25, 20, "")
		p.LabelledArrow(ink, 70, 25, 200, 25, "there")
		p.LabelledArrow(ink, 200, 25, 70, 25, "back")
		p.LabelledArrow(ink, 70, 25, 70, 25, 1)
		p.LabelledArrow(ink, 70, 25, 70, 25, 2)
	})
	marks := marksOf(t, f)
	for i := 2; i < len(marks); i++ {
		for j := 2; j < i-(i-2)%3; j++ {
			if marks[i].touches(marks[j]) {
				t.Errorf("mark %d touches mark %d", i, j)
			}
		}
		if box := bounds(marks[i].outline); box.Min.X < margin || box.Max.Y > margin+200 {
			t.Errorf("mark %d is off the page, at %v", i, box)
		}
	}
	if tail, tip := marks[8].outline[0], marks[9].outline[0]; math.Abs(marks[0].gap(tail))+math.Abs(marks[0].gap(tip)) > 0.2 {
		t.Errorf("a loop runs from %v to %v", tail, tip)
	}
	if !strings.Contains(f.Description(), "there, back, 1, 2") {
		t.Error(f.Description())
	}
}

func TestTooManyArrowsAmongShapesAreRefused(t *testing.T) {
	_, err := Draw("", 9, 9, func(p *Pen) {
		for range 8000 {
			p.Disc(nil, 1, 1, 1, "")
			p.Arrow(nil, 1, 1, 5, 5)
		}
	}).Render()
	if err == nil || !strings.Contains(err.Error(), "8000 arrows among 8000 discs") {
		t.Error(err)
	}
}

func TestOddArrowsAreStillDrawn(t *testing.T) {
	f := Draw("", 9, 9, func(p *Pen) {
		p.Disc(nil, 0, 0, 0, "")
		p.Disc(nil, 50, 0, -30, "")
		p.Disc(nil, 90, 0, 30, "")
		p.Card(nil, 0, 90, 1e4, 1e-9, "")
		for _, x := range []float64{0, 1e-300, 50, 79.999, 90, 1e4} {
			p.Arrow(nil, 50, 0, x, 0)
			p.LabelledArrow(nil, x, 0, 50, 0, nil)
			p.Arrow(nil, x, 90, x, 90)
		}
	})
	if _, err := f.Render(); err != nil {
		t.Error(err)
	}
}
