package textfile

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEveryFormGivesTheSameText(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":              "2é\n3",
		"UTF-8 with mark":    "\xef\xbb\xbf2é\n3",
		"CR LF":              "2é\r\n3",
		"CR":                 "2é\r3",
		"DOS end of file":    "2é\r\n3\x1a",
		"Windows-1252":       "2\xe9\r\n3",
		"UTF-16LE":           "\xff\xfe2\x00\xe9\x00\r\x00\n\x003\x00",
		"UTF-16BE":           "\xfe\xff\x002\x00\xe9\x00\n\x003",
		"UTF-16LE, unmarked": "2\x00\xe9\x00\n\x003\x00",
		"UTF-16BE, unmarked": "\x002\x00\xe9\x00\n\x003",
		"UTF-32LE":           "\xff\xfe\x00\x002\x00\x00\x00\xe9\x00\x00\x00\n\x00\x00\x003\x00\x00\x00",
		"UTF-32BE":           "\x00\x00\xfe\xff\x00\x00\x002\x00\x00\x00\xe9\x00\x00\x00\n\x00\x00\x003",
	} {
		if got, err := Read(strings.NewReader(saved), 100); got != "2é\n3" || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		saved string
		limit int
		cause string
	}{
		{"12345", 4, "limit of 4 bytes"},
		{strings.Repeat("1", 1<<20+1), 1 << 20, "limit of 1 MiB"},
		{strings.Repeat("1", 1e6+1), 1e6, "limit of 1 MB"},
		{"PK\x03\x04\x14\x00\x06\x00", 100, "not plain text"},
	} {
		if _, err := Read(strings.NewReader(c.saved), c.limit); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
	if got, err := Read(strings.NewReader("1234"), 4); got != "1234" || err != nil {
		t.Errorf("at the limit: got %q, %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("\xff\xfe2\x00\r\x00")
	f.Add("2\xe9\r\n")
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := Read(strings.NewReader(saved), 1000)
		if err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("%q was read as %q", saved, text)
		}
	})
}
