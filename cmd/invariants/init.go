package main

import (
	"fmt"
	"io"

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
}
