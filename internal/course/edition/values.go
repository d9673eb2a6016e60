package edition

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/course/lesson"
	"github.com/invariants/invariants/internal/course/markup"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/batch"
	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/marking"
	"github.com/invariants/invariants/internal/marking/judge"
	"github.com/invariants/invariants/internal/notebook"
)

// JudgeMain begins a cell that uses package judge as _judge.
const JudgeMain = "import _judge \"" + toolchain.Module + "/internal/marking/judge\"\n%%\n"

// Patience is how long the teacher's own code may take over one value or one check.
const Patience = 2 * time.Minute

// A value is a variable or an exercise that is worked out for the students' copy.
type value struct {
	memory   cell.Memory
	name     string
	question *lesson.Question // if it is an exercise
	rule     string           // its call of Accept, which goes out as source
	ruled    bool             // it has such a call, whether or not students need it
	drawn    bool
	baked    bool // it takes the place of its declaration

	program *engine.Program
	seed    string // for which it was last worked out
	last    *judge.Value
}

func (e *Edition) variable(k key) *value {
	if e.values[k] == nil {
		memory := e.lesson.Memory(k.cell)
		e.values[k] = &value{memory: memory, name: k.name, drawn: lesson.Reaches(memory, k.name, lesson.Draw)}
	}
	return e.values[k]
}

func (e *Edition) evaluate(ctx context.Context, v *value, seed string) (_ *judge.Value, err error) {
	if v.last != nil && (!v.drawn || v.seed == seed) {
		return v.last, nil
	}
	if v.program == nil {
		main := "_judge.Freeze(" + v.name + ")"
		if q := v.question; q != nil {
			main = fmt.Sprintf("_judge.Seal(%t)\n%s(%s)", e.options.Homework, q.Check, q.Name)
		}
		if v.program, err = e.build(ctx, v.memory, JudgeMain+main); err != nil {
			return nil, err
		}
	}
	ctx, cancel := batch.Within(ctx, Patience)
	defer cancel()
	var result judge.Value
	if err := v.program.Result(ctx, &result, marking.EnvSeed+"="+seed); err != nil {
		return nil, err
	} else if result.Fault != "" {
		return nil, errors.New(result.Fault)
	} else if result.Rule && !v.ruled {
		return nil, errors.New("its call of Accept must be in its own declaration")
	}
	v.seed, v.last = seed, &result
	return v.last, nil
}

// A filler puts the values in one copy, and keeps the first failure.
type filler struct {
	*Edition
	copy *Copy
	ctx  context.Context
	seed string
	err  error
}

func (f *filler) get(k key) (got judge.Value) {
	if f.err != nil {
		return got
	}
	v := f.variable(k)
	result, err := f.evaluate(f.ctx, v, f.seed)
	switch {
	case err != nil:
		f.err = fmt.Errorf("%s: cannot work out %s: %w", lesson.Place(k.cell), k.name, err)
		return got
	case v.question != nil:
		f.copy.Tests[v.question.Name] = [2]int{result.Shown, result.Hidden}
	case v.drawn:
		f.copy.Numbers[k.name] = result.Prose
	default:
		f.copy.Constants[k.name] = result.Prose
	}
	return *result
}

// prose fills in each {{name}} from the nearest variable of that name above a cell, or else below it.
func (f *filler) prose(i int, source string) string {
	if !f.options.Homework || !strings.Contains(source, "{{") {
		return source
	}
	return markup.Fill(source, func(name string, inProse bool) (string, bool) {
		d, ok := lesson.Find(f.lesson.Memory(i), name)
		if !ok {
			d, ok = lesson.Find(slices.Concat(f.lesson.Decls[i:]...), name)
		}
		// TeX and Go have double braces of their own.
		if ok = ok && (d.Kind == token.VAR || d.Kind == token.CONST) && (inProse || lesson.Reaches(f.lesson.Memory(lesson.Index(d)), name, lesson.Draw)); ok {
			return f.get(key{lesson.Index(d), name}).Prose, true
		} else if inProse {
			f.doubt(i, "{{%s}} stays as it is, as no cell has a var of that name", name)
		}
		return "", false
	})
}

// code writes the cells that stand for one of the teacher's. Sealed tests get a cell of their own.
func (f *filler) code(i int, p *plan) (cells []notebook.Cell) {
	original, parsed := f.lesson.Cells[i], f.lesson.Code[i]
	var tests, tested, rest []string
	for _, command := range parsed.Commands {
		if text := parsed.Lines[command.Line-1]; !f.withheld(i) && !strings.Contains(parsed.Main(), text) {
			rest = append(rest, strings.TrimSpace(command.Name+" "+command.Text))
		}
	}
	for _, d := range p.decls {
		switch v := f.values[keyOf(d)]; {
		case v != nil && v.question != nil:
			source := f.get(keyOf(d)).Go + v.rule
			if v.question.Check == v.name { // the teacher's is a function
				source += ".Check"
			}
			tests, tested = append(tests, "var "+v.name+" = "+source), append(tested, v.question.Name)
		case v != nil && v.baked:
			for _, name := range d.Names {
				rest = append(rest, "var "+name+" = "+f.get(key{i, name}).Go)
			}
		case d.Is("main"):
			rest = append(rest, cmp.Or(parsed.Main(), d.Source()))
		default:
			rest = append(rest, d.Source())
		}
	}
	add := func(id, source string, metadata map[string]any) {
		cells = append(cells, notebook.Cell{Type: notebook.Code, ID: id, Source: source, Metadata: metadata})
	}
	if f.withheld(i) {
		original.Metadata = nil
	}
	if rest != nil {
		add(original.ID, strings.Join(rest, "\n\n"), original.Metadata)
	}
	if tests != nil {
		if original.ID != "" {
			original.ID = fmt.Sprintf("%.58s-tests", original.ID)
		}
		add(original.ID, "// The tests for "+strings.Join(tested, " and ")+": run this cell.\n"+strings.Join(tests, "\n"), map[string]any{"jupyter": map[string]any{"source_hidden": true}})
		if slices.ContainsFunc(p.decls, f.isStarter) {
			slices.Reverse(cells)
		}
	}
	return cells
}

// compiles makes sure that each sealed exercise can do without what has been taken away.
func (e *Edition) compiles(ctx context.Context, sample *Copy) error {
	for _, q := range e.questions {
		if _, sealed := sample.Tests[q.Name]; sealed {
			if err := e.shop.Compile(ctx, sample.Memory(q.Cell), "%%\n"+q.Check+"("+q.Name+")"); err != nil {
				return fmt.Errorf("%s: the students' copy of the check for %s does not compile without the teacher's cells: %w", lesson.Place(q.Cell), q.Name, err)
			}
		}
	}
	return nil
}
