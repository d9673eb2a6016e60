package wasm

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
)

// Go's linker leaves each run of eight zeros out of a program's data, which it so cuts into some 70,000 segments.
// The address in front of each compresses far worse than the zeros would. Memory starts as zeros, so putting
// them back changes nothing that the program can see, and makes it about 120 kB smaller once it is compressed.

const (
	moduleMark  = "\x00asm\x01\x00\x00\x00"
	dataSection = 11
	segmentMark = "\x00\x41" // it is for memory 0, and a constant address follows
	addressEnd  = 0x0b
	longestGap  = 4096 // longer runs of zeros stay out, so that a huge sparse array does not fill the file
)

type segment struct {
	address uint64
	data    []byte
}

// JoinData returns a WebAssembly program with the segments of its data joined.
// A program that is not laid out as Go's linker does it is returned as it is.
func JoinData(program []byte) []byte {
	rest, ok := bytes.CutPrefix(program, []byte(moduleMark))
	for ok && len(rest) > 0 {
		before, kind := program[:len(program)-len(rest)+1], rest[0]
		var section []byte
		if section, rest, ok = cutSized(rest[1:]); !ok || kind != dataSection {
			continue
		}
		if segments, ok := joined(section); ok {
			section = encode(segments)
			return slices.Concat(before, binary.AppendUvarint(nil, uint64(len(section))), section, rest)
		}
	}
	return program
}

// cutSized cuts off a length, and that many bytes.
func cutSized(b []byte) (content, rest []byte, ok bool) {
	size, n := binary.Uvarint(b)
	if n <= 0 || size > uint64(len(b)-n) {
		return nil, nil, false
	}
	return b[n:][:size:size], b[n:][size:], true
}

// joined reads a data section, and joins the segments that lie close together.
func joined(section []byte) (all []segment, ok bool) {
	count, n := binary.Uvarint(section)
	if n <= 0 {
		return nil, false
	}
	var parts []segment
	for rest := section[n:]; len(rest) > 0; {
		var s segment
		rest, ok = bytes.CutPrefix(rest, []byte(segmentMark))
		// An address is signed, and its last byte has the sign.
		if s.address, n = binary.Uvarint(rest); !ok || n <= 0 || n == len(rest) || rest[n-1]&0x40 != 0 || rest[n] != addressEnd {
			return nil, false
		}
		if s.data, rest, ok = cutSized(rest[n+1:]); !ok {
			return nil, false
		}
		parts = append(parts, s)
	}
	slices.SortFunc(parts, func(a, b segment) int { return cmp.Compare(a.address, b.address) })
	var end uint64
	for _, s := range parts {
		switch {
		case s.address < end: // they overlap, so their order matters
			return nil, false
		case len(all) == 0 || s.address-end > longestGap:
			all = append(all, s)
		default:
			last := &all[len(all)-1]
			last.data = append(append(last.data, make([]byte, s.address-end)...), s.data...)
		}
		end = s.address + uint64(len(s.data))
	}
	return all, count == uint64(len(parts))
}

func encode(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, segmentMark...), s.address)
		if last := len(section) - 1; section[last]&0x40 != 0 { // that bit would make it negative
			section[last] |= 0x80
			section = append(section, 0)
		}
		section = append(binary.AppendUvarint(append(section, addressEnd), uint64(len(s.data))), s.data...)
	}
	return section
}
