package grade

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"go/token"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/course/edition"
	"github.com/invariants/invariants/internal/course/grade/answers"
	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/display"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/report"
	"github.com/invariants/invariants/internal/engine/sandbox"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/marking/judge"
)

// buildTime is how long the compiler may take over one student's program. The
// first that uses a large package of the course has to compile that too.
const buildTime = 3 * time.Minute

// maxProgramBytes is several times the size of a program that draws figures.
const maxProgramBytes = 64 << 20

// A marker runs one student's functions at a time.
type marker struct {
	shop   *engine.Workshop // for the sandbox
	judges map[string]*engine.Program
	shared string // the file in which all the sandboxes pool what they learn
	limit  time.Duration
}

// A task is an answer that compiles.
type task struct {
	lesson.Question
	answer string      // the name of its function
	needs  cell.Memory // all that it is made of
	state  []string    // the source of the student's own variables in that
	mark   *mark
}

// harness returns the main that serves some answers. Giving each its question's type checks that it has it.
func harness(tasks ...task) string {
	source := "import _marking \"" + toolchain.Module + "/internal/marking\"\nimport _system \"syscall\"\n"
	serve := "_marking.Serve(_system.Read, _system.Write"
	for i, t := range tasks {
		source += fmt.Sprintf("var _answer%d %s = %s\n", i, t.Signature, t.answer)
		serve += fmt.Sprint(", _answer", i)
	}
	return source + "func main() { " + serve + ") }"
}

// functions marks each question that is not a proof. Compiling WebAssembly to
// machine code is most of the work, so answers share a program where they can.
func (m *marker) functions(ctx context.Context, s *script, questions []lesson.Question, issued *edition.Copy, code *answers.Code) {
	var groups [][]task
	for i, q := range questions {
		if q.IsProof() {
			continue
		}
		t := task{Question: q, mark: &s.Marks[i]}
		if !m.choose(ctx, &t, code, issued.Memory(q.Cell)) {
			continue
		}
		at := slices.IndexFunc(groups, func(group []task) bool { return !slices.ContainsFunc(group, t.clashes) })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], t)
	}
	for _, group := range groups {
		m.run(ctx, s.seed, group)
	}
	for i, q := range questions {
		if other, mark := code.Substitute(q.Name), &s.Marks[i]; other != "" && mark.Auto == "0" && mark.Remark == "" {
			mark.Remark = fmt.Sprintf("the check for %s was given %s, which was not marked", q.Name, display.Clip(other, 60))
		}
	}
}

// clashes reports whether two answers cannot share a program: they mean different
// things by one name, or one has a variable whose memory and time the other would pay for.
func (t task) clashes(other task) bool {
	return !slices.Equal(t.state, other.state) || slices.ContainsFunc(t.needs, func(d cell.Decl) bool {
		return slices.ContainsFunc(other.needs, func(e cell.Decl) bool { return slices.ContainsFunc(d.Names, e.Is) && d.Source() != e.Source() })
	})
}

// choose takes the last version of an answer that compiles. If there is none, it gives the mark and reports false.
func (m *marker) choose(ctx context.Context, t *task, code *answers.Code, issued cell.Memory) bool {
	versions := code.Versions(t.Name, issued)
	switch {
	case code.Broken(t.Name) != "":
		t.mark.lose(noCompile, "It does not compile. "+code.Broken(t.Name))
	case !code.Declares(t.Name):
		t.mark.lose(unanswered, "The notebook has no function called "+t.Name+".")
	default:
		t.mark.lose(unanswered, "Not answered.")
	}
	for i, v := range versions {
		t.use(v, issued)
		err := persist(ctx, buildTime, func(ctx context.Context) error { return m.shop.Compile(ctx, t.needs, harness(*t)) })
		if err == nil || i == 0 {
			t.mark.Code = v.Source()
		}
		if err != nil && !isInSource(err) { // this version may be the one to mark
			t.mark.leave(err)
			return false
		} else if err == nil {
			if v.Name != t.Name {
				t.mark.Remark = fmt.Sprintf("%s was renamed %s, and was marked anyway", t.Name, v.Name)
			} else if len(versions) > 1 {
				t.mark.Remark = fmt.Sprintf("%s is declared more than once, and the last that compiles was marked, in %s", t.Name, lesson.Place(lesson.Index(v.Decl)))
			} else if v.Retyped {
				t.mark.Remark = t.Name + " was not in a code cell, and was marked anyway"
			}
			return true
		} else if i == 0 {
			t.failToBuild(err)
			if _, name, _ := strings.Cut(err.Error(), ": undefined: "); code.Broken(name) != "" {
				t.mark.lose(noCompile, "It uses "+name+", which does not compile. "+code.Broken(name))
			}
		}
	}
	return false
}

