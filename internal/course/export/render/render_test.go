package render

import (
	"fmt"
	"html"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// fakeHost holds every file but those called gone.
type fakeHost struct{ warnings []string }

func (*fakeHost) Formula(f markup.Formula) (string, error) {
	return "<math>" + html.EscapeString(f.TeX) + "</math>", nil
}
func (*fakeHost) Link(path string) (string, bool)   { return "to-" + path, path != "gone" }
func (*fakeHost) Read(string) []byte                { return nil }
func (*fakeHost) Store(_ []byte, ext string) string { return "stored" + ext }
func (h *fakeHost) Warn(format string, args ...any) {
	h.warnings = append(h.warnings, fmt.Sprintf(format, args...))
}

func rendered(t *testing.T, cell notebook.Cell) (content, warnings string) {
	t.Helper()
	host := &fakeHost{}
	blocks, err := NewPage(host).Cell(cell, false)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range blocks {
		content += string(b.HTML)
	}
	return content, strings.Join(host.warnings, "\n")
}

func prose(source string) notebook.Cell {
	return notebook.Cell{Type: notebook.Markdown, Source: source}
}

func TestMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		"## Who wins?\n## Who wins?":                          `<h2 id="who-wins">Who wins?</h2><h2 id="who-wins-1">`,
		"[a](b.ipynb#Who-wins?) [c](gone)":                    `<a href="to-b.ipynb#who-wins">a</a> c</p>`,
		"[a](#In-$L^p$)":                                      `href="#in-lp"`,
		"[a](https://example.org/A#B)":                        `<a href="https://example.org/A#B">`,
		"($a_1 < b_1$).":                                      `<span class="formula inline">(<math>a_1 &lt; b_1</math>).</span>`,
		"<details><summary>$x$</summary>":                     "<math>x</math></span></summary></details>",
		"![the $n$th, a: b?](data:image/png;base64,PHN2Zy8+)": `alt="the nth, a: b?" src="stored.svg"`,
		"```go\nvar a = `<`\n```":                             `<span class="keyword">var</span> a = <span class="string">` + "`&lt;`",
		"| |b|\n|-|-:|\n|1|2|":                                `<td></td>`,
		"<svg><title>A dot</title><g/></svg>":                 `<img src="stored.svg" alt="A dot"/>`,
		`<b style="top:8px;color:url(a)">b`:                   `<b style="top:0.5em">`,
	} {
		if got, _ := rendered(t, prose(source)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q in it", source, got, want)
		}
	}
}

func TestFormulasInOutputs(t *testing.T) {
	for _, c := range []struct{ mime, source, want string }{
		{"text/html", `<td>$a$</td><td>$5</td><td>\$6 <code>$b$</code></td>`, `<math>a</math></span>$5$6 <code>$b$</code>`},
		{"text/latex", `\[a<b\]`, `<span class="formula scroll"><math>a&lt;b</math>`},
		{"text/latex", `\begin{align}a\end{align}`, `<span class="formula scroll"><math>\begin{align}a\end{align}</math>`},
	} {
		output := notebook.Output{Type: notebook.DisplayData, Data: notebook.Bundle{c.mime: c.source}}
		if got, _ := rendered(t, notebook.Cell{Type: notebook.Code, Outputs: []notebook.Output{output}}); !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q in it", c.source, got, c.want)
		}
	}
}

func TestNothingCanRun(t *testing.T) {
	const source = `<script>bad()</script><a href="javascript:bad()" onclick="bad()">a</a>` +
		`<style>bad{}</style><iframe src="bad"></iframe><link href="bad"></main></div>`
	output := notebook.Output{Type: notebook.DisplayData, Data: notebook.Bundle{"text/html": source}}
	for _, cell := range []notebook.Cell{prose(source), {Type: notebook.Code, Outputs: []notebook.Output{output}}} {
		got, warnings := rendered(t, cell)
		if strings.Contains(got, "bad") || strings.Contains(got, "main") || !strings.Contains(warnings, "<iframe>") {
			t.Errorf("got %q, with warnings %q", got, warnings)
		}
	}
}

func TestWarnings(t *testing.T) {
	for source, want := range map[string]string{
		"![](lost.png)":                   "the image lost.png is not in the course",
		"![](data:image/png;base64,AAAA)": "is damaged",
		"<input type=text>":               "<input> was left out",
		"![](https://example.org/a.png)":  "needs the network",
	} {
		if _, got := rendered(t, prose(source)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestOutlineSkipsFoldedCells(t *testing.T) {
	note := prose("# Note\n\nSecret.\n\n## Timing")
	page := NewPage(&fakeHost{})
	for i, cell := range []notebook.Cell{note, prose("# The $n$ *beans*\n\nFirst.\n\nSecond.\n\n## A part")} {
		if _, err := page.Cell(cell, i == 0); err != nil {
			t.Fatal(err)
		}
	}
	if got := fmt.Sprintln(page.Title, page.Summary, page.Sections); got != "The n beans First. [{a-part A part}]\n" {
		t.Errorf("got %q", got)
	}
}

func TestTerminal(t *testing.T) {
	if got := terminal("stdout", "10%\r99%\r\n\x1b[1;31m<done>\x1b[0m\n"); !strings.HasSuffix(string(got), ">\n99%\r\n&lt;done&gt;</pre>") {
		t.Errorf("got %q", got)
	}
}

func TestHighlight(t *testing.T) {
	got := highlight("!echo it's `\n%%\nn := 7 % 2 // if\ns := `\n%%`")
	want := "<span class=\"command\">!echo it&#39;s `</span>\n<span class=\"command\">%%</span>\n" +
		`n := <span class="number">7</span> % <span class="number">2</span> <span class="comment">// if</span>` +
		"\ns := <span class=\"string\">`</span>\n<span class=\"string\">%%`</span>"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzHighlightKeepsTheText(f *testing.F) {
	f.Add("%%\nfor i := 'я'; /* a\n*/ \"<b>\n!ls /*\n0x")
	f.Fuzz(func(t *testing.T, source string) {
		got := text(parse(string(listing(source))))
		if utf8.ValidString(source) && !strings.ContainsAny(source, "\r\x00") && got != source {
			t.Errorf("got %q", got)
		}
	})
}

func FuzzMarkdownHasNoScript(f *testing.F) {
	f.Add("# $a$\n<pre><code class=language-go>$b$</code></pre><a href=gone><svg><a><img></a></svg><table><th>")
	f.Fuzz(func(t *testing.T, source string) {
		if got, _ := rendered(t, prose(source)); strings.Contains(got, "<script") {
			t.Errorf("got %q", got)
		}
	})
}
