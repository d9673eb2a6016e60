package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/export"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	var from string
	cmd := &cobra.Command{
		Use:   "export site|slides|handouts OUT",
		Short: "Make a site, slides or handouts from the course",
		Long: `Make teaching material in the folder OUT, from the outputs saved in the lessons.

  site      a page for each lesson, to read offline, print or publish
  slides    a deck for each lesson, for the projector
  handouts  a runnable copy for students, with no solutions or teacher's notes

The course is the one around the current folder, or else the one built into this
program. An earlier export in OUT is replaced; a file of yours never is.`,
		Example: "  invariants export site public\n  invariants export handouts ~/students --from ~/course",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[1] == "" {
				return errors.New("export needs site, slides or handouts and then one folder, as in `invariants export site public`")
			}
			return nil
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"site", "slides", "handouts"}, cobra.ShellCompDirectiveNoFileComp
			}
			return completeFolder(cmd, args, word)
		},
		RunE: func(cmd *cobra.Command, args []string) error { return runExport(cmd, args[0], args[1], from) },
	}
	cmd.Flags().StringVar(&from, "from", "", "the course `folder` to export")
	_ = cmd.MarkFlagDirname("from") // fails only for an unknown flag
	return cmd
}

func runExport(cmd *cobra.Command, kind, out, from string) error {
	course, source, err := courseToExport(from)
	if err != nil {
		return err
	}
	// Catching Ctrl-C stops an installer, and lets the brief moment of writing finish.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	made, err := makeExport(ctx, kind, course, cmd.ErrOrStderr())
	if ctx.Err() != nil {
		return errors.New("the export was interrupted, and nothing was written")
	} else if err != nil {
		return err
	}
	if err := made.Write(out); err != nil {
		return err
	}
	for _, warning := range made.Warnings {
		fmt.Fprintln(cmd.ErrOrStderr(), "Warning:", warning)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Exported %s from %s.\n", num.Counted(made.Lessons, "lesson"), source)
	if kind == "handouts" {
		fmt.Fprintln(cmd.OutOrStdout(), "A student opens a copy of the folder with:", shellquote.Join("invariants", "lab", out))
	} else {
		fmt.Fprintln(cmd.OutOrStdout(), "Open", filepath.Join(out, "index.html"), "in a browser.")
	}
	return nil
}

func makeExport(ctx context.Context, kind string, course fs.FS, progress io.Writer) (*export.Export, error) {
	switch kind {
	case "site":
		return export.Site(ctx, course, progress)
	case "slides":
		return export.Slides(ctx, course, progress)
	case "handouts":
		return export.Handouts(course)
	}
	return nil, fmt.Errorf("export makes site, slides or handouts, not %q", kind)
}

// courseToExport returns a course, and words that say which it is.
func courseToExport(from string) (fs.FS, string, error) {
	if info, err := os.Stat(cmp.Or(from, ".")); err == nil && info.IsDir() {
		if root, ok := workcopy.Root(from); ok {
			return os.DirFS(root), root, nil
		}
	}
	if from != "" {
		return nil, "", fmt.Errorf("%s is not a course folder, such as `invariants init` writes", from)
	}
	return workcopy.Course(), "the built-in course", nil
}
