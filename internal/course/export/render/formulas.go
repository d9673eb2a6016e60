package render

import (
	"encoding/hex"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/invariants/invariants/internal/course/markup"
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

func hide(f markup.Formula) string {
	mark := inlineMark
	if f.Display {
		mark = displayMark
	}
	return mark + hex.EncodeToString([]byte(f.TeX)) + endMark
}

// JupyterLab looks for formulas in the finished HTML too. What came from Markdown has had its dollars read.
const loosePattern = `(?s)\\\$|\\\(.+?\\\)|\\\[.+?\\\]|\\(?:eq)?ref\{[^{}]*\}`

var (
	afterMarkdown = regexp.MustCompile(loosePattern)
	inHTML        = regexp.MustCompile(loosePattern + `|\$\$.+?\$\$|\$(?:\\.|[^$\\])+\$|\\begin\{.*\\end\{[^{}]*\}`)
)

// hideLoose hides the formulas that a pattern finds in the text under a node, outside code.
func hideLoose(node *html.Node, pattern *regexp.Regexp) {
	for child := range node.ChildNodes() {
		if child.Type == html.TextNode {
			child.Data = pattern.ReplaceAllStringFunc(child.Data, func(found string) string {
				switch open := found[:2]; open {
				case `\$`:
					return "$"
				case "$$", `\[`, `\(`:
					found = found[2:max(2, len(found)-2)]
					return hide(markup.Formula{TeX: found, Display: open != `\(`})
				default:
					return hide(markup.Formula{TeX: strings.Trim(found, "$"), Display: open == `\b`})
				}
			})
		} else if child.DataAtom != atom.Code && child.DataAtom != atom.Pre {
			hideLoose(child, pattern)
		}
	}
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

// showFormulas typesets the formulas hidden under root. Those that only refer to
// a label come last, so that they may stand before it.
func (p *Page) showFormulas(root *html.Node) {
	var references []func()
	for _, node := range descendants(root) {
		if node.Type != html.TextNode {
			continue
		}
		var nodes []*html.Node
		rest := node.Data
		for at := punctuated.FindStringSubmatchIndex(rest); at != nil; at = punctuated.FindStringSubmatchIndex(rest) {
			part := func(i int) string { return rest[at[2*i]:at[2*i+1]] }
			formula, before, after, place := reveal(part(2), part(3)), part(1), part(4), rawNode("")
			show := func() { place.Data = p.formula(before, formula, after) }
			if strings.Contains(formula.TeX, "ref{") && !strings.Contains(formula.TeX, `\label`) {
				references = append(references, show)
			} else {
				show()
			}
			nodes = append(nodes, textNode(rest[:at[0]]), place)
			rest = rest[at[1]:]
		}
		if nodes != nil {
			replace(node, append(nodes, textNode(rest))...)
		}
	}
	for _, show := range references {
		show()
	}
}

var painted = regexp.MustCompile(`color|\\(bbox|rule)`)

// formula typesets one, with its punctuation. If it has a mistake, it is reported, and shown as it was written.
func (p *Page) formula(before string, f markup.Formula, after string) string {
	content, err := p.host.Formula(f)
	if err != nil {
		p.host.Warn("the formula %.60s is shown as TeX: %v", strings.Join(strings.Fields(f.TeX), " "), err)
		content = `<code class="tex">` + html.EscapeString(f.TeX) + `</code>`
	} else if painted.MatchString(f.TeX) {
		content = `<span class="` + coloured + `">` + content + `</span>`
	}
	if f.Display {
		return before + `<span class="formula scroll">` + content + `</span>` + after
	}
	return `<span class="formula inline">` + before + content + after + `</span>`
}
