//go:build !js

package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// Builder builds one session's programs, one at a time.
type Builder struct {
	Dir     string   // the module: $GONB_TMP_DIR
	Env     []string // the environment of the go command
	Flags   []string // for go build
	Course  string   // the folder of the course, whose packages need no setting up; or ""
	Module  string   // the module's path
	AutoGet bool     // add missing modules to go.mod
	Symbols bool     // leave the names of functions in a program

	keeper   *process.Keeper
	work     string // intermediate files
	version  string // of Go, as go.mod has it
	goWork   string // the workspace in use
	programs store
	setup    *setup
}

// New returns a Builder that works in the keeper's folder.
func New(keeper *process.Keeper, env []string) (*Builder, error) {
	b := &Builder{
		Dir: filepath.Join(keeper.Dir, "cell"), Env: env, Module: "cell", AutoGet: true,
		keeper: keeper, work: filepath.Join(keeper.Dir, "work"),
	}
	return b, errors.Join(os.Mkdir(b.Dir, 0o700), os.Mkdir(b.work, 0o700))
}

// Prepare writes the module. It returns the version of Go, and what to add to the environment, for a notebook in dir.
func (b *Builder) Prepare(ctx context.Context, dir string) (settings []string, version string, err error) {
	settings, version, err = toolchain.Settings(ctx, dir, b.Env)
	if err != nil { // the module around the notebook may be broken
		settings, version, err = toolchain.Settings(ctx, b.keeper.Dir, b.Env)
	}
	if errors.Is(err, exec.ErrNotFound) {
		err = ErrNoGo
	} else if err == nil {
		err = b.InitModule(version)
	}
	return settings, version, err
}

// Locate takes the course around a folder as the Course, if there is one.
func (b *Builder) Locate(dir string) { b.Course = cmp.Or(toolchain.Root(dir), b.Course) }

// InitModule writes a new go.mod, for a version of Go such as go1.26.8.
func (b *Builder) InitModule(version string) error {
	b.version = strings.TrimPrefix(version, "go")
	return os.WriteFile(filepath.Join(b.Dir, "go.mod"), fmt.Appendf(nil, "module %s\n\ngo %s\n", b.Module, b.version), 0o600)
}

// Build compiles a main package of one file with the given imports, and
// returns the path of its executable, which lasts until the next Build.
// The caller has called [Builder.Refresh].
func (b *Builder) Build(ctx context.Context, source string, imports []string, mode Mode) (string, error) {
	if mode == Test || !b.isPlain(source, imports) {
		return b.buildWithGo(ctx, source, imports, mode)
	}
	source, packages, err := b.complete(ctx, source, imports)
	if errors.Is(err, errUnusual) {
		return b.buildWithGo(ctx, source, imports, mode)
	} else if err != nil {
		return "", err
	}
	if err := b.writeSource(source, mode); err != nil {
		return "", err
	}
	config := importConfig(packages)
	// The build cache names a compiled package by its content, so this covers every input.
	exe := filepath.Join(b.work, digest(b.setup.compile, b.setup.link, b.setup.env, config, source))
	if b.programs.use(exe) {
		return exe, nil
	}
	if err := b.compileAndLink(ctx, config, exe, mode); err != nil || mode == Check {
		if _ = os.Remove(exe); errors.Is(err, errLink) && ctx.Err() == nil {
			return b.buildWithGo(ctx, source, imports, mode) // which may know better, as a later release might
		}
		return "", err
	}
	return exe, b.programs.add(exe)
}

var errUnusual = errors.New("it needs the go command's own build, as for cgo, go:embed or gonum's LaTeX")

// complete returns a program as it is to be compiled, and all the packages that it links.
func (b *Builder) complete(ctx context.Context, source string, imports []string) (string, []*Package, error) {
	paths := append(slices.Clone(imports), "runtime")
	packages, err := b.load(ctx, b.AutoGet, paths)
	wanted := b.setup.wanted(source, packages)
	if failure, ok := errors.AsType[*Error](err); ok && (wants{}).with(failure.Output).latex {
		wanted.latex = true // a package does not compile without it
	} else if err != nil {
		return source, nil, err
	}
	if wanted.latex || slices.ContainsFunc(packages, func(p *Package) bool { return len(p.CgoFiles) > 0 && !p.Standard }) {
		return source, nil, errUnusual
	}
	if wanted.formats {
		source = withFormats(source)
		packages, err = b.load(ctx, b.AutoGet, append(paths, Formats...))
	}
	return source, packages, err
}

func (b *Builder) writeSource(source string, mode Mode) error {
	file, other := "main.go", "main_test.go"
	if mode == Test {
		file, other = other, file
	}
	_ = os.Remove(filepath.Join(b.Dir, other))
	return os.WriteFile(filepath.Join(b.Dir, file), []byte(source), 0o600)
}

