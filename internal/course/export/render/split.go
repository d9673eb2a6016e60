package render

import (
	"html/template"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// lineLetters is about how many letters fill a line of a slide.
const lineLetters = 90

// Lines estimates the height of a block, without its pictures and with its folds closed.
func (b Block) Lines() int { return 1 + lines(parse(string(b.HTML))) }

// OpenLines is like Lines, but with the folds open.
func (b Block) OpenLines() int {
	root := parse(string(b.HTML))
	for node := range root.Descendants() {
		if node.DataAtom == atom.Details {
			setAttr(node, "open", "open")
		}
	}
	return 1 + lines(root)
}

func lines(node *html.Node) int {
	switch {
	case node.DataAtom == atom.Pre:
		return 1 + strings.Count(text(node), "\n")
	case node.DataAtom == atom.Tr, node.DataAtom == atom.Details && attr(node, "open") == "":
		return 1
	case node.DataAtom == atom.Math && attr(node, "display") == "block":
		return max(2, strings.Count(outer(node), "<mtr"))
	}
	below, letters := 0, 0
	for child := range node.ChildNodes() {
		if n := lines(child); child.DataAtom == atom.Br {
			below++
		} else if n > 0 {
			below += n
		} else if child.Type == html.TextNode {
			letters += utf8.RuneCountInString(strings.TrimSpace(child.Data))
		} else {
			letters += utf8.RuneCountInString(text(child))
		}
	}
	if letters == 0 || !blockTag.MatchString(node.Data) && node.DataAtom != atom.Li {
		return below
	}
	return below + 1 + letters/lineLetters
}

// Split cuts a list or a table into even parts of about the given number of lines.
// A list goes on with its numbers, and a table repeats its head. Any other block stays whole.
func (b Block) Split(size int) []Block {
	root := parse(string(b.HTML))
	all := descendants(root)
	i := slices.IndexFunc(all, func(node *html.Node) bool {
		return node.DataAtom == atom.Ul || node.DataAtom == atom.Ol || node.DataAtom == atom.Tbody
	})
	if i < 0 || lines(all[i]) < lines(root)-2 || strings.Contains(string(b.HTML), "rowspan=") || strings.Contains(string(b.HTML), "data-live=") {
		return []Block{b}
	}
	list, total := all[i], lines(all[i])
	items := slices.DeleteFunc(slices.Collect(list.ChildNodes()), func(node *html.Node) bool { return node.Type != html.ElementNode })
	number, err := strconv.Atoi(attr(list, "start"))
	if err != nil {
		number = 1
	}
	var parts []Block
	for count, done := (total+size-1)/size, 0; len(items) > 0; {
		for list.FirstChild != nil {
			list.RemoveChild(list.FirstChild)
		}
		if list.DataAtom == atom.Ol {
			setAttr(list, "start", strconv.Itoa(number))
		}
		for len(items) > 0 && (list.FirstChild == nil || done*count < total*(len(parts)+1)) {
			list.AppendChild(items[0])
			done, number, items = done+lines(items[0]), number+1, items[1:]
		}
		parts = append(parts, Block{b.Kind, template.HTML(inner(root)), b.Held})
	}
	return parts
}
