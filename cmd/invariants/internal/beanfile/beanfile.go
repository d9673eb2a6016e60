// Package beanfile reads piles of beans from a file or a command line, in the
// layouts that docs/beans.md lists. Where text could mean two things, it refuses and says why.
package beanfile

import (
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/invariants/invariants/internal/table"
	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

const maxDigits = 20_000_000 // in all the numbers that do not fit a word

// A File is the piles in a file, and how they were found.
type File struct {
	Piles []beans.BigPile
	// Layout completes "read as …": "a row of counts", for example.
	Layout string
	// FirstLine is the line of the first pile. Anything above it was a heading.
	FirstLine int
	Warnings  []string

	digits int
}

// Read reads a row or column of counts, position:count items, or columns or rows of
// positions and counts. Counts without positions stand at 0, 1, 2 and so on. The limit is two million piles.
func Read(text string) (f File, err error) {
	rows, err := table.Split(width.Fold.String(text))
	if err != nil {
		return f, err
	} else if slices.ContainsFunc(rows, func(r table.Row) bool { return max(len(r.Cells), strings.Count(r.Text, " ")) > 3*table.MaxRows }) {
		return f, errTooMany // without the time that it takes to count them
	}
	s := findPiles(rows)
	if len(s.rows) == 0 {
		return f, errors.New("the file holds no numbers")
	}
	f.FirstLine = s.rows[0].Line
	if f.Layout, err = s.arrange(); err != nil {
		return f, err
	}
	return f, f.collect(s)
}

// Args reads the words of a command line: counts, or position:count items.
func Args(args []string) ([]beans.BigPile, error) {
	text := strings.Join(args, " ")
	if strings.Contains(text, ":") {
		f, s := &File{}, &sheet{rows: []row{{Row: table.Row{Text: text}}}, count: 1}
		err := s.splitItems()
		if err == nil {
			err = f.collect(s)
		}
		return f.Piles, err
	}
	counts, err := num.ParseList(text)
	piles := make([]beans.BigPile, len(counts))
	for i, count := range counts {
		piles[i] = beans.BigPile{Position: big.NewInt(int64(i)), Count: count}
	}
	return piles, err
}

// collect reads a pile from each row. With no column of positions, each goes in the bowl after the last.
func (f *File) collect(s *sheet) (err error) {
	if len(s.rows) > table.MaxRows {
		return errTooMany
	}
	for i, r := range s.rows {
		pile := beans.BigPile{Position: big.NewInt(int64(i))}
		if s.position != none {
			pile.Position, err = f.number("position", r, s.position)
		}
		if err == nil {
			pile.Count, err = f.number("count", r, s.count)
		}
		if err != nil {
			return r.fault("%w", err)
		} else if pile.Count.Sign() < 0 {
			return r.fault("the count %.40q is negative", r.Cell(s.count))
		}
		f.Piles = append(f.Piles, pile)
	}
	return nil
}

// In a spreadsheet these are not the arithmetic that num.Parse would see.
var (
	date       = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d){1,2})($|[ T])`)
	accounting = regexp.MustCompile(`^\([\d,. ]+\)$`)
)

// number reads a position or a count.
func (f *File) number(what string, r row, column int) (*big.Int, error) {
	text := r.Cell(column)
	switch {
	case text == "" && what == "count":
		return nil, errors.New("the count is missing: write 0 for an empty bowl")
	case text == "":
		return nil, fmt.Errorf("the %s is missing", what)
	case strings.LastIndexByte(text, '-') > 0 && date.MatchString(text):
		return nil, fmt.Errorf("the %s %.40q looks like a date", what, text)
	case text[0] == '(' && accounting.MatchString(text):
		return nil, fmt.Errorf("the brackets in the %s %.40q could mean a negative number: use a minus sign, or leave them out", what, text)
	}
	n, err := num.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the %s %w", what, err)
	} else if f.Warnings == nil && isRounded(text) {
		f.Warnings = []string{r.fault("a spreadsheet may have rounded %.40s, and any number written like it; they are read as exact, so save all their digits if they are not", text).Error()}
	}
	if !n.IsInt64() {
		if f.digits += n.BitLen() * 3 / 10; f.digits > maxDigits {
			return nil, fmt.Errorf("the numbers are too long: the limit is %d digits in all", maxDigits)
		}
	}
	return n, nil
}

var scientific = regexp.MustCompile(`^[-−]?\d(?:\.(\d+))?[eE]\+(\d+)$`)

// isRounded reports whether a number is as a spreadsheet shortens one, such as 1.23457E+11, which lacks its last digits.
func isRounded(cell string) bool {
	if !strings.Contains(cell, "+") {
		return false
	}
	found := append(scientific.FindStringSubmatch(cell), "", "", "")
	exponent, _ := strconv.Atoi(found[2])
	return exponent > len(found[1])
}

// A row is one of the file's, or is made from a part of one.
type row struct {
	table.Row
	part int // from 1, if it is
}

// fault makes an error that names the row's place.
func (r row) fault(format string, args ...any) error {
	switch err := fmt.Errorf(format, args...); {
	case r.Line == 0: // of a command line
		return fmt.Errorf("pile %d: %w", r.part, err)
	case r.part > 0:
		return fmt.Errorf("line %d, cell %d: %w", r.Line, r.part, err)
	default:
		return fmt.Errorf("line %d: %w", r.Line, err)
	}
}
