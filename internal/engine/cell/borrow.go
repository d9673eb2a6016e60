package cell

import (
	"go/token"
	"slices"
)

// Borrow returns the memory with what a cell needs from some other cells'
// declarations, and the ones that it took. Their cells must have a Place.
//
// A declaration from a cell that really ran is replaced only if that cell is gone. What is taken
// does nothing unless it is used, except that an init function or a nameless
// variable comes with any variable that it touches, and a blank import with anything.
func (m Memory) Borrow(others Memory, c *Cell) (next Memory, taken []Decl) {
	offer := slices.DeleteFunc(slices.Clone(others), func(d Decl) bool {
		return !m.Displaced(d) && slices.ContainsFunc(m, func(have Decl) bool { return have.clashes(d) && (have.Cell.Place == 0 || have.same(d)) })
	})
	if len(offer) == 0 {
		return m, nil
	}
	isOffer := func(d Decl) bool { return d.Cell.Place > 0 && slices.ContainsFunc(offer, d.same) }
	isRoot := func(d Decl) bool { return d.Cell == c || d.acts && !d.dormant && !isOffer(d) }
	all := m.With(offer)
	needed := all.reach(isRoot).reached()
	touches := all.needing(func(d Decl) bool { return d.Kind == token.VAR && slices.ContainsFunc(needed, d.same) })
	for _, d := range all.reachFrom(func(i int) bool { return isRoot(all[i]) || touches[i] && all[i].onlyActs() }).reached() {
		if d.dormant = d.acts && !d.onlyActs(); isOffer(d) {
			taken = append(taken, d)
		}
	}
	for _, d := range offer {
		if d.alias == "." || d.alias == "_" && len(taken) > 0 { // nothing shows whether these are needed
			taken = append(taken, d)
		}
	}
	return m.With(taken), taken
}

// onlyActs reports whether a declaration is there for its effect alone.
func (d Decl) onlyActs() bool { return d.isStep() && (d.Kind == token.FUNC || len(d.Names) == 0) }

func (d Decl) clashes(e Decl) bool {
	return slices.ContainsFunc(d.keys(), func(key string) bool { return slices.Contains(e.keys(), key) })
}

// Unambiguous returns those of some declarations whose names no other of them shares.
func Unambiguous(decls []Decl) Memory {
	return slices.DeleteFunc(Memory{}.With(decls), func(d Decl) bool {
		return slices.ContainsFunc(decls, func(e Decl) bool { return e.clashes(d) && !e.same(d) && (d.Path == "" || d.Path != e.Path) })
	})
}
