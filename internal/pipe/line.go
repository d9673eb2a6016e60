package pipe

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
)

// Linking is most of an edited cell's time, and encoding/gob and encoding/json
// each add a twentieth to it. So a program that this project's engine builds
// uses neither: it writes and reads the little JSON that it needs with these.

// Mark begins a line of a program's output that is meant for the engine.
const Mark = "\x00invariants\x00"

// Tag is the build tag with which a program sends each display as a [Display.Line],
// and then waits for one byte in reply. A gob never starts as Mark does.
const Tag = "invariants_direct"

// EnvInline is set for a WebAssembly program, which has no FIFOs. It then writes
// those lines among its standard output, and waits for nothing.
const EnvInline = "INVARIANTS_INLINE"

// EnvCell chooses the cell to run in a program that holds several.
const EnvCell = "INVARIANTS_CELL"

// Nothing inside a WebAssembly program can stop a loop, or survive the end of its
// stack. So in a browser it may write a will to PathWill: two [Display.Line]s in
// one write. The first is shown, and the program ended, WillSeconds after its
// first will. The second is shown if its stack runs out. A line break alone revokes it.
const (
	PathWill    = "/dev/will"
	WillSeconds = 8
)

// Line returns Mark, the display as JSON, and a line break.
func (d Display) Line() []byte {
	return append(appendJSON([]byte(Mark), map[string]any{"Data": d.Data, "Metadata": d.Metadata, "DisplayID": d.DisplayID}), '\n')
}

// appendJSON takes what the course's displays hold. Anything else is null.
func appendJSON(b []byte, value any) []byte {
	switch value := value.(type) {
	case int, bool:
		return fmt.Append(b, value)
	case []byte:
		return append(base64.StdEncoding.AppendEncode(append(b, '"'), value), '"')
	case string:
		b = append(b, '"')
		for _, c := range []byte(value) {
			if c < ' ' || c == '"' || c == '\\' {
				b = fmt.Appendf(b, `\u%04x`, c)
			} else {
				b = append(b, c)
			}
		}
		return append(b, '"')
	case []string:
		return appendList(b, value)
	case []int:
		return appendList(b, value)
	case map[string]any:
		b = append(b, '{')
		for key, item := range value {
			b = append(appendJSON(append(appendJSON(b, key), ':'), item), ',')
		}
		return append(trimComma(b), '}')
	}
	return append(b, "null"...)
}

func appendList[T any](b []byte, items []T) []byte {
	b = append(b, '[')
	for _, item := range items {
		b = append(appendJSON(b, item), ',')
	}
	return append(trimComma(b), ']')
}

func trimComma(b []byte) []byte {
	if b[len(b)-1] == ',' {
		return b[:len(b)-1]
	}
	return b
}

// ReadValues reads the object in [EnvControls], or returns nil if there is none.
// The strings that encoding/json writes are Go's string literals too.
func ReadValues(object string) map[string]string {
	rest, ok := strings.CutPrefix(object, "{")
	next := func() string {
		literal, err := strconv.QuotedPrefix(rest)
		text, _ := strconv.Unquote(literal)
		rest, ok = strings.TrimLeft(rest[len(literal):], ":, "), err == nil
		return text
	}
	values := map[string]string{}
	for ok && rest != "}" {
		label := next()
		values[label] = next()
	}
	if !ok {
		return nil
	}
	return values
}
