// Package beanfile reads piles of beans from a file or a command line, in the
// forms that people type and spreadsheets save. Where text could mean two
// things, it refuses and says why. docs/beans.md lists the forms.
//
// A file is cut into rows of cells (rows.go), and its titles and column names are set
// apart (headings.go, names.go). Every layout is then turned into one with a pile on
// each row (shapes.go), whose columns are chosen and read (columns.go).
package beanfile

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/invariants/invariants/internal/textfile"
	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

const (
	maxBytes  = 50_000_000
	maxPiles  = 2_000_000
	maxDigits = 20_000_000 // in all the numbers that do not fit a word
)

var errTooMany = fmt.Errorf("there are too many piles: the limit is %d", maxPiles)

// A File is the piles in a file, and how they were found.
type File struct {
	Piles []beans.BigPile
	// Layout completes "read as …": "a row of counts", for example.
	Layout string
	// FirstLine is the line of the first pile. Anything above it was a heading.
	FirstLine int
}

// Read reads a row or column of counts, position:count items, or columns of
// positions and counts. Counts without positions stand at 0, 1, 2 and so on. The
// limits are 50 MB and two million piles.
func Read(r io.Reader) (File, error) {
	text, err := textfile.Read(r, maxBytes)
	if err != nil {
		return File{}, err
	}
	rows, comments, err := cutRows(width.Fold.String(text))
	if err != nil {
		return File{}, err
	}
	t := findTable(rows, comments)
	if len(t.rows) == 0 {
		return File{}, errors.New("the file holds no numbers")
	}
	return t.read()
}

// Args reads the words of a command line: counts, or position:count items.
func Args(args []string) ([]beans.BigPile, error) {
	text := strings.Join(args, " ")
	if strings.Contains(text, ":") {
		t := table{rows: []row{{text: text}}}
		if err := t.splitItems(); err != nil {
			return nil, err
		}
		return collect(t.rows, 0, 1)
	}
	counts, err := num.ParseList(text)
	piles := make([]beans.BigPile, len(counts))
	for i, count := range counts {
		piles[i] = beans.BigPile{Position: big.NewInt(int64(i)), Count: count}
	}
	return piles, err
}

// A collector turns text into piles, within the limits.
type collector struct {
	piles  []beans.BigPile
	digits int
}

func collect(rows []row, at, count int) ([]beans.BigPile, error) {
	var c collector
	for _, r := range rows {
		if err := c.add(r, at, count); err != nil {
			return nil, r.fault("%w", err)
		}
	}
	return c.piles, nil
}

// add reads a pile from two cells of a row. With no column of positions, it goes in the bowl after the last.
func (c *collector) add(r row, at, count int) (err error) {
	position := big.NewInt(int64(len(c.piles)))
	if at != none {
		if position, err = c.number("position", r.cell(at)); err != nil {
			return err
		}
	}
	n, err := c.number("count", r.cell(count))
	switch {
	case err != nil:
		return err
	case n.Sign() < 0:
		return fmt.Errorf("the count %s is negative", quote(r.cell(count)))
	case len(c.piles) == maxPiles:
		return errTooMany
	}
	c.piles = append(c.piles, beans.BigPile{Position: position, Count: n})
	return nil
}

// In a spreadsheet these are not the arithmetic that num.Parse would see.
var (
	date       = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2})($|[ T])`)
	accounting = regexp.MustCompile(`^\([\d,. ]+\)$`)
)

// number reads a position or a count.
func (c *collector) number(what, text string) (*big.Int, error) {
	switch {
	case text == "" && what == "count":
		return nil, errors.New("the count is missing: write 0 for an empty bowl")
	case text == "":
		return nil, fmt.Errorf("the %s is missing", what)
	case strings.LastIndexByte(text, '-') > 0 && date.MatchString(text):
		return nil, fmt.Errorf("the %s %s looks like a date", what, quote(text))
	case text[0] == '(' && accounting.MatchString(text):
		return nil, fmt.Errorf("the brackets in the %s %s could mean a negative number: use a minus sign, or leave them out", what, quote(text))
	}
	n, err := num.Parse(text)
	if err != nil && noValue.MatchString(text) {
		return nil, fmt.Errorf("the %s is %s, which is not a number", what, quote(text))
	}
	if err != nil {
		return nil, fmt.Errorf("the %s %w", what, err)
	}
	if !n.IsInt64() {
		if c.digits += n.BitLen() * 3 / 10; c.digits > maxDigits {
			return nil, fmt.Errorf("the numbers are too long: the limit is %d digits in all", maxDigits)
		}
	}
	return n, nil
}

// quote sets a user's text in a message, cut short if it is long.
func quote(text string) string {
	if r := []rune(text); len(r) > 40 {
		text = string(r[:39]) + "…"
	}
	return fmt.Sprintf("%q", text)
}

// filled returns the cells that are not empty.
func filled(cells []string) []string {
	if !slices.Contains(cells, "") {
		return cells
	}
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}
