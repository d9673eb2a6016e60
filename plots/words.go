package plots

import (
	"fmt"
	"strconv"
	"strings"
)

// whole writes n with a proper minus sign.
func whole(n int) string { return strings.Replace(strconv.Itoa(n), "-", "−", 1) }

// listed joins the first 24 items with sep.
func listed[T any](items []T, sep string) string {
	const most = 24
	if len(items) == 0 {
		return "none"
	}
	var words []string
	for _, item := range items[:min(len(items), most)] {
		words = append(words, fmt.Sprint(item))
	}
	if len(items) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(words, sep), len(items)-most)
	}
	return strings.Join(words, sep)
}

// within is the error for a value that a picture has no room for, or nil.
func within(what string, value, low, high int) error {
	if value < low || value > high {
		return fmt.Errorf("for this picture, %s must be from %d to %d, not %d", what, low, high, value)
	}
	return nil
}
