package lite

import (
	"bytes"
	"encoding/binary"
	"slices"
)

// A compiled package is in large part tables of records, whose columns change slowly and whose rows do not repeat.
// The package compresses a tenth smaller if each table is written a column at a time, as differences. unpack.js undoes that.
//
// The result is planesMark, the number of tables, each one's start, rows and width, and then the package. The numbers have
// 32 bits. Nothing is lost if a later Go lays its objects out otherwise: they only stay as large as they were.

const (
	planesMark = "\x00planes\x00"
	objectMark = "\x00go120ld"
)

// recordWidths has the width of a record in each block of an object file, or 0 if that block is no table. See cmd/internal/goobj.
var recordWidths = [...]int{3: 21, 21, 21, 21, 21, 11: 4, 4, 4, 23, 9}

func inPlanes(archive []byte) []byte {
	object := bytes.Index(archive, []byte(objectMark))
	offsets := object + len(objectMark) + 12 // past a fingerprint and some flags
	if object < 0 || offsets+4*(len(recordWidths)+1) > len(archive) {
		return archive
	}
	planes, tables, done := slices.Clone(archive), []uint32{0}, 0
	for block, width := range recordWidths {
		start := object + int(binary.LittleEndian.Uint32(archive[offsets+4*block:]))
		end := object + int(binary.LittleEndian.Uint32(archive[offsets+4*block+4:]))
		if width == 0 || start < done || end <= start || end > len(archive) {
			continue
		}
		rows, last := (end-start)/width, byte(0)
		for i := range rows * width {
			b := archive[start+i%rows*width+i/rows]
			planes[start+i], last = b-last, b
		}
		tables, done = append(tables, uint32(start), uint32(rows), uint32(width)), end
		tables[0]++
	}
	header, _ := binary.Append([]byte(planesMark), binary.LittleEndian, tables) // it takes any slice of these
	return append(header, planes...)
}
