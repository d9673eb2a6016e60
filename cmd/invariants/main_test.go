package main

import (
	"os"
	"strings"
	"testing"
)

// invoke runs a command line in this process.
func invoke(stdin string, args ...string) (stdout, stderr string, status int) {
	var out, errs strings.Builder
	status = execute(args, strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String(), status
}

// wantRefusal checks that a command line fails with one line that holds cause.
func wantRefusal(t *testing.T, cause, stdin string, args ...string) {
	t.Helper()
	stdout, stderr, status := invoke(stdin, args...)
	if status == 0 || stdout != "" || strings.Count(stderr, "\n") != 1 || !strings.Contains(stderr, cause) {
		t.Errorf("%q: status %d, stdout %q, stderr %q; want one line with %q", args, status, stdout, stderr, cause)
	}
}

func TestUnknownFlagIsOneLine(t *testing.T) {
	wantRefusal(t, "--frobnicate", "", "--frobnicate")
}

func TestFlagsMayComeBeforeTheCommand(t *testing.T) {
	for line, want := range map[string]string{
		"--json nim 3 4":                            `"first_wins": true`,
		"--take 1,3,4 --json nim 4 6":               `"first_wins": false`,
		"--json --multipliers 1,2,3 nim count 2^30": `"count": "2178309"`,
		"--json beans 2 3":                          `"moves": "8"`,
		"--rule free --json tiles 224422":           `"good": true`,
	} {
		if stdout, stderr, _ := invoke("", strings.Fields(line)...); !strings.Contains(stdout, want) {
			t.Errorf("%s: got %q and %q, want %s", line, stdout, stderr, want)
		}
	}
}

func TestAnAnswerThatCannotBeWrittenIsAFailure(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close() //nolint:errcheck
	for _, line := range []string{"nim 3 4 5", "nim count 100", "nim play", "beans 2 3", "--json tiles 224422", "--version", "--help"} {
		var stderr strings.Builder
		status := execute(strings.Fields(line), strings.NewReader(""), full, &stderr)
		if want := "invariants: cannot write the output: no space left on device\n"; status != 1 || stderr.String() != want {
			t.Errorf("%s: status %d, stderr %q", line, status, stderr.String())
		}
	}
}
