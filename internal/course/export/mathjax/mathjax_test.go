package mathjax

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/course/markup"
)

// How formulas look is tested against JupyterLab, in tests/test_fidelity.py.

func started(t testing.TB) *Typesetter {
	t.Helper()
	ts := New(t.Context(), io.Discard)
	if _, err := ts.Typeset(markup.Formula{TeX: "x"}); err != nil {
		t.Fatal(err)
	}
	return ts
}

func TestDefinitionsLastForOnePage(t *testing.T) {
	if testing.Short() {
		t.Skip("it is slow")
	}
	ts := started(t)
	for definition, use := range map[string]string{
		`\renewcommand{\phi}{y}`:        `\phi`,
		`\def\phi{y}`:                   `\phi`,
		`\let\phi\alpha`:                `\phi`,
		`\DeclareMathOperator\phi{y}`:   `\phi`,
		`\definecolor{red}{rgb}{0,0,1}`: `\color{red}x`,
		`\require{physics}`:             `\dv{f}{x}`,
		`x \tag{7} \label{a}`:           `\ref{a}`,
	} {
		var got [3]string
		for i := range got {
			if ts.NewPage(); i == 1 {
				if _, err := ts.Typeset(markup.Formula{TeX: definition, Display: true}); err != nil {
					t.Fatal(err)
				}
			}
			got[i], _ = ts.Typeset(markup.Formula{TeX: use})
		}
		if got[0] == got[1] || got[0] != got[2] {
			t.Errorf("%s: before, after and on the next page, %s is %q", definition, use, got)
		}
	}
}

func TestNothingCanRunOrFetch(t *testing.T) {
	ts, bad := started(t), regexp.MustCompile(`javascript|url\(|<script|<image[^>]*href|src=`)
	for _, tex := range []string{
		`\href{javascript:alert(1)}{x}`,
		`\style{background:url(a)}{x} \bbox[background:url(a)]{y} \color{url(a)} z`,
		`\style{background:&#117;rl(a)}{x}`,
		`\unicode[a;background:url(a)]{x41}`,
		`\mmlToken{mi}[fontfamily="a;background:url(a)"]{x}`,
		`\text{<script>} \label{"><script>} \tag{<script>}`,
	} {
		if got, err := ts.Typeset(markup.Formula{TeX: tex, Display: true}); err != nil || bad.MatchString(got) {
			t.Errorf("%s: got %q, %v", tex, bad.FindString(got), err)
		}
	}
}

func TestTextInAnyScriptStaysInOnePiece(t *testing.T) {
	ts := started(t)
	for tex, want := range map[string]string{`\text{naïve élève}`: "naïve élève", `\text{שלום}`: "שלום", `5€`: "€"} {
		if got, err := ts.Typeset(markup.Formula{TeX: tex}); err != nil || !strings.Contains(got, ">"+want+"</text>") {
			t.Errorf("%s: got %s, %v", tex, got, err)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	ts := started(t)
	for tex, want := range map[string]string{
		`\frob`:                    `Undefined control sequence \frob`,
		`\ref{none}`:               `has that \label`,
		`\eqref{none}`:             `has that \label`,
		`\def\a{\a\a}\a`:           "recursive macro",
		strings.Repeat("x", 20001): "limit of 20000 bytes",
		strings.Repeat("{", 3000) + strings.Repeat("}", 3000): "nested too deeply",
	} {
		if _, err := ts.Typeset(markup.Formula{TeX: tex}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: got %v, want %q", tex, err, want)
		}
	}
	if _, err := ts.Typeset(markup.Formula{TeX: "y"}); err != nil {
		t.Errorf("after those: %v", err)
	}
}

func BenchmarkTypeset(b *testing.B) {
	ts := started(b)
	for b.Loop() {
		clear(ts.known)
		if _, err := ts.Typeset(markup.Formula{TeX: `\sum_{i=1}^n i^2 = \frac{n(n+1)(2n+1)}{6}`, Display: true}); err != nil {
			b.Fatal(err)
		}
	}
}
