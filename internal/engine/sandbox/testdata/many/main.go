// Command many runs one cell four times.
package main

import (
	"fmt"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/plots"
	"github.com/invariants/invariants/plots/show"
)

func cell() {
	n := show.Slider("n", 0, 9, 1)
	show.Require(n > 0, "no heap")
	fmt.Println("heap", n)
	show.Plot(plots.Heaps(n, 2))
}

func main() {
	for _, n := range []string{"3", "0", "5", "3"} {
		display.Run(map[string]string{"n": n}, nil, cell)
	}
}
