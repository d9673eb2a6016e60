package lite

import (
	"bytes"
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/invariants/invariants/internal/course/export/wasm"
	"github.com/invariants/invariants/internal/engine/build"
	"github.com/invariants/invariants/internal/engine/toolchain"
)

// standard lists the packages that a student may reach for. Those that they import can be imported too.
var standard = strings.Fields(`bufio bytes cmp container/heap container/list container/ring context crypto/sha256
	encoding/base64 encoding/binary encoding/csv encoding/hex encoding/json errors flag fmt hash/crc32 hash/fnv hash/maphash html
	image image/color image/draw image/gif image/png io iter log maps math math/big math/bits math/cmplx math/rand math/rand/v2
	os path path/filepath reflect regexp runtime/debug slices sort strconv strings sync sync/atomic text/tabwriter time
	unicode unicode/utf8 gonum.org/v1/plot gonum.org/v1/plot/plotter gonum.org/v1/plot/plotutil`)

// forAnExercise is what the program of an exercise imports. The kernel adds flag and syscall.
var forAnExercise = []string{"flag", "fmt", "syscall", toolchain.Module + "/notebooks/exercise"}

// addKit adds the compiled packages, and returns the part that lists them.
func (s *site) addKit(ctx context.Context, maker *wasm.Maker, imports []string) ([]byte, error) {
	needed := slices.Clone(forAnExercise)
	for _, pattern := range toolchain.Packages {
		needed = append(needed, path.Join(toolchain.Module, pattern))
	}
	kit, err := maker.Kit(ctx, slices.Concat(needed, imports, standard))
	if err != nil {
		return nil, err
	}
	needed = slices.Concat(needed, imports)
	var rest []string
	for _, path := range slices.Sorted(maps.Keys(kit.Packages)) {
		p := kit.Packages[path]
		if p.Export == "" && path != "builtin" {
			p.Dir, p.GoFiles, p.Imports = "", nil, nil
			continue
		}
		if rest = append(rest, path); isOurs(path) {
			needed = append(needed, path)
		}
		if p.Dir != "" && isOurs(path) {
			p.Dir = s.addPart(wasm.Pack(declarations(p.Dir, p.GoFiles)), later)
		} else if p.Dir != "" && (path == "builtin" || slices.Contains(standard, path)) {
			p.Dir = s.addPart(wasm.Pack(declarations(p.Dir, p.GoFiles)), never)
		} else {
			p.Dir, p.GoFiles = "", nil
		}
	}
	// Each step adds what the earlier ones lack, so a cell fetches little that it does not link.
	for _, step := range []struct {
		paths []string
		soon  when
	}{{forAnExercise, first}, {[]string{toolchain.Module + "/plots/boards"}, later}, {needed, later}, {build.Formats, later}, {rest, never}} {
		packages, err := kit.Closure(slices.DeleteFunc(slices.Clone(step.paths), func(path string) bool {
			return kit.Packages[path] == nil || kit.Packages[path].Export == ""
		}))
		if err != nil {
			return nil, err
		}
		for _, ours := range []bool{false, true} { // a change to the course leaves the others' crate as it was
			var some []*build.Kitted
			for _, p := range packages {
				if kitted := kit.Packages[p.ImportPath]; p.Export != "" && kitted.Code == "" && isOurs(p.ImportPath) == ours {
					some = append(some, kitted)
				}
			}
			if err := s.addPackages(ctx, maker, some, step.soon); err != nil {
				return nil, err
			}
		}
	}
	listing, err := json.Marshal(kit)
	return wasm.Pack(listing), err
}

func isOurs(path string) bool { return strings.HasPrefix(path+"/", toolchain.Module+"/") }

// addPackages adds one crate with the code of some packages, and a part for the types of each.
func (s *site) addPackages(ctx context.Context, maker *wasm.Maker, packages []*build.Kitted, soon when) error {
	if len(packages) == 0 {
		return nil
	}
	var codes [][]byte
	for _, p := range packages {
		archive, err := os.ReadFile(p.Export)
		if err != nil {
			return err
		}
		types, code := split(archive)
		typesSoon := soon
		if soon == first && !slices.Contains(forAnExercise, p.ImportPath) {
			typesSoon = later
		}
		p.Export, codes = s.addPart(wasm.Pack(types), typesSoon), append(codes, inPlanes(code))
	}
	crate, err := maker.Squeeze(ctx, s.python, inCrate(codes))
	if err != nil {
		return err
	}
	folder := s.addPart(crate, soon)
	for i, p := range packages {
		p.Code = path.Join(folder, strconv.Itoa(i))
	}
	return nil
}

// declarations returns some Go files as JSON, for Shift-Tab. Their functions have no bodies, and every line keeps its number.
func declarations(dir string, names []string) []byte {
	texts := map[string]string{}
	for _, name := range names {
		source, _ := os.ReadFile(filepath.Join(dir, name))
		file, err := parser.ParseFile(token.NewFileSet(), "", source, parser.SkipObjectResolution)
		if err != nil {
			continue
		}
		for _, decl := range slices.Backward(file.Decls) {
			general, _ := decl.(*ast.GenDecl)
			from, to := int(decl.Pos())-1, int(decl.End())-1
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil {
				from = int(f.Body.Pos()) - 1
			} else if general == nil || general.Tok != token.VAR || to-from < 300 { // a long one is a table, or an answer
				continue
			}
			source = slices.Replace(source, from, to, bytes.Repeat([]byte("\n"), bytes.Count(source[from:to], []byte("\n")))...)
		}
		texts[name] = string(source)
	}
	listing, _ := json.Marshal(texts)
	return listing
}
