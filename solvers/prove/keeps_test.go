package prove

import (
	"errors"
	"fmt"
	"math/rand"
	"strings"
	"testing"
)

var (
	chameleons = []string{"A == a-1 && B == b-1 && C == c+2", "A == a-1 && B == b+2 && C == c-1", "A == a+2 && B == b-1 && C == c-1"}
	keys       = []string{"A == 2*a", "A == a-7"}
	evenOut    = []string{"a > b+1 && A == a-1 && B == b+1", "b > a+1 && A == a+1 && B == b-1"}
)

func judged(r *Rules, claim string) (v Verdict, lowers bool, quantity string, err error) {
	if quantity, lowers = strings.CutPrefix(claim, "↓"); lowers {
		v, err = r.Lowers(quantity)
	} else {
		v, err = r.Keeps(quantity)
	}
	return v, lowers, quantity, err
}

func TestKeepsAndLowers(t *testing.T) {
	for _, c := range []struct {
		moves        []string
		claim, words string
	}{
		{chameleons, "(a-b)%3", "Proved for all positions: no move changes (a-b)%3.\nIf A == a-1 && B == b-1 && C == c+2: (a - 1)-(b - 1) = a-b.\n" +
			"If A == a-1 && B == b+2 && C == c-1: (a - 1)-(b + 2) - (a-b) = -3, which is a multiple of 3."},
		{chameleons, "a-b", "The move from (a, b, c) = (1, 0, 1) to (0, 2, 0) takes it from 1 to -2"},
		{chameleons, "(a*a + b*b + c*c - a*b - b*c - a*c) % 3", "Proved"},
		{chameleons, "(a-b)%3 + 3*((b-c)%3)", "as an automaton confirms"},
		{chameleons, "a*b", "It is false"},
		{[]string{"A == a-1 && B == b+2", "B < b"}, "↓3*a+b", "3*(a - 1)+(b + 2) - (3*a+b) = -1, which is negative.\nIf B < b: 3*a+B - (3*a+b) = B - b, which is negative for every"},
		{[]string{"A == a-1 && B == b+3"}, "↓3*a+b", "takes it from 3 to 3"},
		{[]string{"A == a+b && B == a+2*b"}, "b*b - a*b - a*a", "Proved"},
		{[]string{"A == b && B == a+b"}, "b*b - a*b - a*a", "It is false"},
		{[]string{"A == b && B == a+b"}, "(b*b - a*b - a*a)*(b*b - a*b - a*a)", "Proved"},
		{[]string{"A == b && B == a+b"}, "abs(b*b - a*b - a*a)", "Proved"},
		{[]string{"A == a+1 && B == b+a"}, "b - a*(a-1)/2", "Proved"},
		{[]string{"A == a+1 && B == b+a"}, "b - a*a/2", "It is false"},
		{[]string{"5*A == 3*a+4*b && 5*B == 4*a-3*b"}, "a*a + b*b", "Proved"},
		{[]string{"2*A == a"}, "a%3", "from a = 2 to 1"},
		{[]string{"A < a"}, "↓a*a%3", "from a = 2 to 1"},
		{[]string{"A == 4 && B == a%2 && A+B < a+b"}, "a*a%3", "= (0, 5) to"},
		{[]string{strings.Join(each("abcdefghijkl", "X == x+1"), " && ")}, "a-l", "Proved"},
		{[]string{"A == a+1 && B == b+2*a+1 || A == a-1 && B == b-2*a+1"}, "b - a*a", "Proved"},
		{[]string{"take > 0 && A == a-take && B == b-take"}, "(a-b)*(a-b)", "Proved"},
		{[]string{"A < a && a-A == b-B"}, "(a-b)*(a-b)", "Proved"},
		{[]string{"b == 0 && A == a+1"}, "a*b", "Proved"},
		{[]string{"b < 1 && A == a+1"}, "a*b", "as an automaton confirms"},
		{[]string{"A == a+2"}, "(a*a) % 4", "Proved"},
		{[]string{"A == a+1"}, "(a*a+a) % 2", "Proved"},
		{[]string{"A == a+2"}, "(a*a) % 8", "It is false"},
		{[]string{"a > 1000000 && A == a+1"}, "a*a*a*c + 0*b", "c\" is not a heap"},
		{[]string{"a > 1000000 && A == a+1", "B < b && false"}, "a*a*a*b", "= (1000001, 1)"},
		{[]string{"a == 1e12 && A == a+1 || A == a+3"}, "a%3", "from a = 1000000000000 to"},
		{evenOut, "↓a*a+b*b", "Proved"},
		{evenOut, "↓a*b", "It is false"},
		{evenOut, "↓abs(a-b)", "Proved"},
		{[]string{"A == a-1"}, "↓a*a*a", "as it equals -3*A*A - 3*A - 1"},
		{[]string{"A < a"}, "↓a*a", "cannot decide"},
		{[]string{"A == b && B == a"}, "a^b", "Proved"},
		{[]string{"A == a-1"}, "↓a > 0", "is a condition, where a number is needed"},
		{[]string{"A == a-1"}, "a > 0", "from a = 1 to 0 takes it from 1 to 0"},
		{keys, "a%7 == 1 || a%7 == 2 || a%7 == 4", "Proved"},
		{keys, "!(a*a*a%7 != 1)", "cannot decide"},
		{keys, "(a%7)*(a%7)*(a%7) % 7", "Proved"},
		{keys, "(a%7-1)*(a%7-2)*(a%7-4) % 7", "Proved"},
		{keys, "a^3 % 7", "^ is XOR"},
		{[]string{"A == a-1 && B == b"}, "a % b", "must divide by a constant"},
		{each("abcdefghijkl", "X == x+4"), "(a+b+c+d+e+f+g+h+i+j+k+l)%4", "Proved"},
	} {
		v, _, _, err := judged(rules(t, c.moves...), c.claim)
		if got := fmt.Sprint(v, err); !strings.Contains(got, c.words) || strings.Contains(got, "cannot decide") != errors.Is(err, ErrNotKnown) || v.Proved != strings.HasPrefix(got, "Proved") {
			t.Errorf("%q, %s: %s; want %q", c.moves, c.claim, got, c.words)
		}
	}
}

