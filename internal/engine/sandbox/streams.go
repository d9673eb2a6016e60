package sandbox

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"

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
}

func (s *streams) Read(p []byte) (int, error) {
	if len(s.due) == 0 && (!s.begun || s.replied) {
		if s.due = receive(4); s.begun && s.due != nil {
			s.due = append(s.due, receive(binary.LittleEndian.Uint32(s.due))...)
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

func receive(size uint32) []byte {
	data := make([]byte, size)
	if _, err := io.ReadFull(os.Stdin, data); err != nil {
		return nil
	}
	return data
}

func (s *streams) Write(text []byte) (int, error) {
	if rest, ok := bytes.CutPrefix(text, []byte("\n"+pipe.Mark)); ok && len(rest) > 0 {
		s.replied = s.replied || rest[0] == marking.ReplyReady || rest[0] == marking.ReplyAnswer || rest[0] == marking.ReplyFailed
	}
	s.full = s.full || bytes.Contains(text, []byte("out of memory")) || bytes.Contains(text, []byte("stack overflow"))
	return os.Stdout.Write(text)
}
