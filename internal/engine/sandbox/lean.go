package sandbox

import (
	"encoding/binary"
	"os"
	"strings"
)

// Making machine code takes far longer than running most answers, and two thirds of
// it would be for parts of Go's library that never run. So a program is first run
// lean: with only its own functions, and those that earlier programs have used.
// If it reaches another, it is run again whole, and what it uses is added to the list.

// The instructions that are put in.
const (
	opUnreachable = 0x00
	opEnd         = 0x0b
	opStore8      = 0x3a
	opConst       = 0x41
)

// unusedBytes is how much Go leaves free at the start of memory. Functions that share one of them are listed together.
const unusedBytes = 4096

// A list is the path of a file that has the names of the functions that have been used, one on each line.
type list string

func (l list) read() map[string]bool {
	text, _ := os.ReadFile(string(l)) // there is none at first
	used := map[string]bool{}
	for _, name := range strings.Fields(string(text)) {
		used[name] = true
	}
	return used
}

func isOwn(name string) bool { return strings.Contains(name, "main.") }

// lean returns a program in which the functions that are not on the list only trap.
// It is kept in a file, so that its machine code still fits when the list has grown.
func (l list) lean(m module, file string) ([]byte, error) {
	if program, err := os.ReadFile(file); err == nil {
		return program, nil
	}
	used := l.read()
	program := m.with(func(i int, instructions []byte) []byte {
		if isOwn(m.names[i]) || used[m.names[i]] {
			return instructions
		}
		return []byte{opUnreachable, opEnd}
	})
	if err := os.WriteFile(file+".new", program, 0o600); err != nil {
		return nil, err
	}
	return program, os.Rename(file+".new", file)
}

// traced returns a program in which each function of the library sets a byte of memory when it is called.
func traced(m module) []byte {
	return m.with(func(i int, instructions []byte) []byte {
		if isOwn(m.names[i]) {
			return instructions
		}
		return append(binary.AppendUvarint([]byte{opConst, 0, opConst, 1, opStore8, 0}, uint64(i%unusedBytes)), instructions...)
	})
}

// add takes the memory of a traced program that has run. Failing costs later programs only time.
func (l list) add(m module, pages memory) {
	used, more := l.read(), "\n"
	for i, name := range m.names {
		if pages[i%unusedBytes] != 0 && !used[name] {
			more += name + "\n"
		}
	}
	if file, err := os.OpenFile(string(l), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600); err == nil {
		_, _ = file.WriteString(more)
		_ = file.Close()
	}
}
