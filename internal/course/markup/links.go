package markup

import (
	"cmp"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	target = `(?P<target><[^>\n]*>|(?:[^\s()]|\([^\s()]*\))+)`
	label  = `\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]`
	quoted = `\s*=\s*["'](?P<target>[^"']*)["'][^>]*>`
)

// The ways to write a link or an image. The last defines a reference, as in [guide]: x.md.
var linkForms = []*regexp.Regexp{
	regexp.MustCompile(`!?` + label + `\(\s*` + target + `(?:\s+["'][^\n]*?["'])?\s*\)`),
	regexp.MustCompile(`(?is)<a\s[^>]*?href` + quoted + `(?P<text>.*?)</a>`),
	regexp.MustCompile(`(?i)<img\s[^>]*?src` + quoted),
	regexp.MustCompile(`(?m)^ {0,3}\[(?P<name>[^\]^]+)\]:[ \t]*` + target + `.*\n?`),
}

// A link is source[start:stop]. It shows text, or defines the reference name.
type link struct {
	start, stop        int
	target, text, name string
}

func findLinks(source, masked string) []link {
	var links []link
	for _, form := range linkForms {
		for _, at := range form.FindAllStringSubmatchIndex(masked, -1) {
			part := func(name string) string {
				if i := form.SubexpIndex(name); i > 0 {
					return source[at[2*i]:at[2*i+1]]
				}
				return ""
			}
			links = append(links, link{at[0], at[1], html.UnescapeString(strings.Trim(part("target"), "<>")), part("text"), part("name")})
		}
	}
	return links
}

// Path returns the path of the file that a link's target names. It is not local if
// the target is remote, an attachment, or a place on the same page.
func Path(target string) (path string, local bool) {
	u, err := url.Parse(target)
	if err != nil { // a bare % is part of the name
		return target, !strings.Contains(target, ":")
	}
	return u.Path, u.Scheme == "" && u.Host == "" && u.Path != ""
}

var imageName = regexp.MustCompile(`(?i)\.(png|gif|jpe?g|webp|avif|bmp|svg)$`)

// IsImage reports whether a file's name is that of an image.
func IsImage(name string) bool { return imageName.MatchString(name) }

var fetching = regexp.MustCompile(`(?i)url|image|src|\\`) // perhaps in disguise

// MayFetch reports whether a style, or the value of an attribute, could make a browser fetch something.
func MayFetch(value string) bool { return fetching.MatchString(value) }

// Targets lists where the links and images outside code point.
func Targets(source string) []string {
	var targets []string
	for _, l := range findLinks(source, mask(source)) {
		targets = append(targets, l.target)
		targets = append(targets, Targets(l.text)...) // an image may be a link's text
	}
	return targets
}

// Unlink turns each link with a dead target into its plain text. A table row that
// begins with a dead link is only an entry for it, and goes whole.
func Unlink(source string, dead func(target string) bool) string {
	masked := mask(source)
	var edits []edit
	for _, l := range findLinks(source, masked) {
		if !dead(l.target) {
			continue
		}
		start, stop := lineAround(source, l.start)
		if strings.TrimSpace(source[start:l.start]) == "|" && l.stop <= stop &&
			strings.HasPrefix(strings.TrimSpace(source[l.stop:stop]), "|") {
			edits = append(edits, edit{start: start, stop: stop})
			continue
		}
		edits = append(edits, edit{l.start, l.stop, l.text})
		if l.name != "" {
			name := regexp.QuoteMeta(l.name)
			use := regexp.MustCompile(`(?i)!?\[([^\[\]]*)\]\[` + name + `\]|!?\[(` + name + `)\](?:\[\])?`)
			for _, at := range use.FindAllStringSubmatchIndex(masked, -1) {
				if !strings.HasPrefix(source[at[1]:], "(") {
					edits = append(edits, edit{at[0], at[1], string(use.ExpandString(nil, "$1$2", source, at))})
				}
			}
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.start, b.start) })
	return apply(source, edits)
}
