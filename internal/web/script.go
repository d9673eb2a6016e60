package web

import (
	"cmp"
	"embed"
	"fmt"
	"path"
	"regexp"
	"strings"
)

//go:embed */*.js */*.css
var modules embed.FS

var (
	importLine = regexp.MustCompile(`(?m)^import (\w+|\{.*\}) from "(\..*)";$`)
	exportLine = regexp.MustCompile(`(?m)^export (?:default|((?:async )?(?:function|class|const) (\w+)))`)
)

// Script joins a module and those that it imports into one classic script. A page
// that was opened from a file can load no other kind.
func Script(name string) string {
	var joined strings.Builder
	done := map[string]bool{}
	var add func(name string)
	add = func(name string) {
		if done[name] {
			return
		}
		done[name] = true
		source, exported := File(name), ""
		source = importLine.ReplaceAllStringFunc(source, func(line string) string {
			found := importLine.FindStringSubmatch(line)
			imported := path.Join(path.Dir(name), found[2])
			if add(imported); found[1][0] != '{' {
				found[1] = "{ default: " + found[1] + " }"
			}
			return fmt.Sprintf("const %s = modules[%q];", found[1], imported)
		})
		source = exportLine.ReplaceAllStringFunc(source, func(line string) string {
			found := exportLine.FindStringSubmatch(line)
			exported += cmp.Or(found[2], "default: main") + ", "
			return cmp.Or(found[1], "const main =")
		})
		fmt.Fprintf(&joined, "modules[%q] = (() => {\n%s\nreturn { %s};\n})();\n", name, source, exported)
	}
	add(name)
	return "(() => {\n\"use strict\";\nconst modules = {};\n" + joined.String() + "})();\n"
}

// File returns one of the modules or style sheets, such as "pages/page.css".
func File(name string) string {
	source, _ := modules.ReadFile(name) // the names are this program's own
	return string(source)
}
