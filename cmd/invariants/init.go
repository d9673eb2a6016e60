package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/export"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/jupyter/launcher"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newInitCommand) }

func newInitCommand() *cobra.Command {
	var from string
	var keepDeleted bool
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Write a working copy of the course",
		Long: `Write a working copy of the course in DIR, or bring one up to date.
A file that you changed is never overwritten.

With --from, the copy follows a teacher's edition: their handouts as they are, or
their course as handouts would have it. Run the same command to get new lessons.
A corrected lesson that you have worked in arrives beside yours, with your answers in it.`,
		Example:           "  invariants init ~/course",
		Args:              oneFolder,
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			if from != "" {
				return follow(cmd, from, args[0], !keepDeleted)
			}
			report, err := workcopy.Write(workcopy.Course(), args[0], !keepDeleted)
			if err != nil {
				return err
			}
			printCopyReport(cmd.OutOrStdout(), args[0], report)
			if report.Foreign {
				fmt.Fprintln(cmd.OutOrStdout(), "This is a checkout or a teacher's edition, so no file in it was replaced. To upgrade an edition, use --from with a newer one.")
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
	cmd.Flags().StringVar(&from, "from", "", "the teacher's `folder` to follow")
	cmd.Flags().BoolVar(&keepDeleted, "keep-deleted", false, "do not bring back lessons that you deleted or renamed")
	return cmd
}

func follow(cmd *cobra.Command, from, dir string, restore bool) error {
	source, err := courseToExport(from)
	if err != nil {
		return err
	} else if root, _ := workcopy.Root(dir); root == source.Dir && exists(filepath.Join(dir, "go.mod")) {
		return errors.New("a course cannot follow itself, so choose a new folder")
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	files, err := export.ForStudents(ctx, source)
	if err != nil {
		return err
	}
	report, err := workcopy.Follow(files, dir, restore)
	if err == nil {
		printCopyReport(cmd.OutOrStdout(), dir, report, "--from", from)
		fmt.Fprintln(cmd.OutOrStdout(), "The course is ready. Open it with:", shellquote.Join("invariants", "lab", dir))
	}
	return err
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

// printCopyReport takes the flags that init needs to write the same course again.
func printCopyReport(w io.Writer, dir string, report workcopy.Report, flags ...string) {
	files := func(names []string) string { return num.Counted(len(names), "file") }
	if len(report.Added) > 0 {
		fmt.Fprintf(w, "Wrote %s in %s.\n", files(report.Added), dir)
	}
	if len(report.Updated) > 0 {
		fmt.Fprintf(w, "Updated %s that you had not changed.\n", files(report.Updated))
	}
	again := shellquote.Join(append([]string{"invariants", "init", dir}, flags...)...)
	for _, part := range []struct {
		names         []string
		before, after string
	}{
		{report.Removed, "Removed %s that you had not changed, and that the course no longer has:", ""},
		{report.Restored, "That brings back %s that you had deleted or renamed:", "With --keep-deleted, and under `invariants lab`, such lessons stay away."},
		{report.Deleted, "Left out %s that you deleted or renamed:", "To bring them back, run: " + again},
		{report.Corrected, "Put %s beside your own, as the teacher has a newer version:", "Your answers and your own cells are carried over, so go on in the new one."},
		{report.Kept, "Kept %s that you changed:", "To get a fresh one, move or delete yours, and run: " + again},
		{report.Left, "Kept %s that you changed, and that the course no longer has:", ""},
	} {
		if len(part.names) > 0 {
			fmt.Fprintln(w, strings.TrimSpace(fmt.Sprintf(part.before, files(part.names))+"\n  "+strings.Join(part.names, "\n  ")+"\n"+part.after))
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
