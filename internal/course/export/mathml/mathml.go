// Package mathml converts TeX to MathML, which browsers draw with no script.
//
// The work is done by a small Python library in a private environment, which is
// installed when the first formula is met.
package mathml

import (
	"context"
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"github.com/invariants/invariants/internal/course/export/markup"
	"github.com/invariants/invariants/internal/jupyter/python"
)

//go:embed convert.py
var script string

var needs = python.Needs{
	Name:     "TeX-to-MathML",
	Packages: []string{"latex2mathml>=3.77,<4"},
	PyPIOnly: []string{`math-core==0.9.0; python_version >= "3.10"`},
}

// Converter converts the formulas of one page after another.
type Converter struct {
	ctx      context.Context
	progress io.Writer
	newPage  bool
	err      error

	cmd      *exec.Cmd
	stdin    io.Closer
	stderr   strings.Builder
	requests *json.Encoder
	replies  *json.Decoder
}

// New returns a converter, which must be closed. It tells progress about an installation.
func New(ctx context.Context, progress io.Writer) *Converter {
	return &Converter{ctx: ctx, progress: progress}
}

// NewPage forgets the macros and equation numbers that formulas have defined.
func (c *Converter) NewPage() { c.newPage = true }

// Convert returns a <math> element, or an error that names a mistake in the TeX.
// If the converter itself fails, every later call does too, and so does Close.
func (c *Converter) Convert(formula markup.Formula) (string, error) {
	if c.cmd == nil && c.err == nil {
		c.err = c.start()
	}
	if c.err != nil {
		return "", c.err
	}
	request := struct {
		markup.Formula
		NewPage bool
	}{formula, c.newPage}
	c.newPage = false
	var reply struct{ MathML, Error string }
	if c.requests.Encode(request) != nil || c.replies.Decode(&reply) != nil {
		_ = c.Close() // completes stderr
		last := strings.TrimSpace(c.stderr.String())
		c.err = fmt.Errorf("the formula converter stopped at %.60q: %s", formula.TeX, last[strings.LastIndexByte(last, '\n')+1:])
		return "", c.err
	}
	if reply.Error != "" {
		return "", errors.New(reply.Error)
	}
	return reply.MathML, nil
}

func (c *Converter) start() error {
	interpreter, err := python.Ensure(c.ctx, needs, c.progress)
	if err != nil {
		return err
	}
	cmd := exec.CommandContext(c.ctx, interpreter, "-I", "-c", script)
	cmd.Stderr = &c.stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	c.cmd, c.stdin, c.requests, c.replies = cmd, stdin, json.NewEncoder(stdin), json.NewDecoder(stdout)
	return nil
}

// Close stops the converter. It returns the failure, if any, that ended its work.
func (c *Converter) Close() error {
	if c.cmd != nil {
		_ = c.stdin.Close()
		_ = c.cmd.Wait() // every reply has been read
		c.cmd = nil
	}
	return c.err
}
