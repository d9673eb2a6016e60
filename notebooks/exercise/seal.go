package exercise

import (
	"encoding/base64"
	"reflect"
	"strings"

	"github.com/invariants/invariants/internal/marking"
)

// maxShown is the most tests that homework shows of an exercise that does not say which to hide.
const maxShown = 20

// seal works out every test, so that the exercise can do without its functions.
func (s *suite) seal() (sealing marking.Sealing) {
	encode := func(v values) []byte {
		data, err := marking.Encode(v...)
		if err != nil {
			s.fail("%s takes or returns %v, which cannot go out to students", s.name, err)
		}
		return data
	}
	for i := 0; i < len(s.inputs) && s.fault == ""; i++ {
		in := s.inputs[i]
		test := marking.Test{Input: encode(in.args)}
		if !s.reference.IsNil() {
			want := s.want(in)
			if test.Answer = encode(want); s.fault == "" && s.rule.IsValid() && s.objection(in, want) != "" {
				s.fail("the rule given to Accept rejects the reference answer to %s", s.written(in))
			}
		}
		for _, m := range s.mistakes {
			like, _ := quietly(m.like, in)
			test.Mistakes = append(test.Mistakes, encode(like))
		}
		if in.hidden || s.isNumber() || !s.hiding && i >= min(maxShown, (len(s.inputs)+3)/4) {
			sealing.Hidden = append(sealing.Hidden, test)
		} else {
			sealing.Shown = append(sealing.Shown, test)
		}
	}
	if s.fault == "" && len(sealing.Shown) == 0 && !s.isNumber() {
		s.fail("%s needs an input before Hidden, for students to try it on", s.name)
	}
	for _, m := range s.mistakes {
		sealing.Advice = append(sealing.Advice, m.advice)
	}
	sealing.Name, sealing.Type, sealing.Fault = s.name, marking.TypeName(s.reference.Type()), s.fault
	sealing.Rule = s.rule.IsValid()
	return sealing
}

// Sealed returns an exercise that has only its tests, and no reference answer.
// Handouts and homework call it in the place of a teacher's call of [New].
func Sealed[F any](tests string) *Exercise[F] {
	var sealed marking.Sealed
	text, known := strings.CutPrefix(tests, marking.SealedVersion)
	data, _ := base64.StdEncoding.DecodeString(text)
	if read, err := marking.Decode(data, reflect.TypeOf(sealed)); err == nil && known {
		sealed = read[0].Interface().(marking.Sealed)
	}
	t, byInput := reflect.TypeFor[F](), map[string]marking.Test{}
	recorded := func(pick func(marking.Test) []byte) F {
		return marking.StandIn[F](func(args values) values {
			key, _ := marking.Encode(args...)
			return must(marking.Decode(pick(byInput[string(key)]), marking.Results(t)...))
		})
	}
	e := New(sealed.Name, recorded(func(test marking.Test) []byte { return test.Answer }))
	for i, advice := range sealed.Advice {
		e.Mistake(recorded(func(test marking.Test) []byte { return test.Mistakes[i] }), advice)
	}
	damaged := sealed.Name == ""
	for _, test := range sealed.Tests {
		args, err := marking.Decode(test.Input, marking.Parameters(t)...)
		e.s.inputs, byInput[string(test.Input)], damaged = append(e.s.inputs, input{args: args}), test, damaged || err != nil
	}
	if e.s.withheld = sealed.Hidden; damaged {
		e.s.fail("its tests or its types have been changed, or need a newer course; take that cell from a fresh copy of the notebook")
	}
	return e
}
