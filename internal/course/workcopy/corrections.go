package workcopy

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/notebook"
	"github.com/invariants/invariants/internal/notebook/carry"
)

// addCorrections adds a corrected copy of each lesson that the user has worked in, if their last copy of it is
// behind. It returns the names of those, and of all the copies that the user has worked in.
func addCorrections(f *folder.Folder, dir string, files map[string][]byte) (added, worked []string) {
	for _, name := range only(slices.Sorted(maps.Keys(files)), IsNotebook) {
		var mine []byte
		last, content := -1, files[name]
		for n := 0; ; n++ {
			data, err := os.ReadFile(filepath.Join(dir, copyName(name, n)))
			handed := f.Handed(copyName(name, n))
			if err != nil && handed == "" && n > 1 && n > last+1 {
				break
			} else if err == nil && folder.Digest(data) != handed && folder.Digest(data) != folder.Digest(content) {
				mine, last, worked = data, n, append(worked, copyName(name, n))
			}
		}
		if last < 0 || f.Handed(copyName(name, last)) == folder.Digest(content) {
			continue
		}
		old, damaged := notebook.Parse(mine)
		if next, err := notebook.Parse(content); err == nil && damaged == nil {
			if !carry.Behind(old, next) {
				continue
			} else if merged, err := carry.Over(old, next).Marshal(); err == nil {
				content = merged
			}
		}
		files[copyName(name, last+1)], added = content, append(added, copyName(name, last+1))
	}
	return added, worked
}

// copyName returns the name of a lesson's nth corrected copy.
func copyName(name string, n int) string {
	switch stem := strings.TrimSuffix(name, path.Ext(name)); n {
	case 0:
		return name
	case 1:
		return stem + "-corrected.ipynb"
	default:
		return fmt.Sprintf("%s-corrected-%d.ipynb", stem, n)
	}
}
