package num_test

import (
	"fmt"

	"github.com/invariants/invariants/solvers/num"
)

func ExampleParse() {
	for _, text := range []string{"2³⁰", "2^64-1", "1,000,000", "2.5", "1O0", "2^99999999999"} {
		if n, err := num.Parse(text); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(n)
		}
	}
	// Output:
	// 1073741824
	// 18446744073709551615
	// 1000000
	// "2.5" is not a whole number
	// "1O0" is not a number: stray "O" at character 2
	// "2^99999999999" is too large: the limit is 10^100000
}

func ExampleInts() {
	fmt.Println(num.Ints("3, 4, 5"))
	fmt.Println(num.Ints("1,000 2^10"))
	// Output:
	// [3 4 5] <nil>
	// [1000 1024] <nil>
}

func ExampleCounted() {
	fmt.Println(num.Counted(1, "move"), "with", num.Counted(0, "bean"))
	// Output: 1 move with 0 beans
}