var errLink = errors.New("the linker failed")

func (b *Builder) compileAndLink(ctx context.Context, config, exe string, mode Mode) error {
	configFile, archive := filepath.Join(b.work, "importcfg"), filepath.Join(b.work, "main.a")
	if err := os.WriteFile(configFile, []byte(config), 0o600); err != nil {
		return err
	}
	_ = os.Remove(archive) // so that a failure here leaves nothing to link
	compile := func() error {
		_, err := b.tool(ctx, b.setup.env, nil, slices.Concat(b.setup.compile, []string{"-importcfg", configFile, "-o", archive, "main.go"}))
		return err
	}
	if mode == Check {
		return compile()
	}
	// The linker starts up meanwhile, and waits for its configuration.
	waiting, feed := io.Pipe()
	compiled := make(chan error, 1)
	go func() {
		compiled <- compile()
		_, err := io.WriteString(feed, config)
		_ = feed.CloseWithError(err)
	}()
	_, err := b.tool(ctx, b.setup.env, waiting, slices.Concat(b.setup.link, []string{fmt.Sprint("-s=", !b.Symbols), "-w", "-importcfg", "/dev/stdin", "-o", exe, archive}))
	_ = waiting.Close()
	if err != nil {
		err = errLink
	}
	return cmp.Or(<-compiled, err)
}

// isPlain reports whether compiling and linking are all that go build would do.
func (b *Builder) isPlain(source string, imports []string) bool {
	special := func(path string) bool {
		owner, _, _ := strings.Cut(path, "/internal/")
		return path == "C" || isInternal(path) && !strings.HasPrefix(b.Module, owner+"/")
	}
	return b.setup.compile != nil && !b.HasOtherFiles() && !slices.ContainsFunc(imports, special) &&
		!strings.Contains(source, "//go:embed") && !strings.Contains(source, "//go:debug")
}

// HasOtherFiles reports whether the user has put source files beside the cell's.
func (b *Builder) HasOtherFiles() bool {
	entries, _ := os.ReadDir(b.Dir)
	return slices.ContainsFunc(entries, func(e os.DirEntry) bool {
		return e.Name() != "main.go" && e.Name() != "main_test.go" &&
			slices.Contains([]string{".go", ".s", ".c", ".syso"}, filepath.Ext(e.Name()))
	})
}

func (b *Builder) buildWithGo(ctx context.Context, source string, imports []string, mode Mode) (string, error) {
	if err := b.writeSource(source, mode); err != nil {
		return "", err
	}
	if _, err := b.Names(ctx, imports); err != nil { // fetches what is missing
		return "", err
	}
	exe := filepath.Join(b.work, "program")
	verb := []string{"build"}
	if mode == Test {
		verb = []string{"test", "-c", "-vet=off"}
	}
	args := slices.Concat(verb, b.flags(), []string{"-o", exe, "."})
	_, err := b.goCommand(ctx, nil, args...)
	if err != nil && b.AutoGet && lacksModules.MatchString(err.Error()) {
		if err = b.fetch(ctx, imports); err == nil {
			_, err = b.goCommand(ctx, nil, args...)
		}
	}
	return exe, err
}

var lacksModules = regexp.MustCompile(`updates to go.mod needed|missing go.sum entry|no required module provides`)

// ErrNoGo is the failure to find the go command.
var ErrNoGo = errors.New("the go command is not on PATH: install Go from https://go.dev/dl/ and start again")

// goCommand runs the go command in the module, with some extra environment.
func (b *Builder) goCommand(ctx context.Context, env []string, args ...string) ([]byte, error) {
	path := process.LookPath(b.Env, "go")
	if path == "" {
		return nil, ErrNoGo
	}
	return b.tool(ctx, append([]string{"GOWORK=" + b.goWork}, env...), nil, append([]string{path}, args...))
}

// tool returns what a tool printed: on standard output, or else on standard error.
func (b *Builder) tool(ctx context.Context, env []string, stdin io.Reader, args []string) ([]byte, error) {
	env = slices.Concat(b.Env, env, []string{"GOTMPDIR=" + b.work}) // a killed build then leaves nothing behind
	stdout, stderr, err := b.keeper.Output(ctx, process.Command{Args: args, Dir: b.Dir, Env: env, Stdin: stdin})
	if _, failed := errors.AsType[*exec.ExitError](err); failed {
		if text := strings.TrimSpace(string(stdout) + string(stderr)); text != "" {
			return nil, &Error{text}
		}
		return nil, fmt.Errorf("%s failed: %w", filepath.Base(args[0]), err)
	}
	if len(stdout) == 0 {
		return stderr, err
	}
	return stdout, err
}
