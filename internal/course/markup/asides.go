package markup

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

var (
	detailsTag = regexp.MustCompile(`(?i)</?details(\s[^>]*)?>`)
	summary    = regexp.MustCompile(`(?is)^.*?<summary(?:\s[^>]*)?>(.*?)(?:</summary\s*>|\n\s*\n|$)`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
	comment    = regexp.MustCompile(`(?s)<!--(.*?)(?:-->|$)`)
)

// An Aside is text that a reader does not see at first: a <details>, or a comment.
type Aside struct {
	Title   string // a fold's summary, or all of a comment, as plain text
	Body    string // a fold's source
	Comment bool
	Closed  bool // of a fold

	start, stop int
}

// Asides lists the folds outside code, and then the comments. One that is never
// closed runs to the end of source, as it does in a browser.
func Asides(source string) (all []Aside) {
	masked := mask(source)
	tags := detailsTag.FindAllStringIndex(masked, -1)
	opens := func(i int) bool { return masked[tags[i][0]+1] != '/' }
	for i, tag := range tags {
		if !opens(i) {
			continue
		}
		next, stop, closed := len(source), len(source), false
		if i+1 < len(tags) {
			next = tags[i+1][0]
		}
		for j, depth := i+1, 1; j < len(tags); j++ {
			if opens(j) {
				depth++
			} else if depth--; depth == 0 {
				stop, closed = tags[j][1], true
				break
			}
		}
		fold := Aside{Body: source[tag[0]:stop], Closed: closed, start: tag[0], stop: stop}
		if found := summary.FindStringSubmatch(source[tag[1]:next]); found != nil {
			fold.Title = strings.TrimSpace(html.UnescapeString(anyTag.ReplaceAllString(found[1], "")))
		}
		all = append(all, fold)
	}
	for _, at := range comment.FindAllStringSubmatchIndex(masked, -1) {
		all = append(all, Aside{Title: strings.TrimSpace(source[at[2]:at[3]]), Comment: true, start: at[0], stop: at[1]})
	}
	return all
}

// Remove returns source without some of its asides.
func Remove(source string, unwanted func(Aside) bool) string {
	var edits []edit
	end := 0
	for _, a := range Asides(source) {
		if unwanted(a) {
			edits, end = append(edits, edit{start: a.start, stop: a.stop}), max(end, a.stop)
		}
	}
	slices.SortStableFunc(edits, func(a, b edit) int { return a.start - b.start })
	if edits != nil && strings.TrimSpace(source[end:]) == "" {
		return strings.TrimRight(apply(source, edits), " \t\r\n")
	}
	return apply(source, edits)
}

// Prose returns source with its code blanked out.
func Prose(source string) string { return mask(source) }

// GoBlocks returns the fenced code in source that is marked as Go, or not marked.
func GoBlocks(source string) (blocks []string) {
	// A fence that touches a tag is part of its HTML, but its writer meant code.
	spaced := []byte(summaryEnd.ReplaceAllString(source, "$0\n\n"))
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(spaced)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if fence, ok := node.(*ast.FencedCodeBlock); ok && entering && slices.Contains([]string{"", "go", "golang"}, strings.ToLower(string(fence.Language(spaced)))) {
			blocks = append(blocks, string(fence.Lines().Value(spaced)))
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

var summaryEnd = regexp.MustCompile(`(?i)</summary\s*>`)
