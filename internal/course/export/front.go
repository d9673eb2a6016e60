package export

import (
	"encoding/json"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/render"
)

// A front is the page that leads to the others.
type front struct {
	Lessons  []*page
	Slides   bool
	Notebook string
	Guide    *page // the teacher's, or nil

	Opening *page          // the first lesson that has a live board, or nil
	Board   []render.Block // that board
}

func (b *builder) front() front {
	f := front{Lessons: b.pages[:b.Count], Slides: b.Kind == "slides", Notebook: b.pages[0].Notebook, Guide: b.guide}
	for _, p := range f.Lessons {
		i := slices.IndexFunc(p.Cells, func(c cell) bool {
			return c.Fold() == "" && (strings.Contains(c.Source, "boards.") || strings.Contains(c.Source, "show.Play")) &&
				slices.ContainsFunc(c.Blocks, func(b render.Block) bool { return strings.HasPrefix(string(b.HTML), "<div data-live") })
		})
		if i >= 0 && !f.Slides {
			f.Opening, f.Board = p, slices.DeleteFunc(slices.Clone(p.Cells[i].Blocks), func(b render.Block) bool { return b.Kind != render.Output })
			break
		}
	}
	return f
}

// A passage is the prose from one heading to the next, as search.js is told of it.
type passage struct {
	Href    string `json:"href"`
	Page    string `json:"page"`
	Heading string `json:"heading"`
	Text    string `json:"text"`
	Bold    string `json:"bold"` // a term is bold where it is defined
	Lesson  bool   `json:"lesson"`
}

// passages returns what can be searched, as a script, since a page that was opened from a file can load nothing else.
func (b *builder) passages() []byte {
	var all []passage
	for i, p := range b.pages {
		if path.Ext(p.source) == ".go" || b.Kind == "slides" && i < b.Count {
			continue
		}
		all = append(all, passage{Href: p.Href, Page: p.Title, Lesson: i < b.Count})
		for _, c := range p.Cells {
			for _, block := range c.Blocks {
				if c.Fold() != "" || block.Kind != render.Heading && block.Kind != render.Prose {
					continue
				}
				last := &all[len(all)-1]
				if text, bold, id := block.Words(); block.Kind == render.Prose {
					last.Text, last.Bold = strings.TrimSpace(last.Text+" "+text), last.Bold+bold
				} else if text != p.Title {
					all = append(all, passage{Href: p.Href + "#" + url.PathEscape(id), Page: p.Title, Heading: text, Lesson: last.Lesson})
				}
			}
		}
	}
	data, _ := json.Marshal(all)
	return fmt.Appendf(nil, "document.currentScript.data = %s;\n", data)
}
