package marking

import (
	"flag"
	"math/big"
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func init() { _ = flag.Set("rapid.seed", "13") }

type sample struct {
	Flag  bool
	Small int8
	Count uint64
	Real  float64
	Text  string
	Grid  [][2]int
	Table map[string][]int
	Link  *int
}

type private struct {
	inner sample
	n     *big.Int
}

func TestValuesComeBackAsTheyWent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sent := private{rapid.Make[sample]().Draw(t, "sample"), new(big.Int).Lsh(big.NewInt(rapid.Int64().Draw(t, "n")), 100)}
		data, err := Encode(reflect.ValueOf(sent))
		got, other := Decode(data, reflect.TypeOf(sent))
		if err != nil || other != nil || Literal(got[0]) != Literal(reflect.ValueOf(sent)) || !Equal(got[0], reflect.ValueOf(sent)) {
			t.Fatalf("got %v, %v, %v", got, err, other)
		}
		if _, err := Decode(data[:len(data)-1], reflect.TypeOf(sent)); err == nil {
			t.Fatal("a value that is cut short is read")
		}
		if sent.inner.Text += "x"; Equal(got[0], reflect.ValueOf(sent)) {
			t.Fatal("different values are equal")
		}
	})
}

func TestAnyBytesAreSafeToDecode(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
		if got, err := Decode(data, reflect.TypeFor[[][]string]()); err == nil && got[0].Len() > len(data) {
			t.Fatalf("%d bytes made %d items", len(data), got[0].Len())
		}
	})
}

func TestWhatCannotBeEncodedIsNamed(t *testing.T) {
	type ring struct{ next *ring }
	loop := &ring{}
	loop.next = loop
	for want, value := range map[string]any{"a value that holds itself": loop, "a value of type func()": []func(){nil}} {
		if _, err := Encode(reflect.ValueOf(value)); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestASmallFloatIsNotZero(t *testing.T) {
	for _, c := range []struct {
		got, want float64
		equal     bool
	}{{0, 1e-13, false}, {2e-25, 1e-25, false}, {1.0000000001e-25, 1e-25, true}, {1e-16, 0, true}, {1e-6, 0, false}} {
		if Equal(reflect.ValueOf(c.got), reflect.ValueOf(c.want)) != c.equal {
			t.Errorf("%+v", c)
		}
	}
}
