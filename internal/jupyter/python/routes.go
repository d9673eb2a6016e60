package python

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
)

// oldest is the oldest Python that will do. It is the one that macOS supplies.
const oldest = "3.9"

// probePackage is small, and Jupyter needs it anyway. Fetching it first, in a
// short time and with no retries, finds an index that is out of reach, while the
// real download keeps the patience that a slow network needs.
const probePackage = "traitlets"

// A route is one way to make an environment in a folder that does not exist yet.
type route struct {
	name    string
	install func(in installer, env string, needs Needs) error
}

// findRoutes lists the routes whose tool is on PATH, the quickest first.
func findRoutes(ctx context.Context) []route {
	var routes []route
	if _, err := exec.LookPath("uv"); err == nil {
		routes = append(routes, route{"uv", withUV})
	}
	if python, ok := findPython(ctx); ok {
		routes = append(routes, route{"pip", withPip(python)})
	}
	for _, tool := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(tool); err == nil {
			routes = append(routes, route{tool, withConda(tool)})
		}
	}
	return routes
}

func findPython(ctx context.Context) (string, bool) {
	newEnough := "import sys; sys.exit(sys.version_info < (" + strings.ReplaceAll(oldest, ".", ", ") + "))"
	for _, suffix := range []string{"3", "", "3.14", "3.13", "3.12", "3.11", "3.10", "3.9"} {
		if exec.CommandContext(ctx, "python"+suffix, "-I", "-c", newEnough).Run() == nil {
			return "python" + suffix, true
		}
	}
	return "", false
}

func withUV(in installer, env string, needs Needs) error {
	if err := in.run(nil, "uv", "venv", "--no-project", "--python", ">="+oldest, env); err != nil {
		return err
	}
	add := []string{"uv", "pip", "install", "--python", interpreter(env)}
	if err := in.probe([]string{"UV_HTTP_RETRIES=0"}, append(add, probePackage)...); err != nil {
		return err
	}
	return in.run(nil, slices.Concat(add, needs.Packages, needs.PyPIOnly)...)
}

func withPip(python string) func(installer, string, Needs) error {
	return func(in installer, env string, needs Needs) error {
		pip := []string{interpreter(env), "-I", "-m", "pip"}
		if in.run(nil, python, "-I", "-m", "venv", env) != nil {
			// Debian packages pip and venv's copy of it apart. Either will do.
			pip = []string{python, "-m", "pip", "--python", interpreter(env)}
			if in.run(nil, python, "-I", "-m", "venv", "--clear", "--without-pip", env) != nil ||
				in.run(nil, append(pip, "--version")...) != nil {
				return errors.New("this Python cannot make a virtual environment with pip in it")
			}
		}
		settings := []string{"PIP_USER=0", "PIP_NO_INPUT=1", "PIP_DISABLE_PIP_VERSION_CHECK=1"}
		if err := in.probe(settings, append(pip, "install", "--retries", "0", probePackage)...); err != nil {
			return err
		}
		add := []string{"install", "--prefer-binary", "--progress-bar", "off", "--timeout", "30"}
		return in.run(settings, slices.Concat(pip, add, needs.Packages, needs.PyPIOnly)...)
	}
}

// withConda has no probe: a channel's index is itself a long download.
func withConda(tool string) func(installer, string, Needs) error {
	return func(in installer, env string, needs Needs) error {
		settings := []string{
			"CONDA_REMOTE_CONNECT_TIMEOUT_SECS=10", "CONDA_REMOTE_MAX_RETRIES=1",
			"MAMBA_REMOTE_CONNECT_TIMEOUT_SECS=10",
		}
		create := []string{tool, "create", "--yes", "--prefix", env, "--override-channels", "--channel", "conda-forge"}
		return in.run(settings, slices.Concat(create, needs.Packages, needs.CondaOnly)...)
	}
}
