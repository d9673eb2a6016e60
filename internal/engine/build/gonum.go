//go:build !js

package build

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Every program that imports gonum/plot links four writers of other formats, a
// TeX typesetter and 4 MB of fonts, none of which the course's figures use. The
// lean copy is made in the user's cache from their own download of the module.
// It lacks the imports of the writers and the typesetter, and maps the fonts
// from the module cache when the program starts. WebAssembly has no such cache,
// so it links the default font, and takes that and Go's own for the other eleven.

const (
	liberation = "codeberg.org/go-fonts/liberation"

	// leanVersion is the release that the changes below are written for. Any other is used as it is.
	leanVersion = "v0.17.0"
)

var (
	fontImport = regexp.MustCompile(`(?m)^\t"` + liberation + `/\w+"$`)
	fontData   = regexp.MustCompile(`(liberation\w+)\.TTF`)
)

const fontLoader = `package liberation

import ("os"; "path/filepath"; "syscall")

func mapped(name string) []byte {
	entries, err := os.ReadDir(filepath.Join(%[1]q, name))
	for _, entry := range entries {
		if info, _ := entry.Info(); filepath.Ext(entry.Name()) == ".ttf" {
			file, _ := os.Open(filepath.Join(%[1]q, name, entry.Name()))
			defer file.Close()
			var data []byte
			if data, err = syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE); err == nil {
				return data
			}
		}
	}
	panic("a font is missing from Go's module cache, so restart the kernel: " + name)
}
`

const wasmFontLoader = `package liberation

import ("` + liberation + `/liberationserifregular"; "golang.org/x/image/font/gofont/goregular"; "strings")

func mapped(name string) []byte {
	if strings.Contains(name, "serif") {
		return liberationserifregular.TTF
	}
	return goregular.TTF
}
`

// leanCopies returns the folder that holds lean copies, or "" if the user has no cache.
func leanCopies() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "invariants", "gonum")
}

func isLeanCopy(dir string) bool {
	return leanCopies() != "" && strings.HasPrefix(dir, leanCopies()+"/")
}

// leanGonum returns the folder of the lean copy, which it makes if need be.
func (b *Builder) leanGonum(ctx context.Context, wasm bool) (string, error) {
	out, err := b.goCommand(ctx, nil, "list", "-find", "-json=Module", gonum, liberation+"/liberationsansbold")
	if err != nil {
		return "", err
	}
	var plot, fonts struct{ Module struct{ Version, Dir string } }
	dec := json.NewDecoder(bytes.NewReader(out))
	if err := errors.Join(dec.Decode(&plot), dec.Decode(&fonts)); err != nil || plot.Module.Version != leanVersion || plot.Module.Dir == "" {
		return "", errors.Join(err, errors.ErrUnsupported)
	}
	if leanCopies() == "" {
		return "", errors.ErrUnsupported
	}
	loader := fmt.Sprintf(fontLoader, fonts.Module.Dir)
	if wasm {
		loader = wasmFontLoader
	}
	dir := filepath.Join(leanCopies(), digest(leanVersion, loader))
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return "", err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), "draft")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(draft) //nolint:errcheck // it is gone already, unless another kernel was quicker
	if err := errors.Join(copyLean(plot.Module.Dir, draft), os.WriteFile(draft+"/font/liberation/mapped.go", []byte(loader), 0o600)); err != nil {
		return "", err
	}
	if err := os.Rename(draft, dir); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return dir, nil
}

func copyLean(from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o700)
		case name == "vgall.go", name == "text/latex.go", strings.HasSuffix(name, "_test.go"):
			return nil
		}
		content, err := os.ReadFile(filepath.Join(from, name))
		if name == "font/liberation/liberation.go" {
			content = fontData.ReplaceAll(fontImport.ReplaceAll(content, nil), []byte(`mapped("$1")`))
		}
		return errors.Join(err, os.WriteFile(filepath.Join(to, name), content, 0o600))
	})
}
