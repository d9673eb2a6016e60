// Package wasm builds what a browser needs to run a course's cells, with the
// user's own Go. What takes long is kept in their cache folder.
package wasm

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/invariants/invariants/internal"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/engine"
	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/process"
	"github.com/invariants/invariants/internal/engine/toolchain"
	"github.com/invariants/invariants/internal/web"
)

// A Maker builds for one course, and must be closed.
type Maker struct {
	*engine.Workshop        // for that course's cells
	Version          string // of Go

	keeper   *process.Keeper
	dir      string // of the course
	env      []string
	root     string // of Go
	progress io.Writer

	saidSqueezing time.Time
}

// Open prepares to build for a course, which is in dir unless that is "". An error says why that cannot be done.
func Open(ctx context.Context, course fs.FS, dir string, progress io.Writer) (_ *Maker, err error) {
	if _, err := fs.Stat(course, "internal/display/direct.go"); err != nil {
		return nil, errors.New("this course's packages are too old to run in a browser; upgrade it with `invariants init`, or export the handouts again")
	}
	m := &Maker{dir: dir, progress: progress}
	if m.keeper, err = process.NewKeeper(); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			m.Close()
		}
	}()
	if dir == "" {
		m.dir = filepath.Join(m.keeper.Dir, "course")
		if err := os.CopyFS(m.dir, course); err != nil {
			return nil, err
		}
	}
	settings, version, err := toolchain.Settings(ctx, m.dir, os.Environ())
	if errors.Is(err, exec.ErrNotFound) {
		return nil, build.ErrNoGo
	} else if err != nil {
		return nil, err
	}
	m.env, m.Version = append(os.Environ(), settings...), version
	root, err := m.goCommand(ctx, m.dir, "wasip1", "env", "GOROOT")
	if m.root = strings.TrimSpace(root); err != nil {
		return nil, err
	}
	m.Workshop, err = engine.OpenWorkshop(m.dir, true)
	return m, err
}

// Close removes what was built, but for what the cache keeps.
func (m *Maker) Close() {
	if m.Workshop != nil {
		_ = m.Workshop.Close()
	}
	_ = m.keeper.Close()
	prune()
}

func (m *Maker) goCommand(ctx context.Context, dir, system string, args ...string) (string, error) {
	out, err := toolchain.Command(ctx, dir, append(slices.Clip(m.env), "GOOS="+system, "GOARCH=wasm", "GOTMPDIR="+m.keeper.Dir), args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		lines := strings.Split(strings.TrimSpace(string(exit.Stderr)), "\n")
		err = fmt.Errorf("go %s failed: %s", args[0], lines[len(lines)-1])
	}
	return string(out), err
}

// recipe is in the key of each program in the cache. Change it when they are to be made in another way.
const recipe = "joined"

// program builds a command, and tells progress while it does.
func (m *Maker) program(ctx context.Context, what, dir, system string, args ...string) ([]byte, error) {
	fmt.Fprintf(m.progress, "Building %s for the browser. This happens only once.\n", what)
	file, done := filepath.Join(m.keeper.Dir, "program"), make(chan error)
	go func() {
		_, err := m.goCommand(ctx, dir, system, slices.Concat([]string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}, args)...)
		done <- err
	}()
	for start := time.Now(); ; {
		select {
		case <-time.After(10 * time.Second):
			fmt.Fprintf(m.progress, "  %3.0f s\n", time.Since(start).Seconds())
		case err := <-done:
			if err != nil {
				return nil, err
			}
			program, err := os.ReadFile(file)
			return JoinData(program), err
		}
	}
}

// engineSource is a module with this program's own engine in it.
var engineSource = sync.OnceValue(func() map[string][]byte {
	files := map[string][]byte{}
	for prefix, from := range map[string]fs.FS{"": workcopy.Course(), "internal/": internal.Source} {
		_ = fs.WalkDir(from, ".", func(name string, entry fs.DirEntry, _ error) error { // they are embedded
			wanted := prefix != "" || strings.HasPrefix(name, "go.") || strings.HasPrefix(name, "internal/pipe/")
			if wanted && !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
				files[prefix+name], _ = fs.ReadFile(from, name)
			}
			return nil
		})
	}
	return files
})

// Parts are files for machine.js, by name, each compressed.
type Parts map[string][]byte

// Engine returns the parts that run "pages/player" or "lite/kernel" in a worker, and the licences of all that
// is in them and in the course's programs.
func (m *Maker) Engine(ctx context.Context, command string) (parts Parts, licences map[string][]byte, err error) {
	dir, pattern, name := filepath.Join(m.keeper.Dir, "engine"), "./internal/web/"+command, filepath.Base(command)
	for file, content := range engineSource() {
		if err := errors.Join(os.MkdirAll(filepath.Dir(filepath.Join(dir, file)), 0o700), os.WriteFile(filepath.Join(dir, file), content, 0o600)); err != nil {
			return nil, nil, err
		}
	}
	source, _ := json.Marshal(engineSource())
	const noInlining = "-gcflags=all=-l" // the engine mostly waits, and this makes it an eighth smaller
	program, err := cached(append(source, name+m.Version+recipe+noInlining...), func() ([]byte, error) {
		return m.program(ctx, "the "+name, dir, "js", noInlining, pattern)
	})
	if err != nil {
		return nil, nil, err
	}
	runtime, err := os.ReadFile(filepath.Join(m.root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, nil, fmt.Errorf("this installation of Go is not whole: %w", err)
	}
	workers, _ := json.Marshal(map[string]string{"runner": web.Script("machine/runner.js"), "engine": string(runtime) + web.Script("machine/engine.js")})
	licences, err = m.licences(ctx, map[string][]string{dir: {pattern}, m.dir: toolchain.Packages})
	return Parts{name: program, "workers": Pack(workers)}, licences, err
}

// licences returns Go's own, and in a second file those of the modules that some packages use, by folder.
func (m *Maker) licences(ctx context.Context, packages map[string][]string) (map[string][]byte, error) {
	texts := map[string]string{}
	for dir, patterns := range packages {
		modules, err := m.goCommand(ctx, dir, "js", append([]string{"list", "-e", "-deps", "-f={{with .Module}}{{.Path}} {{.Dir}}{{end}}"}, patterns...)...)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(modules) {
			module, home, _ := strings.Cut(strings.TrimSpace(line), " ")
			entries, _ := os.ReadDir(home)
			for _, entry := range entries {
				if text, err := os.ReadFile(filepath.Join(home, entry.Name())); err == nil && licenceName.MatchString(entry.Name()) {
					texts[module+", "+entry.Name()] = string(text)
				}
			}
		}
	}
	var all []byte
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		all = fmt.Appendf(all, "======== %s\n\n%s\n", name, texts[name])
	}
	// Some packagers move Go's own. The modules of golang.org/x have the same.
	own, _ := os.ReadFile(filepath.Join(m.root, "LICENSE"))
	return map[string][]byte{"LICENSE-Go.txt": []byte(cmp.Or(string(own), texts["golang.org/x/mod, LICENSE"])), "LICENSE-modules.txt": all}, nil
}

var licenceName = regexp.MustCompile(`(?i)^(?:licen[cs]e|copying)`)
