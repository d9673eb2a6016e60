package show_test

import "github.com/invariants/invariants/plots/show"

// Outside a notebook everything prints as text, and a control gives its default.
func Example() {
	last := show.Slider("last", 1, 20, 3)
	table := show.NewTable("n", "square", "even?")
	for n := range show.Progress("squaring", last) {
		table.Row(n+1, (n+1)*(n+1), n%2 == 1)
	}
	table.Show()
	show.Formula(`%d^2 = %d`, last, last*last)
	// Output:
	// last = 3 (1 to 20; run the cell to change it, or edit its code)
	// squaring: 100%
	// n  square  even?
	// 1       1  no
	// 2       4  yes
	// 3       9  no
	// 3^2 = 9
}
