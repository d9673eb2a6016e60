// Package markup finds formulas, solutions and links in Markdown source.
//
// It works on the source, not on a parsed tree, for two reasons. Jupyter lifts
// formulas out before it parses, so that * and | inside one mean nothing. And a
// handout must keep the rest of the teacher's text byte for byte.
package markup

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// filler stands in for each byte of code in a mask.
const filler = '\x01'

var codeElement = regexp.MustCompile(`(?is)<code\b[^>]*>[^<]*</code>|<pre\b[^>]*>[^<]*</pre>`)

// mask returns source with its code blanked out. Offsets are unchanged, so what
// is found in the mask can be cut from the source.
func mask(source string) string {
	masked := []byte(source)
	blank := func(start, stop int) { copy(masked[start:stop], bytes.Repeat([]byte{filler}, stop-start)) }
	doc := goldmark.DefaultParser().Parse(text.NewReader([]byte(source)))
	_ = ast.Walk(doc, func(node ast.Node, _ bool) (ast.WalkStatus, error) { // the visitor cannot fail
		switch node := node.(type) {
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			for i := range node.Lines().Len() {
				line := node.Lines().At(i)
				blank(line.Start, line.Stop)
			}
		case *ast.Text:
			if node.Parent().Kind() == ast.KindCodeSpan {
				blank(node.Segment.Start, node.Segment.Stop)
			}
		}
		return ast.WalkContinue, nil
	})
	for _, span := range codeElement.FindAllIndex(masked, -1) {
		blank(span[0], span[1])
	}
	return string(masked)
}

// An edit replaces source[start:stop].
type edit struct {
	start, stop int
	text        string
}

// apply makes edits that are in order. One that overlaps an earlier one is skipped.
func apply(source string, edits []edit) string {
	var b strings.Builder
	done := 0
	for _, e := range edits {
		if e.start >= done {
			b.WriteString(source[done:e.start])
			b.WriteString(e.text)
			done = e.stop
		}
	}
	return b.String() + source[done:]
}

// lineAround returns the bounds of the line that holds offset i, with its newline.
func lineAround(source string, i int) (start, stop int) {
	start = strings.LastIndexByte(source[:i], '\n') + 1
	if n := strings.IndexByte(source[i:], '\n'); n >= 0 {
		return start, i + n + 1
	}
	return start, len(source)
}
