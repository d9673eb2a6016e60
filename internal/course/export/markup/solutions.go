package markup

import (
	"regexp"
	"strings"
)

var (
	detailsTag = regexp.MustCompile(`(?i)</?details(\s[^>]*)?>`)
	summary    = regexp.MustCompile(`(?is)^.*?<summary(?:\s[^>]*)?>(.*?)(?:</summary\s*>|\n\s*\n|$)`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
	secret     = regexp.MustCompile(`(?i)(^|\PL)(solutions?|answers?|teacher(['’]|&[a-z0-9#]+;)?s?['’]? notes?)(\PL|$)`)
	hint       = regexp.MustCompile(`(?i)^\PL*hints?(\PL|$)`)
)

// RemoveSolutions removes each <details> whose summary has the word Solution or
// Answer, or the words Teacher's note, unless it begins with Hint. One that is
// never closed runs to the end of source, as it does in a browser.
func RemoveSolutions(source string) string {
	masked := mask(source)
	tags := detailsTag.FindAllStringIndex(masked, -1)
	opens := func(i int) bool { return masked[tags[i][0]+1] != '/' }
	var edits []edit
	for i, tag := range tags {
		next := len(masked)
		if i+1 < len(tags) {
			next = tags[i+1][0]
		}
		if !opens(i) || !isSecret(source[tag[1]:next]) {
			continue
		}
		stop := len(source)
		for j, depth := i+1, 1; j < len(tags); j++ {
			if opens(j) {
				depth++
			} else if depth--; depth == 0 {
				stop = tags[j][1]
				break
			}
		}
		edits = append(edits, edit{start: tag[0], stop: stop})
	}
	if edits == nil {
		return source
	}
	if last := &edits[len(edits)-1]; strings.TrimSpace(source[last.stop:]) == "" {
		last.stop = len(source)
		return strings.TrimRight(apply(source, edits), " \t\r\n")
	}
	return apply(source, edits)
}

// isSecret reads the summary in the content of a <details>.
func isSecret(content string) bool {
	found := summary.FindStringSubmatch(content)
	if found == nil {
		return false
	}
	label := anyTag.ReplaceAllString(found[1], "")
	return secret.MatchString(label) && !hint.MatchString(label)
}
