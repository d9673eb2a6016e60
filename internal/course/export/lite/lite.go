// Package lite makes a JupyterLite site with the built-in kernel.
package lite

import (
	"bytes"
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
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/export/wasm"
	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/jupyter/python"
	"github.com/invariants/invariants/internal/web"
)

var needs = python.Needs{Name: "JupyterLite", Packages: []string{"jupyterlite-core>=0.6.4,<0.9", "jupyterlab_widgets>=3,<4", "anywidget>=0.9,<1"}}

// A site is the files of an export, and its export.json, which parts.js and service-worker.js read.
type site struct {
	files  map[string][]byte
	python string // which has JupyterLite

	Files map[string]entry  `json:"files"`
	Parts map[string]string `json:"parts"` // the files in go/ that have a name of their own
}

type entry struct {
	Sum  string `json:"sum"`
	Size int    `json:"size"`
	When when   `json:"when,omitempty"`
}

// when says how soon a browser fetches a file that nothing has asked for yet.
type when string

const (
	first when = "first" // a first exercise needs it
	later when = ""      // for the offline copy
	never when = "never"
)

// Make returns the files of a site whose file browser has some contents, and whose cells can import some more packages.
func Make(ctx context.Context, maker *wasm.Maker, contents map[string][]byte, imports []string, progress io.Writer) (map[string][]byte, error) {
	s := &site{files: map[string][]byte{}, Files: map[string]entry{}, Parts: map[string]string{}}
	var err error
	if s.python, err = python.Ensure(ctx, needs, progress); err != nil {
		return nil, err
	}
	if err := s.addApplication(ctx); err != nil {
		return nil, err
	}
	parts, licences, err := maker.Engine(ctx, "lite/kernel")
	if err != nil {
		return nil, err
	}
	tools, err := maker.Tools(ctx)
	if err != nil {
		return nil, err
	}
	fmt.Fprintln(progress, "Compiling the course's packages for the browser.")
	if parts["kit"], err = s.addKit(ctx, maker, imports); err != nil {
		return nil, err
	}
	maps.Copy(parts, tools)
	for name, part := range parts {
		if name == "kernel" || tools[name] != nil {
			if part, err = maker.Squeeze(ctx, s.python, part); err != nil {
				return nil, err
			}
		}
		s.Parts[name] = path.Base(s.addPart(part, first))
	}
	for name, text := range licences {
		s.files["go/"+name] = text
	}
	s.addContents(contents)
	s.files["service-worker.js"] = []byte(web.File("lite/service-worker.js"))
	s.files["export.json"], err = json.Marshal(s)
	return s.files, err
}

// Metadata returns a notebook's metadata as the kernel will set it. Opening a lesson then changes
// nothing, so it is not saved in the browser, and a later export can still correct it.
func Metadata(old map[string]any, maker *wasm.Maker) map[string]any {
	metadata := map[string]any{}
	maps.Copy(metadata, old)
	metadata["kernelspec"] = map[string]any{"name": "gonb", "display_name": "Go (built-in)", "language": "go"}
	metadata["language_info"] = map[string]any{"name": "go", "version": maker.Version, "mimetype": "text/x-go", "file_extension": ".go"}
	return metadata
}

func (s *site) add(name string, content []byte, soon when) {
	if old, twice := s.Files[name]; twice && (old.When == first || soon == never) {
		soon = old.When
	}
	s.files[name], s.Files[name] = content, entry{folder.Digest(content)[:20], len(content), soon}
}

// addPart names a part by its content, and returns the path at which the kernel reads it. A name that
// ended in .gz would have some hosts unpack it.
func (s *site) addPart(packed []byte, soon when) string {
	name := folder.Digest(packed)[:20] + ".bin"
	s.add("go/"+name, packed, soon)
	return "/parts/" + name
}

