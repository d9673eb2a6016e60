package prove

import (
	"fmt"
	"strings"
)

type game struct {
	name  string
	moves []string
}

// each writes some moves for each of the heaps, with x and X for the heap.
func each(heaps string, moves ...string) (all []string) {
	for _, heap := range strings.Split(heaps, "") {
		for _, move := range moves {
			all = append(all, strings.NewReplacer("max", "max", "x", heap, "X", strings.ToUpper(heap)).Replace(move))
		}
	}
	return all
}

func takes(amounts ...int) (moves []string) {
	for _, amount := range amounts {
		moves = append(moves, fmt.Sprint("X == x-", amount))
	}
	return moves
}

func with(extra string, moves ...string) (all []string) {
	for _, move := range moves {
		all = append(all, move+" && "+extra)
	}
	return all
}

var (
	wythoff      = []string{"A < a", "B < b", "A < a && a-A == b-B"}
	fibonacciNim = []string{"N < n && n-N <= q && Q == 2*(n-N)"}
	chomp3       = []string{"C < c", "B < b && C == min(c, B)", "0 < A && A < a && B == min(b, A) && C == min(c, A)"}
)

// The sizes are those that a separate prototype, in Python, found.
var known = []struct {
	game
	digits string
	states int
}{
	{game{"Nim", each("abc", "X < x")}, "binary", 1},
	{game{"misère Nim", []string{"A < a && A+b+c > 0", "B < b && a+B+c > 0", "C < c && a+b+C > 0"}}, "binary", 4},
	{game{"Moore", []string{"A <= a && B <= b && C <= c && (A == a || B == b || C == c) && A+B+C < a+b+c"}}, "binary", 1},
	{game{"half", []string{"A < a && 2*A >= a"}}, "binary", 2},
	{game{"1 3 4", each("a", takes(1, 3, 4)...)}, "binary", 7},
	{game{"two rows of Chomp", []string{"B < b", "A < a && A > 0 && (B == b && b <= A || B == A && b > A)"}}, "binary", 3},
	{game{"Wythoff", wythoff}, "Fibonacci digits", 7},
	{game{"misère Wythoff", []string{"A < a && A+b > 0", "B < b && a+B > 0", "A < a && a-A == b-B && A+B > 0"}}, "Fibonacci digits", 13},
	{game{"Fibonacci Nim", fibonacciNim}, "Fibonacci digits", 4},
	{game{"five heaps", each("abcde", "X < x")}, "binary", 1},
}

