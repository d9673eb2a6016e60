package markup

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// meantTag matches the HTML that people write in a proof. Each attribute has a value, as "and c" in a<b and c>d has not.
	meantTag = regexp.MustCompile(`(?i)^<(/?)(a|b|i|u|s|p|em|strong|sub|sup|span|div|font|center|small|big|mark|del|ins|kbd|code|pre|blockquote|` +
		`h[1-6]|[uo]l|li|table|thead|tbody|t[rhd]|figure|figcaption|br|hr|img)` +
		`(?:\s+(?:src|alt|href|title|width|height|align|style|class|color|size|border|colspan|rowspan|start)\s*=\s*(?:"[^"]*"|'[^']*'|[^\s"'<>]+))*\s*/?>`)
	product = regexp.MustCompile(`[\pL\pN)\]!]\*[\pL\pN(\[]`)
)

// Literal escapes what Markdown would swallow of mathematics that is typed without dollars, such as a<b and c>d or 2*3*4.
// A tag stays one only if it is a usual one and is closed. Code and formulas are left as they are.
func Literal(source string) string {
	masked := []byte(mask(source))
	for _, f := range findFormulas(source) {
		copy(masked[f.start:f.stop], strings.Repeat(string(filler), f.stop-f.start))
	}
	text := string(masked)
	var edits []edit
	escape := func(at int, entity string) { edits = append(edits, edit{at, at + 1, entity}) }
	open := map[string][]int{}
	for at := 0; at < len(text); at++ {
		if text[at] == '\\' {
			at++
		} else if text[at] == '<' && !strings.HasSuffix(text[:at], "](") {
			tag := meantTag.FindStringSubmatch(text[at:min(len(text), at+1000)])
			if tag == nil {
				escape(at, "&lt;")
				continue
			}
			switch name := strings.ToLower(tag[2]); {
			case name == "br", name == "hr", name == "img":
			case tag[1] == "":
				open[name] = append(open[name], at)
			case len(open[name]) == 0:
				escape(at, "&lt;")
			default:
				open[name] = open[name][:len(open[name])-1]
			}
		}
	}
	for _, unclosed := range open {
		for _, at := range unclosed {
			escape(at, "&lt;")
		}
	}
	for at := 0; ; {
		found := product.FindStringIndex(text[at:])
		if found == nil {
			break
		}
		at += found[0] + strings.IndexByte(text[at+found[0]:], '*')
		escape(at, "&#42;")
	}
	slices.SortFunc(edits, func(a, b edit) int { return a.start - b.start })
	return apply(source, edits)
}
