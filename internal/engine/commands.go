package engine

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/invariants/invariants/internal/engine/cell"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/pipe"
)

//go:embed help.md
var help string

// call is a command with its text split into words, as a shell would.
type call struct {
	cell.Command
	ctx  context.Context
	args []string
}

// commands holds what each % command does.
var commands = map[string]func(*execution, call) error{
	"%%":    (*execution).main,
	"%main": (*execution).main,
	"%exec": (*execution).main,
	"%args": func(x *execution, c call) error { x.args = c.args; return nil },
	"%test": func(x *execution, c call) error { x.test, x.args = true, c.args; return nil },

	"%env":       (*execution).env,
	"%cd":        (*execution).cd,
	"%goflags":   (*execution).goflags,
	"%autoget":   func(x *execution, _ call) error { x.builder.AutoGet = true; return nil },
	"%noautoget": func(x *execution, _ call) error { x.builder.AutoGet = false; return nil },

	"%ls":     (*execution).list,
	"%list":   (*execution).list,
	"%rm":     (*execution).remove,
	"%remove": (*execution).remove,
	"%reset":  (*execution).reset,

	"%with_inputs":   func(x *execution, _ call) error { x.prompt = &pipe.InputRequest{}; return nil },
	"%with_password": func(x *execution, _ call) error { x.prompt = &pipe.InputRequest{Password: true}; return nil },
	"%capture":       (*execution).startCapture,
	"%%writefile":    (*execution).writeFile,
	"%%bash":         func(x *execution, c call) error { return x.shell(c.ctx, "bash "+c.Text, x.dir, c.Body) },
	"%%sh":           func(x *execution, c call) error { return x.shell(c.ctx, "sh "+c.Text, x.dir, c.Body) },
	"%%script":       func(x *execution, c call) error { return x.shell(c.ctx, c.Text, x.dir, c.Body) },

	"%help": func(x *execution, _ call) error {
		x.relay.Display(pipe.Display{Data: map[string]any{"text/markdown": help, "text/plain": help}})
		return nil
	},
	"%version": func(x *execution, _ call) error {
		x.printf("The built-in kernel of Invariants, which runs the dialect of GoNB v0.11.4.\n")
		return nil
	},

	"%track":      unneeded,
	"%untrack":    unneeded,
	"%goworkfix":  unneeded,
	"%wasm":       unsupported,
	"%widgets":    unsupported,
	"%widgets_hb": unsupported,
}

// Commands returns the names of the % commands, sorted.
func Commands() []string { return slices.Sorted(maps.Keys(commands)) }

func unneeded(x *execution, c call) error {
	x.printf("%s is not needed on the built-in kernel, and does nothing.\n", c.Name)
	return nil
}

func unsupported(_ *execution, c call) error {
	return fmt.Errorf("the built-in kernel does not support %s: run this notebook on GoNB itself", c.Name)
}

func (x *execution) command(ctx context.Context, c cell.Command) error {
	switch c.Name {
	case "!":
		return x.shell(ctx, c.Text, x.dir, "")
	case "!*":
		return x.shell(ctx, c.Text, x.builder.Dir, "")
	}
	do := commands[c.Name]
	if do == nil && c.TakesCell() {
		return fmt.Errorf("%s is not a command; to start a program, put %%%% on a line of its own", c.Name)
	} else if do == nil {
		return fmt.Errorf("%s is not a command; %%help lists them", c.Name)
	}
	args, err := shellquote.Split(c.Text)
	if err != nil { // a lone apostrophe, most likely
		args = strings.Fields(c.Text)
	}
	return do(x, call{c, ctx, args})
}

func (x *execution) main(c call) error {
	if x.hasMain {
		return errors.New("a cell can have only one of %%, %main and %exec")
	}
	x.hasMain = true
	if c.Name != "%exec" && isCode(c.Text) {
		return fmt.Errorf("what follows %s on its line would be the program's arguments, and not run; start the code on the next line", c.Name)
	}
	if c.Name == "%exec" {
		if len(c.args) == 0 {
			return errors.New("%exec needs the name of a function")
		}
		c.args = c.args[1:]
	}
	if len(c.args) > 0 {
		x.args = c.args
	}
	return nil
}

// isCode reports whether the text after %% is Go, and not a plausible list of arguments.
var isCode = regexp.MustCompile(`^(?:[\pL_][\pL\pN_.]*(?:\(|(?:\s*,\s*\w+)*\s*:=|\s+[-+*/]?=\s|\+\+$)|(?:for|if|switch)\b.*\{|var\s.*=)`).MatchString

func (x *execution) env(c call) error {
	if len(c.args) == 1 {
		c.args = strings.SplitN(c.args[0], "=", 2)
	}
	if len(c.args) != 2 || c.args[0] == "" || strings.Contains(c.args[0], "=") || strings.Contains(c.Text, "\x00") {
		return errors.New(`%env needs a name and one value, as in %env NAME "some value"`)
	}
	x.setenv(c.args[0], c.args[1])
	x.printf("Set: %s=%q\n", c.args[0], c.args[1])
	return nil
}

func (x *execution) cd(c call) error {
	if len(c.args) == 0 {
		x.printf("Current directory: %q\n", x.dir)
		return nil
	}
	dir := x.path(strings.Join(c.args, " "))
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s", dir)
	}
	x.dir = dir
	x.setenv("GONB_DIR", dir)
	x.printf("Changed directory to %q\n", dir)
	return nil
}

func (x *execution) goflags(c call) error {
	if len(c.args) > 0 {
		x.builder.Flags = slices.DeleteFunc(c.args, func(flag string) bool { return strings.Trim(flag, `"`) == "" })
	}
	x.printf("%%goflags=%q\n", x.builder.Flags)
	return nil
}

// path expands ~ and variables, and starts a relative path from the notebook's folder.
func (x *execution) path(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		name = "${HOME}" + name[1:]
	}
	name = os.Expand(name, func(variable string) string { return process.Getenv(x.builder.Env, variable) })
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(x.dir, name)
}

// create opens the file of a command whose arguments are [-a] FILE.
func (x *execution) create(c call) (*os.File, error) {
	mode := os.O_TRUNC
	if len(c.args) > 0 && c.args[0] == "-a" {
		mode, c.args = os.O_APPEND, c.args[1:]
	}
	if len(c.args) != 1 {
		return nil, fmt.Errorf("%s needs one file name, after -a to append", c.Name)
	}
	return os.OpenFile(x.path(c.args[0]), os.O_WRONLY|os.O_CREATE|mode, 0o666)
}

// maxCapture keeps an endless loop from filling the disk.
const maxCapture = 100 << 20

func (x *execution) startCapture(c call) (err error) {
	if x.capture, err = x.create(c); err != nil {
		return err
	}
	room := maxCapture
	x.relay.Copy = func(text string) {
		if room > 0 {
			if room -= len(text); room <= 0 {
				text += fmt.Sprintf("\n[Cut: %%capture keeps %d MB.]\n", maxCapture>>20)
			}
			_, _ = x.capture.WriteString(text) // the reader still gets it
		}
	}
	return nil
}

func (x *execution) writeFile(c call) error {
	file, err := x.create(c)
	if err != nil {
		return err
	}
	_, err = file.WriteString(c.Body)
	if err = errors.Join(err, file.Close()); err == nil {
		x.printf("Cell contents written to %q.\n", file.Name())
	}
	return err
}
