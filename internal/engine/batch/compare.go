package batch

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/output"
	"github.com/invariants/invariants/internal/notebook"
)

// Difference describes the first difference between a cell's stored outputs and
// its fresh ones, or returns "". It ignores how text was cut into messages, and
// the antialiasing of a PNG or a GIF.
func Difference(stored, fresh []notebook.Output) string {
	stored, fresh = output.Settled(stored), output.Settled(fresh)
	for i := range min(len(stored), len(fresh)) {
		if difference := outputDifference(stored[i], fresh[i]); difference != "" {
			return fmt.Sprintf("output %d %s", i+1, difference)
		}
	}
	if len(stored) != len(fresh) {
		return fmt.Sprintf("the number of outputs was %d and is now %d", len(stored), len(fresh))
	}
	return ""
}

func outputDifference(was, now notebook.Output) string {
	if kind(was) != kind(now) {
		return fmt.Sprintf("was %s and is now %s", kind(was), kind(now))
	}
	if was.Type != notebook.DisplayData && asText(was) != asText(now) {
		return textDifference(asText(was), asText(now))
	}
	for _, mime := range slices.Backward(slices.Sorted(maps.Keys(now.Data))) { // text/plain first: it reads best
		switch {
		case sameJSON(was.Data[mime], now.Data[mime]), sameImage(mime, was.Data, now.Data):
		case notebook.IsText(mime):
			return textDifference(was.Data.Text(mime), now.Data.Text(mime))
		default:
			return "has a different " + mime
		}
	}
	if len(was.Metadata)+len(now.Metadata) > 0 && !sameJSON(was.Metadata, now.Metadata) {
		return "has different metadata"
	}
	return ""
}

func kind(o notebook.Output) string {
	switch o.Type {
	case notebook.Stream:
		return "text on " + o.Name
	case notebook.DisplayData:
		return "a display of " + strings.Join(slices.Sorted(maps.Keys(o.Data)), ", ")
	}
	return "an output of type " + o.Type
}

// textDifference quotes the place where two texts part.
func textDifference(was, now string) string {
	a, b := []rune(was), []rune(now)
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	const around = 25
	from := max(0, at-around)
	return fmt.Sprintf("had %q and now has %q", string(a[from:min(len(a), at+around)]), string(b[from:min(len(b), at+around)]))
}

// sameJSON reports whether two values would be stored alike.
func sameJSON(a, b any) bool {
	plain := func(value any) (decoded any) {
		encoded, _ := json.Marshal(value)
		_ = json.Unmarshal(encoded, &decoded)
		return decoded
	}
	return reflect.DeepEqual(a, b) || reflect.DeepEqual(plain(a), plain(b))
}

// keepMatchingImages puts back each stored image that a fresh one matches, so
// that running on another processor changes no file.
func keepMatchingImages(stored, fresh []notebook.Output) {
	for _, now := range fresh {
		for mime := range now.Data {
			if i := slices.IndexFunc(stored, func(was notebook.Output) bool { return sameImage(mime, was.Data, now.Data) }); i >= 0 {
				now.Data[mime] = stored[i].Data[mime]
			}
		}
	}
}
