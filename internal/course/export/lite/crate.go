package lite

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
)

// A crate holds the code of several packages, so that what they repeat of each other is compressed away. It is
// crateMark, their number, each one's size, and then the packages. The numbers have 32 bits. unpack.js reads it.
const crateMark = "\x00crated\x00"

func inCrate(archives [][]byte) []byte {
	sizes := []uint32{uint32(len(archives))}
	for _, archive := range archives {
		sizes = append(sizes, uint32(len(archive)))
	}
	header, _ := binary.Append([]byte(crateMark), binary.LittleEndian, sizes) // it takes any slice of these
	return append(header, slices.Concat(archives...)...)
}

// split makes two archives of a compiled package. The compiler reads its types, and only if a cell imports
// it by name. The linker reads its code. If a later Go lays the archive out otherwise, each gets the whole.
func split(archive []byte) (types, code []byte) {
	const mark, header = "!<arch>\n", 60
	if !bytes.HasPrefix(archive, []byte(mark+"__.PKGDEF ")) || len(archive) < len(mark)+header {
		return archive, archive
	}
	size, err := strconv.Atoi(strings.TrimSpace(string(archive[len(mark):][48:58])))
	end := len(mark) + header + size + size%2
	if err != nil || size < 0 || end >= len(archive) {
		return archive, archive
	}
	return archive[:end], append([]byte(mark), archive[end:]...)
}
