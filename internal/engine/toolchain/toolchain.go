// Package toolchain readies the user's Go for building cells, whatever its settings.
package toolchain

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/invariants/invariants/internal/engine/process"
)

// Module is the path under which cells import the course's packages. It is not published.
const Module = "github.com/invariants/invariants"

// ModuleOf returns the module that dir's go.mod declares, or "".
func ModuleOf(dir string) string {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return modfile.ModulePath(text)
}

// Root returns the absolute path of the copy of [Module] that holds dir, or "".
func Root(dir string) string {
	dir, err := filepath.Abs(dir)
	for ; err == nil && ModuleOf(dir) != Module; dir = filepath.Dir(dir) {
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
	return dir
}

// Version finds the release, such as go1.26.8, in what the go command says of itself.
var Version = regexp.MustCompile(`\bgo1(\.\d+)+(rc\d+)?`).FindString

// Command returns the go command on an environment's PATH, to be run in dir as
// if in no workspace: a go.work further up is someone else's.
func Command(ctx context.Context, dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	if cmd.Path, cmd.Err = process.LookPath(env, "go"), nil; cmd.Path == "" {
		cmd.Err = exec.ErrNotFound
	}
	cmd.Dir, cmd.Env = dir, append(slices.Clip(env), "GOWORK=off", "PWD="+dir)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 2 * time.Second
	return cmd
}

// Settings returns what to add to an environment so that a kernel can build the
// cells of notebooks in dir, and the version of Go that it will then use.
func Settings(ctx context.Context, dir string, env []string) (settings []string, version string, err error) {
	// A cell builds in a workspace of its own, which GOWORK, GO111MODULE=off or
	// GOFLAGS=-mod=mod would defeat. The last setting of a name is the one that counts.
	settings = []string{"GOWORK=", "GO111MODULE=on"}
	var got struct{ GOROOT, GOFLAGS, GOVERSION string }
	out, err := Command(ctx, dir, slices.Concat(env, settings), "env", "-json", "GOROOT", "GOFLAGS", "GOVERSION").Output()
	if err == nil {
		err = json.Unmarshal(out, &got)
	}
	if err != nil {
		return nil, "", fmt.Errorf("`go env` failed in %s: %w", dir, withWords(err))
	}
	if strings.Contains(got.GOFLAGS, "-mod=") {
		settings = append(settings, "GOFLAGS="+got.GOFLAGS+" -mod=readonly")
	}
	// Kernels work in temporary folders, where an older go would not switch to
	// the toolchain that go.mod asks for.
	if bin := filepath.Join(got.GOROOT, "bin"); filepath.Dir(process.LookPath(env, "go")) != bin {
		settings = append(settings, "PATH="+bin+string(os.PathListSeparator)+process.Getenv(env, "PATH"))
	}
	return settings, Version(got.GOVERSION), nil
}

// withWords prefers what a failed command said to its exit status.
func withWords(err error) error {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return errors.New(strings.TrimSpace(string(exit.Stderr)))
	}
	return err
}

// QuickFlags make packages that link sooner, and keep their stack traces whole.
// With no paths in them, all copies of the course share one build cache.
var QuickFlags = []string{"-gcflags=all=-dwarf=false", "-trimpath"}

// Packages are the course's own, as patterns from its root: those that a cell can import.
var Packages = []string{"./notebooks/exercise/...", "./plots/...", "./solvers/..."}

// IsFetchFailure reports whether the go command's output is about a download.
func IsFetchFailure(output string) bool {
	return strings.Contains(output, "/@v/") || strings.Contains(output, "GOPROXY") ||
		strings.Contains(output, "verifying ")
}
