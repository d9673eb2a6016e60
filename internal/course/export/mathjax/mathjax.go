// Package mathjax typesets TeX with MathJax, the library that JupyterLab uses.
//
// It runs at export, in a JavaScript engine that can reach no file and no network.
// A formula becomes an SVG drawing, with MathML behind it for screen readers, so a
// page needs no script and no font, and looks the same in every browser.
package mathjax

import (
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/dop251/goja"

	"github.com/invariants/invariants/internal/course/markup"
)

//go:embed typeset.js
var setUp string

// The limits on one formula. A full page of algebra has about 2000 bytes.
const (
	maxBytes = 20_000
	maxCalls = 5000 // in depth
	maxTime  = 30 * time.Second
)

var errDeep = errors.New("it is nested too deeply")

// Typesetter sets the formulas of one page after another.
type Typesetter struct {
	ctx      context.Context
	progress io.Writer
	scripts  map[string]*goja.Program
	vm       *goja.Runtime
	err      error

	known   map[markup.Formula]string // as they come out on a page that has defined nothing
	defined bool                      // this page has, perhaps
}

// New returns a typesetter. Its first formula ever installs MathJax, and tells progress.
func New(ctx context.Context, progress io.Writer) *Typesetter {
	return &Typesetter{ctx: ctx, progress: progress, known: map[markup.Formula]string{}}
}

// NewPage forgets the macros and labels that formulas have defined.
func (t *Typesetter) NewPage() {
	if t.defined {
		t.vm, t.defined = nil, false
	}
}

// Err returns the failure, if any, that has kept MathJax from starting.
func (t *Typesetter) Err() error { return t.err }

// defining matches every command whose effect outlasts its formula.
var defining = regexp.MustCompile(`\\((re)?new(command|env|tag|ext)|New|Declare|def|let|label|require|usetagform|mathtoolsset|setOptions|unicode)`)

// Typeset returns a formula as HTML, or an error that names a mistake in the TeX.
func (t *Typesetter) Typeset(f markup.Formula) (string, error) {
	t.defined = t.defined || defining.MatchString(f.TeX)
	if drawing, ok := t.known[f]; ok && !t.defined {
		return drawing, nil
	}
	if len(f.TeX) > maxBytes {
		return "", fmt.Errorf("it is longer than the limit of %d bytes", maxBytes)
	}
	if t.vm == nil && t.err == nil {
		t.err = t.start()
	}
	if t.err != nil {
		return "", t.err
	}
	drawing, err := t.run(f)
	switch {
	case err != nil:
		return "", err
	case strings.Contains(drawing, `class="MathJax_ref"`) && strings.Contains(drawing, "???"):
		return "", errors.New(`no formula in this cell or an earlier one has that \label and a \tag`)
	case !t.defined:
		t.known[f] = drawing
	}
	return drawing, nil
}

func (t *Typesetter) start() (err error) {
	if t.scripts == nil {
		if t.scripts, err = install(t.ctx, t.progress); err != nil {
			return err
		}
	}
	t.vm = goja.New()
	t.vm.SetMaxCallStackSize(maxCalls)
	err = t.vm.Set("readScript", func(name string) (goja.Value, error) {
		if script := t.scripts[path.Clean(name)]; script != nil {
			return t.vm.RunProgram(script)
		}
		return nil, fmt.Errorf("MathJax has no %s", name)
	})
	if err == nil {
		_, err = t.vm.RunScript("typeset.js", setUp)
	}
	return err
}

// run calls typeset.js, within the limits.
func (t *Typesetter) run(f markup.Formula) (string, error) {
	ctx, cancel := context.WithTimeoutCause(t.ctx, maxTime, fmt.Errorf("it takes longer than the limit of %v", maxTime))
	defer cancel()
	t.vm.ClearInterrupt()
	defer context.AfterFunc(ctx, func() { t.vm.Interrupt(nil) })()

	function, _ := goja.AssertFunction(t.vm.Get("typeset"))
	result, err := function(goja.Undefined(), t.vm.ToValue(f.TeX), t.vm.ToValue(f.Display))
	if _, deep := errors.AsType[*goja.StackOverflowError](err); deep {
		return "", errDeep
	} else if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		return "", fmt.Errorf("%v", thrown.Value().ToObject(t.vm).Get("message"))
	} else if err != nil {
		return "", context.Cause(ctx)
	}
	return tame(result.String())
}
