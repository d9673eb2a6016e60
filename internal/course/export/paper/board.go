package paper

import (
	"fmt"
	"html/template"
	"regexp"
	"strconv"
	"strings"
)

// Sizes, in millimetres.
const (
	textWidth = 178 // fits both A4 and Letter, with room for rounding and a border
	coinWidth = 26
)

var fence = regexp.MustCompile("(?ms)^```(board|go|golang)\\b *([^\n]*)\n(.*?)^``` *$")

// Divide goes through some Markdown, and gives its prose and its drawn boards to two functions, in order.
// It leaves out any Go, and reports whether there was some.
func Divide(source string, prose func(string), board func(template.HTML)) (hadCode bool) {
	from := 0
	for _, at := range fence.FindAllStringSubmatchIndex(source, -1) {
		prose(source[from:at[0]])
		if from = at[1]; source[at[2]:at[3]] == "board" {
			width, _ := strconv.Atoi(strings.TrimSpace(source[at[4]:at[5]]))
			board(draw(source[at[6]:at[7]], width))
		} else {
			hadCode = true
		}
	}
	prose(source[from:])
	return hadCode
}

var shapes = []struct{ open, close, class string }{{"[[", "]]", "square dark"}, {"((", "))", "circle dark"}, {"[", "]", "square"}, {"(", ")", "circle"}}

// draw lays out a board's words on a grid, whose places are as wide as asked, or else as a coin, if the page has room.
func draw(picture string, width int) template.HTML {
	var rows strings.Builder
	columns := 1
	for line := range strings.Lines(picture) {
		words := strings.Fields(line)
		columns = max(columns, len(words))
		rows.WriteString("<div>")
		for _, word := range words {
			class, text := place(word)
			fmt.Fprintf(&rows, `<span class="%s">%s</span>`, class, template.HTMLEscapeString(strings.ReplaceAll(text, "_", " ")))
		}
		rows.WriteString("</div>")
	}
	if width <= 0 {
		width = coinWidth
	}
	return template.HTML(fmt.Sprintf(`<div class="board" style="--place: %.1fmm">%s</div>`, min(float64(width), textWidth/float64(columns)), rows.String()))
}

// place returns how a word of a board is drawn.
func place(word string) (class, text string) {
	for _, s := range shapes {
		if rest, opens := strings.CutPrefix(word, s.open); opens && strings.HasSuffix(rest, s.close) {
			return s.class, strings.TrimSuffix(rest, s.close)
		}
	}
	if class, ok := map[string]string{".": "gap", "-": "across", "|": "down"}[word]; ok {
		return class, ""
	}
	return "label", word
}
