package markup

import (
	"slices"
	"strings"
	"testing"
)

func bracket(f Formula) string {
	if f.Display {
		return "《" + f.TeX + "》"
	}
	return "〈" + f.TeX + "〉"
}

func TestReplaceFormulas(t *testing.T) {
	for source, want := range map[string]string{
		"$a*b$ and $$c$$":                         "〈a*b〉 and 《c》",
		"| $|S|$ | x |":                           "| 〈|S|〉 | x |",
		"|a|b|\n|-|-|\n|$|S|$|$\\|x\\|$|":         "|a|b|\n|-|-|\n|〈|S|〉|〈\\|x\\|〉|",
		"| $|S|$ | b |\n|-|-|":                    "| 〈|S|〉 | b |\n|-|-|",
		"a|b\n-|-\nx|$16\ny|$12\n$n$|$1":          "a|b\n-|-\nx|$16\ny|$12\n〈n〉|$1",
		"| in $ | in $ |\n|:-|-:|\n| 16$ | 12$ |": "| in $ | in $ |\n|:-|-:|\n| 16$ | 12$ |",
		"a|b\n-|-\n\n$|a\n|$":                     "a|b\n-|-\n\n〈|a\n|〉",
		"|a|b|\n|-|-|\n| $|S|$ |\n|$1|$2|":        "|a|b|\n|-|-|\n| 〈|S|〉 |\n|$1|$2|",
		"9. $5\n10. $6":                           "9. $5\n10. $6",
		"- $a\n  - b$":                            "- 〈a\n  - b〉",
		"<td>$5</td><td>$6</td>":                  "<td>$5</td><td>$6</td>",
		`\\$5 and \\$6`:                           `\\$5 and \\$6`,
		`\$5 and \$6, $\$$`:                       `\$5 and \$6, 〈\$〉`,
		"$5\n\nand $6":                            "$5\n\nand $6",
		"$5 or `$HOME`":                           "$5 or `$HOME`",
		"```\n$a$\n```\n\n    $b$\n":              "```\n$a$\n```\n\n    $b$\n",
		"<code>$a$</code>":                        "<code>$a$</code>",
		"$$\na\n+ b\n=\n$$":                       "《a\n+ b\n=》",
		"> $$a\n> + b$$":                          "> 《a\n + b》",
		"a > b: $$a\n> b$$":                       "a > b: 《a\n> b》",
		`$\text{if $n$ is odd}$`:                  `〈\text{if $n$ is odd}〉`,
		`$\frac{1$ then`:                          `〈\frac{1〉 then`,
		`\\(a\\) \\[b\\]`:                         "〈a〉 《b》",
		`\begin{align*}a\\b\end{align*}`:          `《\begin{align*}a\\b\end{align*}》`,
		`$$\begin{cases}a\\\end{cases}$$ $`:       `《\begin{cases}a\\\end{cases}》 $`,
	} {
		if got := ReplaceFormulas(source, bracket); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestUnlink(t *testing.T) {
	for source, want := range map[string]string{
		"See [the `guide`](x.md#a 'title') and [this](y.md).": "See the `guide` and [this](y.md).",
		"| a |\n|-|\n| [x](x.md) | y |\n| b [x](<x.md>) |\n":  "| a |\n|-|\n| b x |\n",
		"See [it][G] or [g].\n\n[g]: x.md\n":                  "See it or g.\n\n",
		`<a href="x.md">it</a> <img src="x.md">`:              "it ",
		"`[code](x.md)`":                                      "`[code](x.md)`",
	} {
		if got := Unlink(source, func(target string) bool { return strings.HasPrefix(target, "x.md") }); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestTargets(t *testing.T) {
	got := Targets("[![a](in.png)](out(1).md) `[b](no)` <img width=3 src='c d.png'>")
	if want := []string{"out(1).md", "in.png", "c d.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzEditsOnlyWhatItFinds(f *testing.F) {
	f.Add("> $$a\n> b$$ `$` [a](b) <details><summary>Solution</summary>\n\n[a]: b\n\t| [a] |")
	f.Fuzz(func(t *testing.T, source string) {
		if got := Unlink(source, func(string) bool { return false }); got != source {
			t.Errorf("with no dead link, got %q", got)
		}
		if got := Unlink(Remove(source, func(Aside) bool { return true }), func(string) bool { return true }); len(got) > len(source) {
			t.Errorf("cutting made it longer: %q", got)
		}
		if got := ReplaceFormulas(source, bracket); !strings.ContainsAny(source, `$\`) && got != source {
			t.Errorf("with no delimiter, got %q", got)
		}
	})
}
