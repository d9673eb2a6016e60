package cell

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// Program is a selection of remembered declarations, to be compiled together.
type Program struct {
	decls    []Decl
	uses     map[string]bool
	declared map[string][]int // the memory's declarations, by name
	memory   Memory
	kept     []bool // by place in the memory: it is a root, or is mentioned by one that is kept
}

// Packages answers a program's questions about what it may import.
type Packages interface {
	// Find returns the path of the package of that name which best supplies
	// the members, or "" if there is none.
	Find(name string, members []string) string
	// Exports returns the names that a package exports.
	Exports(path string) []string
}

// Whole returns the program of every declaration.
func (m Memory) Whole() *Program { return m.reach(func(Decl) bool { return true }) }

// AllFor returns the program of a cell with every declaration that it is safe to
// add: all but the dormant ones, and those that need them.
func (m Memory) AllFor(c *Cell) *Program {
	unsafe := m.needing(func(d Decl) bool { return d.dormant })
	return m.reachFrom(func(i int) bool { return m[i].Cell == c || !unsafe[i] })
}

// registries are the parts of the standard library whose behaviour depends on
// which other packages are linked in, since those register themselves there.
var registries = []string{"image.Decode", "image.DecodeConfig", "crypto", "sql", "http", "gob", "flag", "expvar"}

// For returns the program of one cell: its own declarations, whatever acts at
// start-up, and all that these mention. The rest cannot run, and leaving it out
// saves linking the packages that only it uses.
func (m Memory) For(c *Cell) *Program {
	p := m.reach(func(d Decl) bool { return d.Cell == c || d.acts && !d.dormant })
	for _, registry := range registries {
		if name, _, _ := strings.Cut(registry, "."); p.uses[registry] && len(p.members(name)) > 0 {
			return m.AllFor(c)
		}
	}
	return p
}

// Needed returns some declarations, and all that they mention.
func (m Memory) Needed(root func(Decl) bool) Memory { return m.reach(root).reached() }

func (m Memory) reach(root func(Decl) bool) *Program {
	return m.reachFrom(func(i int) bool { return root(m[i]) })
}

// needing reports, for each declaration, whether it is a wanted one or mentions one, however indirectly.
func (m Memory) needing(wanted func(Decl) bool) []bool {
	needs := make([]bool, len(m))
	if slices.ContainsFunc(m, wanted) {
		for i := range m {
			needs[i] = wanted(m[i]) || slices.ContainsFunc(m.reachFrom(func(j int) bool { return j == i }).reached(), wanted)
		}
	}
	return needs
}

// reached returns the program's declarations, less the imports that nothing mentions.
func (p *Program) reached() (decls []Decl) {
	for i, d := range p.memory {
		if p.kept[i] {
			decls = append(decls, d)
		}
	}
	return decls
}

func (m Memory) reachFrom(root func(int) bool) *Program {
	p := &Program{memory: m, uses: map[string]bool{}, declared: map[string][]int{}}
	methods := map[string][]int{}
	for i, d := range m {
		for _, name := range d.Names {
			p.declared[name] = append(p.declared[name], i)
		}
		if d.receiver != "" {
			methods[d.receiver] = append(methods[d.receiver], i)
		}
	}
	kept := make([]bool, len(m))
	p.kept = kept
	var keep func(indexes ...int)
	keep = func(indexes ...int) {
		for _, i := range indexes {
			if kept[i] {
				continue
			}
			kept[i] = true
			if m[i].Kind == token.TYPE && len(m[i].Names) > 0 {
				keep(methods[m[i].Names[0]]...) // any of them may be called through an interface
			}
			for _, name := range m[i].uses {
				p.uses[name] = true
				keep(p.declared[name]...)
			}
		}
	}
	for i, d := range m {
		// An alias may carry methods of a type that is mentioned by its other name.
		if root(i) && d.Kind != token.IMPORT || d.isAlias && len(d.Names) > 0 && methods[d.Names[0]] != nil {
			keep(i)
		}
	}
	for i, d := range m {
		if kept[i] || d.Kind == token.IMPORT {
			p.decls = append(p.decls, d)
		}
	}
	return p
}

