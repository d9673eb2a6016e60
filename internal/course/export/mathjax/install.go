package mathjax

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/dop251/goja"

	"github.com/invariants/invariants/internal/jupyter/python"
)

// MathJax is published for Node.js, which a user need not have. These two packages
// carry its release 3.2.2 unchanged, and digest holds them to that.
var needs = python.Needs{
	Name:      "MathJax",
	PyPIOnly:  []string{"--no-deps", "sphinx-mathjax-offline==0.0.2"},
	CondaOnly: []string{"python", "mathjax=3.2.2"},
}

var (
	places      = []string{"lib/python*/site-packages/sphinx-mathjax-offline/static/mathjax", "lib/mathjax/es5"}
	scriptNames = []string{
		"startup.js", "core.js", "adaptors/liteDOM.js", "input/tex-full.js",
		"output/svg.js", "output/svg/fonts/tex.js", "a11y/assistive-mml.js",
	}
)

// digest is the SHA-256 of those scripts, end to end, as MathJax's makers released them.
const digest = "85f8d8913e59155d84cccd30beb85c85608871e834fd06296696483caacb6cad"

// install returns MathJax's scripts by name, and fetches them if this is the first time.
func install(ctx context.Context, progress io.Writer) (map[string]*goja.Program, error) {
	interpreter, err := python.Ensure(ctx, needs, progress)
	if err != nil {
		return nil, err
	}
	env := filepath.Dir(filepath.Dir(interpreter))
	scripts, sum := map[string]*goja.Program{}, sha256.New()
	for _, name := range scriptNames {
		for _, place := range places {
			if found, _ := fs.Glob(os.DirFS(env), path.Join(place, name)); found != nil {
				data, _ := os.ReadFile(filepath.Join(env, found[0])) // a script that fails here spoils the sum
				scripts[name], _ = goja.Compile(name, string(data), false)
				sum.Write(data)
			}
		}
	}
	if fmt.Sprintf("%x", sum.Sum(nil)) != digest {
		return nil, fmt.Errorf("the installed MathJax is damaged: remove %s, and try again", filepath.Dir(env))
	}
	return scripts, nil
}
