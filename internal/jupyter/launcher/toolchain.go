package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/invariants/invariants/internal/course/workcopy"
)

var goVersion = regexp.MustCompile(`\bgo1(\.\d+)+(rc\d+)?`)

// CheckGo says what to install unless the go on PATH can compile the course in root.
// A go that fetches a newer toolchain by itself is good enough.
func CheckGo(ctx context.Context, root string) error {
	need, err := neededGo()
	if err != nil {
		return err
	}
	advice := fmt.Sprintf("install Go %s or later from https://go.dev/dl/", strings.TrimPrefix(version.Lang(need), "go"))
	out, err := goCommand(ctx, root, nil, "version").CombinedOutput()
	have := goVersion.FindString(string(out))
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("cells are compiled by Go, and there is no go on PATH; %s", advice)
	case err != nil:
		return fmt.Errorf("the go on PATH cannot compile the course (%s); %s", lastLine(out), advice)
	case have != "" && version.Compare(have, need) < 0:
		return fmt.Errorf("the go on PATH is %s, which is too old; %s", have, advice)
	}
	return nil
}

// neededGo returns the version that the course's go.mod asks for, such as "go1.26.0".
func neededGo() (string, error) {
	text, err := fs.ReadFile(workcopy.Course(), "go.mod")
	if err != nil {
		return "", err
	}
	mod, err := modfile.ParseLax("go.mod", text, nil)
	if err != nil {
		return "", err
	}
	return "go" + mod.Go.Version, nil
}

// goEnvironment returns the environment for Jupyter and its kernels.
func goEnvironment(ctx context.Context, root string) ([]string, error) {
	if err := CheckGo(ctx, root); err != nil {
		return nil, err
	}
	// A lesson makes a workspace of its own, which GOWORK, GO111MODULE=off or
	// GOFLAGS=-mod=mod would defeat. The last setting of a name is the one that counts.
	env := append(os.Environ(), "GOWORK=", "GO111MODULE=on")
	var settings struct{ GOROOT, GOFLAGS string }
	out, err := goCommand(ctx, root, env, "env", "-json", "GOROOT", "GOFLAGS").Output()
	if err == nil {
		err = json.Unmarshal(out, &settings)
	}
	if err != nil {
		return nil, fmt.Errorf("`go env` failed in %s: %w", root, err)
	}
	if strings.Contains(settings.GOFLAGS, "-mod=") {
		env = append(env, "GOFLAGS="+settings.GOFLAGS+" -mod=readonly")
	}
	// Kernels work in temporary folders, where an older go would not switch to
	// the toolchain that go.mod asks for.
	return append(env, "PATH="+prepend(filepath.Join(settings.GOROOT, "bin"), os.Getenv("PATH"))), nil
}

func goCommand(ctx context.Context, dir string, env []string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env = dir, env
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 2 * time.Second
	return cmd
}

func lastLine(out []byte) string {
	text := strings.TrimSpace(string(out))
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}
