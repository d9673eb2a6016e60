package launcher

import (
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/jupyter/kernelspec"
)

//go:embed jupyter_lab_config.py
var labConfig []byte

// A session is the private world of one server. Its temporary folder comes first
// on Jupyter's paths, with the course's settings and the chosen kernel. What
// JupyterLab saves, such as the theme and the open tabs, goes to the cache folder.
// So the user's own Jupyter settings are neither read nor written.
type session struct {
	root  string
	dir   string
	token string
	env   []string
}

func newSession(root string, env []string, kernel kernelspec.Spec) (*session, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, fmt.Errorf("there is no cache folder for JupyterLab's settings: %w", err)
	}
	saved := filepath.Join(cache, "invariants", "jupyter")
	if err := os.MkdirAll(saved, 0o700); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "invariants-lab-")
	if err != nil {
		return nil, err
	}
	s := &session{root: root, dir: dir, token: strings.ToLower(rand.Text())}
	tabs := fmt.Sprintf("%.8x", sha256.Sum256([]byte(root)))
	s.env = slices.Concat(env, []string{
		"JUPYTER_PATH=" + prepend(dir, os.Getenv("JUPYTER_PATH")),
		"JUPYTER_CONFIG_PATH=" + dir,
		"JUPYTER_CONFIG_DIR=" + saved,
		"JUPYTER_RUNTIME_DIR=" + s.runtimeDir(),
		"JUPYTERLAB_SETTINGS_DIR=" + filepath.Join(saved, "settings"),
		"JUPYTERLAB_WORKSPACES_DIR=" + filepath.Join(saved, "workspaces", tabs),
		"JUPYTER_TOKEN=" + s.token,
	})
	if err := s.fill(kernel); err != nil {
		s.remove()
		return nil, err
	}
	return s, nil
}

func (s *session) fill(kernel kernelspec.Spec) error {
	settings, err := fs.Sub(workcopy.Course(), "jupyter")
	if err != nil {
		return err
	}
	if err := os.CopyFS(s.dir, settings); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(s.dir, "jupyter_lab_config.py"), labConfig, 0o600); err != nil {
		return err
	}
	return kernel.Write(s.dir)
}

func (s *session) runtimeDir() string { return filepath.Join(s.dir, "runtime") }

func (s *session) remove() { _ = os.RemoveAll(s.dir) }

// prepend puts a folder first in a list such as PATH.
func prepend(dir, list string) string {
	if list == "" {
		return dir
	}
	return dir + string(os.PathListSeparator) + list
}
