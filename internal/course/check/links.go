package check

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/textfile"
)

// Links says which of a cell's links lead nowhere. The cell is in the file at path. Other sites are not asked.
func Links(path string, c notebook.Cell) (faults []string) {
	for _, target := range markup.Targets(c.Source) {
		relative, local := markup.Path(target)
		_, anchor, _ := strings.Cut(target, "#")
		to := path
		if local {
			to = filepath.Join(filepath.Dir(path), relative)
		}
		attachment, attached := strings.CutPrefix(target, "attachment:")
		plain, _ := url.PathUnescape(attachment)
		switch _, err := os.Stat(to); {
		case c.Type != notebook.Markdown:
		case attached && c.Attachments[attachment] == nil && c.Attachments[plain] == nil, local && err != nil:
			faults = append(faults, fmt.Sprintf("it links to %s, which is not there", target))
		case anchor != "" && (local || strings.HasPrefix(target, "#")) && !hasAnchor(to, anchor):
			faults = append(faults, fmt.Sprintf("it links to %s, which has no such heading", target))
		}
	}
	return faults
}

var anchors = regexp.MustCompile(`(?mi)^[ >]*#+[ \t]+(.*)$|^(.+)\n(?:=+|-+)[ \t]*$|<h\d[^>]*>(.*?)</h|\b(?:id|name)=["']([^"']*)`)

// hasAnchor compares only letters and digits, as Jupyter and GitHub treat the rest differently.
func hasAnchor(path, anchor string) bool {
	text, _ := os.ReadFile(path)
	decoded, _ := textfile.Default.Decode(text)
	sources := []string{decoded}
	if nb, err := notebook.Parse(text); err == nil {
		sources = nil
		for _, c := range nb.Cells {
			sources = append(sources, c.Source)
		}
	} else if filepath.Ext(path) != ".md" {
		return true
	}
	bare := func(s string) string { return strings.ToLower(notInAnchor.ReplaceAllString(s, "")) }
	if plain, err := url.PathUnescape(anchor); err == nil {
		anchor = plain
	}
	return slices.ContainsFunc(anchors.FindAllStringSubmatch(strings.Join(sources, "\n\n"), -1), func(found []string) bool {
		return bare(strings.Join(found[1:], "")) == bare(anchor)
	})
}

var notInAnchor = regexp.MustCompile(`\]\([^)]*\)|<[^>]*>|[^\pL\d]`)
