package display

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"github.com/invariants/invariants/internal/pipe"
)

// A Tone is the colour of a notice's edge. The words must carry the meaning too.
type Tone string

// The tones, all legible on light and dark pages.
const (
	Neutral Tone = "#8a929c"
	Good    Tone = "#2e9e6b"
	Warning Tone = "#e08a00"
)

// HTML returns a display with a rich form and a plain one.
func HTML(markup, plain string) pipe.Display {
	return pipe.Display{Data: map[string]any{"text/html": markup, Plain: plain}}
}

// Notice shows text in a box.
func Notice(tone Tone, text string) { Send(Boxed(tone, text)) }

// Boxed returns a notice. It uses inline styles only, which JupyterLab keeps in a notebook that it does not trust yet.
func Boxed(tone Tone, text string) pipe.Display {
	return HTML(fmt.Sprintf(
		`<div style="border-left:4px solid %s;background-color:rgba(128,128,128,0.1);padding:8px 12px;margin:4px 0;max-width:696px">%s</div>`,
		tone, strings.ReplaceAll(Escape(text), "\n", "<br>")), text)
}

// Escape makes text safe inside HTML. Jupyter looks for formulas in HTML too,
// but only within one element, so each delimiter gets an element of its own.
func Escape(text string) string {
	return formulaMarks.Replace(html.EscapeString(text))
}

var formulaMarks = strings.NewReplacer("$", "<span>$</span>", `\`, `<span>\</span>`)

// Clip shortens text to about limit characters by leaving out its middle.
func Clip(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	runes, keep := []rune(text), limit/2
	return fmt.Sprintf("%s … (%d more characters) … %s", string(runes[:keep]), len(runes)-2*keep, string(runes[len(runes)-keep:]))
}
