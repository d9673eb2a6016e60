// Package exercise defines exercises and checks the answers to them.
//
// [New] makes an exercise from a reference answer and some inputs. Its Check
// tries a student's function from the smallest input up, and displays one of
// three verdicts: not tried yet, right, or the smallest input on which it is
// wrong. A wrong answer that behaves like a usual mistake is told which. The
// functions named after the lessons' exercises, such as [Balancer], are made so.
//
// A panic is reported with its input. So is a function that runs for seconds,
// recurses without end or fills memory; as nothing can stop such a function,
// the check then ends the program, with status 0 so that "Run All" goes on.
// What the function prints is shown for the input that it fails on, and no other.
package exercise

import (
	"fmt"
	"math/big"
	"reflect"

	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/solvers/num"
)

// TODO marks an exercise as not tried yet: a starter's body is panic(TODO).
const TODO = marking.TODO

// maxInputs is the most inputs that an exercise can have.
const maxInputs = 1_000_000

// An Exercise asks for a function of type F. Each method but Check adds to the
// exercise and returns it. A slip in one is reported by Check.
type Exercise[F any] struct{ s suite }

// New returns an exercise for a function of some name, which must agree with a
// reference answer. A function of no parameters needs no inputs: it asks for a number.
//
// Results are compared by value. A nil slice equals an empty one, floats may
// differ by one part in 10⁹ (or from 0 by 10⁻⁹), and any error equals any other.
// A function that returns nothing is judged by what it leaves in its arguments.
func New[F any](name string, reference F) *Exercise[F] {
	e := new(Exercise[F])
	e.s.define(name, &reference)
	return e
}

// Try adds one input: an argument for each parameter.
func (e *Exercise[F]) Try(args ...any) *Exercise[F] {
	e.s.try(args)
	return e
}

// TryAll adds every combination of some values: a slice of them for each parameter.
func (e *Exercise[F]) TryAll(lists ...any) *Exercise[F] {
	e.s.add(lists)
	return e
}

// Hidden keeps the inputs that are added after it from students who get the
// exercise as homework. Without it they get the smallest quarter, up to 20.
func (e *Exercise[F]) Hidden() *Exercise[F] {
	e.s.hiding = true
	return e
}

// Mistake adds a usual wrong answer, and what to tell a student whose function agrees with it on every input.
func (e *Exercise[F]) Mistake(like F, advice string) *Exercise[F] {
	e.s.expect(like, advice)
	return e
}

// Accept is for a question with many right answers. The rule takes the arguments
// and then the results, and returns whether they are right. Or it returns a
// string: why they are wrong, or "". Then the reference may be nil, and the
// inputs are tried in the order given.
func (e *Exercise[F]) Accept(rule any) *Exercise[F] {
	e.s.accept(rule)
	return e
}

// Check tries a student's answer, and displays the verdict.
func (e *Exercise[F]) Check(answer F) { e.s.check(answer) }

// A suite is an Exercise of any type. It does all the work, since Go compiles a generic method again for each type.
type suite struct {
	name      string
	reference reflect.Value
	given     reflect.Value // the student's function, if Check is given another that calls it
	inputs    []input
	mistakes  []slip
	rule      reflect.Value // if the reference's is only one of the right answers
	explains  bool          // the rule says why an answer is wrong
	hiding    bool
	praise    func() string // says why an answer is right, if the tests are not all the reason
	withheld  int           // of a sealed exercise: how many tests the teacher has kept
	fault     string        // the first slip in the definition
}

type input struct {
	args   []reflect.Value
	hidden bool
}

// A slip is a usual wrong answer, and what to tell a student who makes it.
type slip struct {
	like   reflect.Value
	advice string
}

func (s *suite) fail(format string, args ...any) {
	if s.fault == "" {
		s.fault = fmt.Sprintf(format, args...)
	}
}

// define takes a pointer to the reference answer, whose type is known even if it is nil.
func (s *suite) define(name string, reference any) {
	if s.name, s.reference = name, reflect.ValueOf(reference).Elem(); s.reference.Kind() != reflect.Func {
		s.fail("New takes a function as the reference answer, not %s", marking.TypeName(s.reference.Type()))
	}
}

