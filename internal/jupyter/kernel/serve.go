//go:build !js

package kernel

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"strconv"
	"sync"
	"syscall"
	"time"

	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/jupyter/widgets"
	"github.com/invariants/invariants/internal/jupyter/wire"
)

// Serve runs a kernel in the current folder until it is shut down, sent SIGTERM
// or SIGHUP, or orphaned. SIGINT interrupts the running cell.
func Serve(ctx context.Context, connectionFile string) (err error) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGPIPE) // the log's reader may die first
	defer signal.Stop(interrupts)
	ctx, release := signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
	defer release()

	connection, err := wire.ReadConnection(connectionFile)
	if err != nil {
		return err
	}
	k := &kernel{cancel: func() {}}
	if k.server, err = wire.Listen(connection); err != nil {
		return err
	}
	defer k.server.Close()
	if k.session, err = engine.Open("."); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, k.session.Close()) }()
	k.session.Notebook = notebookPath()
	k.session.Unnamed = k.session.Notebook == ""
	k.widgets = widgets.NewManager(k.paced)
	defer k.controls.Close()

	ctx, k.stop = context.WithCancel(ctx)
	var control sync.WaitGroup
	control.Go(func() { k.serveControl(ctx, interrupts) })
	k.serveShell(ctx)
	control.Wait()
	return nil
}

// notebookPath returns the file that Jupyter says this kernel is for, or "".
// Some servers give it from their own root, but all start the kernel beside it.
func notebookPath() string {
	path := os.Getenv("JPY_SESSION_NAME")
	if path != "" && !filepath.IsAbs(path) {
		return filepath.Base(path)
	}
	return path
}

// serveControl does all that must not wait for a cell.
func (k *kernel) serveControl(ctx context.Context, interrupts <-chan os.Signal) {
	orphaned, check := watchParent(), time.Tick(500*time.Millisecond)
	for {
		select {
		case request := <-k.server.Control:
			k.handle(ctx, request, controlHandlers)
		case sig := <-interrupts:
			if sig == os.Interrupt {
				k.interrupt()
			}
		case <-check:
			if orphaned() {
				k.stop()
			}
		case <-ctx.Done():
			return
		}
	}
}

// watchParent returns a test of whether the Jupyter that started the kernel has gone.
func watchParent() (gone func() bool) {
	parent, _ := strconv.Atoi(os.Getenv("JPY_PARENT_PID"))
	missing := func() bool { return errors.Is(syscall.Kill(parent, 0), syscall.ESRCH) }
	switch {
	case parent > 1 && parent == os.Getppid():
		return func() bool { return os.Getppid() != parent } // true of a zombie too
	case parent > 1 && !missing():
		return missing
	}
	return func() bool { return false } // none was named, or it is outside this container
}
