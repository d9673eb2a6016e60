package automaton

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
)

func TestFibonacciDigitsAddUpAndHaveNoAdjacentOnes(t *testing.T) {
	for n := range int64(3000) {
		columns, err := Fibonacci.Columns(big.NewInt(n))
		digits, total, worth, next := strings.Join(columns, ""), int64(0), int64(1), int64(2)
		for i := len(digits) - 1; i >= 0; i-- {
			total, worth, next = total+worth*int64(digits[i]-'0'), next, worth+next
		}
		if err != nil || total != n || strings.Contains(digits, "11") || strings.HasPrefix(digits, "0") {
			t.Fatalf("%d is %s, %v", n, digits, err)
		}
	}
}

func TestWalk(t *testing.T) {
	// Read from the right, this accepts the pairs in which the second is twice the first.
	double := Automaton{LowFirst: true, States: []State{{Accepts: true, Next: map[string]int{"00": 0, "10": 1}}, {Next: map[string]int{"01": 0, "11": 1}}}}
	for a := range 40 {
		for b := range 90 {
			if w, err := double.Walk(a, b); err != nil || w.Accepted != (b == 2*a) {
				t.Fatalf("%d, %d: %+v, %v", a, b, w, err)
			}
		}
	}
	one := func(next map[string]int) Automaton { return Automaton{States: []State{{Next: next}}} }
	for want, got := range map[string]string{
		"{[10 11 01] [0 1 1 0] true}": fmt.Sprint(double.Walk(3, 6)),
		"reads 2 numbers":             fmt.Sprint(double.Walk(3)),
		"-3 is negative":              fmt.Sprint(double.Walk(-3, 1)),
		"needs a state":               fmt.Sprint(Automaton{}.Walk(1)),
		"numbered from 0 to 0":        fmt.Sprint(one(map[string]int{"1": 1}).Walk(1)),
		`the column "2"`:              fmt.Sprint(one(map[string]int{"2": 0}).Walk(1)),
		`the column "10"`:             fmt.Sprint(one(map[string]int{"0": 0, "10": 0}).Walk(1)),
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%s; want %s", got, want)
		}
	}
}
