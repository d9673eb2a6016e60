package output

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"reflect"
	"slices"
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

func TestLargeDisplaysAreCutButForTheLast(t *testing.T) {
	r, c := collecting()
	for i := range 40 {
		r.Display(pipe.Display{Data: map[string]any{"text/plain": fmt.Sprint(i, strings.Repeat("x", 1<<20))}})
	}
	r.End(false)
	if got := c.Outputs(); len(got) != 10 || !strings.Contains(got[8].Text, "Output cut") || !strings.HasPrefix(got[9].Data.Text("text/plain"), "39x") {
		t.Errorf("got %d outputs", len(got))
	}
}

func numbered(from, to int) string {
	var lines strings.Builder
	for i := from; i < to; i++ {
		fmt.Fprintln(&lines, i)
	}
	return lines.String()
}

const cutNotice = "[Output cut: it is too long to show, so only its end will follow. " + stopAdvice + "]\n"

func TestLongTextKeepsItsFirstAndLastLines(t *testing.T) {
	for lines, want := range map[int]string{
		10500:   numbered(0, 10500),
		10502:   numbered(0, 10000) + cutNotice + "[2 lines left out]\n" + numbered(10002, 10502),
		1000000: numbered(0, 10000) + cutNotice + "[989500 lines left out]\n" + numbered(999500, 1000000),
	} {
		for _, piece := range []int{1 << 30, 4093} {
			r, c := collecting()
			for text := range slices.Chunk([]byte(numbered(0, lines)), piece) {
				r.Text("stdout", text)
			}
			if r.End(false); c.Outputs()[0].Text != want {
				t.Errorf("%d lines in pieces of %d: got %d bytes, want %d", lines, piece, len(c.Outputs()[0].Text), len(want))
			}
		}
	}
}

func TestTextIsBoundedAsJSONWhateverItHolds(t *testing.T) {
	for _, unit := range []string{"x", "\x01", "\"", "é", "\xff", "1 -> 2 -> 3 -> 4 -> 5 -> 6 -> 7 -> 8 -> 9\n", strings.Repeat("<", 999) + "\n"} {
		r, c := collecting()
		for range 20 {
			for _, stream := range streams {
				r.Text(stream, bytes.Repeat([]byte(unit), 200_000/len(unit)))
			}
			r.Display(pipe.Display{Data: map[string]any{"text/plain": "between"}})
		}
		r.Text("stdout", []byte("the end"))
		r.End(false)
		var encoded bytes.Buffer
		encoder := json.NewEncoder(&encoded)
		encoder.SetEscapeHTML(false)
		for _, o := range c.Outputs() {
			_ = encoder.Encode(o.Text)
		}
		if encoded.Len() > 1_600_000 || !bytes.Contains(encoded.Bytes(), []byte("the end")) {
			t.Errorf("%.9q: %d bytes, or the end is lost", unit, encoded.Len())
		}
	}
}

func TestADisplayAfterCutTextComesAfterItsEnd(t *testing.T) {
	r, c := collecting()
	r.Text("stdout", []byte(numbered(0, 19000)))
	r.Display(pipe.Display{Data: map[string]any{"text/plain": "figure"}})
	r.Text("stdout", []byte("caption"))
	r.End(false)
	if got := c.Outputs(); len(got) != 3 || !strings.HasSuffix(got[0].Text, "\n18999\n") || got[2].Text != "caption" {
		t.Errorf("got %d outputs", len(got))
	}
}

func TestASieveDoesNotDependOnHowItsStreamIsCut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stream, wantText, text string
		var wantMarked, marked []string
		for _, part := range rapid.SliceOf(rapid.SampledFrom([]string{"a", "\n", "\x00", pipe.Mark[:5] + "!", "marked", ""})).Draw(t, "parts") {
			if part == "marked" || part == "" {
				stream, wantMarked = stream+pipe.Mark+part+"\n", append(wantMarked, part)
			} else {
				stream, wantText = stream+part, wantText+part
			}
		}
		s := Sieve{Text: func(b []byte) { text += string(b) }, Marked: func(b []byte) { marked = append(marked, string(b)) }}
		for rest := []byte(stream); len(rest) > 0; {
			n := rapid.IntRange(1, len(rest)).Draw(t, "cut")
			s.Take(rest[:n])
			rest = rest[n:]
		}
		if s.End(); text != wantText || !slices.Equal(marked, wantMarked) {
			t.Fatalf("got %q and %q", text, marked)
		}
	})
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
