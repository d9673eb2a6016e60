package engine

import (
	"errors"
	"go/token"
	"slices"
	"strings"
)

// list is %ls.
func (x *execution) list(call) error {
	if len(x.memory) == 0 {
		x.printf("Nothing is remembered.\n")
	}
	for _, kind := range []token.Token{token.IMPORT, token.CONST, token.TYPE, token.VAR, token.FUNC} {
		var names []string
		for _, d := range x.memory {
			switch {
			case d.Kind != kind:
			case kind == token.IMPORT:
				names = append(names, d.Path)
			case len(d.Names) == 0:
				names = append(names, "_")
			default:
				names = append(names, d.Names...)
			}
		}
		if slices.Sort(names); len(names) > 0 {
			x.printf("%-6s %s\n", kind, strings.Join(slices.Compact(names), ", "))
		}
	}
	return nil
}

// remove is %rm.
func (x *execution) remove(c call) error {
	if len(c.args) == 0 {
		return errors.New(c.Name + " needs the names to forget; %ls lists them")
	}
	for _, name := range c.args {
		var found bool
		if x.memory, found = x.memory.Without(name); found {
			x.printf("Removed %s.\n", name)
		} else {
			x.relay.Text("stderr", []byte("Nothing called "+name+" is remembered.\n"))
		}
	}
	return nil
}

// reset is %reset.
func (x *execution) reset(c call) error {
	switch c.Text {
	case "":
		x.memory = nil
		clear(x.locals)
		clear(x.ran)
		x.printf("Every declaration is forgotten, and go.mod is new.\n")
	case "go.mod":
	default:
		return errors.New("%reset takes nothing, or go.mod")
	}
	if err := x.prepare(c.ctx); err != nil {
		return err
	}
	return x.builder.InitModule(x.version)
}
