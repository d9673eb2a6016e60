package display

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Words writes a value as fmt.Sprint does, but names a struct's fields, follows pointers and
// quotes the strings inside it. So the same contents give the same words in every run.
func Words(value any) string {
	if text, ok := value.(string); ok {
		return text
	}
	room := 5000
	return words(reflect.ValueOf(value), &room)
}

// Open returns a value in a form whose fields and items can all be read, even those with small letters.
func Open(v reflect.Value) reflect.Value {
	if !v.CanAddr() {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		return copied
	}
	return reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
}

// Speaks reports whether a value has words of its own.
func Speaks(v reflect.Value) bool {
	switch Open(v).Interface().(type) {
	case fmt.Stringer, fmt.Formatter, error:
		return true
	}
	return false
}

// SortedKeys returns a map's keys, in order of size if they are numbers and otherwise of their words.
func SortedKeys(m reflect.Value) []reflect.Value {
	return slices.SortedFunc(slices.Values(m.MapKeys()), compare)
}

func compare(a, b reflect.Value) int {
	switch {
	case a.CanInt():
		return cmp.Compare(a.Int(), b.Int())
	case a.CanUint():
		return cmp.Compare(a.Uint(), b.Uint())
	case a.CanFloat():
		return cmp.Compare(a.Float(), b.Float())
	}
	return strings.Compare(Words(a.Interface()), Words(b.Interface()))
}

// words uses up some room, so that it ends even if the value holds itself.
func words(v reflect.Value, room *int) string {
	if *room--; !v.IsValid() {
		return "nil"
	} else if *room < 0 {
		return "…"
	}
	v = Open(v)
	list := func(open, between, end string, n int, item func(int) string) string {
		var items []string
		for i := 0; i < n && *room >= 0; i++ {
			items = append(items, item(i))
		}
		return open + strings.Join(items, between) + end
	}
	switch kind := v.Kind(); {
	case Speaks(v):
	case kind == reflect.Int32 && v.Int() > ' ' && v.Int() < 0x7f:
		return fmt.Sprintf("%q", v) // most likely a rune
	case kind == reflect.String:
		return fmt.Sprintf("%q", v)
	case kind == reflect.Pointer || kind == reflect.Interface:
		*room -= 10
		return words(v.Elem(), room)
	case kind == reflect.Slice || kind == reflect.Array:
		return list("[", " ", "]", v.Len(), func(i int) string { return words(v.Index(i), room) })
	case kind == reflect.Struct && Speaks(v.Addr()):
		v = v.Addr()
	case kind == reflect.Struct:
		return list("{", ", ", "}", v.NumField(), func(i int) string { return v.Type().Field(i).Name + ": " + words(v.Field(i), room) })
	case kind == reflect.Map:
		keys := SortedKeys(v)
		return list("{", ", ", "}", len(keys), func(i int) string { return words(keys[i], room) + ": " + words(v.MapIndex(keys[i]), room) })
	case kind == reflect.Func || kind == reflect.Chan:
		return "a " + v.Type().String()
	}
	return fmt.Sprint(v.Interface())
}
