// Package python provides private Python environments in the user's cache folder.
package python

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/renameio/v2"
)

// Needs says what an environment must hold.
type Needs struct {
	Name      string   // for messages and the folder's name, such as "JupyterLab"
	Packages  []string // such as "jupyterlab>=4,<5", in a form that both pip and conda read
	PyPIOnly  []string // further packages, left out of an environment that conda makes
	CondaOnly []string // further packages, for such an environment alone
}

// Ensure returns the interpreter of an environment with the needed packages.
// Run it with -I, so that the user's own Python settings stay out.
//
// The first call installs the packages with uv, pip or conda, whichever works
// first, and tells progress about it. Later calls are quick, silent and offline.
// Any number of processes may call it at once, and may be killed at any point.
func Ensure(ctx context.Context, needs Needs, progress io.Writer) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder to install %s in: %w", needs.Name, err)
	}
	sum := sha256.Sum256(fmt.Append(nil, needs.Packages, needs.PyPIOnly))
	home := filepath.Join(cache, "invariants", "python", fmt.Sprintf("%s-%x", strings.ToLower(needs.Name), sum[:4]))
	if python, ok := ready(ctx, home, needs); ok {
		return python, nil
	}
	if err := os.MkdirAll(home, 0o755); err != nil {
		return "", fmt.Errorf("cannot install %s (set XDG_CACHE_HOME to a folder that you can write to): %w", needs.Name, err)
	}

	lock := flock.New(home + ".lock")
	defer func() { _ = lock.Close() }()
	locked, err := lock.TryLock()
	if err == nil && !locked {
		fmt.Fprintf(progress, "Waiting for another invariants that is installing %s.\n", needs.Name)
		_, err = lock.TryLockContext(ctx, 200*time.Millisecond)
	}
	if err != nil {
		return "", err
	}
	python, ok := ready(ctx, home, needs)
	if ok || ctx.Err() != nil {
		return python, ctx.Err()
	}
	return install(ctx, home, needs, progress)
}

// readyLink points to the finished environment. Each attempt has a folder of its
// own, so an installer that outlives a killed launcher cannot damage the next.
const readyLink = "ready"

func ready(ctx context.Context, home string, needs Needs) (string, bool) {
	name, err := os.Readlink(filepath.Join(home, readyLink))
	python := interpreter(filepath.Join(home, name))
	return python, err == nil && holds(ctx, python, needs.Packages)
}

func interpreter(env string) string { return filepath.Join(env, "bin", "python") }

var packageName = regexp.MustCompile(`^[\w.-]+`)

// holds notices an environment whose Python was since upgraded or removed.
func holds(ctx context.Context, python string, packages []string) bool {
	args := []string{"-I", "-c", "import sys, importlib.metadata as m; [m.distribution(n) for n in sys.argv[1:]]"}
	for _, p := range packages {
		args = append(args, packageName.FindString(p))
	}
	return exec.CommandContext(ctx, python, args...).Run() == nil
}

func install(ctx context.Context, home string, needs Needs, progress io.Writer) (string, error) {
	leftovers, _ := os.ReadDir(home)
	for _, entry := range leftovers {
		_ = os.RemoveAll(filepath.Join(home, entry.Name())) // only wastes space if it stays
	}
	log, err := os.Create(filepath.Join(home, "install.log"))
	if err != nil {
		return "", err
	}
	defer func() { _ = log.Close() }()

	routes := findRoutes(ctx)
	for _, route := range routes {
		fmt.Fprintf(progress, "Installing %s with %s. This happens only once.\n", needs.Name, route.name)
		name := fmt.Sprintf("%s-%x", route.name, time.Now().UnixNano())
		env := filepath.Join(home, name)
		err := route.install(installer{ctx, log, progress}, env, needs)
		if err == nil && !holds(ctx, interpreter(env), needs.Packages) {
			err = errors.New("the packages are not there")
		}
		if err == nil {
			return interpreter(env), renameio.Symlink(name, filepath.Join(home, readyLink))
		}
		_ = os.RemoveAll(env)
		if ctx.Err() != nil {
			return "", ctx.Err()
		}
		fmt.Fprintf(progress, "  %s did not work: %v\n", route.name, err)
	}
	const tools = "Python " + oldest + " or later with venv (on Debian or Ubuntu: sudo apt install python3-venv; " +
		"on macOS: brew install python), or uv (https://docs.astral.sh/uv/), or micromamba"
	if len(routes) == 0 {
		return "", fmt.Errorf("installing %s needs %s; install one and try again", needs.Name, tools)
	}
	return "", fmt.Errorf("could not install %s (details in %s); it needs the internet once, and %s",
		needs.Name, log.Name(), tools)
}
