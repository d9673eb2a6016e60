// Package judge is the main of the programs that are built from a teacher's
// notebook: to work out what its students get, and to mark what they hand in.
//
// Each writes one JSON value to file descriptor 3. A program that marks also
// writes its calls to descriptor 4, and reads the student's program's output from 5.
package judge

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"

	"github.com/invariants/invariants/internal/marking"
)

// Value is what a variable of the teacher's becomes in a student's notebook.
type Value struct {
	Go, Prose     string
	Fault         string // why it cannot be written, if so
	Rule          bool   // an exercise needs its call of Accept as well
	Shown, Hidden int    // an exercise's tests
}

// Result is how a student's function fared.
type Result struct {
	marking.Verdict
	Started bool // their program got as far as its main
}

func finish(result any) {
	if err := json.NewEncoder(os.NewFile(3, "result")).Encode(result); err != nil {
		panic(err)
	}
	os.Exit(0)
}

// Freeze gives the [Value] of a variable.
func Freeze[T any](variable T) {
	v := reflect.ValueOf(&variable).Elem()
	value := Value{Go: marking.Literal(v), Prose: prose(v)}
	if _, err := marking.Encode(v); err != nil {
		value.Fault = "it holds " + err.Error() + ", which cannot be written out"
	}
	// A bare constant would have its default type.
	if name := marking.TypeName(v.Type()); (v.Kind() <= reflect.Complex128 || v.Kind() == reflect.String) && !slices.Contains([]string{"int", "bool", "string"}, name) {
		value.Go = name + "(" + value.Go + ")"
	}
	finish(value)
}

// prose writes a list as "3, 4, 5", and anything else as it prints.
func prose(v reflect.Value) (text string) {
	if _, own := v.Interface().(fmt.Stringer); own || v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		return fmt.Sprint(v)
	}
	for i := range v.Len() {
		if i > 0 {
			text += ", "
		}
		text += fmt.Sprint(v.Index(i))
	}
	return text
}

// The most that a notebook holds of one exercise's tests.
const (
	maxSealedTests = 2000
	maxSealedBytes = 200_000
)

// Seal makes the next check give the [Value] of its exercise. Homework leaves out the hidden tests.
func Seal(homework bool) {
	marking.Seal = func(s marking.Sealing) {
		sealed := marking.Sealed{Name: s.Name, Tests: s.Shown, Advice: s.Advice}
		if !homework {
			sealed.Tests = slices.Concat(s.Shown, s.Hidden)
		} else if len(s.Shown) == 0 {
			sealed.Advice = nil // which may say what the answer is not
		}
		data, _ := marking.Encode(reflect.ValueOf(sealed.Tests))
		for len(sealed.Tests) > maxSealedTests || len(data) > maxSealedBytes && len(sealed.Tests) > 1 {
			sealed.Tests = thinned(sealed.Tests)
			data, _ = marking.Encode(reflect.ValueOf(sealed.Tests))
		}
		if homework {
			sealed.Hidden = len(s.Shown) + len(s.Hidden) - len(sealed.Tests)
		}
		data, _ = marking.Encode(reflect.ValueOf(sealed))
		finish(Value{
			Go:    "exercise.Sealed[" + s.Type + "](" + strconv.Quote(marking.SealedVersion+base64.StdEncoding.EncodeToString(data)) + ")",
			Fault: s.Fault, Rule: s.Rule, Shown: len(sealed.Tests), Hidden: sealed.Hidden,
		})
	}
}

// thinned keeps the smallest quarter of some tests, and every other one of the rest.
func thinned(tests []marking.Test) []marking.Test {
	kept := slices.Clone(tests[:len(tests)/4])
	for i := len(kept); i < len(tests); i += 2 {
		kept = append(kept, tests[i])
	}
	return kept
}
