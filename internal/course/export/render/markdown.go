package render

import (
	"cmp"
	"fmt"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

var converter = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Linkify, extension.TaskList),
		goldmark.WithRendererOptions(markdownhtml.WithUnsafe()), // clean follows
	)
})

func (p *Page) markdown(source string, attachments map[string]notebook.Bundle) *html.Node {
	var b strings.Builder
	_ = converter().Convert([]byte(markup.ReplaceFormulas(source, hide)), &b) // a Builder takes everything
	root := p.clean(b.String(), attachments)
	markColours(root)
	p.finish(root, afterMarkdown)
	return root
}

// coloured is the class of what has its author's colours. They suit white paper, so a dark page inverts them.
const coloured = "coloured"

func markColours(node *html.Node) {
	for child := range node.ChildNodes() {
		style := strings.ToLower(attr(child, "style"))
		if attr(child, "color")+attr(child, "bgcolor") != "" || strings.Contains(style, "color") || strings.Contains(style, "background") {
			setAttr(child, "class", strings.TrimSpace(attr(child, "class")+" "+coloured))
		}
		markColours(child)
	}
}

// finish adds this package's own markup to HTML that is clean.
func (p *Page) finish(root *html.Node, formulas *regexp.Regexp) {
	hideLoose(root, formulas)
	for _, node := range descendants(root) {
		for i, a := range node.Attr {
			node.Attr[i].Val = asText(a.Val)
		}
		if isHeading(node) {
			setAttr(node, "id", p.newID(cmp.Or(attr(node, "id"), asText(text(node)))))
		} else if id := attr(node, "id"); id != "" {
			setAttr(node, "id", p.newID(id))
		}
		switch {
		case node.DataAtom == atom.Pre:
			setAttr(node, "class", "listing")
			if code := node.FirstChild; code != nil && attr(code, "class") == "language-go" {
				replace(node, rawNode(string(listing(strings.TrimRight(text(code), "\n")))))
			}
		case node.DataAtom == atom.Table:
			scroller := element("div", "class", "scroll")
			replace(node, scroller)
			scroller.AppendChild(node)
		case node.DataAtom == atom.Th && node.FirstChild == nil: // a corner heads nothing
			node.DataAtom, node.Data = atom.Td, "td"
		}
	}
	p.showFormulas(root)
}

// newID returns an id that the page has not used.
func (p *Page) newID(title string) string {
	base := cmp.Or(slug(title), "section")
	id := base
	for n := 1; p.ids[id]; n++ {
		id = fmt.Sprint(base, "-", n)
	}
	p.ids[id] = true
	return id
}

// title returns a heading as plain text, with the symbols of its formulas.
func title(heading template.HTML) string {
	root := parse(string(heading))
	for _, node := range descendants(root) {
		if node.DataAtom == atom.Svg {
			replace(node)
		}
	}
	return text(root)
}

func isHeading(node *html.Node) bool {
	switch node.DataAtom {
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return true
	}
	return false
}

// unfold returns the content of a <details> that is all that root holds, or else root.
func unfold(root *html.Node) *html.Node {
	fold := root.FirstChild
	if fold == nil || fold.DataAtom != atom.Details || outer(fold) != strings.TrimSpace(inner(root)) {
		return root
	}
	for child := range fold.ChildNodes() {
		if child.DataAtom == atom.Summary {
			fold.RemoveChild(child)
			break
		}
	}
	return fold
}

var blockTag = regexp.MustCompile(`^(h[1-6r]|p|div|center|ul|ol|dl|pre|blockquote|details|figure)$`)

// blocks cuts rendered Markdown into blocks, and may add it to the page's outline.
func (p *Page) blocks(root *html.Node, outline bool) []Block {
	var blocks []Block
	inline := false // the last block is a run of loose text
	for node := range root.ChildNodes() {
		content := template.HTML(outer(node))
		wasInline := inline
		inline = node.Type != html.ElementNode || !blockTag.MatchString(node.Data)
		switch {
		case inline && wasInline:
			blocks[len(blocks)-1].HTML += content
		case strings.TrimSpace(string(content)) == "":
			inline = false
		case isHeading(node):
			blocks = append(blocks, Block{Kind: Heading, HTML: content})
		default:
			blocks = append(blocks, Block{Kind: Prose, HTML: content})
		}
		switch {
		case !outline:
		case node.DataAtom == atom.H1 && p.Title == "":
			p.Title = title(content)
		case node.DataAtom == atom.H2:
			p.Sections = append(p.Sections, Section{attr(node, "id"), title(content)})
		case node.DataAtom == atom.P && p.Summary == "" && strings.TrimSpace(text(node)) != "":
			p.Summary = template.HTML(inner(node))
		}
	}
	return blocks
}
