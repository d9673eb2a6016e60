package prove

import (
	"slices"
	"strings"
)

// An oracle says whether one position, given as a word, is losing. Play must be known to end.
type oracle func(word string) bool

// grows reports whether some move makes a heap larger.
func (r *Rules) grows(in reader) bool {
	for _, m := range r.moves {
		for heap, after := range m.after {
			if after != r.heaps[heap] && !in.and(m.binary, r.say(in, "%s > %s", after, r.heaps[heap])).empty() {
				return true
			}
		}
	}
	return false
}

// search returns an oracle that applies the definition to one position at a time.
// If a position has infinitely many options, it sees only the smaller ones, and may be wrong.
func (m *relation) search() oracle {
	// A position is packed into 64 bits, and a page holds two bits for each of 64 neighbours.
	type page struct{ known, loses uint64 }
	pages := map[uint64]page{}
	look := func(p uint64) (known, loses bool) {
		at := pages[p>>6]
		return at.known>>(p&63)&1 != 0, at.loses>>(p&63)&1 != 0
	}
	fitted := func(word string) string {
		if word = strings.TrimLeft(word, "\x00"); (len(word)+m.padding)*m.heaps > 64 {
			refuse("%w: the search reached positions that are too large for it, which proves nothing", ErrNotKnown)
		}
		return word
	}
	// The options that a position still waits for lie above it on the stack.
	type waiting struct {
		position uint64
		from     int // the index of the position that it is an option of
		opened   bool
	}
	var stack []waiting
	word := make([]byte, 64/m.heaps)
	return func(asked string) bool {
		var root uint64
		for _, letter := range []byte(fitted(asked)) {
			root = root<<m.heaps | uint64(letter)
		}
		for stack = append(stack[:0], waiting{position: root, from: -1}); len(stack) > 0; {
			top := len(stack) - 1
			p := stack[top]
			known, loses := look(p.position)
			if !known && !p.opened {
				for i := range word {
					word[i] = byte(p.position>>(m.heaps*(len(word)-1-i))) & byte(m.letters-1)
				}
				stack[top].opened = true
				m.options(fitted(string(word)), func(_ []byte, q uint64) bool {
					m.spend(2)
					if known, loses = look(q); !known {
						m.spend(8)
						stack = append(stack, waiting{position: q, from: top})
					}
					return !loses
				})
				slices.Reverse(stack[top+1:]) // so that the smallest is tried first
				if !loses {
					continue
				}
				loses = false
			} else if !known {
				loses = true // no option has proved to be losing
			}
			for settled := true; settled; {
				m.spend(10)
				at := pages[p.position>>6]
				if at.known == 0 {
					m.spend(50)
				}
				if at.known |= 1 << (p.position & 63); loses {
					at.loses |= 1 << (p.position & 63)
				}
				pages[p.position>>6], stack = at, stack[:top]
				if settled = loses && p.from >= 0; settled {
					top, p, loses = p.from, stack[p.from], false
				}
			}
		}
		_, loses := look(root)
		return loses
	}
}
