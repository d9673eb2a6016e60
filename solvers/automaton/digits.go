package automaton

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/invariants/invariants/solvers/num"
)

// Digits is a way to write every whole number with zeros and ones.
type Digits int

const (
	// Binary has places that are worth 1, 2, 4, 8, …, from the right.
	Binary Digits = iota
	// Fibonacci has places that are worth 1, 2, 3, 5, 8, …, and never two ones side
	// by side. Zeckendorf's theorem says that each number can be written so in just one way.
	Fibonacci
)

func (d Digits) String() string {
	if d == Fibonacci {
		return "Fibonacci digits"
	}
	return "binary"
}

// Columns writes some numbers one above the other, and returns the columns from the
// left. The first is not all zeros. The numbers may be from 0 to 10^100000.
func (d Digits) Columns(numbers ...*big.Int) ([]string, error) {
	rows, length := make([]string, len(numbers)), 0
	for i, number := range numbers {
		n, err := num.Big(number)
		if err != nil {
			return nil, err
		} else if n.Sign() < 0 {
			return nil, fmt.Errorf("%.30s is negative, and only 0, 1, 2, … can be written in digits", n.String())
		}
		rows[i] = strings.TrimLeft(d.write(n), "0")
		length = max(length, len(rows[i]))
	}
	columns, column := make([]string, length), make([]byte, len(rows))
	for place := range columns {
		for i, row := range rows {
			if column[i] = '0'; place < len(row) {
				column[i] = row[len(row)-1-place]
			}
		}
		columns[length-1-place] = string(column)
	}
	return columns, nil
}

// write uses n up. In Fibonacci digits it takes the largest place that fits, again and again.
func (d Digits) write(n *big.Int) string {
	if d != Fibonacci {
		return n.Text(2)
	}
	below, worth, places := big.NewInt(1), big.NewInt(1), 1
	for ; worth.Cmp(n) < 0; places++ {
		below, worth = worth, below.Add(below, worth)
	}
	digits := make([]byte, places)
	for i := range digits {
		if digits[i] = '0'; worth.Cmp(n) <= 0 {
			digits[i] = '1'
			n.Sub(n, worth)
		}
		below, worth = worth.Sub(worth, below), below
	}
	return string(digits)
}