// use makes a version the answer.
func (t *task) use(v answers.Version, issued cell.Memory) {
	t.answer, t.state = v.Name, nil
	main := cell.Split(harness(*t))
	decls, _ := main.Parse()
	_, t.needs = cell.Memory{}.With(decls).Borrow(v.Memory, main)
	for _, d := range t.needs {
		if d.Kind == token.VAR && !slices.ContainsFunc(issued, func(e cell.Decl) bool { return e.Source() == d.Source() }) {
			t.state = append(t.state, d.Source())
		}
	}
}

func (t task) failToBuild(err error) {
	switch e := report.From(err); {
	case !isInSource(err):
		t.mark.leave(err)
	case tooLarge.MatchString(e.Message):
		t.mark.lose("It uses too much memory.", "It "+sandbox.TooLarge)
	case strings.HasPrefix(e.Message, "In[0]"): // in the harness
		t.mark.lose(noCompile, fmt.Sprintf("%s must keep the type that it was given with, %s.", t.Name, t.Signature))
	default:
		t.mark.lose(noCompile, "It does not compile. "+strings.Join(slices.DeleteFunc(e.Report, func(line string) bool { return strings.HasPrefix(line, "Hint: ") }), "\n"))
	}
}

// run marks some answers in one program. If that does not even start, each gets its own.
func (m *marker) run(ctx context.Context, seed string, group []task) {
	var needs cell.Memory
	for _, t := range group {
		needs = needs.With(t.needs)
	}
	var program *engine.Program
	err := persist(ctx, buildTime, func(ctx context.Context) (err error) {
		program, err = m.shop.Build(ctx, needs, harness(group...))
		return err
	})
	if err == nil {
		defer program.Release()
		if info, _ := os.Stat(program.Exe); info != nil && info.Size() > maxProgramBytes {
			err = errProgramSize
		}
	}
	for i, t := range group {
		var result judge.Result
		var fault error
		if err == nil {
			fault = persist(ctx, buildTime+edition.Patience+10*m.limit, func(ctx context.Context) (err error) {
				result, err = m.judge(ctx, program, i, t.Name, seed)
				return err
			})
		}
		switch {
		case len(group) > 1 && !result.Started && fault == nil && ctx.Err() == nil:
			for _, t := range group[i:] {
				m.run(ctx, seed, []task{t})
			}
			return
		case err != nil:
			t.failToBuild(err)
		case fault != nil:
			t.mark.leave(fault)
		default:
			t.mark.take(result.Verdict, t.Question)
		}
	}
}

// judge joins the teacher's check for a question to a student's program in the sandbox.
// It gives a verdict only if both ended of their own accord.
func (m *marker) judge(ctx context.Context, program *engine.Program, index int, question, seed string) (result judge.Result, err error) {
	args, err := sandbox.Command(program.Exe, m.shared, m.limit)
	if err != nil {
		return result, err
	}
	var complaint strings.Builder
	box := exec.CommandContext(ctx, args[0], args[1:]...)
	box.Env, box.Stderr = []string{}, &complaint
	stdin, calls, err := os.Pipe()
	replies, stdout, other := os.Pipe()
	defer closeAll(calls, replies)
	if err = errors.Join(err, other); err == nil {
		box.Stdin, box.Stdout = stdin, stdout
		err = box.Start()
	}
	if closeAll(stdin, stdout); err != nil {
		return result, err
	}
	_ = binary.Write(calls, binary.LittleEndian, uint32(index)) // if it has gone, the judge will find that
	err = m.judges[question].Result(ctx, &result, marking.EnvSeed+"="+seed, calls, replies)
	if closeAll(calls); err != nil {
		_ = box.Process.Kill()
	}
	_, _ = io.Copy(io.Discard, replies) // the end of its input ends it
	return result, cmp.Or(err, report.Explain(ctx, sandbox.Fault(box.Wait(), complaint.String())))
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close()
	}
}
