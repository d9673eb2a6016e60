package marking

import (
	"cmp"
	"math"
	"math/cmplx"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// tolerance is how far apart two floats may be, as a part of the larger, and still be equal.
// Where the second, which is the wanted one, is 0, it is a part of 1.
const tolerance = 1e-9

// bigText returns the digits of a *big.Int, *big.Rat or *big.Float that is not nil.
func bigText(v reflect.Value) (text string, ok bool) {
	if v.Kind() != reflect.Pointer || v.IsNil() || v.Type().Elem().PkgPath() != "math/big" {
		return "", false
	}
	return v.Interface().(interface{ String() string }).String(), true
}

// Equal reports whether two values are the same answer. A nil slice or map equals
// an empty one, floats may differ by rounding, and any error equals any other.
func Equal(a, b reflect.Value) bool { return equal(a, b, 0) }

func equal(a, b reflect.Value, depth int) bool {
	if a.Type() != b.Type() || depth > maxDepth {
		return false
	}
	all := func(n int, part func(reflect.Value, int) reflect.Value) bool {
		for i := range n {
			if !equal(part(a, i), part(b, i), depth+1) {
				return false
			}
		}
		return true
	}
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return near(complex(a.Float(), 0), complex(b.Float(), 0), a.Kind() == reflect.Float32)
	case reflect.Complex64, reflect.Complex128:
		return near(a.Complex(), b.Complex(), a.Kind() == reflect.Complex64)
	case reflect.Slice, reflect.Array:
		return a.Len() == b.Len() && all(a.Len(), reflect.Value.Index)
	case reflect.Struct:
		return all(a.NumField(), field)
	case reflect.Map:
		return a.Len() == b.Len() && !slices.ContainsFunc(a.MapKeys(), func(key reflect.Value) bool {
			return !b.MapIndex(key).IsValid() || !equal(a.MapIndex(key), b.MapIndex(key), depth+1)
		})
	case reflect.Pointer, reflect.Interface:
		if a.IsNil() || b.IsNil() || a.Type() == errorType {
			return a.IsNil() == b.IsNil()
		} else if text, ok := bigText(a); ok {
			other, _ := bigText(b)
			return text == other
		}
		return equal(a.Elem(), b.Elem(), depth+1)
	}
	return a.Comparable() && a.Equal(b)
}

func near(a, b complex128, single bool) bool {
	if cmplx.IsInf(a) || cmplx.IsInf(b) || cmplx.IsNaN(a) || cmplx.IsNaN(b) {
		return a == b || cmplx.IsNaN(a) && cmplx.IsNaN(b)
	}
	allowed := tolerance
	if single {
		allowed = 1e-5
	}
	return cmplx.Abs(a-b) <= allowed*max(cmplx.Abs(a), cmplx.Abs(b)) || b == 0 && cmplx.Abs(a) <= allowed
}

// Size is the measure by which a counterexample is the smallest: how many numbers
// and letters a value has, plus the numbers' distances from 0.
func Size(v reflect.Value) float64 { return size(v, 0) }

func size(v reflect.Value, depth int) (total float64) {
	switch kind := v.Kind(); {
	case depth > maxDepth:
	case v.CanInt():
		return 1 + math.Abs(float64(v.Int()))
	case v.CanUint():
		return 1 + float64(v.Uint())
	case v.CanFloat():
		return 1 + math.Abs(v.Float())
	case kind == reflect.String:
		return float64(v.Len())
	case kind == reflect.Slice, kind == reflect.Array:
		for i := range v.Len() {
			total += size(v.Index(i), depth+1)
		}
	case kind == reflect.Map:
		for item := v.MapRange(); item.Next(); {
			total += size(item.Key(), depth+1) + size(item.Value(), depth+1)
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			total += size(field(v, i), depth+1)
		}
	case kind == reflect.Pointer, kind == reflect.Interface:
		text, _ := bigText(v)
		if n, _ := strconv.ParseFloat(text, 64); n != 0 {
			return 1 + math.Abs(n)
		} else if !v.IsNil() {
			return size(v.Elem(), depth+1)
		}
	}
	return total
}

// sortedKeys gives a map's keys the same order on every run.
func sortedKeys(m reflect.Value) []reflect.Value {
	keys := m.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int {
		x, _ := Encode(a)
		y, _ := Encode(b)
		return cmp.Or(len(x)-len(y), slices.Compare(x, y))
	})
	return keys
}

// TypeName writes a type as a cell would.
func TypeName(t reflect.Type) string {
	return strings.NewReplacer("main.", "", "interface {}", "any").Replace(t.String())
}

// Literal writes a value as Go that can be given to a parameter of its type. A
// value with a method GoString writes itself.
func Literal(v reflect.Value) string { return literal(v, true, 0) }

// literal leaves out the type of a composite unless it is typed.
func literal(v reflect.Value, typed bool, depth int) string {
	kind := v.Kind()
	if (kind == reflect.Pointer || kind == reflect.Interface || kind == reflect.Func) && v.IsNil() {
		return "nil"
	} else if own, ok := v.Interface().(interface{ GoString() string }); ok {
		return own.GoString()
	} else if text, ok := bigText(v); ok {
		return bigLiteral(v.Type().Elem().Name(), text)
	}
	var items []string
	switch {
	case depth > 100:
		return "…"
	case kind == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.CanComplex():
		return strconv.FormatComplex(v.Complex(), 'g', -1, v.Type().Bits())
	case kind == reflect.String:
		return strconv.Quote(v.String())
	case kind == reflect.Pointer:
		return "new(" + literal(v.Elem(), true, depth+1) + ")"
	case kind == reflect.Interface:
		return literal(v.Elem(), true, depth+1)
	case kind == reflect.Slice, kind == reflect.Array:
		items = each(v.Len(), func(i int) string { return literal(v.Index(i), false, depth+1) })
	case kind == reflect.Map:
		for _, key := range sortedKeys(v) {
			items = append(items, literal(key, false, depth+1)+": "+literal(v.MapIndex(key), false, depth+1))
		}
	case kind == reflect.Struct:
		items = each(v.NumField(), func(i int) string { return v.Type().Field(i).Name + ": " + literal(field(v, i), true, depth+1) })
	default:
		items = []string{"…"}
	}
	text := "{" + strings.Join(items, ", ") + "}"
	if typed {
		text = TypeName(v.Type()) + text
	}
	return text
}

func bigLiteral(kind, text string) string {
	top, bottom, _ := strings.Cut(text, "/")
	if len(top) > 18 || len(bottom) > 18 {
		base := map[string]string{"Int": ", 10"}[kind]
		return `func() *big.` + kind + ` { n, _ := new(big.` + kind + `).SetString("` + text + `"` + base + `); return n }()`
	}
	return "big.New" + kind + "(" + strings.Replace(text, "/", ", ", 1) + ")"
}
