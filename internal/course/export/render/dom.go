package render

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// parse returns a <div> that holds source, with every tag balanced.
func parse(source string) *html.Node {
	root := element("div")
	nodes, err := html.ParseFragment(strings.NewReader(source), element("div"))
	if err != nil { // nested too deeply to be anything but text
		nodes = []*html.Node{textNode(source)}
	}
	for _, node := range nodes {
		root.AppendChild(node)
	}
	return root
}

// element makes an element from a tag and pairs of attribute names and values.
func element(tag string, attrs ...string) *html.Node {
	node := &html.Node{Type: html.ElementNode, Data: tag, DataAtom: atom.Lookup([]byte(tag))}
	for pair := range slices.Chunk(attrs, 2) {
		setAttr(node, pair[0], pair[1])
	}
	return node
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

// rawNode holds HTML that is already safe.
func rawNode(source string) *html.Node { return &html.Node{Type: html.RawNode, Data: source} }

// descendants lists the nodes under root, so that the tree can change meanwhile.
func descendants(root *html.Node) []*html.Node { return slices.Collect(root.Descendants()) }

func attr(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// setAttr sets an attribute, or removes it if the value is empty.
func setAttr(node *html.Node, key, value string) {
	node.Attr = slices.DeleteFunc(node.Attr, func(a html.Attribute) bool { return a.Key == key })
	if value != "" {
		node.Attr = append(node.Attr, html.Attribute{Key: key, Val: value})
	}
}

// replace puts other nodes in the place of old.
func replace(old *html.Node, nodes ...*html.Node) {
	for _, node := range nodes {
		if node.Parent != nil {
			node.Parent.RemoveChild(node)
		}
		old.Parent.InsertBefore(node, old)
	}
	old.Parent.RemoveChild(old)
}

func text(node *html.Node) string {
	var b strings.Builder
	for n := range node.Descendants() {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		}
	}
	return b.String()
}

func outer(node *html.Node) string {
	var b strings.Builder
	_ = html.Render(&b, node) // a Builder takes everything
	return b.String()
}

func inner(node *html.Node) string {
	var b strings.Builder
	for child := range node.ChildNodes() {
		b.WriteString(outer(child))
	}
	return b.String()
}
