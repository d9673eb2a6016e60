package linear

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
)

// A Feature is any number that can be read off a position.
type Feature[P any] struct {
	Name  string
	Value func(P) int
}

// Counts returns a feature for each place in a list, with these names. A place past the list's end counts as 0.
func Counts(names ...string) (all []Feature[[]int]) {
	for i, name := range names {
		all = append(all, Feature[[]int]{name, func(p []int) int {
			if i < len(p) {
				return p[i]
			}
			return 0
		}})
	}
	return all
}

// Products returns some features, and then the product of each two, squares included.
// A product that would overflow is math.MaxInt, which [Among] knows to be too large.
func Products[P any](features []Feature[P]) []Feature[P] {
	all := slices.Clone(features)
	for i, f := range features {
		for _, g := range features[i:] {
			if len(all) > maxCounts { // which is enough for Among to refuse
				return all
			}
			product := Feature[P]{Name: f.Name + "·" + g.Name}
			if f.Value != nil && g.Value != nil {
				product.Value = func(p P) int {
					if a, b := f.Value(p), g.Value(p); math.Abs(float64(a)*float64(b)) < math.MaxInt/2 {
						return a * b
					}
					return math.MaxInt
				}
			}
			all = append(all, product)
		}
	}
	return all
}

// Pairs returns a feature for each two numbers from first to last, such as "[7 before 3]".
// It is 1 if a list has both, with the larger first, and otherwise 0.
func Pairs(first, last int) (all []Feature[[]int]) {
	for a := first; a < last; a++ {
		for b := a + 1; a < b && b <= last; b++ {
			if len(all) > maxCounts { // which is enough for Among to refuse
				return all
			}
			all = append(all, Feature[[]int]{fmt.Sprintf("[%d before %d]", b, a), func(p []int) int {
				if at := slices.Index(p, b); at >= 0 && slices.Contains(p[at:], a) {
					return 1
				}
				return 0
			}})
		}
	}
	return all
}

// withoutTruisms drops each invariant modulo 2 that is a sum of others and of totals a + a·a, which are always even.
func withoutTruisms[P any](found []Invariant, features []Feature[P]) []Invariant {
	// The odd weights of a total are the bits of a number. The basis has one such number for each length.
	basis := map[int]*big.Int{}
	isNew := func(bits *big.Int) bool {
		for basis[bits.BitLen()] != nil {
			bits.Xor(bits, basis[bits.BitLen()])
		}
		if bits.Sign() != 0 {
			basis[bits.BitLen()] = bits
		}
		return bits.Sign() != 0
	}
	odd := func(v Invariant) *big.Int {
		bits := new(big.Int)
		for i, w := range v.Weights {
			bits.SetBit(bits, i, w.Bit(0))
		}
		return bits
	}
	places := map[string][]int{}
	for i, f := range features {
		places[f.Name] = append(places[f.Name], i)
	}
	for name, at := range places {
		if square := places[name+"·"+name]; len(at) == 1 && len(square) == 1 {
			bits := new(big.Int).Lsh(one, uint(at[0]))
			isNew(bits.SetBit(bits, square[0], 1))
		}
	}
	two := big.NewInt(2)
	for _, v := range found {
		if v.Modulus.Bit(0) == 0 && v.Modulus.Cmp(two) != 0 {
			isNew(odd(v))
		}
	}
	return slices.DeleteFunc(found, func(v Invariant) bool { return v.Modulus.Cmp(two) == 0 && !isNew(odd(v)) })
}

// formula writes an invariant of some features, as in "a·a − 2·b, exact".
func formula[P any](v Invariant, features []Feature[P]) string {
	row := support(v.Weights)
	if len(row) == len(features) && len(row) > 8 && !slices.ContainsFunc(row, func(t term) bool { return t.by.Cmp(one) != 0 }) {
		return fmt.Sprintf("the sum of all %d features, %s", len(row), v.Kind())
	}
	slices.SortStableFunc(row, func(a, b term) int { return b.by.Sign() - a.by.Sign() })
	var text strings.Builder
	for _, t := range row {
		if t.by.Sign() < 0 {
			text.WriteString(" − ")
		} else if text.Len() > 0 {
			text.WriteString(" + ")
		}
		if t.by.CmpAbs(one) != 0 {
			text.WriteString(new(big.Int).Abs(t.by).String() + "·")
		}
		text.WriteString(cmp.Or(features[t.at].Name, fmt.Sprint("feature ", t.at+1)))
	}
	return text.String() + ", " + v.Kind()
}
