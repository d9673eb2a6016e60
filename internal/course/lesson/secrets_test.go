package lesson

import (
	"strings"
	"testing"

	"github.com/invariants/invariants/internal/notebook"
)

func TestRemoveSolutions(t *testing.T) {
	const hint = "<details><summary>Hint towards the solution</summary>\n\nthink\n\n</details>"
	for _, solution := range []string{
		"<details><summary>Solution</summary>\n\nSECRET\n\n</details>",
		"<DETAILS open>\r\n  <summary class='x'><b>Show the solution</b> (2)</summary>SECRET</DETAILS >",
		"<details>\n\n<summary>\n**Answer**\n</summary>\n\nSECRET</details>",
		"<details>\n\n    <summary>Solution</summary>\n\nSECRET</details>",
		"<details><summary>Teacher’s note</summary>SECRET</details>",
		"<details><summary>Solution</summary>\n\n" + hint + "\n\nSECRET</details>",
		"<details><summary>Solution</summary>\n\n```go\ns := `</details>`\n```\n\nSECRET\n</details>",
		"<details><summary>Solution</summary>\n```go\nSECRET\n\nSECRET\n```\n</details>",
		"<details><summary>Solution</summary>\n\n    SECRET\n\n    </details>",
	} {
		got := Without(Public, notebook.Cell{Source: "ask\n\n" + hint + "\n\n" + solution + "\n\nthen"})
		if !strings.HasPrefix(got, "ask\n\n"+hint) || strings.Contains(got, "SECRET") {
			t.Errorf("%q: got %q", solution, got)
		}
	}
	for source, want := range map[string]string{
		"a\n\n<details><summary>Solution</summary>b</details>\n\nc\n":                                "a\n\n\n\nc\n",
		"a\n\n<details><summary>Solution</summary>never closed":                                      "a",
		"<details><summary>Hint</summary>a<details><summary>Solution</summary>b</details></details>": "<details><summary>Hint</summary>a</details>",
	} {
		if got := Without(Public, notebook.Cell{Source: source}); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
	for _, source := range []string{
		"Write `<details><summary>Solution</summary>` like so.\n",
		"```html\n<details><summary>Solution</summary>x</details>\n```\n",
		"<details><summary>Resolution</summary>The solution is near.</details>\n",
	} {
		if got := Without(Public, notebook.Cell{Source: source}); got != source {
			t.Errorf("%q became %q", source, got)
		}
	}
}
