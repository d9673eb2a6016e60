package engine

import (
	"context"
	"go/token"
	"os"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/notebook"
)

// Cells share only declarations, so a cell in the middle of a notebook does not
// need the cells above it to have run: their text is enough. Their commands and
// their mains are never run for it.

// savedNotebook is the code of the notebook's file, as it was when last read.
type savedNotebook struct {
	file  os.FileInfo
	cells []savedCell
}

type savedCell struct {
	*cell.Cell
	decls []cell.Decl // none if it does not parse
}

// load reads the file again if it has changed. One that cannot be read has no cells.
func (n *savedNotebook) load(path string) {
	info, err := os.Stat(path)
	if err == nil && n.file != nil && info.Size() == n.file.Size() && info.ModTime().Equal(n.file.ModTime()) {
		return
	}
	*n = savedNotebook{file: info}
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	nb, err := notebook.Read(path)
	for i := 0; err == nil && i < len(nb.Cells); i++ {
		if c := nb.Cells[i]; c.Type == notebook.Code && !c.HasTag("skip-execution") {
			n.cells = append(n.cells, readCell(c, i+1))
		}
	}
}

func readCell(stored notebook.Cell, place int) savedCell {
	c, decls, _ := cell.Read(stored.Source, place)
	c.ID = stored.ID
	return savedCell{c, decls}
}

func (n *savedNotebook) decls() (all []cell.Decl) {
	for _, c := range n.cells {
		all = append(all, c.decls...)
	}
	return all
}

// find returns the index of a cell, or -1 if it is not saved yet.
func (n *savedNotebook) find(c *cell.Cell) int {
	if at := slices.IndexFunc(n.cells, func(saved savedCell) bool { return c.ID != "" && saved.ID == c.ID }); at >= 0 {
		return at
	}
	return slices.IndexFunc(n.cells, func(saved savedCell) bool { return saved.File == c.File })
}

// above returns what the cells above one would leave in memory. A cell that is
// not saved yet could be anywhere, so it gets what only one cell declares.
func (n *savedNotebook) above(c *cell.Cell) (memory cell.Memory) {
	at := n.find(c)
	if at < 0 {
		memory, _ = cell.Unambiguous(n.decls()).Without("main")
		return memory
	}
	for _, saved := range n.cells[:at+1] {
		for _, command := range saved.Commands {
			switch command.Name {
			case "%reset":
				if command.Text == "" {
					memory = nil
				}
			case "%rm", "%remove":
				for name := range strings.FieldsSeq(command.Text) {
					memory, _ = memory.Without(name)
				}
			}
		}
		if saved.Cell != n.cells[at].Cell {
			memory, _ = memory.With(saved.decls).Without("main")
		}
	}
	return memory
}

// offer returns what a cell may take from the saved notebook. A cell that has
// run has had its say: what a memory lacks of it failed, or was removed since.
func (s *Session) offer(memory cell.Memory, c *cell.Cell) cell.Memory {
	s.saved.load(s.Notebook)
	return slices.DeleteFunc(s.saved.above(c), func(d cell.Decl) bool {
		return s.deleted[d.Cell.ID] || (s.ran[d.Cell.ID] || s.ran[d.Cell.File]) && !memory.Displaced(d)
	})
}

// borrow adds to a memory what a cell needs from the saved notebook, and returns that too.
func (s *Session) borrow(ctx context.Context, memory cell.Memory, c *cell.Cell) (cell.Memory, []cell.Decl, error) {
	memory, taken := memory.Borrow(s.offer(memory, c), c)
	return memory, taken, s.nameImports(ctx, taken) // which also finds or fetches them
}

// borrowingNote returns the line that tells the reader what was taken, or "" if
// it was only imports, which cells get without asking anyway.
func (s *Session) borrowingNote(c *cell.Cell, taken []cell.Decl) string {
	const most = 8
	var names []string
	for _, d := range taken {
		if d.Kind != token.IMPORT && len(d.Names) > 0 {
			name, _, _ := strings.Cut(d.Names[0], ".") // a method comes with its type
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	switch last := len(names) - 1; {
	case last < 0:
		return ""
	case last >= most:
		names = append(names[:most], "more")
	}
	list := strings.Join(names, ", ")
	if i := strings.LastIndex(list, ", "); i >= 0 {
		list = list[:i] + " and " + list[i+2:]
	}
	cells := "the cells above"
	if s.saved.find(c) < 0 {
		cells = "other cells"
	}
	return "[Took " + list + " from " + cells + " in the saved notebook, without running them.]"
}
