package kernelspec

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

var systemDataDirs = []string{"/usr/local/share/jupyter", "/usr/share/jupyter"}

// userDataDir is the folder that `jupyter --data-dir` prints.
func userDataDir() (string, error) {
	if dir := os.Getenv("JUPYTER_DATA_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("XDG_DATA_HOME"); dir != "" && runtime.GOOS != "darwin" {
		return filepath.Join(dir, "jupyter"), nil
	}
	home, err := os.UserHomeDir()
	if runtime.GOOS == "darwin" {
		return filepath.Join(home, "Library", "Jupyter"), err
	}
	return filepath.Join(home, ".local", "share", "jupyter"), err
}

// dataDirs lists the folders where Jupyter looks for kernels, the winning one
// first. Only a Jupyter can say where its own environment is, so one on PATH is asked.
func dataDirs() []string {
	var paths struct{ Data []string }
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	if out, err := exec.CommandContext(ctx, "jupyter", "--paths", "--json").Output(); err == nil {
		_ = json.Unmarshal(out, &paths) // the standard folders below remain
	}
	dirs := append(filepath.SplitList(os.Getenv("JUPYTER_PATH")), paths.Data...)
	if user, err := userDataDir(); err == nil {
		dirs = append(dirs, user)
	}
	dirs = append(dirs, systemDataDirs...)
	return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "" })
}
