package launcher

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// The launcher as a whole is tested with a real JupyterLab, in tests/test_launcher.py.

func put(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestCheckGo(t *testing.T) {
	for script, want := range map[string]string{
		"echo go version go1.9.7 linux/amd64":                                   "is go1.9.7, which is too old; install Go 1.",
		"echo 'go: download go1.99.0: toolchain not available' >&2; exit 1":     "toolchain not available); install Go 1.",
		"echo go: downloading go1.99.0 >&2; echo go version go1.99.0 js/wasm":   "",
		"echo go version devel go1.100-0123abc Mon Jan 1 00:00:00 darwin/arm64": "",
	} {
		bin := t.TempDir()
		put(t, filepath.Join(bin, "go"), "#!/bin/sh\n"+script)
		t.Setenv("PATH", bin)
		err := CheckGo(t.Context(), bin)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", script, err, want)
		}
	}
}

func TestFirstLessonIsNotAStudentsCopy(t *testing.T) {
	root := filepath.Join(t.TempDir(), "course [2]")
	for _, name := range []string{"0.ipynb", "00-start-Copy1.ipynb", "00-start.ipynb", "01-nim.ipynb"} {
		put(t, filepath.Join(root, "notebooks", name), "")
	}
	if got := firstLesson(root); got != "notebooks/00-start.ipynb" {
		t.Errorf("got %s", got)
	}
}

func TestBrowserVariable(t *testing.T) {
	spaced := filepath.Join(t.TempDir(), "My Browser")
	put(t, spaced, "")
	t.Setenv("BROWSER", "firefox --new-tab:chrome --app=%s --x:"+spaced)
	want := [][]string{{"firefox", "--new-tab", "URL"}, {"chrome", "--app=URL", "--x"}, {spaced, "URL"}}
	if got := browserCommands("URL")[:3]; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
