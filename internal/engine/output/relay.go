// Package output turns what a program writes into notebook outputs: whole
// characters, few messages, a bounded amount, and a crash set apart.
package output

import (
	"bytes"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Event is a stream or a display, on its way to the reader.
type Event struct {
	notebook.Output
	DisplayID string // if set, a later event may replace this display
	Update    bool   // it replaces the display with the same DisplayID
}

// Text returns a stream's event.
func Text(stream, text string) Event {
	return Event{Output: notebook.Output{Type: notebook.Stream, Name: stream, Text: text}}
}

// Display returns a display's event.
func Display(data notebook.Bundle) Event {
	return Event{Output: notebook.Output{Type: notebook.DisplayData, Data: data}}
}

// The limits on one cell's displays, which updates do not count against. Its text has those of clip.go.
const (
	maxDisplays     = 1000
	maxDisplayBytes = 8 << 20

	interval   = 50 * time.Millisecond // between batches of text or of updates
	maxBatch   = 8                     // changes of stream that one batch keeps in order
	earlyTails = 4                     // times that a display brings out the end of the text cut before it
)

var streams = []string{"stdout", "stderr"}

// Relay receives one cell's output and passes it on as events.
type Relay struct {
	// Copy, if set, is given all the text and the displays' plain forms, with nothing cut.
	Copy func(string)

	emit  func(Event)
	shown map[string]bool

	partial map[string][]byte // by stream: the start of a character
	clip    map[string]*clipper
	pending []Event
	flushed time.Time
	crash   crashCatcher

	textBytes, displays, displayBytes int
	tails                             int           // given early
	displaysCut                       bool          // and the reader has been told
	last                              *pipe.Display // the latest past the limits
}

// NewRelay returns a Relay that calls emit. shown holds the display ids used so
// far, and the Relay adds to it.
func NewRelay(emit func(Event), shown map[string]bool) *Relay {
	r := &Relay{emit: emit, shown: shown, partial: map[string][]byte{}, clip: map[string]*clipper{}}
	for _, stream := range streams {
		r.clip[stream] = &clipper{room: heads[stream]}
	}
	return r
}

// Text takes the next bytes of "stdout" or "stderr".
func (r *Relay) Text(stream string, text []byte) {
	if stream == "stderr" {
		text = r.crash.filter(text)
	} else {
		r.releaseCrash()
	}
	r.queueText(stream, text)
}

func (r *Relay) queueText(stream string, text []byte) {
	if len(text) == 0 {
		return
	}
	text = append(r.partial[stream], text...)
	whole := len(text)
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text) && whole == len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			whole = i
		}
	}
	text, r.partial[stream] = text[:whole], slices.Clone(text[whole:])
	if !utf8.Valid(text) {
		text = []byte(string(bytes.Runes(text))) // each invalid byte becomes U+FFFD
	}
	if r.Copy != nil {
		r.Copy(string(text))
	}
	r.queue(stream, r.clip[stream].take(text))
}

func (r *Relay) queue(stream, text string) {
	if text == "" {
		return
	}
	for i, e := range slices.Backward(r.pending) {
		if e.Name == stream && (i == len(r.pending)-1 || len(r.pending) >= maxBatch) {
			r.pending[i].Text += text
			return
		}
	}
	r.pending = append(r.pending, Text(stream, text))
}

// Display takes the next display.
func (r *Relay) Display(d pipe.Display) {
	r.releaseCrash()
	if r.shown[d.DisplayID] {
		if e, _ := convert(d); len(e.Data) > 0 {
			e.Update = true
			r.pending = slices.DeleteFunc(r.pending, func(old Event) bool { return old.DisplayID == e.DisplayID })
			r.pending = append(r.pending, e)
		}
		return
	}
	if text, ok := d.Data["text/plain"].(string); ok && r.Copy != nil {
		r.Copy(text)
	}
	if r.displays < maxDisplays && r.displayBytes < maxDisplayBytes {
		if r.tails < earlyTails && r.releaseTails() {
			r.tails++
		}
		r.show(d)
		return
	}
	if r.last != nil && !r.displaysCut {
		r.displaysCut = true
		r.queue("stderr", "[Output cut: there are too many displays to show, so only the last will follow. "+stopAdvice+"]\n")
	}
	r.last = &d
}

func (r *Relay) show(d pipe.Display) {
	e, size := convert(d)
	if len(e.Data) == 0 {
		return
	}
	r.displays++
	r.displayBytes += size
	if e.DisplayID != "" {
		r.shown[e.DisplayID] = true
	}
	r.flush()
	r.emit(e)
}

// Tick passes on what has waited long enough.
func (r *Relay) Tick() {
	if r.crash.overdue() {
		r.releaseCrash()
	}
	// JupyterLab lays out all of a cell's text again for each batch, so they slow down as it grows.
	if len(r.pending) > 0 && time.Since(r.flushed) >= interval+time.Duration(r.textBytes)*time.Microsecond {
		r.flush()
	}
}

// Flush passes on all whole characters, updates and ends now, as before a question to the reader.
func (r *Relay) Flush() {
	r.releaseTails()
	if r.last != nil {
		r.show(*r.last)
		r.last = nil
	}
	r.flush()
}

func (r *Relay) flush() {
	for _, e := range r.pending {
		r.emit(e)
		r.flushed, r.textBytes = time.Now(), r.textBytes+len(e.Text)
	}
	r.pending = nil
}

// releaseTails reports whether any text was being held.
func (r *Relay) releaseTails() (held bool) {
	for _, stream := range streams {
		text := r.clip[stream].release()
		r.queue(stream, text)
		held = held || text != ""
	}
	return held
}

func (r *Relay) releaseCrash() { r.queueText("stderr", r.crash.take()) }

// End passes on the last of one program's output. If the program failed, End
// keeps back and returns the Go runtime's report of the crash, if there is one.
func (r *Relay) End(failed bool) (crash string) {
	if failed && r.crash.confirmed {
		crash = string(r.crash.take())
	}
	r.releaseCrash()
	for _, stream := range streams {
		if len(r.partial[stream]) > 0 {
			r.partial[stream] = nil
			r.queueText(stream, []byte("\uFFFD"))
		}
	}
	r.Flush()
	return crash
}
