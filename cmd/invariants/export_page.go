package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/export"
	"github.com/invariants/invariants/internal/course/export/onefile"
	"github.com/invariants/invariants/internal/course/workcopy"
)

func runExportPage(cmd *cobra.Command, from string, chosen export.Source, which, file string) error {
	for _, flag := range []string{"lessons", "lite", "replace"} {
		if cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s is not for a page", flag)
		}
	}
	if !slices.Contains([]string{"", "none", "all"}, chosen.Solutions) {
		return errors.New("for a page, --solutions is none or all")
	}
	forStudents, err := onefile.Earlier(file)
	if err != nil {
		return err
	} else if forStudents {
		chosen.Solutions = cmp.Or(chosen.Solutions, "none")
	}
	source, which, err := notebookToExport(from, which)
	if err != nil {
		return err
	}
	source.Static, source.Solutions = chosen.Static, chosen.Solutions
	ctx, stop := interruptible(cmd)
	defer stop()
	page, err := export.Page(ctx, source, which, cmd.ErrOrStderr())
	if ctx.Err() != nil {
		return errors.New("the export was interrupted, and nothing was written")
	} else if err != nil {
		return err
	} else if err := onefile.Save(file, page.HTML, source.Solutions == "none"); err != nil {
		return err
	}
	warn(cmd, page.Warnings)
	fmt.Fprintf(cmd.OutOrStdout(), "Exported %s as %s, which is %.1f MB and needs no network.\n", page.Name, file, max(0.1, float64(len(page.HTML))/1e6))
	if page.Homework {
		fmt.Fprintln(cmd.OutOrStdout(), "It is homework, so it has no solutions or teacher's notes. Everyone who gets it has the same numbers.")
	} else if page.Telling {
		fmt.Fprintln(cmd.OutOrStdout(), "It holds the solutions and the teacher's notes. For students, add --solutions none.")
	} else if source.Solutions == "none" {
		fmt.Fprintln(cmd.OutOrStdout(), "It is for students, and stays so until you give --solutions all.")
	}
	return nil
}

// notebookToExport finds the course of a notebook, and its path there. With --from, or
// if there is no such file, it is left for the course to find.
func notebookToExport(from, which string) (export.Source, string, error) {
	if info, err := os.Stat(which); err != nil || info.IsDir() {
		source, err := courseToExport(from)
		return source, filepath.ToSlash(which), err
	}
	if !workcopy.IsNotebook(which) {
		return export.Source{}, "", fmt.Errorf("%s is not a notebook, as its name does not end in .ipynb", which)
	}
	path, err := filepath.Abs(which)
	if err != nil {
		return export.Source{}, "", err
	}
	root, inCourse := workcopy.Root(filepath.Dir(path))
	if !inCourse {
		return export.Source{}, "", fmt.Errorf("%s is not in a course; move it to the notebooks folder of one, such as `invariants init` writes", which)
	}
	source, err := courseToExport(cmp.Or(from, root))
	if err != nil || source.Name() != (export.Source{Dir: root}).Name() {
		return source, filepath.ToSlash(which), err
	}
	path, err = filepath.Rel(root, path)
	return source, filepath.ToSlash(path), err
}
