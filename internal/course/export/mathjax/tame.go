package mathjax

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/invariants/invariants/internal/course/markup"
)

var (
	needless = regexp.MustCompile(`^(on|id$|src$|xmlns|xlink|data-(c|mml-node)$|focusable$|unselectable$)`)
	webLink  = regexp.MustCompile(`^(https?://|mailto:)`)
)

// tame drops the attributes that a page has no use for, and those that could run
// or fetch something. TeX sets attributes with \href, \style, \bbox and the like,
// and a formula may be a student's.
func tame(drawing string) (string, error) {
	nodes, err := html.ParseFragment(strings.NewReader(drawing), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return "", errDeep
	}
	for node := range nodes[0].Descendants() {
		node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool {
			if a.Key == "href" {
				return node.Data != "a" || !webLink.MatchString(a.Val)
			}
			return needless.MatchString(a.Key) || markup.MayFetch(a.Val)
		})
	}
	var b strings.Builder
	err = html.Render(&b, nodes[0])
	return b.String(), err
}
