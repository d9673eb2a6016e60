package judge

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"os"
	"reflect"

	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/pipe"
)

// The most that is taken of all replies together, and of what one call prints.
const (
	maxReply   = 32 << 20
	maxPrinted = 4000
)

// A student is the other program. Nothing that comes from it is trusted.
type student struct {
	calls   *os.File
	replies *bufio.Reader
	started bool
	taken   int
}

// Remote returns a function of a starter's type that has the student's program
// answer for it, and makes the next check give its [Result].
func Remote[F any](F) F {
	s := &student{calls: os.NewFile(4, "calls"), replies: bufio.NewReaderSize(os.NewFile(5, "replies"), 1<<16)}
	marking.Report = func(v marking.Verdict) { finish(Result{v, s.started}) }
	types := marking.Results(reflect.TypeFor[F]())
	return marking.StandIn[F](func(args []reflect.Value) []reflect.Value {
		if !s.started {
			s.await(marking.ReplyReady)
			s.started = true
		}
		call, _ := marking.Encode(args...) // assign has seen to it
		_, _ = s.calls.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(call))), call...))
		results, err := marking.Decode(s.await(marking.ReplyAnswer), types...)
		if err != nil {
			panic(marking.Failure("returns " + err.Error() + "."))
		}
		return results
	})
}

// Local makes the next check give its [Result], for a function that is in this program.
func Local() {
	marking.Report = func(v marking.Verdict) { finish(Result{v, true}) }
}

// await returns the next reply, and passes on what is printed before it. It
// panics, as the student's function would, if that is not of the wanted kind.
func (s *student) await(wanted byte) []byte {
	var printed []byte
	defer func() {
		if len(printed) > 1 { // every reply begins with a line break
			_, _ = os.Stdout.Write(printed)
		}
	}()
	for {
		line, ok := s.line()
		reply, marked := bytes.CutPrefix(line, []byte(pipe.Mark))
		switch {
		case !ok:
			panic(marking.Failure("ends the program."))
		case !marked:
			printed = append(printed, line[:min(len(line), maxPrinted-len(printed))]...)
			continue
		case reply[0] != wanted && reply[0] != marking.ReplyFailed: // such as a step of start-up
			continue
		}
		content, err := hex.DecodeString(string(bytes.TrimSpace(reply[1:])))
		switch s.taken += len(reply); {
		case err != nil || s.taken > maxReply-len(pipe.Mark):
			panic(marking.Failure("returns something far too large."))
		case reply[0] == wanted:
			return content
		case string(content) == marking.TODO:
			panic(marking.TODO)
		}
		printed, _, _ = bytes.Cut(printed, []byte("runtime: ")) // Go's own account of a crash
		printed, _, _ = bytes.Cut(printed, []byte("\ngoroutine "))
		panic(marking.Failure(content[:min(len(content), 300)]))
	}
}

// line returns the next whole line, or the beginning of one that is longer than maxReply.
func (s *student) line() (line []byte, ok bool) {
	for {
		piece, err := s.replies.ReadSlice('\n')
		if len(line) <= maxReply {
			line = append(line, piece...)
		}
		if err != bufio.ErrBufferFull { //nolint:errorlint // bufio returns it bare
			return line, err == nil
		}
	}
}
