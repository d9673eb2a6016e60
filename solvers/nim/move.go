package nim

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/solvers/internal/lazy"
	"github.com/invariants/invariants/solvers/num"
)

var (
	word       = lazy.Regexp{Pattern: `[a-z]+`}
	filler     = lazy.Regexp{Pattern: `^(take|remove|from|of|off|out|in|the|please|heap|pile|row|(counter|stone|stick|token|coin|bean)s?)$`}
	heapFirst  = lazy.Regexp{Pattern: `^([a-z])[\s:,]*([-+]?\d.*|\*)$`}
	heapSecond = lazy.Regexp{Pattern: `^([-+]?\d.*?|\*)[\s:,]*([a-z])$`}
	numerals   = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
)

// parseMove reads a student's move and checks that it is legal. Some heap must
// have a counter.
func parseMove(text string, heaps []int) (Move[int], error) {
	letter, amount := splitMove(text)
	if letter == "" && len(heaps) == 1 {
		letter = "a"
	}
	take, err := num.Parse(amount)
	if letter == "" || err != nil && amount != "*" {
		example := HeapName(slices.Index(heaps, slices.Max(heaps)))
		return Move[int]{}, fmt.Errorf("a move is a heap's letter and a whole number: for example, %s 1 takes 1 from heap %[1]s", example)
	}
	i := int(letter[0] - 'a')
	switch {
	case i >= len(heaps):
		return Move[int]{}, fmt.Errorf("there is no heap %s: the last one is %s", HeapName(i), HeapName(len(heaps)-1))
	case heaps[i] == 0:
		return Move[int]{}, fmt.Errorf("heap %s is empty, so choose another", HeapName(i))
	case amount == "*":
		return Move[int]{i, heaps[i], 0}, nil
	case take.Sign() < 1:
		return Move[int]{}, errors.New("a move must take at least one counter")
	case take.Cmp(big.NewInt(int64(heaps[i]))) > 0:
		return Move[int]{}, fmt.Errorf("heap %s has only %d, so you cannot take more than that", HeapName(i), heaps[i])
	}
	return Move[int]{i, heaps[i], heaps[i] - int(take.Int64())}, nil
}

// splitMove finds the heap's letter, if there is one, and the amount, which is
// "*" for the whole heap.
func splitMove(text string) (letter, amount string) {
	text = strings.Trim(strings.ToLower(text), " \t\r\n\"'")
	text = word.Get().ReplaceAllStringFunc(strings.TrimRight(text, ".!"), func(w string) string {
		if n := slices.Index(numerals, w); n >= 0 {
			return strconv.Itoa(n)
		}
		if w == "all" {
			return "*"
		}
		return filler.Get().ReplaceAllString(w, " ")
	})
	text = strings.TrimSpace(text)
	if m := heapFirst.Get().FindStringSubmatch(text); m != nil {
		return m[1], m[2]
	}
	if m := heapSecond.Get().FindStringSubmatch(text); m != nil {
		return m[2], m[1]
	}
	return "", text
}
