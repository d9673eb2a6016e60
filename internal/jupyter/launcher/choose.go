package launcher

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"strings"

	"github.com/invariants/invariants/internal/jupyter/python"
)

var (
	labNeeds = python.Needs{Name: "JupyterLab", Packages: []string{"jupyterlab>=4.3,<5", "jupyterlab_widgets>=3,<4", "anywidget>=0.9,<1"}}
	tooOld   = regexp.MustCompile(`^4\.[0-2]\.`)
)

// startBest starts the JupyterLab on PATH if it can show all that the kernel
// can, or else a private one. If that cannot be had, one with no boards will do.
func (l *Launcher) startBest(ctx context.Context, s *session, out io.Writer) (*server, error) {
	open := func(command ...string) (*server, error) {
		fmt.Fprintln(out, "Starting JupyterLab on", s.root)
		return start(ctx, s, command, l.options.Port)
	}
	program, _ := exec.LookPath("jupyter-lab")
	version, err := exec.CommandContext(ctx, program, "--version").Output()
	usable := err == nil && strings.HasPrefix(string(version), "4.")
	switch {
	case program == "" || ctx.Err() != nil:
	case !usable:
		fmt.Fprintf(out, "%s is not a working JupyterLab 4.\n", program)
	case l.builtin && tooOld.Match(version):
		fmt.Fprintf(out, "%s is older than 4.3, so it cannot show boards.\n", program)
	default:
		srv, err := open(program)
		if err != nil || !l.builtin || srv.hasWidgets(ctx) {
			return srv, err
		}
		srv.stop()
		fmt.Fprintf(out, "%s lacks anywidget or jupyterlab_widgets, so it cannot show boards.\n", program)
	}
	interpreter, err := "", errors.New("there is no working JupyterLab 4 on PATH, and --no-install forbids a private one")
	if !l.options.NoInstall {
		if usable {
			fmt.Fprintln(out, "The course will use a JupyterLab of its own. To keep to yours, add --no-install.")
		}
		if interpreter, err = python.Ensure(ctx, labNeeds, out); err == nil {
			return open(interpreter, "-I", "-m", "jupyterlab")
		}
	}
	if !usable || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), err)
	} else if !l.options.NoInstall {
		fmt.Fprintf(out, "That failed: %v.\n", err)
	}
	fmt.Fprintln(out, "Boards will be static pictures. For live ones, give your Python jupyterlab 4.3 or later, anywidget and jupyterlab_widgets.")
	return open(program)
}

// hasWidgets reports whether the server's page loads the two extensions that boards need.
func (s *server) hasWidgets(ctx context.Context) bool {
	page, err := s.get(ctx, "lab")
	return err != nil || strings.Contains(page, "@jupyter-widgets/jupyterlab-manager") && strings.Contains(page, `"anywidget"`)
}
