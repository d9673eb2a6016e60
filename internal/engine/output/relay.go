// Package output turns what a program writes into notebook outputs: whole
// characters, few messages, a bounded amount, and a crash set apart.
package output

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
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

// The limits on one cell. They keep it below the rates at which Jupyter's
// server starts to drop output. Updates of a display do not count.
const (
	maxText         = 2 << 20
	maxDisplays     = 1000
	maxDisplayBytes = 32 << 20

	interval = 50 * time.Millisecond // between batches of text or of updates
	maxBatch = 8                     // changes of stream that one batch keeps in order
)

// Relay receives one cell's output and passes it on as events.
type Relay struct {
	emit  func(Event)
	shown map[string]bool

	partial map[string][]byte // by stream: the start of a character
	pending []Event
	flushed time.Time
	crash   crashCatcher

	text, displays, displayBytes int
}

// NewRelay returns a Relay that calls emit. shown holds the display ids used so
// far, and the Relay adds to it.
func NewRelay(emit func(Event), shown map[string]bool) *Relay {
	return &Relay{emit: emit, shown: shown, partial: map[string][]byte{}}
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
	if r.text > maxText || len(text) == 0 {
		return
	}
	text = append(r.partial[stream], text...)
	room := maxText - r.text + len(r.partial[stream])
	r.text += len(text) - len(r.partial[stream])
	text = text[:min(len(text), room)]
	whole := len(text)
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text) && whole == len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			whole = i
		}
	}
	r.partial[stream] = slices.Clone(text[whole:])
	r.queue(stream, string([]rune(string(text[:whole])))) // each invalid byte becomes U+FFFD
	if r.text > maxText {
		r.notice(fmt.Sprintf("%d MB of text", maxText>>20))
	}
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

func (r *Relay) notice(limit string) {
	r.Flush()
	r.emit(Text("stderr", "\nOutput cut: this cell passed "+limit+", and the rest is not shown. If it is in an endless loop, interrupt it.\n"))
}

// Display takes the next display.
func (r *Relay) Display(d pipe.Display) {
	r.releaseCrash()
	update := r.shown[d.DisplayID]
	if !update && (r.displays > maxDisplays || r.displayBytes > maxDisplayBytes) {
		return
	}
	e, size := convert(d)
	if len(e.Data) == 0 {
		return
	}
	if e.Update = update; update {
		r.pending = slices.DeleteFunc(r.pending, func(old Event) bool { return old.DisplayID == e.DisplayID })
		r.pending = append(r.pending, e)
		return
	}
	r.displays++
	r.displayBytes += size
	switch {
	case r.displays > maxDisplays:
		r.notice(fmt.Sprintf("%d displays", maxDisplays))
	case r.displayBytes > maxDisplayBytes:
		r.notice(fmt.Sprintf("%d MB of displays", maxDisplayBytes>>20))
	default:
		if e.DisplayID != "" {
			r.shown[e.DisplayID] = true
		}
		r.Flush()
		r.emit(e)
	}
}

// convert puts a display into the notebook's form, and gives its size. It drops
// what JSON cannot hold, and GoNB's messages to itself.
func convert(d pipe.Display) (e Event, size int) {
	e = Display(notebook.Bundle{})
	e.DisplayID = d.DisplayID
	for mime, value := range d.Data {
		if raw, ok := value.([]byte); ok && (notebook.IsText(mime) || notebook.IsJSON(mime)) {
			value = string(raw)
		} else if ok {
			value = base64.StdEncoding.EncodeToString(raw)
		}
		text, isText := value.(string)
		if isText && notebook.IsJSON(mime) && json.Valid([]byte(text)) {
			value = json.RawMessage(text)
		} else if isText {
			value = strings.ToValidUTF8(text, "\uFFFD")
		} else if encoded, err := json.Marshal(value); err == nil && notebook.IsJSON(mime) {
			value, text = json.RawMessage(encoded), string(encoded)
		} else {
			continue
		}
		if !strings.HasPrefix(mime, "gonb/") {
			e.Data[mime] = value
			size += len(text)
		}
	}
	if encoded, err := json.Marshal(d.Metadata); err == nil {
		e.Metadata = d.Metadata
		size += len(encoded)
	}
	return e, size
}

// Tick passes on what has waited long enough.
func (r *Relay) Tick() {
	if r.crash.overdue() {
		r.releaseCrash()
	}
	if len(r.pending) > 0 && time.Since(r.flushed) >= interval {
		r.Flush()
	}
}

// Flush passes on all whole characters and updates now.
func (r *Relay) Flush() {
	for _, e := range r.pending {
		r.emit(e)
		r.flushed = time.Now()
	}
	r.pending = nil
}

func (r *Relay) releaseCrash() { r.queueText("stderr", r.crash.take()) }

// End passes on the last of one program's output. If the program failed, End
// keeps back and returns the Go runtime's report of the crash, if there is one.
func (r *Relay) End(failed bool) (crash string) {
	if failed && r.crash.confirmed {
		crash = string(r.crash.take())
	}
	r.releaseCrash()
	for _, stream := range []string{"stdout", "stderr"} {
		if len(r.partial[stream]) > 0 && r.text <= maxText {
			r.queue(stream, "\uFFFD")
		}
	}
	clear(r.partial)
	r.Flush()
	return crash
}
