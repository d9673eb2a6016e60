package show

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"os"
	"path/filepath"
	"reflect"
	"runtime"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/plots/internal/file"
)

// maxKept is the most bytes that one kept value may take.
const maxKept = 150 << 20

// Keep returns what compute returns, and keeps that under a name until the kernel restarts.
// A later cell that calls it with the same name gets the kept value at once, and says so.
//
//	var primes = show.Keep("primes", func() []int { return slowSieve(1e8) })
//
// Editing compute does not change what is kept: call [Forget], or use another name. So put
// anything that the value depends on in its name. The value is data of up to 150 MB, and holds no function.
func Keep[T any](name string, compute func() T) T {
	Require(compute != nil, "there is no function for show.Keep to call")
	path, kind := keptPath(name), reflect.TypeFor[T]()
	head := fmt.Appendf(nil, "%q %s\n", name, shape(kind, 6))
	content, _ := os.ReadFile(path) // without it, the value is only computed again
	if data, same := bytes.CutPrefix(content, head); same {
		if values, err := marking.Decode(data, kind); err == nil {
			display.Notice(display.Neutral, fmt.Sprintf("Reused the value kept as %q. To compute it afresh, run show.Forget(%[1]q) and then this cell.", name))
			return *values[0].Addr().Interface().(*T)
		}
	}
	value := compute()
	data, err := marking.Encode(reflect.ValueOf(&value).Elem())
	Require(err == nil, "only data can be kept, and %q holds %v", name, err)
	if path == "" {
		return value
	} else if len(data) > maxKept {
		err = fmt.Errorf("it is larger than the limit of %d MB", maxKept>>20)
	} else {
		err = file.Replace(path, append(head, data...))
	}
	if err != nil && display.InNotebook() {
		display.Notice(display.Neutral, fmt.Sprintf("The value %q is not kept, so the next cell will compute it again: %v.", name, err))
	}
	return value
}

// Forget drops the value that [Keep] has under a name.
func Forget(name string) {
	if os.Remove(keptPath(name)) == nil {
		Printf("Forgot %q. The next cell that needs it will compute it afresh.", name)
	} else {
		Printf("Nothing is kept as %q.", name)
	}
}

// keptPath is in the folder that either kernel removes when it ends, or "" outside a notebook.
func keptPath(name string) string {
	dir := os.Getenv("GONB_TMP_DIR")
	if runtime.GOARCH == "wasm" {
		dir = "/tmp" // where the page holds on to files with this name
	} else if dir == "" {
		return ""
	}
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(name)) // it never fails
	return filepath.Join(dir, fmt.Sprintf(".kept-%x", hash.Sum64()))
}

// shape spells out a type, so that a value is not read back after its struct has been given other fields.
func shape(t reflect.Type, depth int) string {
	text := t.String()
	switch kind := t.Kind(); {
	case depth == 0:
	case kind == reflect.Struct:
		for field := range t.Fields() {
			text += "(" + field.Name + " " + shape(field.Type, depth-1) + ")"
		}
	case kind == reflect.Map:
		text += shape(t.Key(), depth-1) + shape(t.Elem(), depth-1)
	case kind == reflect.Slice || kind == reflect.Array || kind == reflect.Pointer:
		text += shape(t.Elem(), depth-1)
	default:
		text += kind.String()
	}
	return text
}
