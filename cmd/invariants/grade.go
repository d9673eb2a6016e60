package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/grade"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newGradeCommand) }

func newGradeCommand() *cobra.Command {
	var o grade.Options
	cmd := &cobra.Command{
		Use:   "grade ASSIGNED SUBMISSIONS OUT",
		Short: "Mark homework, and write marks and feedback",
		Long: `Mark the notebooks in SUBMISSIONS, a folder or a zip as Moodle, Canvas, Blackboard or
Brightspace downloads it. ASSIGNED is the folder that assign wrote. Students' code runs
in a sandbox.

OUT gets marks.csv, summary.html, a page for each student and a page for each proof.
Enter the marks for proofs on those pages or in marks.csv, and run this again: they are
kept. So is the work of earlier runs, and you need give only the files that are new.
OUT/owners.csv says whose each file is, and you can correct it.`,
		Example: "  invariants grade ~/week3 submissions.zip ~/week3-marks --gradebook grades.csv",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 3 || slices.Contains(args, "") {
				return errors.New("grade needs the assigned folder, the submissions and a folder for the marks, as in `invariants grade week3 submissions.zip marks`")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if o.Limit <= 0 || o.Limit > time.Hour {
				return errors.New("--timeout must be above 0 and at most 1h")
			} else if o.Column != "" && o.Gradebook == "" {
				return errors.New("--column needs --gradebook")
			}
			o.Assigned, o.Submissions, o.Out, o.Progress = args[0], args[1], args[2], cmd.ErrOrStderr()
			ctx, stop := interruptible(cmd)
			defer stop()
			report, err := grade.Grade(ctx, o)
			if err != nil && ctx.Err() != nil {
				return errors.New("grade was interrupted, and nothing was written")
			} else if err != nil {
				return err
			}
			warn(cmd, report.Warnings)
			w := cmd.OutOrStdout()
			fmt.Fprintf(w, "Marked %d of %s, and left a note on %d. Open %s in a browser.\n", report.Marked, num.Counted(report.Students, "student"), report.Noted, filepath.Join(o.Out, "summary.html"))
			if report.Waiting > 0 {
				fmt.Fprintf(w, "You have %s to mark. Enter the marks on the pages for proofs or in %s, and run this again.\n", num.Counted(report.Waiting, "answer"), filepath.Join(o.Out, "marks.csv"))
			}
			if report.Filled != "" {
				fmt.Fprintf(w, "%s is for upload, and has %s.\n", filepath.Join(o.Out, grade.GradebookName), report.Filled)
			}
			if report.Advice != "" {
				fmt.Fprintln(w, report.Advice)
			}
			for _, name := range report.Zips {
				fmt.Fprintf(w, "%s has the feedback of those whose marks are complete, to upload in one go.\n", filepath.Join(o.Out, name))
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&o.Gradebook, "gradebook", "", "a CSV `file` from Moodle, Canvas or Brightspace, of which to fill in a copy")
	cmd.Flags().StringVar(&o.Column, "column", "", "the `heading` of its column, if that is not the sheet's name or title")
	cmd.Flags().DurationVar(&o.Limit, "timeout", grade.DefaultLimit, "the processor time that one answer gets for all its tests")
	cmd.Flags().Var(&o.Encoding, "encoding", "what the gradebook and marks.csv are in, if they are not Unicode")
	return cmd
}
