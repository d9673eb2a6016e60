package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/jupyter/launcher"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newInitCommand) }

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Write a working copy of the course",
		Long: `Write a working copy of the course in DIR, or bring one up to date.
A file that you changed is never overwritten.`,
		Example:           "  invariants init ~/course",
		Args:              oneFolder,
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			report, err := workcopy.Write(workcopy.Course(), args[0])
			if err != nil {
				return err
			}
			printCopyReport(cmd.OutOrStdout(), args[0], report)
			if report.Foreign {
				fmt.Fprintln(cmd.OutOrStdout(), "This is a handout or a checkout, so no file in it was replaced. To upgrade a handout, export it again.")
			} else if printMisfits(cmd.Context(), cmd.OutOrStdout(), args[0]) {
				return errors.New("the course is written, but will not compile until the files named above are dealt with")
			}
			if err := launcher.CheckGo(cmd.Context(), args[0]); err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "Before you open it:", err)
			}
			fmt.Fprintln(cmd.OutOrStdout(), "The course is ready. Open it with:", shellquote.Join("invariants", "lab", args[0]))
			return nil
		},
	}
}

func oneFolder(cmd *cobra.Command, args []string) error {
	if len(args) != 1 || args[0] == "" {
		return fmt.Errorf("%s takes one folder, as in `%s course`; put quotes round a name with spaces",
			cmd.Name(), cmd.CommandPath())
	}
	return nil
}

func completeFolder(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

func printCopyReport(w io.Writer, dir string, report workcopy.Report) {
	files := func(names []string) string { return num.Counted(len(names), "file") }
	if len(report.Added) > 0 {
		fmt.Fprintf(w, "Wrote %s in %s.\n", files(report.Added), dir)
	}
	if len(report.Updated) > 0 {
		fmt.Fprintf(w, "Updated %s that you had not changed.\n", files(report.Updated))
	}
	if len(report.Kept) > 0 {
		fmt.Fprintf(w, "Kept %s that you changed:\n", files(report.Kept))
		for _, name := range report.Kept {
			fmt.Fprintln(w, " ", name)
		}
		fmt.Fprintln(w, "To get a fresh one, move or delete yours and run this command again.")
	}
	if len(report.Left) > 0 {
		fmt.Fprintf(w, "Kept %s that you changed, and that the course no longer has:\n", files(report.Left))
		for _, name := range report.Left {
			fmt.Fprintln(w, " ", name)
		}
	}
}

// printMisfits names the user's files that stop a working copy compiling, and reports whether there are any.
func printMisfits(ctx context.Context, w io.Writer, dir string) bool {
	misfits := workcopy.Misfits(ctx, workcopy.Course(), dir)
	if len(misfits) == 0 {
		return false
	}
	fmt.Fprintf(w, "\nThe course does not compile because of %s of yours, so its cells will fail:\n", num.Counted(len(misfits), "file"))
	for _, m := range misfits {
		why := "is not part of this version of the course"
		if m.InCourse {
			why = "takes the place of this version's own"
		}
		fmt.Fprintf(w, "  %s %s. Go says: %s\n", m.Name, why, m.Error)
	}
	fmt.Fprintln(w, "Correct that, or set it aside like this and run the same command again. Your changes are then there to copy across.")
	for _, m := range misfits {
		path := filepath.Join(dir, m.Name)
		aside := path + ".mine"
		for n := 2; exists(aside); n++ {
			aside = fmt.Sprint(path, ".mine", n)
		}
		fmt.Fprintln(w, " ", shellquote.Join("mv", "--", path, aside))
	}
	fmt.Fprintln(w)
	return true
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
