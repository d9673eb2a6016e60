package wasm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// What the tools have for other processors is a third of their size, and most of the time to build them.
var (
	otherRules = regexp.MustCompile(`^rewrite((?:386|AMD64|ARM|LOONG64|MIPS|PPC64|RISCV64|S390X)\w*)\.go$`)
	otherUses  = regexp.MustCompile(`(?m)^\t"cmd/\w+/internal/(?:` + others + `)"$|\b(?:` + others + `)(\.Init)`)
)

const others = "amd64|arm|arm64|loong64|mips|mips64|ppc64|riscv64|s390x|x86"

// Tools returns the parts "compile" and "link": Go's own, to run in a browser.
func (m *Maker) Tools(ctx context.Context) (parts Parts, err error) {
	parts = Parts{}
	for _, tool := range [][2]string{{"compile", "Go's compiler"}, {"link", "Go's linker"}} {
		parts[tool[0]], err = cached([]byte(tool[0]+m.Version+recipe), func() ([]byte, error) {
			// They are a tenth smaller and quicker without checks on bounds, and WebAssembly confines them anyway.
			// No file of a toolchain that the go command downloaded can be replaced, and a later one may need those files.
			if overlay, err := m.onlyWasm(tool[0]); err == nil {
				if program, err := m.program(ctx, tool[1], m.dir, "wasip1", "-gcflags=all=-B", "-overlay", overlay, "cmd/"+tool[0]); err == nil || ctx.Err() != nil {
					return program, err
				}
			}
			return m.program(ctx, tool[1]+", whole,", m.dir, "wasip1", "cmd/"+tool[0])
		})
		if err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// onlyWasm returns a file for the go command's -overlay, which leaves the other processors out of a tool.
func (m *Maker) onlyWasm(tool string) (string, error) {
	dir := filepath.Join(m.root, "src", "cmd", tool)
	main, err := os.ReadFile(filepath.Join(dir, "main.go"))
	texts := map[string]string{"main.go": otherUses.ReplaceAllStringFunc(string(main), func(use string) string {
		if strings.HasSuffix(use, ".Init") {
			return "wasm.Init"
		}
		return ""
	})}
	entries, _ := os.ReadDir(filepath.Join(dir, "internal", "ssa"))
	for _, entry := range entries {
		if found := otherRules.FindStringSubmatch(entry.Name()); found != nil {
			texts["internal/ssa/"+entry.Name()] = fmt.Sprintf(
				"package ssa\nfunc rewriteValue%[1]s(*Value) bool { return false }\nfunc rewriteBlock%[1]s(*Block) bool { return false }\n", found[1])
		}
	}
	replace := map[string]string{}
	for name, text := range texts {
		replace[filepath.Join(dir, name)] = filepath.Join(m.keeper.Dir, filepath.Base(name))
		err = errors.Join(err, os.WriteFile(replace[filepath.Join(dir, name)], []byte(text), 0o600))
	}
	overlay, _ := json.Marshal(map[string]any{"Replace": replace})
	file := filepath.Join(m.keeper.Dir, "overlay.json")
	return file, errors.Join(err, os.WriteFile(file, overlay, 0o600))
}
