package main

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"text/tabwriter"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/homework"
	"github.com/invariants/invariants/internal/course/roster"
	"github.com/invariants/invariants/internal/textfile"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newAssignCommand) }

func newAssignCommand() *cobra.Command {
	var list string
	var encoding textfile.Encoding
	cmd := &cobra.Command{
		Use:   "assign NOTEBOOK OUT [--roster FILE]",
		Short: "Turn a lesson or a sheet into homework",
		Long: `Write a notebook for each student in OUT/students, with their own numbers and no
solutions, hidden tests or reference answers. OUT/teacher holds what grade needs, so
keep that to yourself. Run this again to add a late joiner, or to correct a test.

The roster is a CSV file with columns id and name, or one from Moodle or Canvas.
Without it there is one notebook for everyone, in OUT/students/` + homework.Everyone + `.`,
		Example: "  invariants assign notebooks/sheets/nim.ipynb ~/week3 --roster class.csv",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[1] == "" {
				return errors.New("assign needs a notebook and then a folder, as in `invariants assign sheet.ipynb week3 --roster class.csv`")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			var class roster.Class
			if cmd.Flags().Changed("roster") {
				file, err := roster.Read(list, encoding)
				if err != nil {
					return err
				}
				warn(cmd, file.Warnings)
				fmt.Fprintln(cmd.OutOrStdout(), file.Summary())
				class = file.Students
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			report, err := homework.Assign(ctx, args[0], args[1], class)
			if err != nil && ctx.Err() != nil {
				return errors.New("assign was interrupted, and nothing was written")
			} else if err != nil {
				return err
			}
			warn(cmd, report.Warnings)
			printAssigned(cmd.OutOrStdout(), report, args[1])
			return nil
		},
	}
	cmd.Flags().StringVar(&list, "roster", "", "the class, as a CSV `file`")
	cmd.Flags().Var(&encoding, "encoding", "what the roster is in, if it is not Unicode")
	return cmd
}

func printAssigned(w io.Writer, report homework.Report, out string) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Question\tKind\tPoints\tTests")
	for _, q := range report.Questions {
		tests := "-"
		if count, own := report.Tests[q.Name]; own {
			tests = fmt.Sprintf("%d shown, %d hidden", count[0], count[1])
		} else if q.Kind() == "claim" {
			tests = "all heaps"
		} else if !q.IsProof() {
			tests = "all shown"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", q.Name, q.Kind(), roster.Format(q.Points), tests)
	}
	_ = table.Flush() // the command's writer keeps the error
	students := filepath.Join(out, "students")
	if report.Students == 0 {
		fmt.Fprintf(w, "Give everyone the notebook in %s.\n", filepath.Join(students, homework.Everyone))
	} else {
		fmt.Fprintf(w, "There are notebooks for %s in %s (%d new). Give each their own.\n", num.Counted(report.Students, "student"), students, report.New)
	}
	if report.ForMoodle {
		fmt.Fprintf(w, "To hand them out through that worksheet's assignment in Moodle, upload %s as feedback files.\n", filepath.Join(out, homework.MoodleZip))
	}
	fmt.Fprintf(w, "Keep %s to yourself. Mark with: %s\n", filepath.Join(out, "teacher"), shellquote.Join("invariants", "grade", out, "SUBMISSIONS", "MARKS"))
}
