package beanfile

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// What a name says of its column.
const (
	unknown = iota
	positions
	counts
)

var (
	nameWord    = regexp.MustCompile(`[Cc]olumn 2|\p{Lu}?\p{Ll}+|\pL+`) // BeanCount is two
	aside       = regexp.MustCompile(`-[pbB]+`)                         // as in "beans per bowl"
	both        = regexp.MustCompile(`(c.*[pb]|[pb].*c)(.*[cpb])?`)
	countsFirst = regexp.MustCompile(`^c+[pb]+$`)
	placeSecond = regexp.MustCompile(`^[^c1]*(2[^c1]*[pb]|[pb][^c1]*2[^c]*$)`)
	countsAhead = regexp.MustCompile(`c.*[pb]`)
)

var letters = map[string]string{
	"position": "p", "positions": "p", "pos": "p", "location": "p", "locations": "p", "index": "p", "offset": "p", "place": "p",
	"count": "c", "counts": "c", "beans": "c", "chips": "c", "amount": "c", "quantity": "c", "qty": "c",
	"bowl": "b", "bowls": "B", "by": "-", "per": "-", "in": "-", "at": "-", "first": "1", "second": "2", "column 2": "2",
	"and": "", "then": "", "the": "", "each": "", "of": "", "bean": "",
}

// shapeOf spells text with a letter for each word, and x for one that it does not know: "Beans per bowl, position" is "cp".
func shapeOf(text string) (shape string) {
	for _, word := range nameWord.FindAllString(text, 50) {
		letter, known := letters[strings.ToLower(word)]
		if shape += letter; !known {
			shape += "x"
		}
	}
	return aside.ReplaceAllString(shape, "")
}

// meaningOf reads "bean position" and "bowl no." as positions, and "beans per bowl" as counts.
func meaningOf(name string) int {
	switch shape := shapeOf(name); {
	case strings.Contains(shape, "p"):
		return positions
	case strings.Contains(shape, "c"):
		return counts
	case strings.ContainsAny(shape, "bB") && !digit.MatchString(name):
		return positions
	}
	return unknown
}

// columns returns the columns of r whose names have the given meaning.
func (r row) columns(meaning int) (found []int) {
	for i, cell := range r.cells {
		if meaningOf(cell) == meaning {
			found = append(found, i)
		}
	}
	return found
}

// names returns how many of the two meanings r gives to columns. A row with a number in it
// gives none, and nor does a phrase such as "positions and counts".
func (r row) names() int {
	noName := func(cell string) bool {
		return isValue(cell) || r.separator == ' ' && strings.Trim(shapeOf(cell), "-") == ""
	}
	if len(filled(r.cells)) < 2 || slices.ContainsFunc(r.cells, noName) || placeSecond.MatchString(shapeOf(r.text)) {
		return 0
	}
	return min(len(r.columns(positions)), 1) + min(len(r.columns(counts)), 1)
}

// leading returns what the titles and comments put first, if they name both: counts, for
// "Columns: number of beans, bowl". One that may or may not mean that is an error.
func (t table) leading() (meaning int, err error) {
	for _, r := range slices.Concat(t.titles, t.comments) {
		shape := cmp.Or(both.FindString(shapeOf(r.text[strings.LastIndex(r.text, ": ")+1:])), both.FindString(shapeOf(r.text)))
		switch {
		case meaning != positions && (countsFirst.MatchString(shape) || placeSecond.MatchString(shapeOf(r.text))):
			meaning = counts
		case shape == "":
		case meaning != counts && !countsAhead.MatchString(shape):
			meaning = positions
		default:
			return unknown, r.fault("%s leaves it in doubt whether counts or positions come first: remove it, or %s", quote(r.text), nameThem)
		}
	}
	return meaning, nil
}
