package assist

import (
	"errors"
	"fmt"
	"go/ast"
	"go/types"
	"io"
	"os"
)

// Import is a [types.Importer]. It reads what the compiler wrote about a
// package. If a newer Go wrote what this program cannot read, it reads the source.
func (v *view) Import(path string) (*types.Package, error) {
	if pkg := v.checked[path]; pkg != nil {
		return pkg, nil
	} else if pkg, err := v.readArchive(path); err == nil {
		return pkg, nil
	} else if _, err := v.index.Archive(path); err != nil {
		return nil, err
	}
	p := v.index.Package(path)
	if p == nil {
		return nil, errors.New("the package has no source")
	}
	var files []*ast.File
	for _, name := range p.GoFiles {
		files = append(files, v.parse(p.Dir, name))
	}
	config := types.Config{Importer: v, Error: func(error) {}, FakeImportC: true, IgnoreFuncBodies: true}
	v.checked[path], _ = config.Check(path, v.fset, files, nil)
	return v.checked[path], nil
}

func (v *view) readArchive(path string) (pkg *types.Package, err error) {
	defer func() {
		if fault := recover(); fault != nil { // as for a newer format
			err = fmt.Errorf("%v", fault)
		}
	}()
	return v.archives.Import(path)
}

func (v *view) openArchive(path string) (io.ReadCloser, error) {
	archive, err := v.index.Archive(path)
	if err != nil {
		return nil, err
	}
	return os.Open(archive)
}
