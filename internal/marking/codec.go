package marking

import (
	"errors"
	"math"
	"reflect"
	"unsafe"
)

// The encoding needs no names or types, as both sides know them. A number is a
// varint, zigzagged if it has a sign. A string, slice or map is its length and
// then its items, and a pointer or an error is 0 for nil, or 1 and its content.
// It is not gob because exercises' structs have private fields, and because
// every student's program has to be compiled with it.

// maxDepth bounds the nesting of a value, and so stops at one that holds itself.
const maxDepth = 20_000

var (
	errDeep    = errors.New("a value that holds itself")
	errDamaged = errors.New("a value of another type")
	errorType  = reflect.TypeFor[error]()
)

// Encode writes values as bytes. Its error is a noun phrase, such as "a func".
func Encode(values ...reflect.Value) ([]byte, error) {
	e := encoder{bytes: []byte{}}
	for _, v := range values {
		e.value(v, 0)
	}
	return e.bytes, e.err
}

// Decode reads what Encode wrote of values of some types. Any bytes are safe to give it.
func Decode(data []byte, types ...reflect.Type) ([]reflect.Value, error) {
	d := decoder{bytes: data}
	values := make([]reflect.Value, len(types))
	for i, t := range types {
		values[i] = reflect.New(t).Elem()
		d.value(values[i], 0)
	}
	if d.damaged || len(d.bytes) > 0 {
		return nil, errDamaged
	}
	return values, nil
}

// Parameters returns the types of a function's parameters.
func Parameters(f reflect.Type) []reflect.Type { return each(f.NumIn(), f.In) }

// Results returns the types of what [Call] returns.
func Results(f reflect.Type) []reflect.Type {
	if f.NumOut() == 0 {
		return Parameters(f)
	}
	return each(f.NumOut(), f.Out)
}

func each[T any](n int, item func(int) T) []T {
	all := make([]T, n)
	for i := range all {
		all[i] = item(i)
	}
	return all
}

// Call calls a function, with any variadic arguments as one slice. The result of
// a function that returns nothing is what it leaves in its arguments.
func Call(f reflect.Value, args []reflect.Value) []reflect.Value {
	call := f.Call
	if f.Type().IsVariadic() {
		call = f.CallSlice
	}
	if results := call(args); len(results) > 0 {
		return results
	}
	return args
}

// StandIn returns a function of type F for which [Call] returns what answer does.
func StandIn[F any](answer func(args []reflect.Value) []reflect.Value) F {
	t := reflect.TypeFor[F]()
	return reflect.MakeFunc(t, func(args []reflect.Value) []reflect.Value {
		results := answer(args)
		if t.NumOut() > 0 {
			return results
		}
		for i, arg := range args {
			switch after := results[i]; {
			case arg.Kind() == reflect.Slice:
				reflect.Copy(arg, after)
			case arg.Kind() == reflect.Pointer && !arg.IsNil() && !after.IsNil():
				arg.Elem().Set(after.Elem())
			case arg.Kind() == reflect.Map:
				arg.Clear()
				for item := after.MapRange(); item.Next(); {
					arg.SetMapIndex(item.Key(), item.Value())
				}
			}
		}
		return nil
	}).Interface().(F)
}

// field returns a struct's field to read and write, even if it is private.
func field(v reflect.Value, i int) reflect.Value {
	if !v.CanAddr() {
		copied := reflect.New(v.Type()).Elem()
		copied.Set(v)
		v = copied
	}
	return reflect.NewAt(v.Field(i).Type(), unsafe.Pointer(v.Field(i).UnsafeAddr())).Elem()
}

type encoder struct {
	bytes []byte
	err   error
}

func (e *encoder) number(n uint64) {
	for ; n >= 0x80; n >>= 7 {
		e.bytes = append(e.bytes, byte(n)|0x80)
	}
	e.bytes = append(e.bytes, byte(n))
}

func (e *encoder) flag(set bool) bool {
	if e.number(0); set {
		e.bytes[len(e.bytes)-1] = 1
	}
	return set
}

func (e *encoder) value(v reflect.Value, depth int) {
	switch kind := v.Kind(); {
	case e.err != nil:
	case depth > maxDepth:
		e.err = errDeep
	case kind == reflect.Bool:
		e.flag(v.Bool())
	case v.CanInt():
		e.number(uint64(v.Int()<<1 ^ v.Int()>>63))
	case v.CanUint():
		e.number(v.Uint())
	case v.CanFloat():
		e.number(math.Float64bits(v.Float()))
	case v.CanComplex():
		e.number(math.Float64bits(real(v.Complex())))
		e.number(math.Float64bits(imag(v.Complex())))
	case kind == reflect.String:
		e.number(uint64(v.Len()))
		e.bytes = append(e.bytes, v.String()...)
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			e.number(uint64(v.Len()))
		}
		for i := range v.Len() {
			e.value(v.Index(i), depth+1)
		}
	case kind == reflect.Map:
		e.number(uint64(v.Len()))
		for _, key := range sortedKeys(v) {
			e.value(key, depth+1)
			e.value(v.MapIndex(key), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			e.value(field(v, i), depth+1)
		}
	case kind == reflect.Pointer:
		if e.flag(!v.IsNil()) {
			e.value(v.Elem(), depth+1)
		}
	case v.Type() == errorType:
		if e.flag(!v.IsNil()) {
			e.value(reflect.ValueOf(v.Interface().(error).Error()), depth+1)
		}
	default:
		e.err = errors.New("a value of type " + TypeName(v.Type()))
	}
}

type decoder struct {
	bytes   []byte
	damaged bool
}

func (d *decoder) number() (n uint64) {
	for i, b := range d.bytes[:min(len(d.bytes), 10)] {
		if n |= uint64(b&0x7f) << (7 * i); b < 0x80 {
			d.bytes = d.bytes[i+1:]
			return n
		}
	}
	d.damaged = true
	return 0
}

// length reads a count of items, each of which takes a byte or more.
func (d *decoder) length() int {
	n := d.number()
	if d.damaged = d.damaged || n > uint64(len(d.bytes)); d.damaged {
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	n := d.length()
	text := string(d.bytes[:n])
	d.bytes = d.bytes[n:]
	return text
}

func (d *decoder) value(v reflect.Value, depth int) {
	switch kind, t := v.Kind(), v.Type(); {
	case d.damaged || depth > maxDepth:
		d.damaged = true
	case kind == reflect.Bool:
		v.SetBool(d.number() == 1)
	case v.CanInt():
		n := d.number()
		v.SetInt(int64(n>>1) ^ -int64(n&1))
	case v.CanUint():
		v.SetUint(d.number())
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(d.number()))
	case v.CanComplex():
		v.SetComplex(complex(math.Float64frombits(d.number()), math.Float64frombits(d.number())))
	case kind == reflect.String:
		v.SetString(d.text())
	case kind == reflect.Slice, kind == reflect.Array:
		if kind == reflect.Slice {
			n := d.length()
			v.Set(reflect.MakeSlice(t, n, n))
		}
		for i := range v.Len() {
			d.value(v.Index(i), depth+1)
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(t))
		for range d.length() {
			key, item := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
			d.value(key, depth+1)
			d.value(item, depth+1)
			v.SetMapIndex(key, item)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			d.value(field(v, i), depth+1)
		}
	case kind == reflect.Pointer:
		if d.number() == 1 {
			v.Set(reflect.New(t.Elem()))
			d.value(v.Elem(), depth+1)
		}
	case t == errorType:
		if d.number() == 1 {
			v.Set(reflect.ValueOf(errors.New(d.text())))
		}
	default:
		d.damaged = true
	}
}
