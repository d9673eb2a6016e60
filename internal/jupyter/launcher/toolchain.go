package launcher

import (
	"context"
	"errors"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// CheckGo says what to install unless the go on PATH can compile the course in root.
// A go that fetches a newer toolchain by itself is good enough.
func CheckGo(ctx context.Context, root string) error {
	need, err := neededGo()
	if err != nil {
		return err
	}
	advice := fmt.Sprintf("install Go %s or later from https://go.dev/dl/", strings.TrimPrefix(version.Lang(need), "go"))
	out, err := toolchain.Command(ctx, root, os.Environ(), "version").CombinedOutput()
	have := toolchain.Version(string(out))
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
	settings, _, err := toolchain.Settings(ctx, root, os.Environ())
	return append(os.Environ(), settings...), err
}

func lastLine(out []byte) string {
	text := strings.TrimSpace(string(out))
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:])
}
