package puzzle

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// A position is remembered as its key: its contents as bytes, with a small number in one byte.
// Two positions are equal just when their keys are. A key is all that is kept, so memory
// is easy to count, and nothing that a reader does to a position can spoil what is known.

// The limits on one position.
const (
	maxKey     = 1 << 20
	maxNesting = 1000
	maxEntries = 2000 // in a map, which is slow to read: one that grows for ever would take minutes to fill the memory
)

// A coder turns values into keys and back.
type coder struct {
	types     []reflect.Type // of the values that were found in interfaces
	unordered bool           // whether it has met a map
	made      int            // the bytes of the values that it has decoded
}

// put appends a value's key. It panics with a [refusal] if the value has none.
func (c *coder) put(key []byte, v reflect.Value, depth int) []byte {
	if depth > maxNesting {
		refuse("a position is nested more than %d deep, or points to itself", maxNesting)
	} else if len(key) > maxKey {
		refuse("a position is larger than the limit of %d MB, so the game may be endless", maxKey>>20)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		if v.Bool() {
			return append(key, 1)
		}
		return append(key, 0)
	case v.CanInt():
		return binary.AppendVarint(key, v.Int())
	case v.CanUint():
		return binary.AppendUvarint(key, v.Uint())
	case v.CanFloat():
		return putFloat(key, v.Float())
	case v.CanComplex():
		return putFloat(putFloat(key, real(v.Complex())), imag(v.Complex()))
	case kind == reflect.String:
		return append(binary.AppendUvarint(key, uint64(v.Len())), v.String()...)
	case kind == reflect.Slice:
		return c.putItems(binary.AppendUvarint(key, uint64(v.Len())), v, depth)
	case kind == reflect.Array:
		return c.putItems(key, v, depth)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			key = c.put(key, v.Field(i), depth+1)
		}
		return key
	case kind == reflect.Map:
		if c.unordered = true; v.Len() > maxEntries {
			refuse("a position has a map of more than the limit of %d entries, so the game may be endless", maxEntries)
		}
		var entries [][]byte
		for entry := v.MapRange(); entry.Next(); {
			entries = append(entries, c.put(c.put(nil, entry.Key(), depth+1), entry.Value(), depth+1))
		}
		slices.SortFunc(entries, bytes.Compare)
		return append(binary.AppendUvarint(key, uint64(len(entries))), bytes.Join(entries, nil)...)
	case kind != reflect.Pointer && kind != reflect.Interface:
		refuse("a position must be a plain value, and this one holds a %s", v.Type())
	case v.IsNil():
		return append(key, 0)
	case kind == reflect.Pointer:
		return c.put(append(key, 1), v.Elem(), depth+1)
	}
	if !slices.Contains(c.types, v.Elem().Type()) {
		c.types = append(c.types, v.Elem().Type())
	}
	return c.put(binary.AppendUvarint(key, uint64(slices.Index(c.types, v.Elem().Type())+1)), v.Elem(), depth+1)
}

func putFloat(key []byte, f float64) []byte {
	return binary.BigEndian.AppendUint64(key, math.Float64bits(f+0)) // −0 + 0 is 0
}

// raw returns the items of a slice or an array in place, if they are of one kind and can be reached.
// Most positions are lists of ints, bytes or bools, and reflection would take most of their time.
func raw[T any](v reflect.Value, kind reflect.Kind) ([]T, bool) {
	switch {
	case kind != reflect.TypeFor[T]().Kind():
	case v.Kind() == reflect.Slice:
		return unsafe.Slice((*T)(v.UnsafePointer()), v.Len()), true
	case v.CanAddr():
		return unsafe.Slice((*T)(unsafe.Pointer(v.UnsafeAddr())), v.Len()), true
	}
	return nil, false
}

