package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/invariants/invariants/internal/course/folder"
)

// manifestName is the file in which an export records what it wrote.
const manifestName = ".invariants-export.json"

// Write puts the export in dir, creating it if need be. It replaces an earlier
// export of the same kind and leaves other files alone. If it would have to
// overwrite a file that the user made or changed, it writes nothing.
func (e *Export) Write(dir string) error {
	if err := e.write(dir); err != nil {
		return fmt.Errorf("cannot export to %s: %w", dir, cause(err))
	}
	return nil
}

func (e *Export) write(dir string) error {
	out, err := folder.Open(dir, manifestName)
	if err != nil {
		return err
	}
	defer out.Close()
	if out.Kind != "" && out.Kind != e.kind {
		return fmt.Errorf("it holds the exported %s, so choose another folder for the %s", out.Kind, e.kind)
	}
	out.Kind = e.kind
	plan := out.Plan(e.files)
	if len(plan.Kept) > 0 {
		return fmt.Errorf("that would overwrite your %s; move it away or choose another folder", plan.Kept[0])
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close() //nolint:errcheck // it is only read
	for _, name := range slices.Concat(plan.Added, plan.Updated, plan.Removed) {
		if _, err := root.Lstat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("its %s would be behind a link that leads out of it", name)
		}
	}
	for _, name := range plan.Left {
		e.warn(name, "it is no longer part of the export, but you changed it, so it is still there")
	}
	return out.Write(plan)
}
