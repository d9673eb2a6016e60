package render

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Words returns what a reader sees of a block without opening a fold, the part of that in bold, and the id of its first element.
func (b Block) Words() (all, bold, id string) {
	var seen, strong strings.Builder
	var walk func(*html.Node)
	walk = func(node *html.Node) {
		switch node.DataAtom {
		case atom.Details, atom.Svg, atom.Pre:
			return
		case atom.Strong:
			strong.WriteString(text(node) + " ")
		case atom.Td, atom.Th, atom.Li, atom.P, atom.Br:
			seen.WriteString(" ")
		}
		if node.Type == html.TextNode {
			seen.WriteString(node.Data)
		}
		for child := range node.ChildNodes() {
			walk(child)
		}
	}
	root := parse(string(b.HTML))
	if walk(root); root.FirstChild != nil {
		id = attr(root.FirstChild, "id")
	}
	return strings.Join(strings.Fields(seen.String()), " "), strong.String(), id
}
