package output

import (
	"bytes"
	"fmt"
	"unicode/utf8"
)

// An allowance is an amount of text. Its bytes are those of the text in JSON,
// which is what Jupyter's server counts and what a notebook stores.
type allowance struct{ lines, bytes int }

// How much of a cell's text is shown: the beginning of each stream, and the end.
// A browser stays responsive with this much in the page.
var (
	heads = map[string]allowance{"stdout": {10_000, 1 << 20}, "stderr": {1000, 128 << 10}}
	tail  = allowance{500, 32 << 10}
)

const stopAdvice = "If this is an endless loop, stop it with the ■ button."

// JSONSize returns the most bytes that UTF-8 text takes inside a JSON string.
func JSONSize(text string) (size int) {
	for _, r := range text {
		size += runeSize(r)
	}
	return size
}

func runeSize(r rune) int {
	switch {
	case r == '\n', r == '\r', r == '\t', r == '"', r == '\\':
		return 2
	case r < ' ', r == '\u2028', r == '\u2029':
		return len(`\u0000`)
	}
	return utf8.RuneLen(r)
}

// A clipper passes on the beginning of one stream, and then holds its latest end.
type clipper struct {
	room      allowance // what is left of the head
	midLine   bool      // what has been passed on ends inside a line
	held      []byte
	lines     int // dropped from the front of held
	chars     int
	announced bool
}

// take returns the part of some whole characters to show now.
func (c *clipper) take(text []byte) string {
	n := 0
	for n < len(text) && c.room.lines > 0 && c.room.bytes > 0 {
		r, size := utf8.DecodeRune(text[n:])
		n += size
		c.room.bytes -= runeSize(r)
		if c.midLine = r != '\n'; !c.midLine {
			c.room.lines--
		}
	}
	show := string(text[:n])
	c.held = append(c.held, text[n:]...)
	if !c.announced || len(c.held) > 8*tail.bytes {
		c.trim()
	}
	if c.chars > 0 && !c.announced {
		c.announced = true
		show += c.notice("Output cut: it is too long to show, so only its end will follow. " + stopAdvice)
	}
	return show
}

// trim drops what is held beyond the tail's allowance, up to the end of a line if there is one.
func (c *clipper) trim() {
	start, room := len(c.held), tail
	for start > 0 && room.bytes > 0 {
		r, size := utf8.DecodeLastRune(c.held[:start])
		if r == '\n' && start < len(c.held) {
			if room.lines--; room.lines == 0 {
				break
			}
		}
		start -= size
		room.bytes -= runeSize(r)
	}
	if start == 0 {
		return
	}
	if i := bytes.IndexByte(c.held[start-1:len(c.held)-1], '\n'); i >= 0 {
		start += i
	}
	c.lines += bytes.Count(c.held[:start], []byte{'\n'})
	c.chars += utf8.RuneCount(c.held[:start])
	c.held = append(c.held[:0], c.held[start:]...)
}

// release returns what is held, after a line that says how much was dropped.
func (c *clipper) release() (text string) {
	switch c.trim(); {
	case c.lines > 1:
		text = c.notice(fmt.Sprintf("%d lines left out", c.lines))
	case c.chars > 0:
		text = c.notice(fmt.Sprintf("%d characters left out", c.chars))
	}
	if len(c.held) > 0 {
		text += string(c.held)
		c.midLine = c.held[len(c.held)-1] != '\n'
	}
	c.held, c.lines, c.chars = nil, 0, 0
	return text
}

// notice sets the kernel's words on a line of their own.
func (c *clipper) notice(words string) string {
	line := "[" + words + "]\n"
	if c.midLine {
		line, c.midLine = "\n"+line, false
	}
	return line
}
