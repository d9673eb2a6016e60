package render

import (
	"encoding/hex"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/invariants/invariants/internal/course/export/markup"
)

// A formula passes through Markdown and the cleaning as one word that means
// nothing to either: its TeX in hexadecimal between two private-use characters.
const (
	inlineMark  = "\uE000"
	displayMark = "\uE001"
	endMark     = "\uE002"
)

const hiddenPattern = "([" + inlineMark + displayMark + "])((?:[0-9a-f]{2})*)" + endMark

var (
	hidden = regexp.MustCompile(hiddenPattern)
	// A line must not break between a formula and the punctuation that touches it.
	punctuated = regexp.MustCompile(`([(“]?)` + hiddenPattern + `([.,;:?!)”]*)`)
)

func hideFormulas(source string) string {
	return markup.ReplaceFormulas(source, func(f markup.Formula) string {
		mark := inlineMark
		if f.Display {
			mark = displayMark
		}
		return mark + hex.EncodeToString([]byte(f.TeX)) + endMark
	})
}

func reveal(mark, digits string) markup.Formula {
	tex, _ := hex.DecodeString(digits) // hiddenPattern admits only whole bytes
	return markup.Formula{TeX: string(tex), Display: mark == displayMark}
}

// asText puts back the TeX of formulas where there can be no markup.
func asText(s string) string {
	return hidden.ReplaceAllStringFunc(s, func(word string) string {
		found := hidden.FindStringSubmatch(word)
		return reveal(found[1], found[2]).TeX
	})
}

// showFormulas typesets the formulas hidden in a text node. One with a mistake
// is reported, and shown as it was written.
func (p *Page) showFormulas(node *html.Node) {
	var nodes []*html.Node
	rest := node.Data
	for at := punctuated.FindStringSubmatchIndex(rest); at != nil; at = punctuated.FindStringSubmatchIndex(rest) {
		part := func(i int) string { return rest[at[2*i]:at[2*i+1]] }
		formula := reveal(part(2), part(3))
		content, err := p.host.Formula(formula)
		if err != nil {
			p.host.Warn("the formula %.60s is shown as TeX: %v", strings.Join(strings.Fields(formula.TeX), " "), err)
			content = `<code class="tex">` + html.EscapeString(formula.TeX) + `</code>`
		}
		if formula.Display {
			content = part(1) + `<span class="formula scroll">` + content + `</span>` + part(4)
		} else {
			content = `<span class="formula inline">` + part(1) + content + part(4) + `</span>`
		}
		nodes = append(nodes, textNode(rest[:at[0]]), rawNode(content))
		rest = rest[at[1]:]
	}
	if nodes != nil {
		replace(node, append(nodes, textNode(rest))...)
	}
}
