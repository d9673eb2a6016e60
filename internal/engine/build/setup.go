//go:build !js

package build

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/invariants/invariants/internal/engine/process"
)

// setup is what the go command has said under one toolchain, environment and
// set of module files.
type setup struct {
	key           string
	goEnv         map[string]string
	env           []string            // what the go command passes to its tools
	compile, link []string            // without their files; nil if only the go command will do
	whyNot        error               // if they are nil
	leanWork      string              // the workspace of the packages that those are given
	standard      map[string][]string // by name: the paths in the standard library
	sources
}

// Refresh forgets whatever may have changed since it was learnt. Call it before
// each build or group of questions.
func (b *Builder) Refresh(ctx context.Context) error {
	if b.setup != nil && b.setup.key == b.setupKey(b.setup.goEnv) {
		if !b.setup.current() {
			b.setup.sources = sources{}
		}
		return nil
	}
	b.setup = nil
	var err error
	if b.goWork, err = b.workspace(); err != nil {
		return err
	}
	out, err := b.goCommand(ctx, nil, "env", "-json")
	if err != nil {
		return err
	}
	s := &setup{}
	if err := json.Unmarshal(out, &s.goEnv); err != nil {
		return err
	}
	for _, name := range toolVariables {
		if value := s.goEnv[name]; value != "" {
			s.env = append(s.env, name+"="+value)
		}
	}
	flags := strings.Fields(s.goEnv["GOFLAGS"])
	if flags = slices.Concat(b.Flags, slices.DeleteFunc(flags, plainFlag.MatchString)); len(flags) > 0 {
		s.whyNot = fmt.Errorf("only the go command's own build can obey %s; take that out of GOFLAGS", strings.Join(flags, " "))
	} else if s.compile, s.link, err = b.probe(ctx, leanFlags(s.goEnv)); err != nil {
		return err
	} else if s.compile == nil {
		s.whyNot = fmt.Errorf("this program cannot find the compiler's and the linker's commands in what `go build -n` prints under %s; "+
			"use the Go that it was built with, %s, or a newer release of invariants", s.goEnv["GOVERSION"], runtime.Version())
	}
	if s.leanWork = b.goWork; s.compile != nil {
		s.leanWork = b.leanWorkspace(ctx, s.goEnv)
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	b.setup, s.key = s, b.setupKey(s.goEnv)
	return nil
}

// toolVariables can be set with "go env -w", which the compiler and the linker do not read.
var toolVariables = []string{
	"GOROOT", "GOOS", "GOARCH", "GOEXPERIMENT", "GOFIPS140", "GO386", "GOAMD64", "GOARM", "GOARM64", "GOPPC64", "GORISCV64",
}

var plainFlag = regexp.MustCompile(`^--?(buildvcs|mod|modcacherw|p|tags|trimpath)(=|$)`)

// setupKey digests all that a setup depends on.
func (b *Builder) setupKey(goEnv map[string]string) string {
	parts := []any{b.Env, b.Flags, b.Course, stamp(process.LookPath(b.Env, "go")), stamp(goEnv["GOENV"]), stamp(goEnv["GOTOOLDIR"] + "/compile")}
	seen := map[string]bool{}
	var add func(path string)
	add = func(path string) {
		if seen[path] {
			return
		}
		seen[path] = true
		content, _ := os.ReadFile(path)
		parts = append(parts, path, string(content))
		for _, dir := range localModules(path, content) {
			add(filepath.Join(within(filepath.Dir(path), dir), "go.mod"))
		}
	}
	for _, path := range []string{b.Dir + "/go.mod", b.Dir + "/go.work", b.Dir + "/vendor/modules.txt", goEnv["GOWORK"], b.work + "/lean.work"} {
		add(path)
	}
	return digest(parts...)
}

// probe reads, from a dry run of go build, the commands that it would use on a
// main package here. They carry the language version, the platform's build
// mode and the default GODEBUG.
func (b *Builder) probe(ctx context.Context, flags []string) (compile, link []string, err error) {
	dir := filepath.Join(b.Dir, "_probe")
	defer os.RemoveAll(dir) //nolint:errcheck // the go command ignores a folder named with _
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(dir+"/main.go", []byte("package main\nfunc main() {}\n"), 0o600)); err != nil {
		return nil, nil, err
	}
	script, err := b.goCommand(ctx, nil, slices.Concat([]string{"build", "-n"}, flags, []string{"-o", os.DevNull, "./_probe"})...)
	if err != nil {
		return nil, nil, err
	}
	for line := range strings.Lines(string(script)) {
		if strings.Contains(line, " -p main ") {
			compile = toolCommand(line, "compile")
		} else if strings.Contains(line, " -buildmode=") {
			link = toolCommand(line, "link")
		}
	}
	if compile == nil || link == nil {
		return nil, nil, nil
	}
	return compile, link, nil
}

// toolCommand returns a line's call of a tool, less its files, or nil.
func toolCommand(line, tool string) (args []string) {
	words, _ := shellquote.Split(line)
	start := slices.IndexFunc(words, func(word string) bool { return filepath.IsAbs(word) && filepath.Base(word) == tool })
	for i := start; start >= 0 && i < len(words)-1; i++ {
		if slices.Contains([]string{"-o", "-importcfg", "-trimpath"}, words[i]) {
			i++
		} else if strings.Contains(words[i], "$WORK") {
			return nil
		} else {
			args = append(args, words[i])
		}
	}
	return args
}
