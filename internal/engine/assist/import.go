package assist

import (
	"bufio"
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"os"

	"golang.org/x/tools/go/gcexportdata"
)

// Import is a [types.Importer]. It reads what the compiler wrote about a
// package. If a newer Go wrote what this program cannot read, it reads the source.
func (v *view) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	} else if pkg := v.imported[path]; pkg != nil && pkg.Complete() {
		return pkg, nil
	}
	archive, err := v.index.Archive(path)
	if err != nil {
		return nil, err
	}
	known := maps.Clone(v.imported)
	if pkg, err := v.readArchive(archive, path); err == nil {
		return pkg, nil
	}
	v.imported = known
	p := v.index.Package(path)
	if p == nil {
		return nil, errors.New("the package has no source")
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		files = append(files, v.parse(p.Dir, name))
	}
	config := types.Config{Importer: v, Error: func(error) {}, FakeImportC: true, IgnoreFuncBodies: true}
	pkg, _ := config.Check(path, v.fset, files, nil)
	v.imported[path] = pkg
	return pkg, nil
}

func (v *view) readArchive(archive, path string) (pkg *types.Package, err error) {
	file, err := os.Open(archive)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it is only read
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	data, err := gcexportdata.NewReader(bufio.NewReader(file)) //nolint:staticcheck // when this stops working, the source is read
	if err != nil {
		return nil, err
	}
	return gcexportdata.Read(data, v.fset, v.imported, path)
}
