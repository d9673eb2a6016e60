package prose

import (
	"errors"
	"fmt"
	"strings"

	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/notebook"
)

// A Cache keeps each passage's formulas from one run to the next, since typesetting is nearly all the work of a page.
type Cache interface {
	Get(key string) []byte // or nil
	Put(key string, value []byte)
}

// formulas typesets those of one passage. The same cells ask for the same formulas in the same order, so those of an earlier run can be replayed.
type formulas struct {
	*Writer
	key           string
	earlier, done []string // each is HTML, or else failed and a reason
}

const (
	separator = "\x00" // which HTML cannot hold
	failed    = "!"
)

func (w *Writer) formulas(cells []notebook.Cell) *formulas {
	f := &formulas{Writer: w}
	for _, c := range cells {
		f.key += fmt.Sprintf("%s %d %s", c.Type, len(c.Source), c.Source)
	}
	return f
}

func (f *formulas) Formula(formula markup.Formula) (string, error) {
	if f.done == nil {
		f.typesetter.NewPage()
		f.earlier = strings.Split(string(f.cache.Get(f.key)), separator)
	}
	var drawing string
	var err error
	if next := len(f.done); next < len(f.earlier)-1 {
		drawing = f.earlier[next]
	} else if drawing, err = f.typesetter.Typeset(formula); err != nil {
		drawing = failed + strings.ReplaceAll(err.Error(), separator, "")
	}
	f.done = append(f.done, drawing)
	if reason, ok := strings.CutPrefix(drawing, failed); ok {
		return "", errors.New(reason)
	}
	return drawing, nil
}

func (f *formulas) keep() {
	if f.done != nil && f.Err() == nil {
		f.cache.Put(f.key, []byte(strings.Join(f.done, separator)+separator))
	}
}
