package launcher

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const loopback = "127.0.0.1"

// A server is a running JupyterLab.
type server struct {
	*session
	cmd    *exec.Cmd
	port   int
	exited chan struct{}
}

// start returns once JupyterLab answers.
func start(ctx context.Context, s *session, jupyterLab []string, port int) (*server, error) {
	for attempt := 1; ; attempt++ {
		srv := &server{session: s, exited: make(chan struct{})}
		if err := srv.spawn(jupyterLab, port); err != nil {
			return nil, fmt.Errorf("cannot start JupyterLab: %w", err)
		}
		err := srv.awaitAnswer(ctx)
		if err == nil {
			return srv, nil
		}
		srv.stop()
		// Jupyter finds a free port and binds it later. Another server can slip in between.
		if attempt == 3 || ctx.Err() != nil || !strings.Contains(srv.logTail(), "in use") {
			return nil, err
		}
	}
}

func (s *server) spawn(jupyterLab []string, port int) error {
	log, err := os.Create(s.logPath())
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	s.cmd = exec.Command(jupyterLab[0], slices.Concat(jupyterLab[1:], []string{
		"--no-browser", "--allow-root", "--ServerApp.ip=" + loopback, "--ServerApp.base_url=/",
		fmt.Sprint("--ServerApp.port=", port), "--ServerApp.root_dir=" + s.root,
	})...)
	s.cmd.Dir, s.cmd.Env = s.root, s.env
	s.cmd.Stdout, s.cmd.Stderr = log, log
	// In a group of its own it does not hear Ctrl-C, so it stops just once, by stop.
	s.cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	// jupyter_lab_config.py watches this pipe, which is never written to.
	if _, err := s.cmd.StdinPipe(); err != nil {
		return err
	}
	if err := s.cmd.Start(); err != nil {
		return err
	}
	go func() {
		_ = s.cmd.Wait() // ProcessState has the outcome
		close(s.exited)
	}()
	return nil
}

func (s *server) awaitAnswer(ctx context.Context) error {
	deadline := time.After(3 * time.Minute)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.exited:
			return fmt.Errorf("JupyterLab stopped while starting: %s", s.logTail())
		case <-deadline:
			return fmt.Errorf("JupyterLab did not answer in three minutes: %s", s.logTail())
		case <-time.After(50 * time.Millisecond):
		}
		if s.port = s.announcedPort(); s.port != 0 {
			if _, err := s.get(ctx, "api/status"); err == nil {
				return nil
			}
		}
	}
}

// announcedPort reads the file that `jupyter server list` reads, or returns 0.
func (s *server) announcedPort() int {
	var info struct{ Port int }
	entries, _ := os.ReadDir(s.runtimeDir())
	for _, entry := range entries {
		if ok, _ := filepath.Match("jpserver-*.json", entry.Name()); ok {
			text, _ := os.ReadFile(filepath.Join(s.runtimeDir(), entry.Name()))
			_ = json.Unmarshal(text, &info) // it may be half written
		}
	}
	return info.Port
}

func (s *server) url(path string) string {
	u := url.URL{Scheme: "http", Host: fmt.Sprint(loopback, ":", s.port), Path: path, RawQuery: "token=" + s.token}
	return u.String()
}

// link returns the address that opens a file, given its path under the root.
func (s *server) link(file string) string { return s.url("lab/tree/" + file) }

func (s *server) get(ctx context.Context, path string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url(path), nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return "", errors.New(response.Status)
	}
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// wait returns when ctx ends or the server does.
func (s *server) wait(ctx context.Context) error {
	select {
	case <-ctx.Done():
	case <-s.exited:
		if !s.cmd.ProcessState.Success() {
			return fmt.Errorf("JupyterLab stopped unexpectedly (%v): %s", s.cmd.ProcessState, s.logTail())
		}
	}
	return nil
}

// stop gives the server time to shut its kernels down, which takes five seconds at worst.
func (s *server) stop() {
	_ = s.cmd.Process.Signal(syscall.SIGTERM) // fails only if it has gone already
	select {
	case <-s.exited:
	case <-time.After(15 * time.Second):
		_ = syscall.Kill(-s.cmd.Process.Pid, syscall.SIGKILL)
		<-s.exited
	}
	_ = os.RemoveAll(s.runtimeDir())
}

func (s *server) logPath() string { return filepath.Join(s.dir, "server.log") }

// logTail returns the server's last words.
func (s *server) logTail() string {
	text, _ := os.ReadFile(s.logPath())
	lines := strings.Split(strings.TrimSpace(string(text)), "\n")
	return strings.Join(lines[max(0, len(lines)-2):], " ")
}
