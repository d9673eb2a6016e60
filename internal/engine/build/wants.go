package build

import (
	"regexp"
	"strings"
)

const gonum = "gonum.org/v1/plot"

// Formats are the packages that vgall.go imports. Each registers itself.
var Formats = []string{gonum + "/vg/vgeps", gonum + "/vg/vgimg", gonum + "/vg/vgpdf", gonum + "/vg/vgsvg", gonum + "/vg/vgtex"}

// wants is what some source may need of gonum/plot beyond the lean copy.
type wants struct{ formats, latex bool }

// asksForFormat matches every way into gonum's registry of formats.
var asksForFormat = regexp.MustCompile(`\.\s*(Save|WriterTo)\b|\b(NewFormattedCanvas|Formats)\b`)

func (w wants) with(source string) wants {
	return wants{w.formats || asksForFormat.MatchString(source), w.latex || strings.Contains(source, "Latex")}
}

func inGonum(path string) bool { return strings.HasPrefix(path+"/", gonum+"/") }

// withFormats returns a program that also imports the formats.
func withFormats(source string) string {
	var specs []string
	for _, path := range Formats {
		specs = append(specs, `_ "`+path+`"`)
	}
	return withImports(source, specs...)
}
