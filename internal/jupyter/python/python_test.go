package python

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"
)

// These tests use stand-ins, to be quick and offline. The real tools are tried
// in tests/test_launcher_routes.py.
const (
	// conda is called as: create --yes --prefix ENV ...
	goodConda = `echo >> "$0.calls"; mkdir -p "$4/bin" && echo '#!/bin/sh' > "$4/bin/python" && chmod +x "$4/bin/python"`
	silentUV  = `[ "$1" = venv ] || sleep 600`
)

var needs = Needs{Name: "Lab", Packages: []string{"lab>=4,<5"}}

// machineWith returns the only folder on PATH, which holds the given scripts.
func machineWith(t *testing.T, scripts map[string]string) string {
	bin := t.TempDir()
	for name, script := range scripts {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\nPATH=/bin:/usr/bin\n"+script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", bin)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", "")
	return bin
}

func wantInstalls(t *testing.T, bin string, want int) {
	t.Helper()
	if calls, _ := os.ReadFile(filepath.Join(bin, "conda.calls")); len(calls) != want {
		t.Errorf("installed %d times, want %d", len(calls), want)
	}
}

func TestEachFailureFallsThroughToTheNextRoute(t *testing.T) {
	defer func(limit time.Duration) { probeLimit = limit }(probeLimit)
	probeLimit = 100 * time.Millisecond
	machineWith(t, map[string]string{
		"uv":         silentUV,
		"python3":    `[ "$2" = -c ]`,
		"micromamba": "echo no such channel; exit 1",
		"mamba":      "exit 0",
		"conda":      goodConda,
	})
	var progress strings.Builder
	if _, err := Ensure(t.Context(), needs, &progress); err != nil {
		t.Fatal(err)
	}
	rest := progress.String()
	for _, want := range []string{
		"uv did not work: its package index does not answer",
		"pip did not work: this Python cannot make a virtual environment",
		"micromamba did not work: no such channel",
		"mamba did not work: the packages are not there",
		"Installing Lab with conda",
	} {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("%q is missing or out of order in:\n%s", want, &progress)
		}
	}
}

func TestManyCallersInstallOnceAndABrokenEnvironmentIsRemade(t *testing.T) {
	bin := machineWith(t, map[string]string{"conda": goodConda})
	var callers errgroup.Group
	for range 4 {
		callers.Go(func() error {
			_, err := Ensure(t.Context(), needs, io.Discard)
			return err
		})
	}
	if err := callers.Wait(); err != nil {
		t.Fatal(err)
	}
	python, _ := Ensure(t.Context(), needs, io.Discard)
	wantInstalls(t, bin, 1)

	if err := os.Remove(python); err != nil {
		t.Fatal(err)
	}
	if _, err := Ensure(t.Context(), needs, io.Discard); err != nil {
		t.Fatal(err)
	}
	wantInstalls(t, bin, 2)
}

func TestCancellingTriesNoFurtherRoute(t *testing.T) {
	bin := machineWith(t, map[string]string{"uv": silentUV, "conda": goodConda})
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := Ensure(ctx, needs, io.Discard); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	wantInstalls(t, bin, 0)
}