func TestRandomQuantities(t *testing.T) {
	random, proved := rand.New(rand.NewSource(4)), 0
	pick := func(from ...string) string { return from[random.Intn(len(from))] }
	for range 300 {
		var moves []string
		for range 1 + random.Intn(2) {
			moves = append(moves, pick("A == a+2", "A == a-1", "A == b", "A < a", "A == a/2", "2*A == a+b", "(A == a || A == a-3)")+" && "+pick("B == b", "B == b-1", "B == a", "B == b+a-A", "B == b+3")+pick("", "", " && a > b", " && a == 2*b", " && b%2 == 0"))
		}
		x, y := randomNumber(random, random.Intn(3), true), randomNumber(random, random.Intn(2), false)
		claim := pick("", "↓") + pick(x, x, x+"*"+y, "("+x+"*"+y+")%2", "a*a+b*b", "b-a*(a+1)/2", "(a*(a+1)/2)%2", "(a*b)%3", "a+b", "(a+b)*(a+b)")
		r, l := rules(t, moves...), newLiteral(moves)
		l.reach = func(p []int) int { return p[0] + p[1] + 3 }
		v, lowers, quantity, err := judged(r, claim)
		value := interpret(quantity)
		breaks := func(p, q []int) bool {
			change := value(l.env(q)) - value(l.env(p))
			return lowers && change >= 0 || !lowers && change != 0
		}
		if got, _ := r.Value(quantity, 5, 9); got.Int64() != int64(value(l.env([]int{5, 9}))) {
			t.Fatalf("%s is %v at (5, 9)", quantity, got)
		} else if err != nil && (!errors.Is(err, ErrNotKnown) || !strings.Contains(strings.ReplaceAll(quantity, "(2*", ""), "*")) {
			t.Fatalf("%q, %s: %v", moves, claim, err)
		} else if v.Position != nil && (!l.joins(v.Position, v.Next) || !breaks(v.Position, v.Next)) {
			t.Fatalf("%q, %s: %v", moves, claim, v)
		}
		if !v.Proved {
			continue
		}
		proved++
		for p := range box(2, 9) {
			for _, q := range l.options(p) {
				if breaks(p, q) {
					t.Fatalf("%q: %v; but not from %v to %v", moves, v, p, q)
				}
			}
		}
	}
	if proved < 25 {
		t.Errorf("only %d were proved", proved)
	}
}
