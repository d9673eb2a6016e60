package export

import (
	"net/url"
	"path"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/course/workcopy"
)

// A host answers a page's requests while it is rendered. It is a render.Host.
type host struct {
	*builder
	source string // the file that relative paths start from
	place  string // for warnings
	err    error  // from reading a file that is there
}

func (h *host) Formula(f markup.Formula) (string, error) { return h.formulas.Typeset(f) }

func (h *host) Warn(format string, args ...any) { h.warn(h.place, format, args...) }

// Link makes a page of a notebook, a Markdown file or a Go file, and copies any other.
func (h *host) Link(relative string) (string, bool) {
	name, info, found := h.course.resolve(h.source, relative)
	isPage := workcopy.IsNotebook(name) || isMarkdown(name) || path.Ext(name) == ".go"
	switch {
	case h.course.withheld[name]:
		return "", false
	case !found:
		// The manual also describes parts of a checkout that a working copy lacks.
		if workcopy.IsNotebook(h.source) {
			h.Warn("%s is not in the course", relative)
		}
		return "", false
	case h.alone && (info.IsDir() || isPage):
		return "", false
	case name == "notebooks":
		return "index.html", true
	case info.IsDir():
		return "", false
	case isPage:
		return h.pageOf(name).Href, true
	}
	file := path.Join("files", name)
	h.files[file] = h.Read(relative)
	return (&url.URL{Path: file}).EscapedPath(), true
}

func (h *host) Read(relative string) []byte {
	name, _, found := h.course.resolve(h.source, relative)
	if !found {
		return nil
	}
	data, err := h.course.read(name)
	if err != nil {
		h.err = err
	}
	return data
}

// Store names an image by its content, so an unchanged figure keeps its address.
func (h *host) Store(data []byte, extension string) string {
	file := "figures/" + folder.Digest(data)[:16] + extension
	h.files[file] = data
	return file
}
