//go:build !js

package process

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// Keeper owns a temporary folder and the processes started through it.
//
// Each process leads a new process group, so that it can be stopped with its
// descendants. That hides it from the signals which end this process, and
// SIGKILL leaves no chance to tidy up. So a guard, a second copy of this
// executable, is told of each group on a pipe. When the pipe closes it kills
// the groups and removes the folder.
type Keeper struct {
	Dir   string
	lock  *os.File
	guard *exec.Cmd
	tell  io.WriteCloser
}

const (
	dirPrefix = "invariants-session-"
	guardName = "invariants-guard" // the guard's os.Args[0]
)

// Any executable that can make a Keeper can be its guard, test binaries included.
func init() {
	if len(os.Args) == 2 && os.Args[0] == guardName && strings.HasPrefix(filepath.Base(os.Args[1]), dirPrefix) {
		guard(os.Args[1])
		os.Exit(0)
	}
}

// NewKeeper makes the folder and starts the guard. It also removes the folders
// of this user's sessions that died together with their guards.
func NewKeeper() (*Keeper, error) {
	sweep()
	k := &Keeper{}
	if err := k.makeDir(); err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	if err := k.startGuard(); err != nil {
		_ = k.Close()
		return nil, fmt.Errorf("cannot start the process that tidies up after cells: %w", err)
	}
	return k, nil
}

// makeDir locks the folder before giving it the name that sweep looks for.
func (k *Keeper) makeDir() error {
	dir, err := os.MkdirTemp("", "."+dirPrefix)
	if err != nil {
		return err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return err
	}
	k.Dir = filepath.Join(filepath.Dir(dir), filepath.Base(dir)[1:])
	k.lock = lockDir(dir) // nil where the file system has no locks, and then no sweep can lock it either
	return os.Rename(dir, k.Dir)
}

func (k *Keeper) startGuard() error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := &exec.Cmd{Path: self, Args: []string{guardName, k.Dir}, Dir: "/", SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if k.tell, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	k.guard = cmd
	return nil
}

// Close kills whatever still runs and removes the folder.
func (k *Keeper) Close() error {
	if k.guard != nil {
		_ = k.tell.Close()
		_ = k.guard.Wait()
	}
	defer k.lock.Close() //nolint:errcheck // a folder, open only for its lock
	return os.RemoveAll(k.Dir)
}

// Keep returns a name for a built program that outlasts later builds, until it is released.
func (k *Keeper) Keep(exe string) (kept string, release func(), err error) {
	dir, err := os.MkdirTemp(k.Dir, "kept")
	if err != nil {
		return "", nil, err
	}
	kept = filepath.Join(dir, "program")
	if err = os.Link(exe, kept); err != nil { // not every file system has hard links
		var content []byte
		if content, err = os.ReadFile(exe); err == nil {
			err = os.WriteFile(kept, content, 0o700)
		}
	}
	return kept, func() { _ = os.RemoveAll(dir) }, err
}

func guard(dir string) {
	signal.Ignore(os.Interrupt) // VS Code's Stop button sends it to all of a kernel's descendants
	told := make(chan int)
	go func() {
		defer close(told)
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			if group, err := strconv.Atoi(lines.Text()); err == nil && group > 1 {
				told <- group
			}
		}
	}()
	var groups []int
	for open := true; open; {
		var check <-chan time.Time
		if len(groups) > 0 {
			check = time.After(time.Second)
		}
		select {
		case group, ok := <-told:
			if open = ok; ok {
				groups = append(groups, group)
			}
		case <-check:
		}
		// Forget an empty group before its number can pass to a stranger.
		groups = slices.DeleteFunc(groups, func(group int) bool { return syscall.Kill(-group, 0) != nil })
	}
	signalGroups(withDescendants(groups), syscall.SIGKILL)
	for range 20 { // a dying compiler may still be writing there
		if os.RemoveAll(dir) == nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

func sweep() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), dirPrefix) {
			continue
		}
		if info, err := entry.Info(); err != nil || int(info.Sys().(*syscall.Stat_t).Uid) != os.Getuid() {
			continue
		}
		dir := filepath.Join(os.TempDir(), entry.Name())
		if lock := lockDir(dir); lock != nil {
			_ = os.RemoveAll(dir)
			_ = lock.Close()
		}
	}
}

// lockDir returns the folder, open and locked, or nil.
func lockDir(dir string) *os.File {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	if syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		_ = f.Close()
		return nil
	}
	return f
}
