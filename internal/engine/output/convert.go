package output

import (
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// convert puts a display into the notebook's form, and gives its size. It drops
// what JSON cannot hold, and GoNB's messages to itself.
func convert(d pipe.Display) (e Event, size int) {
	e = Display(notebook.Bundle{})
	e.DisplayID = d.DisplayID
	for mime, value := range d.Data {
		if raw, ok := value.([]byte); ok && (notebook.IsText(mime) || notebook.IsJSON(mime)) {
			value = string(raw)
		} else if ok {
			value = base64.StdEncoding.EncodeToString(raw)
		}
		text, isText := value.(string)
		if isText && notebook.IsJSON(mime) && json.Valid([]byte(text)) {
			value = json.RawMessage(text)
		} else if isText {
			value = strings.ToValidUTF8(text, "\uFFFD")
		} else if encoded, err := json.Marshal(value); err == nil && notebook.IsJSON(mime) {
			value, text = json.RawMessage(encoded), string(encoded)
		} else {
			continue
		}
		if !strings.HasPrefix(mime, "gonb/") {
			e.Data[mime] = value
			size += len(text)
		}
	}
	if encoded, err := json.Marshal(d.Metadata); err == nil {
		e.Metadata = d.Metadata
		size += len(encoded)
	}
	return e, size
}
