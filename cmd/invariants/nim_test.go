package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestNimText(t *testing.T) {
	const want = `The first player wins (normal play).

  heap  size  4s  2s  1s
     A     3   0   1   1
     B     4   1   0   0
     C     5   1   0   1
   XOR     2   0   1   0

The nim-sum is 3 XOR 4 XOR 5 = 2, which is not 0. A winning move makes it 0,
and no reply can keep it there.

Winning moves:
  take 2 from heap A, leaving 1
`
	for _, args := range [][]string{{"nim", "3", "4", "5"}, {"nim", "3,4,5"}, {"nim", "3,", "2²,", "0b101"}} {
		if stdout, stderr, status := invoke("", args...); stdout != want || status != 0 {
			t.Errorf("%q: status %d, stderr %q, stdout:\n%s", args, status, stderr, stdout)
		}
	}
}

func TestNimJSON(t *testing.T) {
	for _, c := range []struct{ line, key, want string }{
		{"--json 1 2 3", "first_wins", "false"},
		{"1 2 3 --json", "winning_moves", "[]"},
		{"1 --misere 1 --json", "first_wins", "true"},
		{"1,000,000 --json", "heaps", "[1000000]"},
		{"2^64 2^64+1 --json", "winning_moves", "[map[from:18446744073709551617 heap:B take:1 to:18446744073709551616]]"},
		{"--take 2,5 5 12 --json", "first_wins", "false"}, // HDU 1536
		{"10^20+3 --take 1,2 --take 3 --json", "winning_moves", "[map[from:100000000000000000003 heap:A take:3 to:100000000000000000000]]"},
		{"21 --take 1,2,3 --misere --json", "first_wins", "false"},
		{"--json count 2^30", "count", "2178309"},
		{"count --multipliers 3,5,6 --json 1e2", "count", "18"},
		{"count 100,000 --json", "limit", "100000"},
	} {
		stdout, stderr, status := invoke("", strings.Fields("nim "+c.line)...)
		var answer map[string]any
		if err := json.Unmarshal([]byte(stdout), &answer); err != nil || status != 0 || fmt.Sprint(answer[c.key]) != c.want {
			t.Errorf("%s: status %d, stderr %q, %s is %v; want %s", c.line, status, stderr, c.key, answer[c.key], c.want)
		}
	}
}

func TestNimRefusals(t *testing.T) {
	for line, cause := range map[string]string{
		"":                           "heaps are missing",
		"3 -4 --json":                "heap B is -4, but a heap cannot be negative",
		"-3 --take 1":                "negative",
		"play -3":                    "negative",
		"count -5":                   "negative",
		"2.5":                        "not a whole number",
		"3 4x":                       `stray "x" at character 2`,
		"2^99999999999":              "too large",
		"cuont 5":                    "did you mean nim count?",
		"5 --take 0":                 "at least 1",
		"5 --take=":                  "--take is empty",
		"--take 1, 3, 4 10":          "without spaces",
		"10^30 --take 1,2 --misere":  "has to be searched",
		"count":                      "needs one limit",
		"count 9 --multipliers 1,-2": "negative",
	} {
		wantRefusal(t, cause, "", strings.Fields("nim "+line)...)
	}
}

func TestNimReadableAnswers(t *testing.T) {
	for _, c := range []struct{ line, stdin, want string }{
		{"count 2^30", "", "(n, 2n, 3n) loses for 2178309 of the n from 1 to 1073741824.\nIn the long run, doubling the limit multiplies the count by 1.618034."},
		{"count 99 --multipliers 1,2", "", "No larger n loses"},
		{"7 --take 1,3,4", "", "heap A: 7 (Grundy value 0)"},
		{"1000 1", "", "A  1000  1111101000"},
		{"2^64", "", "heap A: 18446744073709551616"},
		{"play", "", "A     3   0   1   1   ●●●"},
		{"play", "B 1\n", "left unfinished"},
		{"play", "Quit\nB 1\n", "Your move: \nThe game is left unfinished"},
		{"play", "hint\n", "The nim-sum is 3 XOR 4 XOR 5"},
		{"play", "B 9\n", "Not quite: heap B has only 4"},
		{"play 1 2", "b 1\r\nb 1", "you win!"},
		{"play --misere 1 2", "b 1\nb 1\n", "You took the last counter, so the computer wins."},
	} {
		if stdout, stderr, status := invoke(c.stdin, strings.Fields("nim "+c.line)...); status != 0 || !strings.Contains(stdout, c.want) {
			t.Errorf("%s < %q: status %d, stderr %q, want %q in:\n%s", c.line, c.stdin, status, stderr, c.want, stdout)
		}
	}
}

func TestNimTakesAnOctalCode(t *testing.T) {
	for heaps, want := range map[string]string{"5": "take 1 from heap A, leaving 2 and 2", "10^20+1": "leaving 2 and 99999999999999999998", "1 4": "The first player loses"} {
		if stdout, stderr, _ := invoke("", "nim", heaps, "--octal", "0.77"); !strings.Contains(stdout, want) {
			t.Errorf("%s: got %s%s", heaps, stdout, stderr)
		}
	}
	wantRefusal(t, "not an octal code", "", "nim", "5", "--octal", "0.8")
	wantRefusal(t, "and not both", "", "nim", "5", "--octal", "0.7", "--take", "1")
}
