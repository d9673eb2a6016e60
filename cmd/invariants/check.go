package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/check"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newCheckCommand) }

func newCheckCommand() *cobra.Command {
	var timeout time.Duration
	cmd := &cobra.Command{
		Use:   "check [NOTEBOOK...]",
		Short: "Try your lessons and sheets as students will meet them",
		Long: `Check that every cell runs to its end, no starter holds an answer, every solution
passes its check in the students' copy too, no control crashes its cell and every
link works. It also names what is doubtful in the students' copy. Nothing is written.

With no NOTEBOOK, this checks every notebook of the course that you are in.`,
		Example:           "  invariants check notebooks/50-my-lesson.ipynb",
		ValidArgsFunction: completeNotebook,
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			if timeout < 0 {
				return errors.New("--timeout cannot be negative")
			} else if len(paths) == 0 {
				if paths, err = notebooksAround(); err != nil {
					return err
				}
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			var faults []string
			for _, path := range paths {
				result, err := check.Notebook(ctx, path, timeout)
				if ctx.Err() != nil {
					return fmt.Errorf("interrupted while checking %s", path)
				} else if err != nil {
					fmt.Fprintln(cmd.OutOrStdout(), err)
					faults = append(faults, err.Error())
					continue
				}
				for _, fault := range result.Faults {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: %s\n", path, fault)
					first, _, _ := strings.Cut(fault, "\n")
					faults = append(faults, path+": "+first)
				}
				for _, doubt := range result.Doubts {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: look at %s\n", path, doubt)
				}
				if result.Faults == nil {
					fmt.Fprintf(cmd.OutOrStdout(), "%s: passed, with %s, %s and %s\n", path,
						num.Counted(result.Runs, "code cell"), num.Counted(result.Solutions, "solution"), num.Counted(result.Controls, "control"))
				}
			}
			if len(faults) > 1 {
				return fmt.Errorf("there are %d faults, and the first is %s", len(faults), faults[0])
			} else if faults != nil {
				return errors.New(faults[0])
			}
			return nil
		},
	}
	cmd.Flags().DurationVar(&timeout, "timeout", 2*time.Minute, "the longest that one cell may run; 0 for no limit")
	return cmd
}

var completeNotebook = cobra.FixedCompletions([]string{"ipynb"}, cobra.ShellCompDirectiveFilterFileExt)

// notebooksAround lists the notebooks of the course around the current folder.
func notebooksAround() (paths []string, err error) {
	root, inside := workcopy.Root(".")
	if !inside {
		return nil, errors.New("this is not a course folder, so go to one or name the notebooks to check")
	}
	here, _ := filepath.Abs(".") // Root has done so
	names, err := workcopy.Files(os.DirFS(root))
	for _, name := range names {
		if path, _ := filepath.Rel(here, filepath.Join(root, name)); workcopy.IsNotebook(name) && !workcopy.InOutput(os.DirFS(root), name) {
			paths = append(paths, path)
		}
	}
	if err == nil && paths == nil {
		err = errors.New("the course has no notebooks")
	}
	return paths, err
}
