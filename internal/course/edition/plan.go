package edition

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/engine/cell"
)

// A cell that is withheld, or that defines an exercise, is secret. Students get
// only those of its declarations that their own cells need, or that their prose shows.
// Any other cell goes out whole, but for the variables that draw numbers.

// A plan is what students get of a code cell.
type plan struct{ decls []cell.Decl }

// A key is a declaration.
type key struct {
	cell int
	name string
}

func keyOf(d cell.Decl) key {
	if len(d.Names) == 0 {
		return key{lesson.Index(d), d.Source()}
	}
	return key{lesson.Index(d), d.Names[0]}
}

// isStarter reports whether students must get a declaration even from a secret cell.
func (e *Edition) isStarter(d cell.Decl) bool {
	return slices.ContainsFunc(e.questions, func(q lesson.Question) bool {
		return !q.IsProof() && (keyOf(q.Starter) == keyOf(d) || d.Is("main") && q.Cell == lesson.Index(d))
	})
}

// isShown reports whether a declaration is of drawn numbers that the prose gives anyway.
func (e *Edition) isShown(d cell.Decl) bool {
	v := e.values[keyOf(d)]
	return e.options.Homework && v != nil && v.baked && !e.withheld(lesson.Index(d)) &&
		!slices.ContainsFunc(d.Names, func(name string) bool { return !strings.Contains(e.prose, "{{"+name+"}}") })
}

func (e *Edition) isSecret(i int) bool {
	return e.withheld(i) || e.options.Allowed == lesson.Public &&
		slices.ContainsFunc(e.lesson.Decls[i], func(d cell.Decl) bool { return d.Uses(lesson.Define) && !d.Is("main") })
}

// plan fills in the plans, and the values that they are to hold.
func (e *Edition) plan() error {
	var memory cell.Memory // the teacher's, with each value standing alone
	needed := map[key]bool{}
	for i, decls := range e.lesson.Decls {
		secret, standing := e.isSecret(i), slices.Clone(decls)
		for j, d := range decls {
			if stand := e.bake(d, secret); stand != "" {
				_, read, _ := cell.Read(stand, i+1)
				standing[j], e.plans[i] = read[0], &plan{}
			}
		}
		if secret && decls != nil {
			e.plans[i] = &plan{}
		}
		if e.withheld(i) { // a teacher's answer does not replace the starter
			standing = slices.DeleteFunc(standing, func(d cell.Decl) bool {
				return slices.ContainsFunc(e.questions, func(q lesson.Question) bool { return d.Is(q.Name) && q.Cell < i })
			})
		}
		memory, _ = memory.Without("main")
		memory = memory.With(standing)
		for _, d := range memory.Needed(func(d cell.Decl) bool {
			return lesson.Index(d) == i && (e.isStarter(d) || e.isShown(d) || !secret && (d.Is("main") || !e.drawsNow(memory, d)))
		}) {
			needed[keyOf(d)] = true
			if err := e.admit(d, i); err != nil {
				return err
			}
		}
	}
	for i, decls := range e.lesson.Decls {
		kept := slices.DeleteFunc(slices.Clone(decls), func(d cell.Decl) bool {
			lost := e.withheld(i) && e.values[keyOf(d)] == nil && d.Kind != token.TYPE && d.Kind != token.IMPORT
			return lost || !needed[keyOf(d)] && (d.Kind != token.IMPORT || e.withheld(i))
		})
		if e.plans[i] == nil && len(kept) < len(decls) {
			e.plans[i] = &plan{}
		}
		if e.plans[i] != nil {
			e.plans[i].decls = kept
		}
	}
	return e.referencesStay(needed)
}

// drawsNow reports whether a declaration is a helper that is needed only to draw numbers.
func (e *Edition) drawsNow(memory cell.Memory, d cell.Decl) bool {
	return e.lesson.Uses(lesson.Draw) && d.Kind == token.FUNC && lesson.Reaches(memory, d.Names[0], lesson.Draw)
}

