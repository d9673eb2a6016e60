package puzzle

import (
	"bytes"
	"hash/maphash"
	"unsafe"
)

// An id numbers a position, from 0 in the order that they were met.
type id = int32

// A node is what is known of a position.
type node struct {
	keyEnd uint32 // its key follows that of the one before
	first  uint32 // its options are edges[first:first+count]
	count  int32  // -1 until its moves have been listed
	value  int32  // its Grundy value plus 1, or 0
	// verdict is 0 if it is not known. Otherwise it counts the verdicts so far, and is negative for a loss.
	// A win comes after the loss that it moves to, and a loss after all its options.
	verdict int32
}

// A table holds positions and moves in a few arrays with no pointers, which cost the garbage collector nothing.
type table struct {
	keys     []byte
	nodes    []node
	edges    []id
	slots    []slot // a hash table, at most half full
	verdicts int32
}

type slot struct {
	hash uint32
	next id // one more than the id, or 0 if the slot is empty
}

var seed = maphash.MakeSeed()

// searchBytes is allowed to each position for what a search keeps while it runs.
const searchBytes = 16

func (t *table) size() int {
	return len(t.keys) + (int(unsafe.Sizeof(node{}))+searchBytes)*len(t.nodes) + 4*len(t.edges) + 8*len(t.slots)
}

func (t *table) key(p id) []byte {
	if p == 0 {
		return t.keys[:t.nodes[0].keyEnd]
	}
	return t.keys[t.nodes[p-1].keyEnd:t.nodes[p].keyEnd]
}

// intern returns the id of a key, which it adds if it is new.
func (t *table) intern(key []byte) id {
	if 2*len(t.nodes) >= len(t.slots) {
		old := t.slots
		t.slots = make([]slot, max(64, 2*len(old)))
		for _, s := range old {
			if s.next != 0 {
				*t.find(s.hash, func(id) bool { return false }) = s
			}
		}
	}
	hash := uint32(maphash.Bytes(seed, key))
	s := t.find(hash, func(p id) bool { return bytes.Equal(t.key(p), key) })
	if s.next == 0 {
		t.keys = append(roomy(t.keys, len(key)), key...)
		t.nodes = append(roomy(t.nodes, 1), node{keyEnd: uint32(len(t.keys)), count: -1})
		*s = slot{hash, id(len(t.nodes))}
	}
	return s.next - 1
}

// find returns the slot with some hash that matches, or else the empty one where it would be.
func (t *table) find(hash uint32, matches func(id) bool) *slot {
	for i := hash; ; i++ {
		if s := &t.slots[i&uint32(len(t.slots)-1)]; s.next == 0 || s.hash == hash && matches(s.next-1) {
			return s
		}
	}
}

// roomy grows a slice by half when it is full. Go's own quarter would copy a large table many more times.
func roomy[T any](s []T, more int) []T {
	if len(s)+more <= cap(s) {
		return s
	}
	return append(make([]T, 0, 3*(len(s)+more)/2), s...)
}
