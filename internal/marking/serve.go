package marking

import (
	"reflect"

	"github.com/invariants/invariants/internal/pipe"
)

// A call is its length in four bytes, low first, and then its encoded arguments.
// A reply is a line among whatever else the program prints: [pipe.Mark], one of
// these letters, and its content in hexadecimal. A student's code can write such
// lines too, but can say no more by them than it could by returning.
const (
	ReplyReady  = 'R' // start-up is over
	ReplyAnswer = 'A' // the encoded results
	ReplyFailed = 'F' // a [Failure], or [TODO]
)

// Serve answers calls to one of some functions until its input ends. The input
// begins with that function's index, in four bytes. It is the main of a student's
// program, and takes syscall's Read and Write so that package os need not be compiled for every student.
func Serve(read, write func(fd int, p []byte) (int, error), functions ...any) {
	reply := func(kind byte, content []byte) {
		const digits = "0123456789abcdef"
		line := append([]byte("\n"+pipe.Mark), kind)
		for _, b := range content {
			line = append(line, digits[b>>4], digits[b&15])
		}
		_, _ = write(1, append(line, '\n'))
	}
	next := func(size int) []byte {
		data := make([]byte, size)
		for done := 0; done < size; {
			n, _ := read(0, data[done:])
			if done += n; n <= 0 {
				return nil
			}
		}
		return data
	}
	number := func(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 | int(b[3])<<24 }
	f := reflect.ValueOf(functions[number(next(4))])
	reply(ReplyReady, nil)
	for head := next(4); head != nil; head = next(4) {
		reply(answer(f, next(number(head))))
	}
}

func answer(f reflect.Value, call []byte) (kind byte, content []byte) {
	defer func() {
		switch cause := recover(); {
		case cause == TODO:
			kind, content = ReplyFailed, []byte(TODO)
		case cause != nil:
			kind, content = ReplyFailed, []byte("panics: "+describe(cause)+".")
		}
	}()
	args, err := Decode(call, Parameters(f.Type())...)
	if err != nil {
		return ReplyFailed, []byte("cannot take that input, as one of the question's types has been changed.")
	}
	if content, err = Encode(Call(f, args)...); err != nil {
		return ReplyFailed, []byte("returns " + err.Error() + ".")
	}
	return ReplyAnswer, content
}

func describe(cause any) string {
	switch cause := cause.(type) {
	case error:
		return cause.Error()
	case string:
		return cause
	}
	return "a value of type " + reflect.TypeOf(cause).String()
}
