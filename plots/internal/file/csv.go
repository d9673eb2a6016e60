package file

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
	"unicode"
)

// maxCSV is the most bytes that are kept to save.
const maxCSV = 100 << 20

// A CSV collects rows for a spreadsheet.
type CSV struct {
	content bytes.Buffer
	writer  *csv.Writer
}

// Add adds a row. Each field that is not a number has been through [Text].
func (c *CSV) Add(fields ...string) {
	if c.writer == nil {
		c.writer = csv.NewWriter(&c.content)
		c.writer.UseCRLF = true
	}
	if len(fields) == 1 && fields[0] == "" { // a blank line would be no row at all
		c.content.WriteString("\"\"\r\n")
	} else if c.content.Len() <= maxCSV {
		_ = c.writer.Write(fields) // a buffer takes all that it is given
		c.writer.Flush()
	}
}

// Save writes the rows in place of any file of that name.
func (c *CSV) Save(path string) error {
	content := c.content.Bytes()
	if len(content) > maxCSV {
		return fmt.Errorf("cannot save %q: a table can be saved up to %d MB", path, maxCSV>>20)
	} else if bytes.ContainsFunc(content, func(r rune) bool { return r > unicode.MaxASCII }) {
		content = append([]byte("\uFEFF"), content...) // or Excel would not read it as UTF-8
	}
	return Replace(path, content)
}

// Text puts an apostrophe before text that a spreadsheet would make something else of.
func Text(text string) string {
	if misread(text) {
		return "'" + text
	}
	return text
}

// misread reports whether a spreadsheet would make something else of some text.
// A number that was formatted plainly may become one, as it is meant to.
func misread(text string) bool {
	const digits, exact = "0123456789", 15 // a spreadsheet keeps so many digits
	whole, fraction, _ := strings.Cut(strings.TrimSuffix(strings.TrimPrefix(text, "-"), "%"), ".")
	if whole != "" && strings.Trim(whole+fraction, digits) == "" {
		return len(whole) > 1 && whole[0] == '0' || len(whole) > exact
	}
	text = strings.TrimLeftFunc(text, unicode.IsSpace)
	return strings.IndexAny(text, "=+-@＝＋－＠") == 0 ||
		strings.ContainsAny(text, digits) && strings.Trim(text, digits+"eE+-/:.,() ") == ""
}
