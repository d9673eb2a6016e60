package kernelspec

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// emptyMachine returns the user's data folder and one on JUPYTER_PATH.
func emptyMachine(t *testing.T) (user, other string) {
	user, other = t.TempDir(), t.TempDir()
	t.Setenv("JUPYTER_DATA_DIR", user)
	t.Setenv("JUPYTER_PATH", other)
	t.Setenv("PATH", t.TempDir())
	system := systemDataDirs
	systemDataDirs = nil
	t.Cleanup(func() { systemDataDirs = system })
	return user, other
}

func program(t *testing.T, path string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte("#!/bin/sh\n"), 0o755))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestInstallReplacesOnlyItself(t *testing.T) {
	user, _ := emptyMachine(t)
	prefix := t.TempDir()
	for prefix, dataDir := range map[string]string{"": user, prefix: filepath.Join(prefix, "share", "jupyter")} {
		for _, binary := range []string{"/old/invariants", "/new/course"} {
			_, err := Install(binary, prefix)
			must(t, err)
			if got, err := read(dataDir); err != nil || !reflect.DeepEqual(got, Builtin(binary)) {
				t.Errorf("got %+v, %v", got, err)
			}
		}
		must(t, GoNB("/bin/gonb").Write(dataDir))
		_, err := Install("/new/course", prefix)
		got, _ := read(dataDir)
		if err == nil || !strings.Contains(err.Error(), dataDir) || !reflect.DeepEqual(got, GoNB("/bin/gonb")) {
			t.Errorf("over GoNB: left %+v, with error %v", got, err)
		}
	}
}

func TestInstallDoesNotHideGoNB(t *testing.T) {
	_, other := emptyMachine(t)
	must(t, GoNB("/bin/gonb").Write(other))
	if _, err := Install("/bin/invariants", ""); err == nil || !strings.Contains(err.Error(), other) {
		t.Errorf("got %v, want a refusal that names %s", err, other)
	}
}

func TestInstallOutlivesGoRun(t *testing.T) {
	user, _ := emptyMachine(t)
	binary := program(t, filepath.Join(t.TempDir(), "go-build123", "exe", "invariants"))
	_, err := Install(binary, "")
	must(t, err)
	must(t, os.Remove(binary))
	s, err := read(user)
	must(t, err)
	_, err = os.Stat(s.Argv[0])
	must(t, err)
}

func TestFindGoNB(t *testing.T) {
	user, other := emptyMachine(t)
	want := func(situation, program string) {
		t.Helper()
		if s, ok := FindGoNB(); ok != (program != "") || s.Argv[0] != program {
			t.Errorf("%s: got %q, %v; want %q", situation, s.Argv, ok, program)
		}
	}
	must(t, Builtin(program(t, filepath.Join(other, "invariants"))).Write(other))
	want("only the built-in kernel", "")
	registered := filepath.Join(t.TempDir(), "gonb")
	must(t, GoNB(registered).Write(user))
	want("registered, then deleted", "")
	want("on PATH", program(t, filepath.Join(os.Getenv("PATH"), "gonb")))
	want("registered", program(t, registered))
}
