package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/engine/batch"
)

func init() { commands = append(commands, newRunCommand) }

func newRunCommand() *cobra.Command {
	var check, write bool
	var runner batch.Runner
	cmd := &cobra.Command{
		Use:   "run [--check | --write] NOTEBOOK...",
		Short: "Run notebooks with no Jupyter, and print, check or store their outputs",
		Example: `  invariants run notebooks/00-start-here.ipynb
  invariants run --check notebooks/*.ipynb
  invariants run --write notebooks/00-start-here.ipynb`,
		ValidArgsFunction: completeNotebook,
		RunE: func(cmd *cobra.Command, paths []string) error {
			switch {
			case len(paths) == 0:
				return errors.New("name at least one notebook to run")
			case check && write:
				return errors.New("choose one of --check and --write")
			case runner.Timeout < 0:
				return errors.New("--timeout cannot be negative")
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			var failures []string
			for _, path := range paths {
				if len(paths) > 1 && !check && !write {
					fmt.Fprintf(cmd.OutOrStdout(), "==> %s <==\n", path)
				}
				if err := runNotebook(ctx, cmd, runner, path, check, write); err != nil {
					failures = append(failures, err.Error())
				}
				if ctx.Err() != nil {
					return fmt.Errorf("interrupted while running %s", path)
				}
			}
			if failures != nil {
				return errors.New(strings.Join(failures, "; "))
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "fail if the stored outputs are stale")
	cmd.Flags().BoolVar(&write, "write", false, "store the outputs in the notebook")
	cmd.Flags().DurationVar(&runner.Timeout, "timeout", 10*time.Minute, "the longest that one cell may run; 0 for no limit")
	return cmd
}

func runNotebook(ctx context.Context, cmd *cobra.Command, runner batch.Runner, path string, check, write bool) (err error) {
	out, changed := cmd.OutOrStdout(), false
	switch {
	case check:
		err = runner.Check(ctx, path)
	case write:
		changed, err = runner.Write(ctx, path)
	default:
		printer := batch.Printer{Stdout: out, Stderr: cmd.ErrOrStderr()}
		runner.Watch = printer.Print
		_, err = runner.Run(ctx, path)
		printer.Flush()
	}
	failed, _ := errors.AsType[*batch.CellError](err)
	switch {
	case failed != nil && len(failed.Cause.Report) > 1:
		fmt.Fprintln(out, strings.Join(failed.Cause.Report, "\n"))
	case err != nil:
	case changed:
		fmt.Fprintf(out, "%s: written\n", path)
	case check || write:
		fmt.Fprintf(out, "%s: up to date\n", path)
	}
	return err
}