func (c *coder) putItems(key []byte, v reflect.Value, depth int) []byte {
	kind := v.Type().Elem().Kind()
	if ints, ok := raw[int](v, kind); ok {
		for _, n := range ints {
			key = binary.AppendVarint(key, int64(n))
		}
	} else if items, ok := raw[byte](v, kind); ok {
		for _, n := range items {
			key = binary.AppendUvarint(key, uint64(n))
		}
	} else if flags, ok := raw[bool](v, kind); ok {
		key = append(key, unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(flags))), len(flags))...)
	} else {
		for i := range v.Len() {
			key = c.put(key, v.Index(i), depth+1)
		}
	}
	return key
}

// get fills v, which is addressable and zero, from the start of a key, and returns the rest.
// A slice has no spare room, and a map is never nil, so both are safe to build on.
func (c *coder) get(key []byte, v reflect.Value) []byte {
	if !v.CanSet() { // a field with a small letter
		v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	}
	number := func() int {
		n, size := binary.Uvarint(key)
		key = key[size:]
		return int(n)
	}
	float := func() float64 {
		bits := binary.BigEndian.Uint64(key)
		key = key[8:]
		return math.Float64frombits(bits)
	}
	fresh := func(t reflect.Type) reflect.Value {
		c.made += int(t.Size())
		inner := reflect.New(t).Elem()
		key = c.get(key, inner)
		return inner
	}
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(number() == 1)
	case v.CanInt():
		n, size := binary.Varint(key)
		v.SetInt(n)
		return key[size:]
	case v.CanUint():
		n, size := binary.Uvarint(key)
		v.SetUint(n)
		return key[size:]
	case v.CanFloat():
		v.SetFloat(float())
	case v.CanComplex():
		v.SetComplex(complex(float(), float()))
	case kind == reflect.String:
		n := number()
		c.made += n
		v.SetString(string(key[:n]))
		return key[n:]
	case kind == reflect.Slice:
		n := number()
		c.made += n * int(v.Type().Elem().Size())
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		return c.getItems(key, v)
	case kind == reflect.Array:
		return c.getItems(key, v)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			key = c.get(key, v.Field(i))
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		c.made += 8 * int(v.Type().Key().Size()+v.Type().Elem().Size()+8) // the least that a map takes
		for range number() {
			v.SetMapIndex(fresh(v.Type().Key()), fresh(v.Type().Elem()))
		}
	default:
		if n := number(); n > 0 && kind == reflect.Pointer {
			v.Set(fresh(v.Type().Elem()).Addr())
		} else if n > 0 {
			v.Set(fresh(c.types[n-1]))
		}
	}
	return key
}

func (c *coder) getItems(key []byte, v reflect.Value) []byte {
	if ints, ok := raw[int](v, v.Type().Elem().Kind()); ok {
		for i := range ints {
			n, size := binary.Varint(key)
			ints[i], key = int(n), key[size:]
		}
		return key
	}
	for i := range v.Len() {
		key = c.get(key, v.Index(i))
	}
	return key
}

// A refusal is an error that travels as a panic, from deep in a search to the method that began it.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

// Refuse lets a moves function end the search that called it, which then returns the error. Called at any other time, it panics.
func Refuse(err error) { panic(refusal{err}) }

// Equal reports whether two positions have the same contents. A nil slice or map equals
// an empty one, and pointers are followed. Values that cannot be positions are not equal.
func Equal[P any](a, b P) (equal bool) {
	defer func() { _ = recover() }() // only a refusal can panic here
	var c coder
	return bytes.Equal(c.put(nil, reflect.ValueOf(&a).Elem(), 0), c.put(nil, reflect.ValueOf(&b).Elem(), 0))
}

// Clone returns a copy of a position that shares nothing with it, however deep its
// slices and maps go. A value that cannot be a position is returned as it is.
func Clone[P any](p P) (clone P) {
	defer func() {
		if recover() != nil {
			clone = p
		}
	}()
	var c coder
	c.get(c.put(nil, reflect.ValueOf(&p).Elem(), 0), reflect.ValueOf(&clone).Elem())
	return clone
}
