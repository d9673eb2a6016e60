package marking

import (
	"reflect"
	"strconv"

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

// Serve answers calls to one of some functions, the one whose index is given,
// until its input ends. It is the main of a student's program. It takes
// syscall's Read and Write so as not to import os, which would have to be compiled for every student.
func Serve(index string, read, write func(fd int, p []byte) (int, error), functions ...any) {
	i, _ := strconv.Atoi(index)
	f := reflect.ValueOf(functions[i])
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
	reply(ReplyReady, nil)
	for head := next(4); head != nil; head = next(4) {
		reply(answer(f, next(int(head[0])|int(head[1])<<8|int(head[2])<<16|int(head[3])<<24)))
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
