package plots

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"reflect"
)

// A quantity is a number with its logarithm, which stays finite when a big
// number is too large or too small for a float64.
type quantity struct {
	value, log10 float64
	exact        any // as it was given, or a copy
}

// measure takes any of Go's real numbers, and those of math/big.
func measure(number any) (quantity, error) {
	var v float64
	switch n := reflect.ValueOf(number); {
	case n.CanInt():
		v, number = float64(n.Int()), n.Int()
	case n.CanUint():
		v, number = float64(n.Uint()), n.Uint()
	case n.CanFloat():
		v, number = n.Float(), n.Float()
	case !n.IsValid(), n.Kind() == reflect.Pointer && n.IsNil():
		return quantity{}, errors.New("a point on a chart needs two numbers, and one is nil")
	default:
		return measureBig(number)
	}
	return quantity{v, math.Log10(v), number}, nil
}

func measureBig(number any) (quantity, error) {
	exact := new(big.Float).SetPrec(64)
	switch n := number.(type) {
	case *big.Int:
		exact.SetInt(n)
	case *big.Rat:
		exact.SetRat(n)
	case *big.Float:
		exact.Set(n)
	case big.Int:
		exact.SetInt(&n)
	case big.Rat:
		exact.SetRat(&n)
	case big.Float:
		exact.Set(&n)
	default:
		return quantity{}, fmt.Errorf("a point on a chart needs two numbers, and %.40q is of type %T", fmt.Sprint(number), number)
	}
	var kept any = new(big.Float).Copy(exact)
	if n, whole := number.(*big.Int); whole {
		kept = new(big.Int).Set(n)
	}
	v, _ := exact.Float64()
	if v != 0 && !math.IsInf(v, 0) || exact.IsInf() {
		return quantity{v, math.Log10(v), kept}, nil
	}
	twos := exact.MantExp(exact)
	mantissa, _ := exact.Float64()
	return quantity{v, math.Log10(mantissa) + float64(twos)*math.Log10(2), kept}, nil
}

func (q quantity) String() string {
	if math.IsInf(q.value, +1) || q.value == 0 && !math.IsInf(q.log10, 0) {
		return "about " + powerOfTen(math.Round(q.log10))
	}
	return numeral(q.value, 4)
}
