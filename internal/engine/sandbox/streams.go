package sandbox

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"slices"

	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/pipe"
)

// streams are a program's input and output. They are not files, with which wazero would let it do more.
//
// The input is that of [marking.Serve]: an index, and then a call after each reply.
// At any other time it is empty, so an answer that reads it does not wait for ever.
type streams struct {
	due     []byte // what has come in, and has not been read
	begun   bool   // the index has come in
	replied bool   // since the last call
	full    bool   // Go has reported that memory has run out

	input         []byte // all that has come in
	taken         int    // of that, by this run
	written, sent int    // the bytes of output from this run, and from the longest
}

// rewind prepares to run the program again. It gets the same input, and only its new output is passed on.
func (s *streams) rewind() { *s = streams{input: s.input, sent: s.sent} }

func (s *streams) Read(p []byte) (int, error) {
	if len(s.due) == 0 && (!s.begun || s.replied) {
		if s.due = s.receive(4); s.begun && s.due != nil {
			s.due = append(s.due, s.receive(int(binary.LittleEndian.Uint32(s.due)))...)
		}
		s.begun, s.replied = true, false
	}
	if len(s.due) == 0 {
		return 0, io.EOF
	}
	n := copy(p, s.due)
	s.due = s.due[n:]
	return n, nil
}

func (s *streams) receive(size int) []byte {
	more := make([]byte, max(s.taken+size-len(s.input), 0))
	if _, err := io.ReadFull(os.Stdin, more); err != nil {
		return nil
	}
	s.input, s.taken = append(s.input, more...), s.taken+size
	return slices.Clone(s.input[s.taken-size : s.taken])
}

func (s *streams) Write(text []byte) (int, error) {
	if rest, ok := bytes.CutPrefix(text, []byte("\n"+pipe.Mark)); ok && len(rest) > 0 {
		s.replied = s.replied || rest[0] == marking.ReplyReady || rest[0] == marking.ReplyAnswer || rest[0] == marking.ReplyFailed
	}
	s.full = s.full || bytes.Contains(text, []byte("out of memory")) || bytes.Contains(text, []byte("stack overflow"))
	if s.written += len(text); s.written > s.sent {
		n, err := os.Stdout.Write(text[max(len(text)-(s.written-s.sent), 0):])
		if s.sent += n; err != nil {
			return 0, err
		}
	}
	return len(text), nil
}
