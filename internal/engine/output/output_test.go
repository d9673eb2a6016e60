package output

import (
	"flag"
	"math"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

func init() { _ = flag.Set("rapid.seed", "1") }

func collecting() (*Relay, *Collector) {
	c := &Collector{}
	return NewRelay(c.Add, map[string]bool{}), c
}

func TestTextDoesNotDependOnHowItIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringN(1, -1, -1).Draw(t, "text")
		r, c := collecting()
		for rest := []byte(text); len(rest) > 0; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "cut")
			r.Text("stdout", rest[:n])
			r.Flush()
			rest = rest[n:]
		}
		if r.End(false); c.Outputs()[0].Text != text {
			t.Fatalf("got %q", c.Outputs()[0].Text)
		}
	})
}

func TestStoredOutputsDoNotDependOnTiming(t *testing.T) {
	r, c := collecting()
	r.Text("stderr", []byte("a"))
	r.Text("stdout", []byte("1"))
	r.Text("stderr", []byte("b"))
	for _, text := range []string{"0%", "50%", "100%"} {
		r.Display(pipe.Display{Data: map[string]any{"text/plain": text}, DisplayID: "bar"})
	}
	r.Text("stdout", []byte("2\xff\xc3"))
	r.End(false)
	want := []notebook.Output{
		Text("stdout", "1").Output, Text("stderr", "ab").Output,
		Display(notebook.Bundle{"text/plain": "100%"}).Output, Text("stdout", "2\uFFFD\uFFFD").Output,
	}
	if got := c.Outputs(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestADisplayKeepsOnlyWhatANotebookCanHold(t *testing.T) {
	e, _ := convert(pipe.Display{
		Data:     map[string]any{"image/png": []byte("hi"), "image/svg+xml": []byte("<svg/>"), "text/plain": 7, "gonb/x": "y", "application/json": math.NaN()},
		Metadata: map[string]any{"x": math.Inf(1)},
	})
	if want := (notebook.Bundle{"image/png": "aGk=", "image/svg+xml": "<svg/>"}); !reflect.DeepEqual(e.Data, want) || e.Metadata != nil {
		t.Errorf("got %+v", e)
	}
}

func TestLargeDisplaysAreCut(t *testing.T) {
	r, c := collecting()
	for range 40 {
		r.Display(pipe.Display{Data: map[string]any{"text/plain": strings.Repeat("x", 1<<20-100)}})
	}
	if got := c.Outputs(); len(got) != 33 || !strings.Contains(got[32].Text, "32 MB of displays") {
		t.Errorf("got %d outputs", len(got))
	}
}

func TestACrashIsKeptBackOnlyIfTheProgramFails(t *testing.T) {
	const report = "panic: x\n\ngoroutine 1 [running]:\nmain.main()\n"
	for failed, want := range map[bool][2]string{true: {"before ", report}, false: {"before " + report, ""}} {
		r, c := collecting()
		r.Text("stderr", []byte("before "+report[:12]))
		r.Text("stderr", []byte(report[12:]))
		if crash := r.End(failed); [2]string{c.Outputs()[0].Text, crash} != want {
			t.Errorf("failed %v: shown %q, kept %q", failed, c.Outputs()[0].Text, crash)
		}
	}
}
