// Package textfile turns the bytes of a file into text.
package textfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Encoding is the name of what a file is in if it is not Unicode. The zero
// value is Windows-1252. A pointer to one can be a flag's value.
type Encoding string

// Default is the Encoding of a file for which nobody can name one.
const Default Encoding = ""

func (e Encoding) String() string {
	if e == "" {
		return "windows-1252"
	}
	return string(e)
}

// Type names the flag's value in its help.
func (Encoding) Type() string { return "name" }

// Set takes any name that a browser knows.
func (e *Encoding) Set(name string) error {
	if _, err := htmlindex.Get(name); err != nil {
		return errors.New("give a name such as windows-1251, iso-8859-2, shift_jis or gbk")
	}
	*e = Encoding(name)
	return nil
}

// isUnicode reports whether a file says what it is in: by a byte order mark, or by being UTF-8.
// Nothing else is guessed, since a detector takes a short file with one accent for any of a dozen encodings.
func isUnicode(data []byte) bool {
	return utf8.Valid(data) && bytes.IndexByte(data, 0) < 0 || bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
}

// Decode returns a file's text, with "\n" at the end of each line. It refuses a binary file, such as a workbook.
func (e Encoding) Decode(data []byte) (string, error) {
	if isUnicode(data) {
		e = "utf-8"
	}
	from, err := htmlindex.Get(e.String())
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(from.NewDecoder()), data)
	}
	if err != nil || bytes.IndexByte(data, 0) >= 0 {
		return "", errors.New("the file is not plain text: save it as text or CSV")
	}
	text := strings.TrimSuffix(strings.ToValidUTF8(string(data), "\uFFFD"), "\x1a") // the end-of-file mark of DOS tools
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// Doubt is a warning about a file that is not Unicode. It shows the first of some names that another encoding would change.
func (e Encoding) Doubt(file string, data []byte, names []string) []string {
	i := slices.IndexFunc(names, func(name string) bool { return utf8.RuneCountInString(name) < len(name) })
	if i < 0 || isUnicode(data) {
		return nil
	}
	return []string{fmt.Sprintf("%s is not Unicode, so it was read as %s, which gives %q; if that is wrong, name its encoding, as in --encoding windows-1251", file, e, names[i])}
}

// Read returns what is in a file, or in stdin if its name is "-". The limit is in megabytes.
func Read(name string, stdin io.Reader, limit int) (data []byte, err error) {
	if name != "-" || stdin == nil {
		var file *os.File
		if file, err = os.Open(name); err == nil {
			defer file.Close() //nolint:errcheck // it is only read
		}
		stdin = file
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(stdin, int64(limit)*1e6+1))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %q: %w", name, cmp.Or(errors.Unwrap(err), err))
	} else if len(data) > limit*1e6 {
		return nil, fmt.Errorf("%q is larger than the limit of %d MB", name, limit)
	}
	return data, nil
}
