package kernel

import (
	"strings"
	"testing"
	"time"
)

// The window and its limits are jupyter_server's defaults.
func TestOutputStaysUnderTheServersRates(t *testing.T) {
	for _, size := range []int{0, 10, 400, 5000, 1 << 20} {
		var p pace
		var sent []time.Time
		now, text := time.Unix(1, 0), strings.Repeat("x", size)
		for range min(10_000, 20_000_000/(size+1)) {
			now = now.Add(p.delay(text, now))
			for sent = append(sent, now); now.Sub(sent[0]) > 3*time.Second; {
				sent = sent[1:]
			}
			if len(sent) > 3000 || len(sent)*(size+envelope) > 3_000_000 {
				t.Fatalf("%d messages of %d bytes in one window", len(sent), size)
			}
		}
	}
	if wait := new(pace).delay(strings.Repeat("x", 1<<20), time.Now()); wait != 0 {
		t.Errorf("all the text that a cell shows has to wait %v", wait)
	}
}
