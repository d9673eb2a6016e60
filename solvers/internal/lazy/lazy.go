// Package lazy holds regular expressions that are compiled at their first use.
//
// A package-level regexp.MustCompile, or sync.OnceValue, is a call at start-up,
// so every cell that imports the package links the compiler and Unicode's tables.
// A Regexp is plain data, and costs nothing in the cells that never use it.
package lazy

import (
	"regexp"
	"sync"
)

// A Regexp is a pattern that is known to be valid.
type Regexp struct {
	Pattern string

	once     sync.Once
	compiled *regexp.Regexp
}

// Get returns the compiled pattern.
func (r *Regexp) Get() *regexp.Regexp {
	r.once.Do(func() { r.compiled = regexp.MustCompile(r.Pattern) })
	return r.compiled
}
