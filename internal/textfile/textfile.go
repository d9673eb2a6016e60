// Package textfile reads a text file in whichever form an editor or a
// spreadsheet saved it.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var errNotText = errors.New("the file is not plain text: save it as text or CSV")

// Read returns the text in r as UTF-8, with no byte order mark and with every
// line ending turned into "\n". It understands UTF-8, UTF-16, UTF-32 with a byte
// order mark, and otherwise assumes Windows-1252. It refuses binary files, such
// as workbooks, and input of more than maxBytes bytes before decoding.
func Read(r io.Reader, maxBytes int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(r, int64(maxBytes)+1))
	if err != nil {
		return "", err
	}
	if len(data) > maxBytes {
		return "", fmt.Errorf("the file is larger than the limit of %s", size(maxBytes))
	}
	if enc := detect(data); enc != nil {
		if data, err = enc.NewDecoder().Bytes(data); err != nil {
			return "", errNotText
		}
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return "", errNotText
	}
	text := strings.TrimLeft(string(data), "\ufeff")
	text = strings.TrimSuffix(text, "\x1a") // the end-of-file mark of DOS tools
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), nil
}

// detect returns the encoding of data, or nil for UTF-8.
func detect(data []byte) encoding.Encoding {
	begins := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	// Without a mark, UTF-16 shows in the zero byte of a first Latin character.
	unmarked := len(data) >= 2 && len(data)%2 == 0
	switch {
	case begins("\xff\xfe\x00\x00"):
		return utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	case begins("\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
	case begins("\xff\xfe"), unmarked && data[0] != 0 && data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case begins("\xfe\xff"), unmarked && data[0] == 0 && data[1] != 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	case utf8.Valid(data):
		return nil
	}
	return charmap.Windows1252
}

// size writes a number of bytes in the largest unit that divides it.
func size(n int) string {
	switch {
	case n > 0 && n%1_000_000 == 0:
		return fmt.Sprintf("%d MB", n/1_000_000)
	case n > 0 && n%(1<<20) == 0:
		return fmt.Sprintf("%d MiB", n>>20)
	}
	return fmt.Sprintf("%d bytes", n)
}