// addContents also lists each folder, as a Jupyter server would.
func (s *site) addContents(contents map[string][]byte) {
	const date = "2000-01-01T00:00:00Z" // so that the same course gives the same export; files.js knows the site's files by it
	folders := map[string][]map[string]any{}
	model := func(name, kind string) map[string]any {
		return map[string]any{
			"name": path.Base(name), "path": name, "type": kind, "size": len(contents[name]), "created": date, "last_modified": date,
			"writable": true, "content": nil, "format": nil, "mimetype": nil,
		}
	}
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		s.add("files/"+name, contents[name], later)
		kind := "file"
		if workcopy.IsNotebook(name) {
			kind = "notebook"
		}
		for fresh := true; fresh && name != "."; name, kind = path.Dir(name), "directory" {
			fresh = folders[path.Dir(name)] == nil
			folders[path.Dir(name)] = append(folders[path.Dir(name)], model(name, kind))
		}
	}
	for name, entries := range folders {
		listing := model(name, "directory")
		listing["content"], listing["format"] = entries, "json"
		data, _ := json.Marshal(listing)
		s.add(path.Join("api/contents", name, "all.json"), data, later)
	}
}

const fromAFile = `<script>if (location.protocol === "file:") addEventListener("DOMContentLoaded", () => document.body.textContent =
"Notebooks cannot be run from a file. Put this folder on a web host, or in it run: python3 -m http.server --bind 127.0.0.1")</script>`

// addApplication adds JupyterLite itself, with the widgets and our extension.
func (s *site) addApplication(ctx context.Context) error {
	dir, err := os.MkdirTemp("", "invariants-lite")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir) //nolint:errcheck // it only wastes space if it stays
	cmd := exec.CommandContext(ctx, s.python, "-I", "-m", "jupyterlite_core", "build", "--output-dir", "out", "--apps", "lab", "--no-sourcemaps", "--no-unused-shared-packages")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "JUPYTER_NO_CONFIG=1", "JUPYTER_PATH=", "JUPYTER_DATA_DIR="+dir)
	if out, err := cmd.CombinedOutput(); err != nil {
		lines := strings.Split(strings.TrimSpace(string(out)), "\n")
		return fmt.Errorf("JupyterLite could not be built: %s", cmp.Or(lines[len(lines)-1], err.Error()))
	}
	built := os.DirFS(filepath.Join(dir, "out"))
	extension := []byte(web.Script("lite/lite.js"))
	s.add("extensions/invariants/lite.js", extension, later)
	s.add("extensions/invariants/lite.css", []byte(web.File("lite/lite.css")), later)
	return fs.WalkDir(built, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "service-worker.js" {
			return err
		}
		content, err := fs.ReadFile(built, name)
		switch name {
		case "jupyter-lite.json":
			content, err = configure(content, "lite.js?"+folder.Digest(extension)[:20])
		case "index.html", "lab/index.html":
			content = bytes.Replace(content, []byte("</title>"), []byte("</title>"+fromAFile), 1)
		}
		s.add(name, content, later)
		return err
	})
}

func configure(old []byte, extension string) ([]byte, error) {
	var file struct {
		Config  map[string]any `json:"jupyter-config-data"`
		Version int            `json:"jupyter-lite-schema-version"`
	}
	if err := json.Unmarshal(old, &file); err != nil || file.Config == nil {
		return nil, errors.New("JupyterLite's settings are not as they were expected to be")
	}
	others, _ := file.Config["federated_extensions"].([]any)
	maps.Copy(file.Config, map[string]any{
		"appName": "Invariants", "defaultKernelName": "gonb", "contentsAllJsonFile": "all.json", "exposeAppInBrowser": true,
		"federated_extensions": append(others, map[string]any{"name": "invariants", "load": extension, "extension": "./extension"}),
		"disabledExtensions":   []string{"@jupyterlite/application-extension:service-worker-manager"}, // ours takes its place
		"settingsOverrides": map[string]any{
			// Saving costs little here, and a phone closes a tab with no warning.
			"@jupyterlab/docmanager-extension:plugin": map[string]any{"autosaveInterval": 3, "defaultViewers": map[string]string{"markdown": "Markdown Preview"}},
		},
	})
	return json.MarshalIndent(file, "", " ")
}