var variants = []game{
	{"2 5 7", each("a", takes(2, 5, 7)...)},
	{"4 9 12", each("a", takes(4, 9, 12)...)},
	{"2 5 7 on two", each("ab", takes(2, 5, 7)...)},
	{"1 3 4 on three", each("abc", takes(1, 3, 4)...)},
	{"up to 3 on three", each("abc", "X < x && x-X <= 3")},
	{"up to 4 on three", each("abc", "X < x && x-X <= 4")},
	{"up to 10", each("a", "X < x && x-X <= 10")},
	{"up to 100", each("a", "X < x && x-X <= 100")},
	{"up to 10 on two", each("ab", "X < x && x-X <= 10")},
	{"at least 3", each("abc", "X <= x-3")},
	{"odd", each("abc", "X < x && (x-X)%2 == 1")},
	{"even", each("abc", "X < x && (x-X)%2 == 0")},
	{"no multiple of 3", each("abc", "X < x && (x-X)%3 != 0")},
	{"multiples of 3", each("abc", "X < x && (x-X)%3 == 0")},
	{"1 or 2 mod 5", each("abc", "X < x && ((x-X)%5 == 1 || (x-X)%5 == 2)")},
	{"by the heap's remainder", []string{"a%3 == 0 && A == a-1", "a%3 != 0 && A == a-2", "B < b", "C < c"}},
	{"one heap bounded", []string{"A < a && a-A <= 2", "B < b", "C < c"}},
	{"one heap bounded by 5", []string{"A < a && a-A <= 5", "B < b", "C < c"}},
	{"one heap small", []string{"A < a && a <= 5", "B < b", "C < c"}},
	{"greedy", each("abc", "X < x && x >= a && x >= b && x >= c")},
	{"greedy on four", each("abcd", "X < x && x == max(a, b, c, d)")},
	{"greedy and bounded", each("abc", "X < x && x-X <= 3 && x == max(a, b, c)")},
	{"from the first that is not empty", []string{"A < a", "a == 0 && B < b", "a+b == 0 && C < c"}},
	{"staircase of two", []string{"A < a", "B < b && A == a+b-B"}},
	{"staircase of three", []string{"A < a", "B < b && A == a+b-B", "C < c && B == b+c-C"}},
	{"staircase of four", []string{"A < a", "B < b && A == a+b-B", "C < c && B == b+c-C", "D < d && C == c+d-D"}},
	{"staircase of five", []string{"A < a", "B < b && A == a+b-B", "C < c && B == b+c-C", "D < d && C == c+d-D", "E < e && D == d+e-E"}},
	{"slow staircase", []string{"A == a-1", "B == b-1 && A == a+1", "C == c-1 && B == b+1"}},
	{"staircase, up to 2", []string{"A < a && a-A <= 2", "B < b && b-B <= 2 && A == a+b-B", "C < c && c-C <= 2 && B == b+c-C"}},
	{"slow, from up to two", []string{"a-A <= 1 && b-B <= 1 && c-C <= 1 && A <= a && B <= b && C <= c && A+B+C < a+b+c && A+B+C >= a+b+c-2"}},
	{"slow, from just two", []string{"A == a-1 && B == b-1", "A == a-1 && C == c-1", "B == b-1 && C == c-1"}},
	{"slow, from up to two of four", append(each("abcd", "X == x-1"), "A == a-1 && B == b-1", "A == a-1 && C == c-1", "A == a-1 && D == d-1", "B == b-1 && C == c-1", "B == b-1 && D == d-1", "C == c-1 && D == d-1")},
	{"Welter", []string{"A < a && A != b && A != c", "B < b && B != a && B != c", "C < c && C != a && C != b"}},
	{"silver dollar", []string{"A < a", "a < B && B < b", "b < C && C < c"}},
	{"silver dollar with four", with("a < b && b < c && c < d", "A < a", "a < B && B < b", "b < C && C < c", "c < D && D < d")},
	{"take 2 and give 1", []string{"A == a-2 && B == b+1", "B == b-2 && A == a+1"}},
	{"take twice what you give", []string{"B > b && a-A == 2*(B-b)", "A > a && b-B == 2*(A-a)"}},
	{"shift or take", []string{"A < a", "B < b", "A < a && B == b+a-A"}},
	{"shift or take, on three", []string{"A < a", "B < b", "C < c", "A == a-1 && B == b+1"}},
	{"one makes three", []string{"A == a-1 && B == b+3", "B == b-1", "B == b-2"}},
	{"two for three", []string{"A == a-2 && B == b+1", "B == b-2 && A == a+3"}},
	{"round a ring", []string{"A == a-2 && B == b+1", "B == b-2 && C == c+1", "C == c-2 && A == a+1"}},
	{"race to 100", []string{"A > a && A <= a+10 && A <= 100"}},
	{"catch up", []string{"A > a && A <= a+3 && A <= b", "B == b-1 && B >= a"}},
	{"even out", []string{"A < a && B == b+a-A && A >= B", "B < b && A == a+b-B && B >= A"}},
	{"halve or take one", []string{"a > 0 && A == a/2", "A == a-1"}},
	{"empty and divide", []string{"A > 0 && B > 0 && A+B == a", "A > 0 && B > 0 && A+B == b"}},
	{"as many as the last", []string{"N < n && n-N <= q && Q == n-N"}},
	{"a number chosen", []string{"pairs > 0 && A == a-2*pairs", "B == b-1"}},
	{"a king", []string{"A == a-1", "B == b-1", "A == a-1 && B == b-1"}},
	{"a knight", []string{"A == a-2 && B == b+1", "A == a-2 && B == b-1", "B == b-2 && A == a+1", "B == b-2 && A == a-1"}},
	{"a short queen", []string{"A < a", "B < b", "A < a && a-A == b-B && a-A <= 3"}},
	{"Moore on four", []string{"A <= a && B <= b && A+B < a+b", "A <= a && C <= c && A+C < a+c", "A <= a && D <= d && A+D < a+d", "B <= b && C <= c && B+C < b+c", "B <= b && D <= d && B+D < b+d", "C <= c && D <= d && C+D < c+d"}},
}
