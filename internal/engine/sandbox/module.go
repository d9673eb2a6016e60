package sandbox

import (
	"encoding/binary"
	"slices"
)

// A module is a WebAssembly program from Go's linker, cut up into its functions.
type module struct {
	before, after []byte // the sections on either side of the functions
	bodies        [][]byte
	names         []string // one for each body, unless the linker left them out
}

func readModule(program []byte) (m module) {
	const header, customSection, codeSection, functionNames = 8, 0, 10, 1
	r := reader(program)
	for r.take(header); len(r) > 0; {
		start := len(program) - len(r)
		switch id, section := r.number(), r.sized(); {
		case id == codeSection:
			m.before, m.after = program[:start+1], r
			for section.number(); len(section) > 0; {
				m.bodies = append(m.bodies, section.sized())
			}
		case id == customSection && string(section.sized()) == "name" && section.number() == functionNames:
			names := section.sized()
			for names.number(); len(names) > 0; {
				names.number() // its index
				m.names = append(m.names, string(names.sized()))
			}
		}
	}
	return m
}

// with returns the program with each function's instructions changed.
func (m module) with(change func(function int, instructions []byte) []byte) []byte {
	code := binary.AppendUvarint(nil, uint64(len(m.bodies)))
	for i, body := range m.bodies {
		r := reader(body)
		for n := r.number(); n > 0 && len(r) > 0; n-- { // a count and a type, for some of its locals
			r.number()
			r.take(1)
		}
		code = appendSized(code, slices.Concat(body[:len(body)-len(r)], change(i, r)))
	}
	return append(appendSized(slices.Clone(m.before), code), m.after...)
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// A reader is what is left of some part of a program.
type reader []byte

func (r *reader) take(n uint64) (taken reader) {
	n = min(n, uint64(len(*r)))
	taken, *r = (*r)[:n], (*r)[n:]
	return taken
}

func (r *reader) number() uint64 {
	n, size := binary.Uvarint(*r)
	r.take(uint64(max(size, 1)))
	return n
}

func (r *reader) sized() reader { return r.take(r.number()) }
