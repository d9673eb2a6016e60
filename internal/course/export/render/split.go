package render

import (
	"html/template"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	lineLetters = 90  // about fill a line of a slide
	lineExes    = 2.6 // are its height
	slideShape  = 1.7 // width to height
)

// exes reads the first length in ex of a formula's attribute.
func exes(length string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimSuffix(inExes.FindString(length), "ex"), 64)
	return n
}

var inExes = regexp.MustCompile(`[\d.]+ex`)

// Lines estimates the height of a block, without its pictures and with its folds closed.
func (b Block) Lines() int { return 1 + lines(parse(string(b.HTML))) }

// Need is how many lines a slide must have room for to show a block, with its folds open and its formulas' full width.
func (b Block) Need() int {
	root, widest := parse(string(b.HTML)), 0.0
	for node := range root.Descendants() {
		switch node.DataAtom {
		case atom.Details:
			setAttr(node, "open", "open")
		case atom.Svg:
			_, least, _ := strings.Cut(attr(node, "style"), "min-width")
			widest = max(widest, exes(attr(node, "width")+least))
		}
	}
	return max(1+lines(root), int(widest/lineExes/slideShape))
}

func lines(node *html.Node) int {
	switch {
	case node.DataAtom == atom.Pre:
		return 1 + strings.Count(text(node), "\n")
	case node.DataAtom == atom.Tr, node.DataAtom == atom.Details && attr(node, "open") == "":
		return 1
	case node.Data == "mjx-container" && attr(node, "display") != "":
		return 1 + int(exes(attr(node.FirstChild, "height"))/lineExes)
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
	all, whole := descendants(root), lines(root)
	slices.Reverse(all) // to find the innermost that is nearly all of the block
	i := slices.IndexFunc(all, func(node *html.Node) bool {
		return (node.DataAtom == atom.Ul || node.DataAtom == atom.Ol || node.DataAtom == atom.Tbody) && lines(node) >= whole-2
	})
	if i < 0 || strings.Contains(string(b.HTML), "rowspan=") || strings.Contains(string(b.HTML), "data-live=") {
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
