package prove

import (
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strings"
)

// The limits on the numbers in an expression.
const (
	maxConstant = 2_000_000_000_000_000_000
	maxFactor   = 100_000
)

// A translation turns one expression into an automaton. A number becomes a sum of tracks, and what is
// not a sum, such as a quotient, gets a track of its own and a definition that leaves it just one value.
type translation struct {
	reader
	expression
	heaps   []string
	role    role
	chosen  []string // the names of several letters, which have the tracks after the heaps'
	free    int      // the next track that is not in use
	defined []definition
}

type definition struct {
	tracks tracks
	holds  *dfa
}

// A role says what an expression may use.
type role int

const (
	asMove  role = iota // capitals and chosen numbers
	asClaim             // operations on bits
	asDraft             // a move, whose comparisons are not joined, as it is only being read for mistakes
	asOwn               // anything, since this package wrote it
)

// maxChosen is how many numbers the mover may choose in one move.
const maxChosen = 6

// translate returns the automaton that accepts the heaps for which a condition holds.
func (r reader) translate(e expression, heaps []string, as role) *dfa {
	t := &translation{reader: r, expression: e, heaps: heaps, role: as, free: 2*len(heaps) + maxChosen}
	return r.exists(^tracks(0)<<(2*len(heaps)), t.condition(e.tree))
}

func (t *translation) condition(e ast.Expr) *dfa {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		if e.Name == "true" || e.Name == "false" {
			return t.constant(0, e.Name == "true")
		}
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			return t.not(t.condition(e.X))
		}
	case *ast.BinaryExpr:
		switch {
		case t.role == asDraft && (e.Op == token.LAND || e.Op == token.LOR):
			t.condition(e.X)
			return t.condition(e.Y)
		case e.Op == token.LAND:
			return t.and(t.condition(e.X), t.condition(e.Y))
		case e.Op == token.LOR:
			return t.or(t.condition(e.X), t.condition(e.Y))
		case isCondition(e):
			return t.comparison(e)
		}
	}
	t.number(e) // which may have a fault of its own
	t.blame(e, "is a number, where a condition is needed; compare it with something, as in == 0")
	return nil
}

func isCondition(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return e.Name == "true" || e.Name == "false"
	case *ast.UnaryExpr:
		return e.Op == token.NOT
	case *ast.BinaryExpr:
		return e.Op.Precedence() <= token.EQL.Precedence()
	}
	return false
}

func (t *translation) comparison(e *ast.BinaryExpr) *dfa {
	var d *dfa
	if _, bare := e.X.(*ast.BinaryExpr); bare && isCondition(e.X) && !isCondition(e.Y) {
		t.blame(e, "makes two comparisons at once; join them with &&, or put brackets round what & or | works on")
	} else if isCondition(e.X) && (e.Op == token.EQL || e.Op == token.NEQ) {
		x, y := t.condition(e.X), t.condition(e.Y)
		d = t.or(t.and(x, y), t.not(t.or(x, y)))
	} else {
		free := t.free
		x, y := t.number(e.X), t.number(e.Y)
		if e.Op == token.LSS || e.Op == token.GEQ { // x < y is the opposite of y ≤ x
			x, y = y, x
		}
		d = t.relate(x.plus(-1, y), e.Op != token.EQL && e.Op != token.NEQ)
		for _, def := range slices.Backward(t.defined) {
			d = t.exists(def.tracks, t.and(d, def.holds))
		}
		t.defined, t.free = nil, free
	}
	if e.Op == token.NEQ || e.Op == token.LSS || e.Op == token.GTR {
		return t.not(d)
	}
	return d
}

// relate is compare for a constant of any size. A large one is put on a track, where it needs a state for each digit, and not for each unit.
func (t *translation) relate(s sum, orLess bool) *dfa {
	size := max(s.constant, -s.constant)
	if size <= 200 {
		return t.compare(s, orLess)
	}
	const spare = 63
	s.times[spare], s.constant = s.constant/size, 0
	return t.exists(1<<spare, t.and(t.compare(s, orLess), t.only(1<<spare, wordOf(t.digits, large([]int{size})))))
}

func (t *translation) fresh() sum {
	if t.free++; t.free > 63 {
		refuse("%s has too many operations in one comparison; split it into several", quoted(t.text))
	}
	return onTrack(t.free - 1)
}

func (t *translation) number(e ast.Expr) sum {
	if isCondition(e) {
		t.blame(e, "is a condition, where a number is needed")
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return t.name(e)
	case *ast.BasicLit:
		return sum{constant: t.literal(e)}
	case *ast.UnaryExpr:
		if sign, ok := map[token.Token]int{token.ADD: 1, token.SUB: -1}[e.Op]; ok {
			return t.add(e, sum{}, sign, t.number(e.X))
		}
	case *ast.BinaryExpr:
		return t.operate(e, t.number(e.X), t.number(e.Y))
	case *ast.CallExpr:
		return t.call(e)
	}
	t.blame(e, "is not something that these rules can use")
	return sum{}
}

func (t *translation) name(e *ast.Ident) sum {
	heap := slices.Index(t.heaps, strings.ToLower(e.Name))
	switch {
	case heap >= 0 && e.Name == t.heaps[heap]:
		return onTrack(heap)
	case heap >= 0 && t.role == asClaim:
		t.blame(e, "is a heap after a move, but a claim is about one position; write %s", t.heaps[heap])
	case heap >= 0:
		return onTrack(len(t.heaps) + heap)
	case t.role == asClaim:
		t.blame(e, "is not a heap of these rules, which name only %s", listed(t.heaps))
	case !slices.Contains(t.chosen, e.Name):
		if slices.ContainsFunc(t.chosen, func(other string) bool { return strings.EqualFold(other, e.Name) }) {
			t.blame(e, "differs from another name only by its capitals, but only a name of one letter is a heap")
		}
		if t.chosen = append(t.chosen, e.Name); len(t.chosen) > maxChosen {
			t.blame(e, "is one name too many: the mover may choose %d numbers in a move", maxChosen)
		}
	}
	return onTrack(2*len(t.heaps) + slices.Index(t.chosen, e.Name))
}

// add is plus, within the limits.
func (t *translation) add(e ast.Expr, x sum, factor int, y sum) sum {
	size := func(x, y int) float64 { return math.Abs(float64(x) + float64(factor)*float64(y)) }
	if size(x.constant, y.constant) > maxConstant {
		t.blame(e, "is past the limit of 2·10^18")
	}
	for track := range x.times {
		if size(x.times[track], y.times[track]) > maxFactor {
			t.blame(e, "multiplies a heap by more than the limit of %d", maxFactor)
		}
	}
	return x.plus(factor, y)
}
