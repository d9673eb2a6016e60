package launcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// warmUp fetches and compiles what cells import, as their kernel would, so that
// the first cell is quick and no cell needs the network.
func warmUp(ctx context.Context, root string, env []string, builtin bool, out io.Writer) error {
	slow := time.AfterFunc(3*time.Second, func() {
		fmt.Fprintln(out, "Preparing the course's Go packages, so that the first cell is quick.")
	})
	defer slow.Stop()
	var err error
	if builtin {
		err = warmBuiltin(ctx, root)
	} else {
		err = warmGoNB(ctx, root, env)
	}
	switch {
	case err == nil:
		return nil
	case toolchain.IsFetchFailure(err.Error()):
		return fmt.Errorf("gonum/plot could not be downloaded (%s).\n"+
			"Connect to the internet and run this once more, or see \"With no network\" in %s",
			lastLine([]byte(err.Error())), filepath.Join(root, "docs", "install.md"))
	}
	return fmt.Errorf("the course's Go packages do not compile:\n%w", err)
}

// usual are the standard packages that the lessons use beyond those that the course imports.
var usual = []string{"flag", "math/big", "math/rand/v2"}

func patterns(root string) []string {
	patterns := slices.Clone(usual)
	for _, pattern := range toolchain.Packages {
		patterns = append(patterns, filepath.Join(root, pattern))
	}
	return patterns
}

func warmBuiltin(ctx context.Context, root string) error {
	session, err := engine.Open(root)
	if err != nil {
		return err
	}
	return errors.Join(session.Warm(ctx, patterns(root)), session.Close())
}

// warmGoNB works in a workspace like the one that a lesson's set-up cell makes.
func warmGoNB(ctx context.Context, root string, env []string) error {
	dir, err := os.MkdirTemp("", "invariants-warm-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	env = append(slices.Clip(env), "GOTMPDIR="+dir) // an interrupted build then leaves nothing behind
	for _, args := range [][]string{{"mod", "init", "cell"}, {"work", "init", ".", root}, append([]string{"build"}, patterns(root)...)} {
		cmd := toolchain.Command(ctx, dir, env, args...)
		if args[0] == "build" {
			cmd.Env = append(cmd.Env, "GOWORK="+filepath.Join(dir, "go.work"))
		}
		if text, err := cmd.CombinedOutput(); err != nil {
			return errors.New(cmp.Or(strings.TrimSpace(string(text)), err.Error()))
		}
	}
	return nil
}

// awaitWarmUp shows signs of life. It gives up on a slow download, which must
// not keep the lessons from being read.
func awaitWarmUp(done <-chan struct{}, out io.Writer) {
	for waited := 10; waited <= 120; waited += 10 {
		select {
		case <-done:
			return
		case <-time.After(10 * time.Second):
			fmt.Fprintf(out, "  %3d s  Go is fetching and compiling\n", waited)
		}
	}
	fmt.Fprintln(out, "Go will carry on in the background. Until it is done, cells will be slow.")
}
