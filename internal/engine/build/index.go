package build

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
)

// Index answers questions about packages, and never downloads one. It finds
// them by name, for automatic imports: in the standard library,
// then in the workspace and the modules that go.mod requires.
//
// It does the job of goimports, which cannot be interrupted, knows nothing of
// the session's folder and environment, and answers a misspelt name, or even
// rand.Intn, by searching the whole module cache.
type Index struct {
	ctx context.Context
	b   *Builder
}

// Index returns an Index for use until ctx ends. A lookup that fails finds nothing.
func (b *Builder) Index(ctx context.Context) Index { return Index{ctx, b} }

// All returns the import paths under each package name, the likeliest first.
func (x Index) All() map[string][]string {
	all := maps.Clone(x.others())
	for name, paths := range x.standard() {
		put(&all, name, slices.Concat(paths, all[name]))
	}
	return all
}

// likeliestFirst sorts the paths of one name: first the one that goimports would take, then the shortest.
func likeliestFirst(paths []string) []string {
	preferred := []string{"html/template", "crypto/rand", "math/rand/v2"} // the last most of all
	slices.SortStableFunc(paths, func(a, b string) int {
		return cmp.Or(slices.Index(preferred, b)-slices.Index(preferred, a), len(a)-len(b))
	})
	return paths
}

func isInternal(path string) bool { return strings.Contains("/"+path+"/", "/internal/") }

// Find returns the path of the likeliest package of that name that exports most of the members, or "".
func (x Index) Find(name string, members []string) string {
	best, fewest := "", len(members)+1
	for _, packages := range x.lists() {
		for _, path := range packages()[name] {
			exports := x.Results(path)
			lacking := len(slices.DeleteFunc(slices.Clone(members), func(m string) bool { _, has := exports[m]; return has }))
			if lacking == 0 {
				return path
			}
			if lacking < fewest && len(exports) > 0 {
				best, fewest = path, lacking
			}
		}
	}
	return best
}

// Exports returns the names that a package exports.
func (x Index) Exports(path string) []string { return slices.Collect(maps.Keys(x.Results(path))) }
