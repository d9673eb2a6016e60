package output

import (
	"bytes"

	"github.com/invariants/invariants/internal/pipe"
)

// maxMarked bounds one marked line. A longer one is taken for text.
const maxMarked = 32 << 20

// A Sieve separates one stream of a program into its text and its lines for the
// kernel, which start at a [pipe.Mark], wherever the stream is cut into pieces.
type Sieve struct {
	Text, Marked func([]byte) // the bytes are valid only during the call

	held []byte // from what is, or may turn out to be, a mark
}

// Take takes the next bytes.
func (s *Sieve) Take(text []byte) {
	mark := []byte(pipe.Mark)
	if len(s.held) > 0 {
		waiting := len(s.held) >= len(mark) && bytes.IndexByte(text, '\n') < 0
		if s.held = append(s.held, text...); waiting && len(s.held) <= maxMarked {
			return
		}
		text, s.held = s.held, nil
	}
	for {
		start := bytes.Index(text, mark)
		if start < 0 {
			start = max(0, len(text)-len(mark)+1)
			for !bytes.HasPrefix(mark, text[start:]) {
				start++
			}
		}
		if start > 0 {
			s.Text(text[:start])
		}
		line, rest, whole := bytes.Cut(text[start:], []byte{'\n'})
		if !whole {
			if s.held = bytes.Clone(line); len(line) > maxMarked {
				s.End()
			}
			return
		}
		s.Marked(line[len(mark):])
		text = rest
	}
}

// End passes on as text whatever is still held.
func (s *Sieve) End() {
	if len(s.held) > 0 {
		s.Text(s.held)
	}
	s.held = nil
}
