package prove

import (
	"errors"
	"fmt"
)

// ErrNotKnown is in the error of a question that was not settled within the limits. That proves nothing about its answer.
var ErrNotKnown = errors.New("not known")

// The limits on work, in millions of steps. A step takes about ten nanoseconds, or keeps about half a byte.
const (
	defaultLimit = 300
	maxLimit     = 8000
)

// work counts the steps that one question takes. It counts steps and not time, so that every machine gives the same answer.
type work struct {
	spent, limit int
	turnEnds     int
	pause        func() bool // lets another attempt have a turn, and reports whether to go on
}

// turn is how many steps an attempt takes before it gives way to another.
const turn = 2_000_000

func (w *work) spend(steps int) {
	w.spent += steps
	for w.pause != nil && w.spent > w.turnEnds {
		if w.turnEnds += turn; !w.pause() {
			w.limit, w.pause = 0, nil
		}
	}
	if w.spent > w.limit {
		refuse("%w: the work passed the limit of %d million steps, which proves nothing; simplify the rules or the claim, or raise the limit with Limit", ErrNotKnown, w.limit/1e6)
	}
}

// A refusal ends a question from deep inside it, as a panic that [attempt] turns into an error.
type refusal struct{ error }

func refuse(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

func attempt(run func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case refusal:
			err = cause.error
		case nil:
		default:
			panic(cause)
		}
	}()
	run()
	return nil
}