func (s *suite) try(args []any) {
	if s.fault != "" {
		return
	}
	t := s.reference.Type()
	if last := t.NumIn() - 1; t.IsVariadic() && len(args) >= last && (len(args) != t.NumIn() || reflect.TypeOf(args[last]) != t.In(last)) {
		args = append(args[:last:last], args[last:])
	}
	lists := make([]any, len(args))
	for i, arg := range args {
		lists[i] = []any{arg}
	}
	s.add(lists)
}

func (s *suite) expect(like any, advice string) {
	s.mistakes = append(s.mistakes, slip{reflect.ValueOf(like), advice})
}

func (s *suite) accept(rule any) {
	if s.fault != "" {
		return
	}
	t := s.reference.Type()
	takes := append(marking.Parameters(t), marking.Results(t)...)
	returning := func(result any) reflect.Type {
		return reflect.FuncOf(takes, []reflect.Type{reflect.TypeOf(result)}, false)
	}
	s.rule, s.explains = reflect.ValueOf(rule), reflect.TypeOf(rule) == returning("")
	if !s.explains && reflect.TypeOf(rule) != returning(true) {
		s.fail("the rule that Accept takes must be a %s", marking.TypeName(returning(true)))
	}
}

func (s *suite) add(lists []any) {
	if s.fault != "" {
		return
	}
	types := marking.Parameters(s.reference.Type())
	if len(lists) != len(types) {
		s.fail("%s has %s, but an input has %d; Try takes an argument for each, and TryAll a slice for each", s.name, num.Counted(len(types), "parameter"), len(lists))
		return
	}
	combinations := [][]reflect.Value{nil}
	for i, list := range lists {
		values, ok := convert(reflect.ValueOf(list), reflect.SliceOf(types[i]))
		if !ok {
			s.fail("parameter %d of %s has type %s, which does not fit %s; Try takes an argument for each parameter, and TryAll a slice for each",
				i+1, s.name, marking.TypeName(types[i]), printed(list))
			return
		} else if len(s.inputs)+len(combinations)*values.Len() > maxInputs {
			s.fail("%s has more than the limit of %d inputs", s.name, maxInputs)
			return
		}
		var longer [][]reflect.Value
		for _, args := range combinations {
			for j := range values.Len() {
				longer = append(longer, append(args[:i:i], values.Index(j)))
			}
		}
		combinations = longer
	}
	for _, args := range combinations {
		s.inputs = append(s.inputs, input{args, s.hiding})
	}
}

// convert gives a value a type, as Go would an untyped constant: only if nothing is lost.
func convert(v reflect.Value, t reflect.Type) (_ reflect.Value, ok bool) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	converted := reflect.New(t).Elem()
	isNumber := func(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }
	switch {
	case !v.IsValid():
		return converted, t.Kind() >= reflect.Chan && t.Kind() <= reflect.Slice // those that can be nil
	case v.Type().AssignableTo(t):
		converted.Set(v)
	case v.CanInt() && t == reflect.TypeFor[*big.Int]():
		converted.Set(reflect.ValueOf(big.NewInt(v.Int())))
	case isNumber(v) && isNumber(converted):
		converted.Set(v.Convert(t))
		return converted, marking.Equal(converted.Convert(v.Type()), v) && marking.Size(converted) < 2*marking.Size(v) || v.CanFloat() && converted.CanFloat()
	case v.Kind() == reflect.Slice && t.Kind() == reflect.Slice:
		converted.Set(reflect.MakeSlice(t, v.Len(), v.Len()))
		for i := range v.Len() {
			item, ok := convert(v.Index(i), t.Elem())
			if !ok {
				return converted, false
			}
			converted.Index(i).Set(item)
		}
	case v.Kind() == t.Kind() && v.CanConvert(t):
		converted.Set(v.Convert(t))
	default:
		return converted, false
	}
	return converted, true
}
