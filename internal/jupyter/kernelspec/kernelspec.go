// Package kernelspec finds and writes the Jupyter kernel named gonb, which the
// lessons ask for. That name may mean real GoNB or the built-in kernel.
package kernelspec

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/google/renameio/v2"
)

// Spec is the content of a kernel.json file.
type Spec struct {
	Argv          []string          `json:"argv"`
	DisplayName   string            `json:"display_name"`
	Language      string            `json:"language"`
	InterruptMode string            `json:"interrupt_mode,omitempty"`
	Env           map[string]string `json:"env,omitempty"`
}

const connectionFile = "{connection_file}"

// Builtin describes the kernel inside the given invariants binary.
func Builtin(binary string) Spec {
	return Spec{
		Argv:        []string{binary, "kernel", connectionFile},
		DisplayName: "Go (Invariants built-in)",
		Language:    "go",
	}
}

// GoNB describes real GoNB, given the path of its program.
func GoNB(program string) Spec {
	return Spec{
		Argv:        []string{program, "--kernel", connectionFile},
		DisplayName: "Go (gonb)",
		Language:    "go",
	}
}

// isBuiltin goes by the command line, since the binary may have any name.
func (s Spec) isBuiltin() bool {
	return len(s.Argv) == 3 && s.Argv[1] == "kernel" && s.Argv[2] == connectionFile
}

// folder is where a Jupyter data folder keeps the kernel.
func folder(dataDir string) string { return filepath.Join(dataDir, "kernels", "gonb") }

// Write registers the kernel in a Jupyter data folder, replacing any that is there.
func (s Spec) Write(dataDir string) error {
	text, err := json.MarshalIndent(s, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder(dataDir), 0o755); err != nil {
		return err
	}
	return renameio.WriteFile(filepath.Join(folder(dataDir), "kernel.json"), append(text, '\n'), 0o644)
}

func read(dataDir string) (Spec, error) {
	var s Spec
	text, err := os.ReadFile(filepath.Join(folder(dataDir), "kernel.json"))
	if err != nil {
		return s, err
	}
	err = json.Unmarshal(text, &s)
	for i, arg := range s.Argv {
		s.Argv[i] = strings.ReplaceAll(arg, "{resource_dir}", folder(dataDir))
	}
	return s, err
}

// FindGoNB returns the user's own GoNB: the first that is registered with
// Jupyter and whose program still exists, or else a gonb on PATH.
func FindGoNB() (Spec, bool) {
	for _, dir := range dataDirs() {
		if s, err := read(dir); err == nil && len(s.Argv) > 0 && !s.isBuiltin() {
			if _, err := exec.LookPath(s.Argv[0]); err == nil {
				return s, true
			}
		}
	}
	program, err := exec.LookPath("gonb")
	return GoNB(program), err == nil
}

// Install registers the built-in kernel for this user or, given a prefix, for
// everyone who runs the Jupyter installed there. It returns the kernel's folder.
// It refuses to replace any other kernel named gonb, and to hide one behind the
// user's own folder.
func Install(binary, prefix string) (string, error) {
	target, err := userDataDir()
	var guarded []string
	if prefix == "" {
		guarded = dataDirs()
	} else {
		target, err = filepath.Abs(filepath.Join(prefix, "share", "jupyter"))
		guarded = []string{target}
	}
	if err != nil {
		return "", err
	}
	for _, dir := range guarded {
		s, err := read(dir)
		if _, unreadable := errors.AsType[*fs.PathError](err); !unreadable && !s.isBuiltin() {
			return "", fmt.Errorf("GoNB is already registered in %s and runs the lessons, so nothing was changed; "+
				"to use the built-in kernel for one session, run `invariants lab --kernel builtin`", folder(dir))
		}
	}
	if err := install(binary, target); err != nil {
		return "", fmt.Errorf("cannot register the kernel: %w", err)
	}
	return folder(target), nil
}

func install(binary, dataDir string) error {
	// `go run` leaves its program where Go will soon delete it, so keep a copy.
	if strings.Contains(binary, string(filepath.Separator)+"go-build") {
		program, err := os.ReadFile(binary)
		if err != nil {
			return err
		}
		if err := os.MkdirAll(folder(dataDir), 0o755); err != nil {
			return err
		}
		binary = filepath.Join(folder(dataDir), "invariants")
		if err := renameio.WriteFile(binary, program, 0o755); err != nil {
			return err
		}
	}
	s := Builtin(binary)
	// A hub or a desktop icon starts Jupyter without the shell's PATH.
	if goTool, err := exec.LookPath("go"); err == nil {
		s.Env = map[string]string{"PATH": "${PATH}:" + strings.ReplaceAll(filepath.Dir(goTool), "$", "$$")}
	}
	return s.Write(dataDir)
}
