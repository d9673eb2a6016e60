// Package notebook reads and writes Jupyter's .ipynb files (nbformat 4).
//
// A file that JupyterLab saved survives a read and a write byte for byte,
// fields unknown to this package included. Numbers in metadata are json.Number.
package notebook

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Notebook is the content of one .ipynb file.
type Notebook struct {
	Cells    []Cell
	Metadata map[string]any
	Minor    int // the format is 4.Minor; cells have ids from 4.5
	unknown  map[string]any
}

// Language returns the language that the notebook's metadata names, or "". Where
// its fields disagree, any other language wins over Go. A kernel's name counts
// only if nothing else says, and only if it is one of the usual.
func (nb *Notebook) Language() (language string) {
	field := func(object, key string) string {
		fields, _ := nb.Metadata[object].(map[string]any)
		text, _ := fields[key].(string)
		return text
	}
	for _, named := range []string{field("kernelspec", "language"), field("language_info", "name")} {
		if named != "" && (language == "" || strings.EqualFold(language, "go")) {
			language = named
		}
	}
	return cmp.Or(language, usualKernels.FindString(field("kernelspec", "name")))
}

var usualKernels = regexp.MustCompile(`python|julia|sagemath|^ir$|^bash$`)

// The types of Cell.
const (
	Code     = "code"
	Markdown = "markdown"
	Raw      = "raw"
)

// Cell is one cell. Only a code cell has an execution count and outputs.
type Cell struct {
	Type           string
	ID             string
	Source         string
	Metadata       map[string]any
	Attachments    map[string]Bundle // by file name
	ExecutionCount int               // 0 if the cell has not run
	Outputs        []Output
	unknown        map[string]any
}

// Tags returns the cell's tags, in order.
func (c Cell) Tags() []string {
	switch tags := c.Metadata["tags"].(type) {
	case []string:
		return tags
	case []any:
		list, _ := stringList(tags)
		return list
	}
	return nil
}

// HasTag reports whether the cell carries a tag.
func (c Cell) HasTag(tag string) bool { return slices.Contains(c.Tags(), tag) }

// The types of Output.
const (
	Stream        = "stream"
	DisplayData   = "display_data"
	ExecuteResult = "execute_result"
	Error         = "error"
)

// Output is one output of a code cell. Its type says which fields it uses.
type Output struct {
	Type string

	Name string // Stream: "stdout" or "stderr"
	Text string // Stream

	Data           Bundle         // DisplayData, ExecuteResult
	Metadata       map[string]any // DisplayData, ExecuteResult
	ExecutionCount int            // ExecuteResult

	ErrorName  string   // Error
	ErrorValue string   // Error
	Traceback  []string // Error

	unknown map[string]any
}

// JoinStreams merges neighbouring pieces of one stream, which a kernel cuts anywhere.
func JoinStreams(outputs []Output) (joined []Output) {
	for _, o := range outputs {
		if last := len(joined) - 1; last >= 0 && o.Type == Stream && joined[last].Name == o.Name {
			joined[last].Text += o.Text
		} else {
			joined = append(joined, o)
		}
	}
	return joined
}

// Bundle holds one thing in several forms, by MIME type. A value is a string
// (base64 for a binary type), or any JSON value under a JSON type.
type Bundle map[string]any

// Text returns the string under a MIME type, or "" if there is none.
func (b Bundle) Text(mime string) string {
	text, _ := b[mime].(string)
	return text
}

// Bytes decodes the value under a binary MIME type, such as image/png.
func (b Bundle) Bytes(mime string) ([]byte, error) {
	text, ok := b[mime].(string)
	if !ok {
		return nil, fmt.Errorf("the output has no %s", mime)
	}
	data, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, fmt.Errorf("the output's %s is not base64: %w", mime, err)
	}
	return data, nil
}

// IsJSON reports whether values of a MIME type are stored as JSON, not as strings.
func IsJSON(mime string) bool {
	return mime == "application/json" || strings.HasPrefix(mime, "application/") && strings.HasSuffix(mime, "+json")
}

// IsText reports whether values of a MIME type are text, stored line by line.
func IsText(mime string) bool {
	return strings.HasPrefix(mime, "text/") || mime == "application/javascript" || mime == "image/svg+xml"
}
