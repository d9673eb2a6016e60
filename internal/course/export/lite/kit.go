package lite

import (
	"bytes"
	"context"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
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

// addKit adds the compiled packages, and returns the part that lists them. Those that no lesson needs are lazy.
func (s *site) addKit(ctx context.Context, maker *wasm.Maker, imports []string) ([]byte, error) {
	needed := []string{"flag", "syscall", "runtime"}
	for _, pattern := range toolchain.Packages {
		needed = append(needed, path.Join(toolchain.Module, pattern))
	}
	kit, err := maker.Kit(ctx, slices.Concat(needed, imports, standard))
	if err != nil {
		return nil, err
	}
	needed = slices.DeleteFunc(slices.Concat(needed, imports, build.Formats), func(path string) bool {
		return kit.Packages[path] == nil || kit.Packages[path].Export == ""
	})
	for path := range kit.Packages {
		if strings.HasPrefix(path, toolchain.Module+"/") {
			needed = append(needed, path)
		}
	}
	eager, err := kit.Closure(needed)
	if err != nil {
		return nil, err
	}
	for path, p := range kit.Packages {
		if p.Export == "" && path != "builtin" {
			p.Dir, p.GoFiles, p.Imports = "", nil, nil
			continue
		}
		if ours := strings.HasPrefix(path, toolchain.Module); p.Dir != "" && (ours || path == "builtin" || slices.Contains(standard, path)) {
			p.Dir = s.addPart(wasm.Pack(declarations(p.Dir, p.GoFiles)), !ours)
		} else {
			p.Dir, p.GoFiles = "", nil
		}
		if p.Export != "" {
			archive, err := os.ReadFile(p.Export)
			if err != nil {
				return nil, err
			}
			p.Export = s.addPart(wasm.Pack(inPlanes(archive)), !slices.Contains(eager, &p.Package))
		}
	}
	listing, err := json.Marshal(kit)
	return wasm.Pack(listing), err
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
