// Package render turns notebook cells and Markdown into HTML that needs no
// script and no network. goldmark reads the Markdown, bluemonday removes what a
// page must not hold, and go/scanner finds the tokens of Go.
package render

import (
	"html/template"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
)

// Host is what a page needs from the export around it.
type Host interface {
	// Formula returns a formula as HTML, or an error that says what is wrong with the TeX.
	Formula(markup.Formula) (string, error)
	// Link returns the address at which the export holds the file at a relative path.
	Link(path string) (href string, ok bool)
	// Read returns the file at a relative path, or nil.
	Read(path string) []byte
	// Store adds an image to the export and returns its address.
	Store(data []byte, extension string) (href string)
	// Warn reports something that could not be shown as it was written.
	Warn(format string, args ...any)
}

// The kinds of Block.
const (
	Heading = "heading"
	Prose   = "prose"
	Code    = "code"
	Output  = "output"
)

// Block is the unit of layout: a heading, a paragraph, a cell's code or one output.
type Block struct {
	Kind string
	HTML template.HTML
	Held bool // it follows a guess, and must wait until the reader asks for it
}

// Section is a second-level heading.
type Section struct{ ID, Title string }

// Page renders the parts of one page, in order, and learns its outline on the way.
type Page struct {
	Title    string        // the text of the first top-level heading
	Summary  template.HTML // the content of the first paragraph
	Sections []Section

	host Host
	ids  map[string]bool
}

// NewPage starts a page.
func NewPage(host Host) *Page {
	return &Page{host: host, ids: map[string]bool{}}
}

// Cell renders a cell and its outputs. It fails only if a stored image is damaged.
// A cell that the caller will fold away stays out of the outline, and loses a fold
// of its own that holds all of it.
func (p *Page) Cell(cell notebook.Cell, folded bool) ([]Block, error) {
	if cell.Type == notebook.Markdown {
		for _, bundle := range cell.Attachments {
			if _, _, err := storedImage(bundle); err != nil {
				return nil, err
			}
		}
		root := p.markdown(cell.Source, cell.Attachments)
		if folded {
			root = unfold(root)
		}
		return p.blocks(root, !folded), nil
	}
	var blocks []Block
	switch source := strings.TrimRight(cell.Source, " \t\r\n"); {
	case source == "":
	case cell.Type == notebook.Code:
		blocks = append(blocks, Block{Kind: Code, HTML: listing(source)})
	default:
		blocks = append(blocks, Block{Kind: Code, HTML: preformatted("listing", source)})
	}
	held := false
	for _, output := range notebook.JoinStreams(cell.Outputs) {
		content, err := p.output(output)
		if err != nil {
			return nil, err
		}
		if content != "" {
			blocks = append(blocks, Block{Output, content, held})
		}
		held = held || output.Metadata[pipe.MetadataGuess] == true
	}
	return blocks, nil
}

func preformatted(class, text string) template.HTML {
	// A browser drops the newline that follows <pre>, so give it one to drop.
	return template.HTML(`<pre class="` + class + `">` + "\n" + template.HTMLEscapeString(text) + `</pre>`)
}
