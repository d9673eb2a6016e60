package workcopy

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/engine/toolchain"
)

// A Misfit is a file of the user's that stops the course compiling.
type Misfit struct {
	Name     string
	InCourse bool   // the course has its own version of it
	Error    string // the compiler's first complaint
}

// IsSource reports whether one of a course's [Files] goes into the packages that cells import.
func IsSource(name string) bool {
	return name == "go.mod" || name == "go.sum" || path.Ext(name) == ".go" && (strings.HasPrefix(name, "internal/") ||
		slices.ContainsFunc(toolchain.Packages, func(pattern string) bool { return strings.HasPrefix("./"+name, strings.TrimSuffix(pattern, "...")) }))
}

// Misfits returns files of the user's without which the course in dir would
// compile, none of them needlessly. It changes nothing: it tries its guesses
// with the go command's overlay. If the cause is elsewhere, such as a missing
// Go or network, it returns none.
func Misfits(ctx context.Context, course fs.FS, dir string) []Misfit {
	dir, _ = filepath.Abs(dir)
	suspects := foreignSources(course, dir)
	if len(suspects) == 0 {
		return nil
	}
	settings, _, _ := toolchain.Settings(ctx, dir, os.Environ())
	t := trial{ctx, course, dir, append(os.Environ(), settings...)}
	if t.without(nil) == "" || t.without(suspects) != "" {
		return nil
	}
	// One file is most often enough. Otherwise put back as many as will go, in any order that works.
	aside := suspects
	if i := slices.IndexFunc(suspects, func(name string) bool { return t.without([]string{name}) == "" }); i >= 0 {
		aside = suspects[i : i+1]
	}
	for {
		var misfits []Misfit
		before := len(aside)
		for _, name := range aside {
			rest := slices.DeleteFunc(slices.Clone(aside), func(other string) bool { return other == name })
			if complaint := t.without(rest); complaint == "" {
				aside = rest
			} else {
				_, err := fs.Stat(course, name)
				misfits = append(misfits, Misfit{name, err == nil, complaint})
			}
		}
		if ctx.Err() != nil {
			return nil
		} else if len(aside) == before {
			return misfits
		}
	}
}

// foreignSources lists the source files in dir's copy of the course's packages that are not the course's own.
func foreignSources(course fs.FS, dir string) []string {
	names, _ := Files(os.DirFS(dir))
	return slices.DeleteFunc(names, func(name string) bool {
		if !IsSource(name) {
			return true
		}
		ours, _ := fs.ReadFile(course, name)
		theirs, _ := os.ReadFile(filepath.Join(dir, name))
		return string(ours) == string(theirs)
	})
}

type trial struct {
	ctx    context.Context
	course fs.FS
	dir    string
	env    []string
}

// without compiles the course as if some files were set aside and the course's
// own put back, and returns the first complaint, or "".
func (t trial) without(names []string) string {
	scratch, err := os.MkdirTemp("", "invariants-trial-")
	if err != nil {
		return err.Error()
	}
	defer os.RemoveAll(scratch) //nolint:errcheck
	replace := map[string]string{}
	for i, name := range names {
		replace[filepath.Join(t.dir, name)] = ""
		if content, err := fs.ReadFile(t.course, name); err == nil {
			stand := filepath.Join(scratch, strconv.Itoa(i))
			_ = os.WriteFile(stand, content, 0o600) // the build then fails, and nothing is blamed
			replace[filepath.Join(t.dir, name)] = stand
		}
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	_ = os.WriteFile(scratch+"/overlay.json", overlay, 0o600)
	args := slices.Concat([]string{"build", "-overlay", scratch + "/overlay.json"}, toolchain.QuickFlags, toolchain.Packages)
	out, err := toolchain.Command(t.ctx, t.dir, t.env, args...).CombinedOutput()
	if err == nil {
		return ""
	}
	for line := range strings.Lines(string(out)) {
		if !strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "go: downloading") && !strings.HasSuffix(line, "go.mod:\n") {
			return strings.TrimSpace(line)
		}
	}
	return err.Error()
}
