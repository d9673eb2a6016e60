package engine

import (
	"fmt"
	"testing"
)

// BenchmarkEditedFigure is the first row of scripts/bench with no Jupyter, for profiling.
func BenchmarkEditedFigure(b *testing.B) {
	s, err := Open(".")
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close() //nolint:errcheck
	edit := 0
	run := func() {
		edit++
		if _, err := s.Run(b.Context(), fmt.Sprintf("%%%%\nfmt.Println(%d)\nshow.Plot(plots.SpaceTime(show.Slider(`beans`, 1, 200, 25)))", edit)); err != nil {
			b.Fatal(err)
		}
	}
	for run(); b.Loop(); {
		run()
	}
}
