package launcher

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// warmUp fetches and compiles what cells import, so that the first cell is quick
// and no cell needs the network. It works in a workspace like the one that a
// lesson's set-up cell makes, so it fetches what a cell would and no more.
func warmUp(ctx context.Context, root string, env []string, out io.Writer) error {
	dir, err := os.MkdirTemp("", "invariants-warm-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	env = append(slices.Clip(env), "GOTMPDIR="+dir) // an interrupted build then leaves nothing behind
	slow := time.AfterFunc(3*time.Second, func() {
		fmt.Fprintln(out, "Preparing the course's Go packages, so that the first cell is quick.")
	})
	defer slow.Stop()

	build := []string{"build", "flag", "math/big", "math/rand/v2"}
	for _, folder := range []string{"notebooks/exercise", "plots", "solvers"} {
		build = append(build, filepath.Join(root, folder, "..."))
	}
	for _, args := range [][]string{{"mod", "init", "cell"}, {"work", "init", ".", root}, build} {
		text, err := goCommand(ctx, dir, env, args...).CombinedOutput()
		if err == nil {
			continue
		}
		if isFetchFailure(string(text)) {
			return fmt.Errorf("gonum/plot could not be downloaded (%s).\n"+
				"Connect to the internet and run this once more, or see \"With no network\" in %s",
				lastLine(text), filepath.Join(root, "docs", "install.md"))
		}
		return fmt.Errorf("the course's Go packages do not compile:\n%s", strings.TrimSpace(string(text)))
	}
	return nil
}

func isFetchFailure(output string) bool {
	return strings.Contains(output, "/@v/") || strings.Contains(output, "GOPROXY") ||
		strings.Contains(output, "verifying ")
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
