package exercise

import (
	"cmp"
	"fmt"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/solvers/num"
)

// values are a function's arguments, or its results.
type values = []reflect.Value

// check judges an answer and displays the verdict.
func (s suite) check(answer any) {
	s.arrange()
	if marking.Seal != nil {
		marking.Seal(s.seal())
		return
	}
	var t trial
	stdout, printing := os.Stdout, newTranscript()
	os.Stdout = printing.file
	if s.fault == "" {
		will := newWill(&s)
		t = attempt(s.inputs, func(in input) values {
			printing.mark()
			will.before(in)
			return call(reflect.ValueOf(answer), in)
		})
		will.revoke()
	}
	if !t.runaway { // a runaway may still be printing, so it keeps the transcript
		os.Stdout = stdout
	}
	verdict, failed := s.judge(t)
	if verdict.Text = verdict.Outcome + " " + verdict.Text; verdict.Advice != "" {
		verdict.Text += "\n" + verdict.Advice
	}
	if text := printing.during(failed); text != "" {
		verdict.Text += "\nOn that input it printed:\n" + text
	}
	if name := nameOf(cmp.Or(s.given, reflect.ValueOf(answer))); name != "" && name != s.name && marking.Report == nil && verdict.Outcome != marking.Untried {
		verdict.Text += fmt.Sprintf("\nThis checked %s, but the question asks for a function called %s. If it is homework, give it that name before you hand it in.", name, s.name)
	}
	_ = printing.file.Close()
	switch {
	case marking.Report != nil:
		marking.Report(verdict)
	case display.InNotebook():
		tones := map[string]display.Tone{marking.Right: display.Good, marking.Wrong: display.Warning, marking.Faulty: display.Warning}
		display.Notice(cmp.Or(tones[verdict.Outcome], display.Neutral), verdict.Text)
	default:
		fmt.Fprintln(stdout, verdict.Text)
	}
	if t.runaway { // ending only the run would leave it running
		os.Exit(0)
	}
}

// nameOf returns the name with which a notebook declares a function, or "" if it has none.
func nameOf(f reflect.Value) string {
	if f.Kind() != reflect.Func {
		return ""
	}
	name, declared := strings.CutPrefix(runtime.FuncForPC(f.Pointer()).Name(), "main.")
	if !declared || strings.Contains(name, ".") { // a literal or a method
		return ""
	}
	return name
}

// arrange completes the inputs, and puts them in order.
func (s *suite) arrange() {
	switch {
	case s.fault != "":
		return
	case s.reference.IsNil() && !s.explains:
		s.fail("%s has no reference answer", s.name)
	case s.reference.Type().NumIn() == 0 && len(s.inputs) == 0:
		s.inputs = []input{{hidden: s.hiding}}
	case len(s.inputs) == 0:
		s.fail("%s has no inputs; add some with Try or TryAll", s.name)
	}
	if s.explains {
		return
	}
	sizes, order := make([]float64, len(s.inputs)), numbers(0, len(s.inputs)-1)
	for i, in := range s.inputs {
		for _, arg := range in.args {
			sizes[i] += marking.Size(arg)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(sizes[i], sizes[j]) })
	sorted := make([]input, len(order))
	for i, from := range order {
		sorted[i] = s.inputs[from]
	}
	s.inputs = sorted
}

// call gives a function a copy of an input, which it may change.
func call(f reflect.Value, in input) values { return marking.Call(f, copied(in.args)) }

func copied(args values) values {
	args = slices.Clone(args)
	for i, arg := range args {
		if arg.Kind() > reflect.Complex128 { // the others are copied by being passed
			if data, err := marking.Encode(arg); err == nil {
				if copies, err := marking.Decode(data, arg.Type()); err == nil {
					args[i] = copies[0]
				}
			}
		}
	}
	return args
}

// quietly is call for the teacher's own functions. It returns nil, and the cause, for a panic.
func quietly(f reflect.Value, in input) (results values, cause any) {
	defer func() { cause = recover() }()
	return call(f, in), nil
}

