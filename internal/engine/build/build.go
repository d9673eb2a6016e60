// Package build turns a cell's program into an executable, in the module that
// a session keeps in its temporary folder.
//
// Much of the time of "go build" goes on rediscovering what has not changed. So
// a Builder asks the go command once how it would compile and link, and where
// the compiled packages are, and then calls the compiler and the linker itself.
// Before each build it checks everything that those answers depend on. Whatever
// is out of the ordinary goes to the go command. In a browser there is no
// go command, and the answers come ready made, as a [Kit].
package build

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Error is a failure reported by a Go tool.
type Error struct{ Output string }

func (e *Error) Error() string { return e.Output }

// Mode says how far to take a program.
type Mode int

// The modes of Build.
const (
	Check   Mode = iota // compile only; there may be no executable
	Program             // compile and link
	Test                // as go test -c does
)

// Package is the part of go list's answer that is used here.
type Package struct {
	ImportPath    string
	Name          string
	Dir           string                     `json:",omitempty"`
	Export        string                     // the compiled archive
	Standard      bool                       `json:",omitempty"`
	GoFiles       []string                   `json:",omitempty"`
	CgoFiles      []string                   `json:",omitempty"`
	EmbedPatterns []string                   `json:",omitempty"`
	Imports       []string                   `json:",omitempty"`
	Deps          []string                   `json:",omitempty"`
	Error         *struct{ Pos, Err string } `json:",omitempty"`
}

// MissingError is an import that no known module provides.
type MissingError struct{ Path, Reason string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("cannot find the package %q: %s", e.Path, e.Reason)
}

func byPath(a, b *Package) int { return strings.Compare(a.ImportPath, b.ImportPath) }

func put[V any](m *map[string]V, key string, value V) {
	if *m == nil {
		*m = map[string]V{}
	}
	(*m)[key] = value
}

func digest(parts ...any) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%#v\n", part)
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:16])
}

// importConfig tells the compiler and the linker where the archives of some packages are.
func importConfig(packages []*Package) string {
	var config strings.Builder
	for _, p := range packages {
		if p.Export != "" {
			fmt.Fprintf(&config, "packagefile %s=%s\n", p.ImportPath, p.Export)
		}
	}
	return config.String()
}

// withImports returns a program with some more imports, such as `_ "fmt"`, and its lines where they were.
func withImports(source string, specs ...string) string {
	clause, rest, _ := strings.Cut(source, "\n")
	return clause + "; import (" + strings.Join(specs, "; ") + ")\n" + rest
}

// A Kit is all that it takes to build cells for WebAssembly with only the compiler and the linker.
type Kit struct {
	Go            string             // its version
	Compile, Link []string           // the tools' flags
	Packages      map[string]*Kitted // by import path, closed under imports
}

// Kitted is a package of a kit. One with no Export is known only by name.
type Kitted struct {
	Package
	Code    string            `json:",omitempty"` // the archive for the linker, in a part that is a folder; Export is then only for the compiler
	Results map[string]string `json:",omitempty"` // as [Index.Results] gives them, if cells can import it
	Formats bool              `json:",omitempty"` // it asks gonum/plot to write a file
}

// Closure returns the compiled packages at some paths, and all that they import, sorted by path.
func (k *Kit) Closure(paths []string) ([]*Package, error) {
	seen := map[string]*Package{}
	for queue := slices.Clone(paths); len(queue) > 0; queue = queue[1:] {
		if path, p := queue[0], k.Packages[queue[0]]; p == nil || p.Export == "" && path != "unsafe" {
			return nil, &MissingError{path, "it is not among those that were exported for the browser"}
		} else if seen[path] == nil {
			seen[path], queue = &p.Package, append(queue, p.Imports...)
		}
	}
	return slices.SortedFunc(maps.Values(seen), byPath), nil
}
