package export

import (
	"context"
	"go/token"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/lite"
	"github.com/invariants/invariants/internal/course/export/wasm"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/notebook/carry"
)

// Lite makes JupyterLite with the lessons in it, and a kernel that compiles Go in the browser.
func Lite(ctx context.Context, source Source, progress io.Writer) (*Export, error) {
	c, err := load(source, "lite")
	if err != nil {
		return nil, err
	}
	maker, err := wasm.Open(ctx, source.Files, source.Dir, progress)
	if err != nil {
		return nil, err
	}
	defer maker.Close()
	return c.Export, c.addLite(ctx, "", maker, progress)
}

// addLite puts JupyterLite in a folder of the export. It holds the lessons, and whatever they lead to.
func (c *course) addLite(ctx context.Context, dir string, maker *wasm.Maker, progress io.Writer) error {
	contents := map[string][]byte{}
	var imports []string
	for names := slices.Clone(c.lessons); len(names) > 0; names = names[1:] {
		name := names[0]
		if _, done := contents[name]; done || c.withheld[name] {
			continue
		}
		l, err := c.open(name)
		if err == nil {
			contents[name], err = c.read(name)
		}
		if err != nil {
			return err
		} else if l == nil {
			continue
		}
		names = append(names, c.linked(name, l)...)
		if !workcopy.IsNotebook(name) {
			continue
		}
		own := *l.Notebook
		own.Cells, own.Metadata = slices.Clone(own.Cells), lite.Metadata(own.Metadata, maker)
		for i, cell := range own.Cells {
			if c.Telling = c.Telling || tells(cell); cell.Type == notebook.Markdown {
				own.Cells[i].Source = markup.Unlink(cell.Source, func(target string) bool {
					relative, local := markup.Path(target)
					to, _, _ := c.resolve(name, relative)
					return local && c.withheld[to]
				})
			}
			for _, d := range l.Decls[i] {
				if d.Kind == token.IMPORT {
					imports = append(imports, d.Path)
				}
			}
		}
		carry.Stamp(&own)
		if contents[name], err = own.Marshal(); err != nil {
			return err
		}
	}
	files, err := lite.Make(ctx, maker, contents, imports, progress)
	for name, content := range files {
		if c.files[path.Join(dir, name)] = content; len(content) > maxHosted {
			c.warn(path.Join(dir, name), "it is over %d MB, which some hosts refuse", maxHosted/1_000_000)
		}
	}
	c.files[".nojekyll"] = []byte{} // or GitHub Pages would leave out some of the files
	return err
}

const maxHosted = 25_000_000

// tells reports whether a cell holds a solution or a teacher's note.
func tells(c notebook.Cell) bool {
	return lesson.SecretOf(c) != lesson.Public || lesson.Without(lesson.Public, c) != c.Source
}

// notebookLink returns the address of a lesson's notebook from a page, at a cell unless that is "".
func notebookLink(name, cell string) string {
	link := "lite/lab/index.html?path=" + strings.NewReplacer("%2F", "/", "+", "%20").Replace(url.QueryEscape(name))
	if cell != "" {
		link += "&cell=" + url.QueryEscape(cell)
	}
	return link
}