// judge also returns the index of the input that the verdict is about, or -1.
func (s *suite) judge(t trial) (v marking.Verdict, failed int) {
	wrong := -1
	for i := 0; i < len(t.answers) && wrong < 0 && s.fault == ""; i++ {
		if s.withheld > 0 && s.isNumber() {
			return marking.Verdict{Outcome: marking.Noted, Text: fmt.Sprintf("Your answer is %s. It will be marked when you hand it in.", written(t.answers[0]))}, -1
		} else if why := s.objection(s.inputs[i], t.answers[i]); why != "" {
			wrong, v.Text = i, why
		}
	}
	switch {
	case s.fault != "":
	case wrong >= 0:
		v.Outcome, v.Advice, failed = marking.Wrong, s.diagnose(t.answers), wrong
	case t.untried && len(t.answers) == 0:
		v.Outcome, failed = marking.Untried, -1
		v.Text = fmt.Sprintf("Replace the line panic(exercise.TODO) in %s with your answer, and run the cell.", s.name)
	case len(t.answers) < len(s.inputs):
		in, expected := s.inputs[len(t.answers)], "an answer"
		if !s.rule.IsValid() && !s.keepsAnswer() {
			expected = written(s.want(in))
		}
		v.Outcome, failed = marking.Wrong, len(t.answers)
		v.Text = fmt.Sprintf("%s should %s %s, but it %s", s.written(in), s.verb(), expected, t.failure)
	default:
		v, failed = s.passed(), -1
	}
	if s.fault != "" {
		return marking.Verdict{Outcome: marking.Faulty, Text: s.fault + "."}, -1
	}
	return v, failed
}

func (s *suite) passed() marking.Verdict {
	v := marking.Verdict{Outcome: marking.Right, Text: fmt.Sprintf("%s passes all %d tests.", s.name, len(s.inputs))}
	switch {
	case s.praise != nil:
		v.Text = s.praise()
	case s.isNumber():
		v.Text = "That is the answer."
	case s.withheld > 0:
		v.Text = fmt.Sprintf("%s passes the %s here. It will get %d more when you hand it in.", s.name, num.Counted(len(s.inputs), "test"), s.withheld)
	}
	return v
}

func (s *suite) isNumber() bool { return s.reference.Type().NumIn() == 0 }

// keepsAnswer reports whether a counterexample would give the whole answer away while it is still wanted.
func (s *suite) keepsAnswer() bool { return s.isNumber() && marking.Report == nil }

func (s *suite) verb() string {
	if s.reference.Type().NumOut() == 0 {
		return "leave"
	}
	return "return"
}

func (s *suite) want(in input) values {
	results, cause := quietly(s.reference, in)
	if cause != nil {
		s.fail("the reference answer panics on %s: %s", s.written(in), printed(cause))
	}
	return results
}

// right judges some results. A rule that panics on them has rejected them.
func (s *suite) right(in input, got values) (ok bool, why string) {
	if !s.rule.IsValid() {
		return same(got, s.want(in)), ""
	}
	ruling, _ := quietly(s.rule, input{args: slices.Concat(in.args, got)})
	if ruling != nil && s.explains {
		return ruling[0].String() == "", ruling[0].String()
	}
	return ruling != nil && ruling[0].Bool(), ""
}

// objection says why some results are wrong, or returns "".
func (s *suite) objection(in input, got values) string {
	ok, why := s.right(in, got)
	if ok || why != "" {
		return why
	}
	gives, should := fmt.Sprintf("%s %ss %s", s.written(in), s.verb(), written(got)), "it should "+s.verb()
	if s.keepsAnswer() || s.explains {
		return gives + ", which is not right."
	} else if s.rule.IsValid() {
		should = "one right answer is"
	}
	if why = fmt.Sprintf("%s, but %s %s.", gives, should, written(s.want(in))); !s.isNumber() {
		why += " That is the smallest test input on which it is wrong."
	}
	return why
}

func same(a, b values) bool { return slices.EqualFunc(a, b, marking.Equal) }

// diagnose names a mistake only if it explains every answer, not just the first.
func (s *suite) diagnose(answers []values) string {
next:
	for _, m := range s.mistakes {
		for i, got := range answers {
			like, _ := quietly(m.like, s.inputs[i])
			if same(got, like) {
				continue
			} else if like == nil || !s.rule.IsValid() || s.explains {
				continue next
			}
			// Where many answers are right, two functions with one fault need only fail together.
			a, _ := s.right(s.inputs[i], got)
			if b, _ := s.right(s.inputs[i], like); a != b {
				continue next
			}
		}
		return m.advice
	}
	return ""
}

// written writes a call so that the student can paste it into a cell.
func (s *suite) written(in input) string {
	var args []string
	for _, arg := range in.args {
		args = append(args, display.Clip(marking.Literal(arg), 1200))
	}
	if s.reference.Type().IsVariadic() {
		args[len(args)-1] += "..."
	}
	return s.name + "(" + strings.Join(args, ", ") + ")"
}

// written writes results as they print, but for those that would be unclear so.
func written(results values) string {
	var parts []string
	for _, v := range results {
		text := fmt.Sprint(v)
		if strings.Contains(v.Type().String(), "string") || strings.Contains(text, "0x") || v.Kind() == reflect.Struct && strings.HasPrefix(text, "{") {
			text = marking.Literal(v)
		}
		parts = append(parts, printed(text))
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func printed(answer any) string {
	return display.Clip(strings.TrimSpace(fmt.Sprint(answer)), 200)
}
