package exercise_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/notebooks/exercise"
)

type move struct{ heap, take int }

func triple(n int) int { return 3 * n }

func TestATeachersExerciseTakesAnySignature(t *testing.T) {
	halve := func(n int) (int, error) {
		if n%2 == 1 {
			return 0, errors.New("odd")
		}
		return n / 2, nil
	}
	power := func(n *big.Int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(n.Int64())) }
	for want, check := range map[string]func(){
		"Not yet. triple(0) returns 3, but it should return 0. That is the smallest test input on which it is wrong.\nXOR.": func() {
			caret := func(n int) int { return n ^ 3 }
			exercise.New("triple", triple).Try(900).TryAll([]int{7, -2, 0}).Mistake(func(n int) int { return 1 / n }, "No.").Mistake(caret, "XOR.").Check(caret)
		},
		`Not yet. cut("a b", 1) returns []string{"a b"}, but it should return []string{"a", "b"}`: func() {
			exercise.New("cut", func(s string, _ uint8) []string { return strings.Fields(s) }).TryAll([]string{"a b c", "a b", "a"}, exercise.Range(1, 2)).
				Check(func(s string, _ uint8) []string { return []string{s} })
		},
		"Right! root passes all 10 tests.": func() {
			exercise.New("root", math.Sqrt).TryAll(exercise.Range(-1, 8)).Check(func(x float64) float64 { return math.Exp(math.Log(x) / 2) })
		},
		"Right! halve passes": func() {
			exercise.New("halve", halve).TryAll(exercise.Range(0, 5)).Check(func(n int) (int, error) {
				half, err := halve(n)
				if err != nil {
					err = errors.New("in other words")
				}
				return half, err
			})
		},
		"halve(1) returns (0, <nil>), but it should return (0, odd)": func() {
			exercise.New("halve", halve).TryAll(exercise.Range(0, 5)).Check(func(n int) (int, error) { return n / 2, nil })
		},
		"power(big.NewInt(63)) returns -9223372036854775808, but it should return 9223372036854775808": func() {
			exercise.New("power", power).TryAll(exercise.Range(0, 99)).Check(func(n *big.Int) *big.Int { return big.NewInt(1 << n.Int64()) })
		},
		"size(exercise_test.move{heap: 1, take: 2}, map[string]bool{}) returns 1": func() {
			exercise.New("size", func(m move, _ map[string]bool) int { return m.take }).Try(move{1, 2}, nil).Check(func(m move, _ map[string]bool) int { return m.heap })
		},
		"order([]int{1, 0}) leaves [1 0], but it should leave [0 1]": func() {
			exercise.New("order", slices.Sort[[]int]).TryAll(exercise.Lists(0, 3, exercise.Range(0, 2))).Check(func([]int) {})
		},
		"count([]int{4, 5}...) returns 0": func() {
			exercise.New("count", func(n ...int) int { return len(n) }).Try().Try(4, 5).Try([]int{4, 5, 6}).Check(func(...int) int { return 0 })
		},
		"twice(func(int) int{…}, 1) returns 3": func() {
			exercise.New("twice", func(f func(int) int, n int) int { return f(f(n)) }).Try(triple, 1).Check(func(f func(int) int, n int) int { return f(n) })
		},
		"factor(9) returns 2, but one right answer is 3": func() {
			exercise.New("factor", func(n int) int { return n / 3 }).Try(6).Try(9).Accept(func(n, d int) bool { return n%d == 0 }).Check(func(int) int { return 2 })
		},
		"Not yet. moves() returns 3, which is not right.\n": func() { exercise.New("moves", func() int { return 57 }).Check(func() int { return 3 }) },
		"Right! That is the answer.":                        func() { exercise.New("moves", func() int { return 57 }).Check(func() int { return 57 }) },
	} {
		if got := verdict(t, check); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestASlipInADefinitionIsNamed(t *testing.T) {
	fresh := func() *exercise.Exercise[func(int) int] { return exercise.New("triple", triple) }
	for want, e := range map[string]*exercise.Exercise[func(int) int]{
		"has no inputs":                    fresh(),
		"but an input has 2":               fresh().Try(1, 2),
		"does not fit [2.5]":               fresh().Try(2.5),
		"does not fit [[1 2]]":             fresh().Try([]int{1, 2}),
		"does not fit 3":                   fresh().TryAll(3),
		"must be a func(int, int) bool":    fresh().Try(1).Accept(triple),
		"reference answer panics on f(0)":  exercise.New("f", func(n int) int { return 1 / n }).Try(0),
		"more than the limit":              fresh().TryAll(exercise.Range(1, 600_000)).TryAll(exercise.Range(1, 600_000)),
		"tests or its types have been cha": exercise.Sealed[func(int) int]("2:AAAA"),
	} {
		if got := verdict(t, func() { e.Check(triple) }); !strings.HasPrefix(got, marking.Faulty) || !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := verdict(t, func() { exercise.New("f", func(uint) {}).Try(-1).Check(func(uint) {}) }); !strings.Contains(got, "does not fit [-1]") {
		t.Error(got)
	}
}

// Homework that is out depends on both of these.
func TestVersion1OfDrawsAndSealedTests(t *testing.T) {
	t.Setenv(marking.EnvSeed, "nim\x1fada")
	if got := fmt.Sprint(exercise.Draw("a", 1, 1000), exercise.Draw("b", -5, 5), exercise.Draw("c", 7, 7)); got != "901 1 7" {
		t.Error(got)
	}
	// "f"; one test, 1 → 3, on which the one mistake gives 2; its advice; 9 hidden.
	sealed := exercise.Sealed[func(int) int]("1:AWYBAQIBBgEBBAEDTm8uEg==")
	for want, answer := range map[string]func(int) int{
		"Right! f passes the 1 test here. It will get 9 more when you hand it in.\n":                                    triple,
		"Not yet. f(1) returns 2, but it should return 3. That is the smallest test input on which it is wrong.\nNo.\n": func(int) int { return 2 },
	} {
		if got := verdict(t, func() { sealed.Check(answer) }); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
