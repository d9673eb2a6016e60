package sandbox_test

import (
	"os/exec"
	"testing"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/sandbox"
)

const kinds = `
import "math/big"

func fib(n int) int {
	if n < 2 {
		return n
	}
	return fib(n-1) + fib(n-2)
}
%%
n, numbers, texts, large := 0, map[int]int{}, map[string]int{}, big.NewInt(1)
switch os.Args[1] {
case "loop":
	for i := range 300_000_000 { if i^(2*i)^(3*i) == 0 { n++ } }
case "recursion":
	n = fib(38)
case "map":
	for i := range 15_000_000 { numbers[i*7919%10007]++ }
case "printed-keys":
	for i := range 600_000 { texts[fmt.Sprint([]int{i % 100, i % 7})]++ }
case "big":
	m := big.NewInt(1_000_003)
	for i := range 4_000_000 { large.Mod(large.Add(large, big.NewInt(int64(i))), m) }
}
fmt.Println(n, len(numbers), len(texts), large)`

// BenchmarkSlowdown compares the processor time of some kinds of work in the sandbox and in a notebook.
func BenchmarkSlowdown(b *testing.B) {
	var programs []string
	for _, forSandbox := range []bool{false, true} {
		shop := must(engine.OpenWorkshop(".", forSandbox))
		defer shop.Close() //nolint:errcheck
		programs = append(programs, must(shop.Build(b.Context(), nil, kinds)).Exe)
	}
	seconds := func(args ...string) float64 {
		cmd := exec.Command(args[0], args[1:]...)
		must(cmd.Output())
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
	}
	boxed := func(kind string) float64 {
		return seconds(must(sandbox.Command(programs[1], "", time.Hour, kind))...)
	}
	boxed("nothing") // which makes its machine code
	for _, kind := range []string{"loop", "recursion", "map", "printed-keys", "big"} {
		b.Run(kind, func(b *testing.B) {
			var inside, outside float64
			for b.Loop() {
				inside, outside = inside+boxed(kind)-boxed("nothing"), outside+seconds(programs[0], kind)
			}
			b.ReportMetric(inside/outside, "times")
		})
	}
}