// bake notes the value that is to stand for a declaration, if one is. It returns
// Go that mentions what the value will.
func (e *Edition) bake(d cell.Decl, secret bool) (stand string) {
	if len(d.Names) == 0 || d.Is("main") || !secret && !e.lesson.Uses(lesson.Draw) {
		return ""
	}
	k := keyOf(d)
	for _, q := range e.questions {
		if q.Definition != k.name || !secret {
			continue
		}
		if memory := e.lesson.Memory(q.Cell); slices.ContainsFunc(memory, func(have cell.Decl) bool { return keyOf(have) == k }) {
			v := &value{memory: memory, name: k.name, question: &q, drawn: lesson.Reaches(memory, k.name, lesson.Draw)}
			for _, call := range lesson.Calls(d, "Accept") {
				if v.ruled = true; !e.options.Homework || q.Kind() != "number" { // which is only noted
					v.rule = ".Accept(" + call.Args[0] + ")"
				}
			}
			e.values[k] = v
			return fmt.Sprintf("var %s = exercise.Sealed[%s]()%s", k.name, q.Signature, v.rule)
		}
	}
	memory := e.lesson.Memory(k.cell)
	if !secret { // one that is only worked out from variables that students have stays as it is
		memory = slices.DeleteFunc(memory, func(other cell.Decl) bool {
			return other.Kind == token.VAR && keyOf(other) != k && !e.isSecret(lesson.Index(other))
		})
	}
	if d.Kind != token.VAR || !lesson.Reaches(memory, k.name, lesson.Draw) || lesson.Reaches(memory, k.name, lesson.Define) {
		return ""
	}
	for _, name := range d.Names {
		e.variable(key{k.cell, name}).baked = true
	}
	return "var " + strings.Join(d.Names, ", ") + " int"
}

// admit looks at a declaration that the students' cell i needs.
func (e *Edition) admit(d cell.Decl, i int) error {
	k := keyOf(d)
	switch {
	case d.Uses(lesson.Draw):
		return fmt.Errorf("%s: exercise.Draw would give every student the same number here; draw it in a var above the %%%% line", lesson.Place(k.cell))
	case d.Uses(lesson.Define) && e.options.Allowed == lesson.Public:
		return e.leak(k.cell, "an exercise's reference answer cannot be taken out; keep the exercise in a var above the %% line, and give its Check a starter")
	case e.withheld(k.cell) && e.values[k] != nil && e.values[k].question == nil:
		e.doubt(i, "it uses %s from %s, so students get that value", k.name, lesson.Place(k.cell))
	case e.withheld(k.cell) && e.values[k] == nil && d.Kind != token.TYPE && d.Kind != token.IMPORT:
		e.doubt(i, "it will not run for students, as it needs %s from %s, which they do not get", k.name, lesson.Place(k.cell))
	}
	return nil
}

// referencesStay looks for a reference answer that students get as a function of its own.
func (e *Edition) referencesStay(needed map[key]bool) error {
	for _, q := range e.questions {
		if q.Definition == "" || e.options.Allowed > lesson.Public {
			continue
		}
		parts := lesson.Needs(e.lesson.Memory(q.Cell), q.Definition)
		for _, part := range parts {
			k := keyOf(part)
			if part.Kind != token.FUNC || !needed[k] || e.withheld(k.cell) || e.values[k] != nil {
				continue
			}
			isReference := slices.ContainsFunc(parts, func(d cell.Decl) bool {
				return slices.ContainsFunc(lesson.Calls(d, "New"), func(c lesson.Call) bool { return slices.Contains(c.Args, k.name) })
			})
			if !isReference {
				e.doubt(k.cell, "students get %s, which the tests for %s use; make sure that it gives nothing away", k.name, q.Name)
			} else if err := e.leak(k.cell, fmt.Sprintf("%s is the reference answer for %s, and students would get it; declare it in the cell that defines that exercise, and use it in no other cell", k.name, q.Name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// leak refuses homework, and is a doubt in a lesson.
func (e *Edition) leak(cell int, text string) error {
	if e.options.Homework {
		return fmt.Errorf("%s: %s", lesson.Place(cell), text)
	}
	e.doubt(cell, "%s", text)
	return nil
}
