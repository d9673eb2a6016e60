package textfile

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestEveryFormGivesTheSameText(t *testing.T) {
	long := strings.Repeat("1", 5000) // a late accent counts too
	for name, saved := range map[string]string{
		"UTF-8":           long + "é\n3",
		"UTF-8 with mark": "\xef\xbb\xbf" + long + "é\n3",
		"CR LF":           long + "é\r\n3",
		"CR":              long + "é\r3",
		"DOS end of file": long + "é\r\n3\x1a",
		"Windows-1252":    long + "\xe9\r\n3",
		"UTF-16LE":        "\xff\xfe" + strings.Repeat("1\x00", 5000) + "\xe9\x00\r\x00\n\x003\x00",
		"UTF-16BE":        "\xfe\xff" + strings.Repeat("\x001", 5000) + "\x00\xe9\x00\n\x003",
	} {
		if got, err := Default.Decode([]byte(saved)); got != long+"é\n3" || err != nil {
			t.Errorf("%s: got %q, %v", name, strings.TrimPrefix(got, long), err)
		}
	}
}

func TestANamedEncodingIsForWhatIsNotUnicode(t *testing.T) {
	for _, c := range [][2]string{{"windows-1251", "\xc8\xe2\xe0\xed"}, {"CP1251", "Иван"}, {"utf-16le", "\x18\x04\x32\x04\x30\x04\x3d\x04\x20\x00"}} {
		var e Encoding
		if err := e.Set(c[0]); err != nil {
			t.Fatal(err)
		}
		if got, err := e.Decode([]byte(c[1])); strings.TrimSpace(got) != "Иван" || err != nil {
			t.Errorf("%s: got %q, %v", c[0], got, err)
		}
	}
	if new(Encoding).Set("russian") == nil {
		t.Error("an unknown name was taken")
	}
}

func TestRefusals(t *testing.T) {
	if _, err := Default.Decode([]byte("PK\x03\x04\x14\x00\x06\x00")); err == nil || !strings.Contains(err.Error(), "not plain text") {
		t.Errorf("a workbook: got %v", err)
	}
	if _, err := Read("-", strings.NewReader(strings.Repeat("1", 1e6+1)), 1); err == nil || !strings.Contains(err.Error(), "limit of 1 MB") {
		t.Errorf("past the limit: got %v", err)
	}
	if got, err := Read("-", strings.NewReader(strings.Repeat("1", 1e6)), 1); len(got) != 1e6 || err != nil {
		t.Errorf("at the limit: got %d bytes, %v", len(got), err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("\xff\xfe2\x00\r\x00")
	f.Add("2\xe9\r\n")
	f.Fuzz(func(t *testing.T, saved string) {
		text, err := Default.Decode([]byte(saved))
		if err == nil && (!utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00")) {
			t.Errorf("%q was read as %q", saved, text)
		}
	})
}
