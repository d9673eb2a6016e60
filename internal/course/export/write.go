package export

import (
	"fmt"
	"strings"

	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/workcopy"
)

// Write puts the export in dir, creating it if need be. It replaces an earlier
// export of the same kind and leaves other files alone. If it would have to
// overwrite a file that the user made or changed, it writes nothing. It replaces
// an export of another course only if told to.
func (e *Export) Write(dir string, replace bool) error {
	if err := e.write(dir, replace); err != nil {
		return fmt.Errorf("cannot export to %s: %w", dir, folder.Cause(err))
	}
	return nil
}

func (e *Export) write(dir string, replace bool) error {
	out, err := workcopy.OpenOutput(dir, e.Kind)
	if err != nil {
		return err
	}
	defer out.Close()
	earlier := out.Source
	if earlier != "" && earlier != e.Source && !replace {
		name, _, hasPath := strings.Cut(earlier, "#")
		if hasPath && strings.Contains(e.Source, "#") {
			return fmt.Errorf("it was exported from another course, %s, or from this one at another path; if you have only moved, renamed or copied the course, add --replace, and otherwise choose another folder", name)
		}
		return fmt.Errorf("it was exported from another course, %s; choose another folder, or add --replace", name)
	}
	out.Label = e.Label
	plan, err := out.Replace(e.files)
	for _, name := range plan.Left {
		e.warn(name, "it is no longer part of the export, but you changed it, so it is still there")
	}
	if earlier == "" && len(plan.Updated) > 0 {
		e.warn(dir, "this replaces an export that does not say which course it was made from")
	}
	return err
}