// members returns, sorted, what the program selects from a name.
func (p *Program) members(name string) []string {
	var members []string
	for use := range p.uses {
		if member, ok := strings.CutPrefix(use, name+"."); ok {
			members = append(members, member)
		}
	}
	slices.Sort(members)
	return members
}

// Selects reports whether the program uses name as it would a package: name.Member.
func (p *Program) Selects(name string) bool { return len(p.members(name)) > 0 }

// Acts reports whether running the program can have any effect.
func (p *Program) Acts() bool {
	return slices.ContainsFunc(p.decls, func(d Decl) bool { return d.acts && (d.Kind != token.IMPORT || !d.dormant) })
}

// ReadsInput reports whether the program's own code mentions standard input.
func (p *Program) ReadsInput() bool {
	return p.uses["os.Stdin"] || p.uses["fmt.Scan"] || p.uses["fmt.Scanln"] || p.uses["fmt.Scanf"]
}

// Cells returns the cells that the program is made of, by [Cell.File].
func (p *Program) Cells() map[string]*Cell {
	cells := map[string]*Cell{}
	for _, d := range p.decls {
		if other := cells[d.Cell.File]; other == nil || other.Count <= d.Cell.Count {
			cells[d.Cell.File] = d.Cell
		}
	}
	return cells
}

// Source returns the program as one Go file, and the paths that it imports.
// Unused imports are left out and missing ones are looked for in packages.
func (p *Program) Source(packages Packages) (source string, imports []string) {
	var head, body strings.Builder
	head.WriteString("package main\n\n")
	for _, name := range slices.Sorted(maps.Keys(p.uses)) {
		if path := p.automatic(name, packages); path != "" {
			fmt.Fprintf(&head, "import %s %q\n", name, path)
			imports = append(imports, path)
		}
	}
	if p.declared["main"] == nil {
		body.WriteString("\nfunc main() {}\n")
	}
	step := 0
	for i, d := range p.memory {
		if p.kept[i] && d.isStep() {
			body.WriteString(p.announce(i, step))
			step++
		}
		if d.Kind != token.IMPORT {
			if p.kept[i] {
				body.WriteString("\n" + d.text + "\n")
			}
		} else if p.needs(d, packages) {
			head.WriteString("\n" + d.text + "\n")
			imports = append(imports, d.Path)
		}
	}
	if p.hasStartUp() {
		head.WriteString("\nimport _syscall \"syscall\"\n")
		body.WriteString(announcer)
		imports = append(imports, "syscall")
	}
	return head.String() + body.String(), imports
}

// automatic returns the path to import for a name that nothing declares, or "".
func (p *Program) automatic(name string, packages Packages) string {
	switch {
	case name == flagPackage:
		return "flag"
	case name == showPackage:
		return packages.Find("show", []string{"Value"})
	case p.declared[name] != nil || !p.Selects(name):
		return ""
	}
	// Every cell must mean the same package by one name, so all of them vote.
	members := p.members(name)
	for _, d := range p.memory {
		for _, use := range d.uses {
			if member, ok := strings.CutPrefix(use, name+"."); ok && !slices.Contains(members, member) {
				members = append(members, member)
			}
		}
	}
	return packages.Find(name, members)
}

func (p *Program) needs(imp Decl, packages Packages) bool {
	switch imp.alias {
	case "_":
		return !imp.dormant
	case ".":
		return slices.ContainsFunc(packages.Exports(imp.Path), func(name string) bool {
			return p.uses[name] && p.declared[name] == nil
		})
	}
	return len(imp.Names) > 0 && p.Selects(imp.Names[0])
}
