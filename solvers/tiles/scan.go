package tiles

import "math/bits"

const (
	maxWordTile  Tile = 63            // the largest tile that fits a machine word
	maxShortTile Tile = 102           // the largest of fewer than 32 digits; the rest are long
	maxTile      Tile = MaxDigits * 4 // no digit string holds a larger one
)

// width returns the number of digits of a cell, ⌊t·log₁₀ 2⌋ + 1. It is exact up
// to maxTile: t·log₁₀ 2 stays over 5·10^-10 from any whole number, and rounding
// the constant moves it by less than 10^-10.
func (t Tile) width() int {
	const log2 = 0x4d104d427de7fbcc // log₁₀ 2, times 2^64
	whole, _ := bits.Mul64(uint64(t), log2)
	return int(whole) + 1
}

// shortTiles lists, largest first, the tiles up to maxShortTile that can start
// with two given digits. shortNames holds their digits.
var shortTiles, shortNames = func() (byStart [10][10][]Tile, names [maxShortTile + 1]string) {
	for t := maxShortTile; t > 0; t-- {
		names[t] = t.String()
		byNext := &byStart[names[t][0]-'0']
		for next := range byNext {
			if len(names[t]) == 1 || int(names[t][1]-'0') == next {
				byNext[next] = append(byNext[next], t)
			}
		}
	}
	return byStart, names
}()

// A scanner finds the tiles in a string of digits.
type scanner struct {
	digits  string
	longEnd int // no long tile ends after this position
	powers  powers

	row       Row // for walks
	mostCells int // in any cut
}

// newScanner notes where long tiles could end, since most strings have none. A
// long tile is a multiple of 2^32, and whatever stands before it adds a multiple
// of 10^32, so the number that the string spells up to there is 0 modulo 2^32.
func newScanner(digits string) *scanner {
	s := &scanner{digits: digits, powers: powers{room: 2 * len(digits)}}
	var n uint32
	halves := 0
	for i := range len(digits) {
		if n = 10*n + uint32(digits[i]-'0'); n == 0 && digits[i] != '0' {
			s.longEnd = i + 1
		}
		halves += int("2121211121"[digits[i]-'0'] - '0') // only 0, 2, 4 and 8 are cells on their own
	}
	s.mostCells = halves / 2
	return s
}

// noCell is what scanner.cell returns when nothing fits.
const noCell Tile = -1

// cell returns the largest cell, no larger than limit, that starts at position
// i, or noCell. Asking again with a limit one below each answer lists them all.
func (s *scanner) cell(i int, limit Tile) Tile {
	rest := s.digits[i:]
	if rest[0] == '0' {
		return min(0, limit)
	}
	if limit > maxShortTile && i+headDigits <= s.longEnd {
		t := exponentOf(rest[:headDigits])
		if t > maxShortTile && t <= limit && i+t.width() <= s.longEnd && s.spells(rest[:t.width()], t) {
			return t
		}
	}
	next := rest[min(1, len(rest)-1)] // at the very end, any digit will do
	for _, t := range shortTiles[rest[0]-'0'][next-'0'] {
		// The last digit settles most comparisons, and all of two digits or fewer.
		name := shortNames[t]
		if n := len(name); t <= limit && n <= len(rest) && rest[n-1] == name[n-1] && (n <= 2 || rest[:n] == name) {
			return t
		}
	}
	return noCell
}
