package cell

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
)

// Memory holds the declarations of the cells that have compiled, in the order
// in which their initialisers run. Its methods leave the receiver unchanged.
type Memory []Decl

// With returns the memory after some declarations. Each replaces whatever
// shares a name with it, of any kind. They take the places so freed, in their
// own order, so running a cell again changes nothing.
func (m Memory) With(decls []Decl) Memory {
	var fresh []Decl
	replaced := map[string]bool{}
	for _, d := range decls {
		keys := d.keys()
		if d.Kind == token.IMPORT && slices.ContainsFunc(fresh, func(e Decl) bool {
			return e.Path == d.Path && slices.Equal(e.keys(), keys)
		}) {
			continue
		}
		fresh = append(fresh, d)
		for _, key := range keys {
			replaced[key] = true
		}
	}
	var next Memory
	for _, old := range m {
		switch {
		case !slices.ContainsFunc(old.keys(), func(key string) bool { return replaced[key] }):
			next = append(next, old)
		case len(fresh) > 0:
			next, fresh = append(next, fresh[0]), fresh[1:]
		}
	}
	return append(next, fresh...)
}

// Gone returns the memory after some cells have been deleted, or edited and run
// again. What they named stays for the cells that use it, but no longer acts of
// its own accord, and gives way to the saved notebook. What they did not name is forgotten, as nothing could replace it.
func (m Memory) Gone(gone func(*Cell) bool) (next Memory) {
	for _, d := range m {
		if gone(d.Cell) {
			if d.dormant, d.orphan = d.acts, true; len(d.Names) == 0 {
				continue
			}
		}
		next = append(next, d)
	}
	return next
}

// Orphans returns the names in a program that only cells which are [Memory.Gone] declare.
func (p *Program) Orphans() (names []string) {
	for _, d := range p.reached() {
		if d.orphan {
			names = append(names, d.Names[0])
		}
	}
	return names
}

// Displaced reports whether a cell that is gone has put its own declaration in the place of another cell's.
func (m Memory) Displaced(d Decl) bool {
	return slices.ContainsFunc(m, func(have Decl) bool { return have.orphan && have.clashes(d) && have.Cell.ID != d.Cell.ID })
}

var lineDirective = regexp.MustCompile(`/\*line [^*]*\*/`)

// keys returns what identifies a declaration: its names, or failing that its text.
func (d Decl) keys() []string {
	switch {
	case len(d.Names) > 0:
		return d.Names
	case d.Kind == token.IMPORT:
		return []string{d.alias + " " + d.Path}
	}
	return []string{lineDirective.ReplaceAllString(d.text, "")}
}

// Without returns the memory without the declarations of a name, and whether
// there were any. A method is "Type.Method" or "Type~Method", an import may be
// given by its path, and "_" stands for every nameless declaration.
func (m Memory) Without(name string) (Memory, bool) {
	method := strings.Replace(name, "~", ".", 1)
	next := slices.DeleteFunc(slices.Clone(m), func(d Decl) bool {
		if d.Kind == token.IMPORT && d.Path == name {
			return true
		}
		return slices.Contains(d.Names, method) || name == "_" && len(d.Names) == 0
	})
	return next, len(next) < len(m)
}
