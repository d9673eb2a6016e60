//go:build !js

package build

import (
	"context"
	"slices"
	"strings"
)

// Kit compiles the packages that some patterns match, and all that they import.
// It lists the rest of the standard library too. The caller has called [Builder.Refresh].
func (b *Builder) Kit(ctx context.Context, patterns []string) (*Kit, error) {
	if b.setup.whyNot != nil {
		return nil, b.setup.whyNot
	}
	compiled, err := b.list(ctx, []string{"-export", "-deps"}, slices.Concat(patterns, Formats, []string{"runtime"}))
	if err != nil {
		return nil, err
	}
	named, err := b.list(ctx, []string{"-find"}, []string{"std", "builtin"})
	if err != nil {
		return nil, err
	}
	// The tools' own paths are left out, and so is the build id, which differs from session to session.
	kit := &Kit{Go: "go" + b.version, Compile: withoutID(b.setup.compile[1:]), Link: withoutID(b.setup.link[1:]), Packages: map[string]*Kitted{}}
	for _, p := range slices.Concat(compiled, named) {
		hidden := isInternal(p.ImportPath) || strings.HasPrefix(p.ImportPath, "vendor/")
		if p.Error != nil && !p.Standard && p.Dir != "" {
			return nil, &Error{strings.TrimPrefix(p.Error.Pos+": "+strings.TrimSpace(p.Error.Err), ": ")}
		} else if p.Error != nil || kit.Packages[p.ImportPath] != nil || hidden && p.Export == "" {
			continue
		}
		one := &Kitted{Package: Package{ImportPath: p.ImportPath, Name: p.Name, Export: p.Export, Standard: p.Standard, Imports: p.Imports}}
		if put(&b.setup.found, p.ImportPath, p); !hidden {
			one.Dir, one.GoFiles, one.Results = p.Dir, p.GoFiles, b.Index(ctx).Results(p.ImportPath)
		}
		one.Formats, kit.Packages[p.ImportPath] = b.setup.wanted("", []*Package{p}).formats, one
	}
	return kit, nil
}

func withoutID(args []string) (kept []string) {
	for i := 0; i < len(args); i++ {
		if args[i] == "-buildid" {
			i++
		} else if !strings.HasPrefix(args[i], "-buildid=") && !strings.HasPrefix(args[i], "-c=") {
			kept = append(kept, args[i])
		}
	}
	return kept
}
