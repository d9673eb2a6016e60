package process

import (
	"slices"
	"testing"
)

// This is all that macOS has to go on. The system knows nothing of process 0.
func TestAQuietReaderIsPresumedToWait(t *testing.T) {
	for _, test := range []struct {
		name          string
		reads, silent bool
		unread        string
		want          bool
	}{
		{"it reads and is quiet", true, true, "", true},
		{"it never reads", false, true, "", false},
		{"it is printing", true, false, "", false},
		{"it has not read the last line", true, true, "line\n", false},
	} {
		in, err := newInput(Command{Reads: test.reads})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = in.feed.WriteString(test.unread)
		var answers []bool
		for range quietTicks {
			answers = append(answers, in.wanted(test.silent))
		}
		if slices.Contains(answers[:quietTicks-1], true) || answers[quietTicks-1] != test.want {
			t.Errorf("%s: got %v", test.name, answers)
		}
		in.close()
	}
}
