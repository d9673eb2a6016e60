// Package launcher opens a course folder in JupyterLab, with nothing to set up first.
package launcher

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/invariants/invariants/internal/jupyter/kernelspec"
)

// DefaultPort is Jupyter's usual port.
const DefaultPort = 8888

// Options are the user's choices.
type Options struct {
	Kernel    string // "auto", "gonb" or "builtin"
	Port      int    // if it is taken, another is used; 0 means any
	NoBrowser bool
	NoInstall bool // the JupyterLab on PATH is used even if it cannot show boards
}

// A Launcher holds options that were checked, and the tools that they need.
type Launcher struct {
	options Options
	kernel  kernelspec.Spec
	builtin bool
}

// New refuses options that cannot work, before anything is written or installed.
func New(options Options) (*Launcher, error) {
	if options.Port < 0 || options.Port > 65535 {
		return nil, fmt.Errorf("--port must be between 0 and 65535, not %d", options.Port)
	}
	switch options.Kernel {
	case "auto", "gonb":
		if kernel, ok := kernelspec.FindGoNB(); ok {
			return &Launcher{options, kernel, false}, nil
		}
		if options.Kernel == "gonb" {
			return nil, errors.New("GoNB is neither on PATH nor registered with Jupyter; " +
				"install it (https://github.com/janpfeifer/gonb#installation), or leave out --kernel gonb")
		}
	case "builtin":
	default:
		return nil, fmt.Errorf("--kernel must be auto, gonb or builtin, not %q", options.Kernel)
	}
	binary, err := os.Executable()
	return &Launcher{options, kernelspec.Builtin(binary), true}, err
}

// Run serves the course folder root until ctx ends or the user shuts JupyterLab
// down, and keeps the user informed on out. Either way of stopping is no error.
func (l *Launcher) Run(ctx context.Context, root string, out io.Writer) error {
	out = &lockedWriter{w: out}
	err := l.run(ctx, root, out)
	if ctx.Err() != nil || err == nil {
		fmt.Fprintln(out, "\nStopped.")
		return nil
	}
	return err
}

func (l *Launcher) run(ctx context.Context, root string, out io.Writer) error {
	env, err := goEnvironment(ctx, root)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	warm := make(chan struct{})
	go func() {
		defer close(warm)
		if err := warmUp(ctx, root, env, l.builtin, out); err != nil && ctx.Err() == nil {
			fmt.Fprintf(out, "The lessons can be read, but their cells may not run: %v\n", err)
		}
	}()
	defer func() { cancel(); <-warm }()

	s, err := newSession(root, env, l.kernel)
	if err != nil {
		return err
	}
	defer s.remove()
	server, err := l.startBest(ctx, s, out)
	if err != nil {
		return err
	}
	defer server.stop()

	awaitWarmUp(warm, out)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	l.printNotes(server, out)
	url := server.link(firstLesson(root))
	fmt.Fprintf(out, "\nThe course is open at\n\n    %s\n\nPress Ctrl-C here to stop.\n", url)
	if !l.options.NoBrowser && !openBrowser(url) {
		fmt.Fprintln(out, "No browser was found, so copy that address into one.")
	}
	return server.wait(ctx)
}

// printNotes tells the user what differs from the usual.
func (l *Launcher) printNotes(server *server, out io.Writer) {
	if port := l.options.Port; port != 0 && port != server.port {
		fmt.Fprintf(out, "Port %d is taken, so this is port %d.\n", port, server.port)
	}
	if l.builtin {
		fmt.Fprintln(out, "Using the built-in kernel.")
	} else {
		fmt.Fprintf(out, "Using your own GoNB (%s), on which boards and sliders will be static pictures. For live ones, start again with --kernel builtin.\n", l.kernel.Argv[0])
	}
}

// firstLesson returns a path under root, which is a folder's if there is no lesson.
func firstLesson(root string) string {
	lessons, _ := fs.Glob(os.DirFS(root), "notebooks/[0-9][0-9]-*.ipynb")
	if len(lessons) == 0 {
		return "notebooks"
	}
	// A copy such as 00-start-here-Copy1.ipynb sorts before its original.
	first := lessons[0]
	for _, lesson := range lessons {
		if strings.HasPrefix(first, strings.TrimSuffix(lesson, ".ipynb")) {
			first = lesson
		}
	}
	return first
}

// A lockedWriter lets the warm-up and the installer report at once.
type lockedWriter struct {
	mu sync.Mutex
	w  io.Writer
}

func (l *lockedWriter) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.w.Write(p)
}
