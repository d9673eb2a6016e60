package exercise

import (
	"fmt"
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
	"os"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/marking"
)

// Draw returns a student's own number from low to high, for a homework sheet.
// It depends only on the sheet's name, the student's id and its own arguments,
// so give each number its own label. In the teacher's notebook it is a sample.
func Draw(label string, low, high int) int {
	if high < low {
		display.Current().Stop(fmt.Sprintf("Cannot draw %q from %d to %d: give the lower number first.", label, low, high))
	}
	// Sheets that are out depend on every step here, so none of them may change.
	hash := fnv.New64a()
	fmt.Fprintf(hash, "%s\x00%s", os.Getenv(marking.EnvSeed), label)
	offset, _ := bits.Mul64(rand.NewPCG(hash.Sum64(), 2048).Uint64(), uint64(high-low)+1)
	return low + int(offset)
}
