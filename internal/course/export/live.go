package export

import (
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/invariants/invariants/internal/course/export/onefile"
	"github.com/invariants/invariants/internal/course/export/render"
	"github.com/invariants/invariants/internal/course/export/wasm"
	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine"
	dialect "github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/pipe"
	"github.com/invariants/invariants/internal/web"
)

// Live is what live.js is told of a page.
type Live struct {
	Parts   map[string]string       `json:"parts"`   // the address of each
	Files   map[string]string       `json:"files"`   // the part that is each file of its programs
	Sources map[string]dialect.Cell `json:"sources"` // to name the place of a crash
	Cells   map[int]liveCell        `json:"cells"`
}

type liveCell struct {
	ID       string   `json:"id"`
	Args     []string `json:"args"`
	Formulas []string `json:"formulas"` // the TeX of those in its stored outputs
}

// isLive reports whether a cell is to be live. On a slide, a guess is put to the class and waits for the clicker.
func (b *builder) isLive(l *lesson.Lesson, i int) bool {
	guesses := slices.ContainsFunc(l.Cells[i].Outputs, func(o notebook.Output) bool { return o.Metadata[pipe.MetadataGuess] == true })
	return l.Code[i] != nil && (hasControls(l, i) || guesses && b.Kind != "slides")
}

// hasControls reports whether a cell has a control or a board. A guess does without them, as a fold.
func hasControls(l *lesson.Lesson, i int) bool {
	return slices.ContainsFunc(l.Cells[i].Outputs, func(o notebook.Output) bool {
		return o.Metadata[pipe.MetadataGuess] != true && advice.MatchString(o.Data.Text("text/plain"))
	}) || len(l.Cells[i].Outputs) == 0 && slices.ContainsFunc([]string{"show.Slider", "show.FloatSlider", "show.Choice", "show.Text", "show.Ints", "show.Play", "boards"}, func(call string) bool {
		return l.Decls[i] != nil && lesson.Reaches(l.Memory(i), "main", call)
	})
}

// An animator makes the cells of an export's pages live.
type animator struct {
	source   Source
	progress io.Writer

	maker  *wasm.Maker
	shared map[string]string // the parts that every page needs
	failed bool
}

// open readies the maker when it is first needed.
func (a *animator) open(ctx context.Context) (err error) {
	if a.maker == nil {
		a.maker, err = wasm.Open(ctx, a.source.Files, a.source.Dir, a.progress)
	}
	return err
}

func (a *animator) close() {
	if a.maker != nil {
		a.maker.Close()
	}
}

// addPart writes a part as a script, and returns its address. For a page that is alone, the address is the part.
func (b *builder) addPart(packed []byte) string {
	if b.alone {
		return onefile.DataURL("", packed)
	}
	file := "assets/go/" + folder.Digest(packed)[:16] + ".js"
	b.files[file] = fmt.Appendf(nil, "document.currentScript.data = %q;\n", base64.StdEncoding.EncodeToString(packed))
	return file
}

// startAnimating adds what all live pages share. If it cannot, it warns once and reports false.
func (b *builder) startAnimating(ctx context.Context) bool {
	a := &b.animator
	if a.shared != nil || a.failed || a.source.Static {
		return a.shared != nil
	}
	var parts wasm.Parts
	var licences map[string][]byte
	err := a.open(ctx)
	if err == nil {
		parts, licences, err = a.maker.Engine(ctx, "pages/player")
	}
	if a.failed = err != nil; a.failed {
		b.warn("sliders and boards", "they stay as stored pictures, as %v", err)
		return false
	}
	fmt.Fprintln(a.progress, "Compiling the sliders and boards for the browser.")
	a.shared = map[string]string{}
	for name, part := range parts {
		a.shared[name] = b.addPart(part)
	}
	for name, text := range licences {
		b.files["assets/go/"+name] = text
	}
	b.files["assets/live.js"], b.files["assets/live.css"] = []byte(web.Script("pages/live.js")), []byte(web.BoardStyle+web.File("pages/live.css"))
	return true
}

// animate builds a lesson's cells that have controls. It returns nil if there are none, or none can be built.
func (b *builder) animate(ctx context.Context, name string, l *lesson.Lesson) *Live {
	members := map[int]*engine.Member{}
	for i := range l.Cells {
		if b.isLive(l, i) {
			members[i] = &engine.Member{Cell: l.Code[i], Others: l.Memory(i)}
		}
	}
	if len(members) == 0 || !b.startAnimating(ctx) {
		return nil
	}
	program, err := b.animator.maker.Bundle(ctx, members)
	if err != nil {
		b.warn(name, "its sliders and boards stay as stored pictures, as they cannot be built: %v", report.From(err).Message)
		return nil
	}
	live := &Live{Parts: maps.Clone(b.animator.shared), Files: map[string]string{}, Sources: map[string]dialect.Cell{}, Cells: map[int]liveCell{}}
	for _, i := range slices.Sorted(maps.Keys(members)) {
		if m := members[i]; m.Fault != nil {
			b.warn(cellPlace(name, i), "it stays as a stored picture, as it cannot be built: %v", m.Fault)
		} else {
			live.add(i, l.Cells[i], m)
		}
	}
	if program == nil {
		return nil
	}
	live.Parts["lesson"] = b.addPart(wasm.Pack(wasm.JoinData(program)))
	code := fmt.Sprint(live.Sources)
	for _, relative := range l.Files() { // that the programs may read
		if file, info, found := b.course.resolve(name, relative); found && info.Mode().IsRegular() && strings.Contains(code, relative) && !b.course.withheld[file] {
			content, _ := b.course.read(file)
			live.Files[path.Join("/drive", relative)], live.Parts["./"+file] = "./"+file, b.addPart(wasm.Pack(content))
		}
	}
	return live
}

func (live *Live) add(index int, stored notebook.Cell, m *engine.Member) {
	c := liveCell{ID: stored.ID}
	for _, command := range m.Cell.Commands {
		if args, _ := shellquote.Split(command.Text); len(args) > 0 && slices.Contains([]string{"%%", "%main", "%args"}, command.Name) {
			c.Args = args
		}
	}
	for _, o := range stored.Outputs {
		if o.Data["text/markdown"] != nil {
			c.Formulas = append(c.Formulas, o.Data.Text("text/plain"))
		}
	}
	for file, part := range m.Cells {
		live.Sources[file] = dialect.Cell{File: file, Lines: part.Lines, Place: part.Place}
	}
	live.Cells[index] = c
}

func (live *Live) has(index int) (built bool) {
	if live != nil {
		_, built = live.Cells[index]
	}
	return built
}

// enclose makes the outputs of a cell with controls into one block for live.js, or says that they are not live.
func (live *Live) enclose(index int, blocks []render.Block) []render.Block {
	first := len(blocks) - len(slices.DeleteFunc(slices.Clone(blocks), func(b render.Block) bool { return b.Kind != render.Output }))
	built := live.has(index)
	if !built && first < len(blocks) {
		blocks[len(blocks)-1].HTML += `<p class="remark">This is a stored picture. Its controls work in the notebook.</p>`
	}
	if !built {
		return blocks
	}
	var shown, held template.HTML
	for _, b := range blocks[first:] {
		if b.Held {
			held += b.HTML
		} else {
			shown += b.HTML
		}
	}
	if held != "" {
		shown += "<details><summary>Reveal</summary>" + held + "</details>"
	}
	return append(blocks[:first], render.Block{Kind: render.Output, HTML: template.HTML(fmt.Sprintf(`<div data-live="%d">%s</div>`, index, shown))})
}
