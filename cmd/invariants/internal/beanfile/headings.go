package beanfile

import (
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/table"
)

// What a name says of its column.
const (
	unknown = iota
	positions
	counts
)

var (
	word       = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\pL+`) // BeanCount is two
	longWord   = regexp.MustCompile(`\pL{2,}|[\p{Han}\p{Hangul}]`)
	digits     = regexp.MustCompile(`-?\d+`)
	endsInList = regexp.MustCompile(`\d[\s,;|]+-?\d+\W*$`)
	// value matches a cell that is meant as a number, even a faulty one or a spreadsheet's sign for none.
	value = regexp.MustCompile(`(?i)^([^\pL]*\d[^\pL]*(\pL[^\pL]+)*\pL?|0x\w+|[-–—?∞]|n/?a|nan|null|none|-?inf(inity)?|#n/a|##+|#[a-z/0]+[!?])$`)
	// nameBreak is what parts the names in a title or a comment.
	nameBreak = regexp.MustCompile(`\s*[,;:|\t]\s*| {2,}| and `)
	// joiner shows that words make a phrase and not a list, and ordinal that the phrase is about the order of the columns.
	joiner  = regexp.MustCompile(`(?i)^[^"]* (and|by|per|in|at|of|is|then|with) `)
	ordinal = regexp.MustCompile(`(?i)\b(first|second|1st|2nd|column)\b`)
)

func isValue(cell string) bool { return value.MatchString(cell) && !date.MatchString(cell) }

// meaningOf reads "bean position" and "bowl no." as positions, and "beans per bowl" as counts.
func meaningOf(name string) (meaning int) {
	for _, w := range word.FindAllString(name, 50) {
		switch strings.ToLower(w) {
		case "position", "positions", "pos", "location", "locations", "index", "offset", "offsets", "place", "places":
			return positions
		case "count", "counts", "beans", "chips", "amount", "amounts", "quantity", "qty":
			meaning = counts
		case "bowl":
			if meaning == unknown && !digits.MatchString(name) {
				meaning = positions
			}
		case "per", "by", "in", "at":
			return meaning
		}
	}
	return meaning
}

// columnsOf returns the places of the names that have some meaning.
func columnsOf(names []string, meaning int) (found []int) {
	for i, name := range names {
		if meaningOf(name) == meaning {
			found = append(found, i)
		}
	}
	return found
}

// known returns how many of the two meanings some names give.
func known(names []string) int {
	return min(len(columnsOf(names, positions)), 1) + min(len(columnsOf(names, counts)), 1)
}

// findPiles sets the titles and comments apart. It leaves a doubtful line among
// the piles, where it causes an error, since to skip a pile would give a wrong answer.
func findPiles(all []table.Row) *sheet {
	s := &sheet{}
	for _, r := range all {
		for len(r.Cells) > 1 && r.Cells[len(r.Cells)-1] == "" {
			r.Cells = r.Cells[:len(r.Cells)-1]
		}
		if !r.Comment {
			s.rows = append(s.rows, row{Row: r})
		} else if len(s.titles) < 100 {
			s.titles = append(s.titles, row{Row: r})
		}
	}
	start := 0
	for i := 0; i < min(len(s.rows), 100); i++ {
		if r := s.rows[i]; !r.isNamed() && r.isTitle(s.rows[min(i+1, len(s.rows)-1)]) {
			if start = i + 1; len(r.Cells) > 1 && known(r.Cells) > 0 && len(s.rows[len(s.rows)-1].Cells) > 1 && !r.GapAfter && (start == len(s.rows) || known(s.rows[start].Cells) == 0) {
				break // under "name,count", the row "Ann," is a faulty pile
			}
		} else if r.isNamed() || !longWord.MatchString(r.Text) && !date.MatchString(r.Text) || endsInList.MatchString(r.Text) {
			break
		}
	}
	s.titles, s.rows = append(s.titles, s.rows[:start]...), s.rows[start:]
	return s
}

// isTitle reports whether a row is surely no pile. "Project Euler 334" is a title. "Week 3" could
// be a faulty count, like "about 3", unless a gap follows or the next row has several cells.
func (r row) isTitle(next row) bool {
	words := len(longWord.FindAllString(r.Text, 2))
	switch {
	case slices.ContainsFunc(r.Cells, isValue) || endsInList.MatchString(r.Text) && !r.GapAfter:
		return false
	case digits.MatchString(r.Text[:1]): // "2026 bean survey"
		return r.GapAfter && words == 2
	}
	return len(r.Cells) > 1 || !digits.MatchString(r.Text) || words == 2 || words == 1 && (r.GapAfter || len(next.Cells) > 1 || !strings.Contains(r.Text, " "))
}

// isNamed reports whether r is like "count, 2, 3": a row of a table on its side.
func (r row) isNamed() bool {
	cells := r.Cells
	if len(cells) == 1 {
		cells = strings.Fields(cells[0])
	}
	return len(cells) > 1 && !strings.Contains(cells[1], ":") && meaningOf(cells[0]) != unknown && !digits.MatchString(cells[0]) &&
		(isValue(cells[1]) || len(r.Cells) > 1 && slices.ContainsFunc(cells, isValue))
}

// names returns the ways in which a title or a comment can be read as the names of some columns.
func (r row) names(columns int) (ways [][]string) {
	_, list, _ := strings.Cut(r.Text, ": ") // as in "Columns: count, position"
	spaced := table.Cells(r.Text, ' ')
	if known(spaced) < 2 && len(longWord.FindAllString(r.Text, 2)) == 2 || joiner.MatchString(r.Text) { // "Starting position" is one name, and "n position" is two
		spaced = nil
	}
	for i, names := range [][]string{r.Cells, nameBreak.Split(strings.TrimSpace(list), -1), nameBreak.Split(strings.TrimRight(strings.TrimSpace(r.Text), ",;"), -1), spaced} {
		if i == 0 && !r.Comment && len(names) > 1 && columns > 1 || len(names) == columns && !digits.MatchString(r.Text) {
			ways = append(ways, names)
		}
	}
	return ways
}
