package num

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/invariants/invariants/solvers/internal/lazy"
)

// maxListDigits bounds the digits of all the numbers in a list together.
const maxListDigits = 20_000_000

var (
	// An operator holds an expression together across spaces. A sign does so only
	// with a space after it, for "3 -4" is two numbers.
	spacedOperator = lazy.Regexp{Pattern: `[ \t]*([*^×·]|<<)[ \t]*|[ \t]*([-+−–])[ \t]+`}
	thousands      = lazy.Regexp{Pattern: `^[-+−–]?[1-9]\d{0,2}(,\d{3})+$`}
	typeset        = lazy.Regexp{Pattern: `\b[1-9]\d{0,2}([\x{A0}\x{2009}\x{202F}]\d{3})+\b`} // a thin or no-break space holds thousands together
	emptyItem      = lazy.Regexp{Pattern: `,\s*,`}
	paddedGroup    = lazy.Regexp{Pattern: `^0\d\d$`}
)

// ParseList reads numbers separated by white space, commas or semicolons, each
// as [Parse] does. Brackets may enclose the list, and empty text is an empty list.
//
// A comma marks off thousands only where it cannot be separating a list: before
// a group such as 000 or 024, or when something else does the separating. So
// "100,200" is two numbers, "1,000,000" is one, and "1,500 2,500" is two. Text
// that could go either way, such as "1,000,2" or "1 000", is refused.
//
// The numbers may have about 20 million digits between them.
func ParseList(s string) ([]*big.Int, error) {
	items, err := Fields(s)
	if err != nil {
		return nil, err
	}
	list := make([]*big.Int, len(items))
	digits := 0
	for i, item := range items {
		if list[i], err = Parse(item); err != nil {
			if len(items) > 1 {
				err = fmt.Errorf("item %d of the list: %w", i+1, err)
			}
			return nil, err
		}
		if digits += list[i].BitLen() * 3 / 10; digits > maxListDigits {
			return nil, fmt.Errorf("the list is too large: the limit is %d digits in all", maxListDigits)
		}
	}
	return list, nil
}

// Ints is [ParseList] for numbers that must each fit an int.
func Ints(s string) ([]int, error) {
	list, err := ParseList(s)
	if err != nil {
		return nil, err
	}
	ints := make([]int, len(list))
	for i, n := range list {
		if !n.IsInt64() || n.Int64() > math.MaxInt || n.Int64() < math.MinInt {
			return nil, fmt.Errorf("%s is too large here: the limit is %d", quote(n.String()), math.MaxInt)
		}
		ints[i] = int(n.Int64())
	}
	return ints, nil
}

// Fields cuts a list into the texts of its numbers, as [ParseList] does.
func Fields(s string) ([]string, error) {
	if emptyItem.Get().MatchString(s) {
		return nil, errors.New("a number is missing between two commas")
	}
	if s = unwrap(strings.TrimFunc(s, isSpace)); strings.Trim(s, "0123456789 ,") != "" {
		s = spacedOperator.Get().ReplaceAllString(s, "$1$2")
		s = typeset.Get().ReplaceAllStringFunc(s, func(n string) string { return strings.Join(strings.Fields(n), "_") })
	}
	var fields []string
	grouped := true // every comma inside a field could mark off thousands
	for field := range strings.FieldsFuncSeq(s, func(r rune) bool { return isSpace(r) || r == ';' }) {
		if field = strings.Trim(field, ","); field != "" {
			fields = append(fields, field)
			grouped = grouped && (!strings.Contains(field, ",") || thousands.Get().MatchString(field))
		}
	}
	if !grouped || len(fields) == 1 && !strings.Contains(fields[0], ",0") {
		fields = strings.Split(strings.Join(fields, ","), ",")
	}
	for i, field := range fields {
		if i > 0 && len(field) == 3 && paddedGroup.Get().MatchString(field) {
			return nil, fmt.Errorf("%s after %s could be thousands or a new number: write 1000 or 1_000 for a thousand, and other numbers without leading zeros",
				quote(field), quote(fields[i-1]))
		}
	}
	return fields, nil
}

// unwrap removes a pair of brackets that encloses the whole list.
func unwrap(s string) string {
	for _, pair := range []string{"[]", "{}", "()"} {
		if len(s) < 2 || s[0] != pair[0] || s[len(s)-1] != pair[1] {
			continue
		}
		if inner := s[1 : len(s)-1]; !strings.ContainsAny(inner, pair) {
			return inner
		}
	}
	return s
}
