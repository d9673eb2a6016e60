package markup

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"strings"
)

var dataAddress = regexp.MustCompile(`^data:(?:image|application)/[\w.+-]+(?:;[\w.=-]+)*;base64,`)

// Detach replaces each data: address of a picture with that of an attachment, and returns those by name.
// The same picture always gets the same name. One whose base64 is damaged has as much as could be read.
func Detach(source string) (string, map[string][]byte) {
	var edits []edit
	pictures := map[string][]byte{}
	for at := 0; ; {
		next := strings.Index(source[at:], "data:")
		if next < 0 {
			return apply(source, edits), pictures
		}
		start := at + next
		head := dataAddress.FindString(source[start:min(len(source), start+200)])
		if at = start + max(1, len(head)); head == "" {
			continue
		}
		others := "+/=%"
		if start > 0 && strings.ContainsRune(`("'`, rune(source[start-1])) { // its end is marked, so it may be on several lines
			others += "\r\n"
		}
		rest := strings.TrimLeftFunc(source[at:], func(r rune) bool {
			return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune(others, r)
		})
		stop := len(source) - len(rest)
		digits := strings.NewReplacer("%2B", "+", "%2F", "/", "%3D", "", "%0A", "", "=", "").Replace(source[at:stop])
		data, _ := base64.RawStdEncoding.DecodeString(digits)
		sum := sha256.Sum256(data)
		name := fmt.Sprintf("pasted-%x", sum[:4])
		pictures[name], edits, at = data, append(edits, edit{start, stop, "attachment:" + name}), stop
	}
}
