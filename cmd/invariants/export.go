package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/export"
	"github.com/invariants/invariants/internal/course/folder"
	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newExportCommand) }

func newExportCommand() *cobra.Command {
	var from string
	var replace bool
	var chosen export.Source
	var printing export.Printing
	cmd := &cobra.Command{
		Use:   "export site|slides|handouts|lite|worksheets OUT | page NOTEBOOK FILE.html",
		Short: "Make a site, slides, handouts, worksheets or a page from the course",
		Long: `Make teaching material in the folder OUT, from the outputs saved in the lessons.

  site        a page for each lesson, with live sliders and boards
  slides      a deck for each lesson, for the projector
  handouts    a runnable copy for students, with no solutions or teacher's notes
  lite        JupyterLite, in which the notebooks run with only a browser
  worksheets  a worksheet and a key for each lesson and sheet, to print
  page        one notebook as one file, with live sliders and boards, to email

The course is the one around the current folder, or else the one built into this
program. An earlier export of it in OUT is replaced; a file of yours never is.
OUT remembers --lessons and --solutions until you give them again.`,
		Example: "  invariants export site public\n  invariants export handouts ~/students --from ~/course --lessons 0-3 --solutions 0-2\n" +
			"  invariants export worksheets paper --url https://example.org/course/\n  invariants export page notebooks/01-nim-xor.ipynb nim.html",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 && args[0] == "page" {
				if len(args) != 3 || slices.Contains(args, "") {
					return errors.New("export page needs a notebook and then a file, as in `invariants export page notebooks/01-nim-xor.ipynb nim.html`")
				}
			} else if len(args) != 2 || args[1] == "" {
				return errors.New("export needs worksheets, site, slides, handouts or lite and then one folder, as in `invariants export site public`")
			}
			return nil
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, word string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return []string{"site", "slides", "handouts", "lite", "worksheets", "page"}, cobra.ShellCompDirectiveNoFileComp
			} else if args[0] == "page" {
				return nil, cobra.ShellCompDirectiveDefault
			}
			return completeFolder(cmd, args, word)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != "worksheets" && (cmd.Flags().Changed("url") || cmd.Flags().Changed("pdf")) {
				return errors.New("--url and --pdf are for worksheets")
			} else if args[0] == "page" {
				return runExportPage(cmd, from, chosen, args[1], args[2])
			}
			source, err := courseToExport(from)
			if err != nil {
				return err
			} else if cmd.Flags().Changed("solutions") && args[0] != "handouts" {
				return errors.New("--solutions is for handouts; export those, and then export this --from them")
			} else if chosen.Lite && args[0] != "site" {
				return errors.New("--lite is for a site")
			}
			source.Lite, source.Static = chosen.Lite, chosen.Static
			if last := folder.ReadLabel(args[1], folder.Export); last.Source == source.Name() {
				source.Lessons, source.Solutions = last.Lessons, last.Solutions
			}
			source.Lessons, source.Solutions = cmp.Or(chosen.Lessons, source.Lessons), cmp.Or(chosen.Solutions, source.Solutions)
			return runExport(cmd, args[0], args[1], source, printing, replace)
		},
	}
	cmd.Flags().StringVar(&from, "from", "", "the course `folder` to export")
	cmd.Flags().StringVar(&chosen.Lessons, "lessons", "", "the `list` of lessons that go out, as in 0-3,5,my-lesson, or all")
	cmd.Flags().StringVar(&chosen.Solutions, "solutions", "", "the `list` of lessons whose handouts keep their solutions, or none")
	cmd.Flags().BoolVar(&chosen.Lite, "lite", false, "put JupyterLite in the site, and link each lesson and exercise to its notebook")
	cmd.Flags().BoolVar(&chosen.Static, "static", false, "leave sliders and boards as pictures, which needs no Go")
	cmd.Flags().StringVar(&printing.URL, "url", "", "the `address` of your site, for a QR code on each worksheet")
	cmd.Flags().StringVar(&printing.PDF, "pdf", "a4", "the `paper` of the worksheets' PDFs: a4, letter or none")
	cmd.Flags().BoolVar(&replace, "replace", false, "replace an export that was made from another course")
	_ = cmd.MarkFlagDirname("from") // fails only for an unknown flag
	return cmd
}

func runExport(cmd *cobra.Command, kind, out string, source export.Source, printing export.Printing, replace bool) error {
	// Catching Ctrl-C stops an installer, and lets the brief moment of writing finish.
	ctx, stop := interruptible(cmd)
	defer stop()
	made, err := makeExport(ctx, kind, source, printing, cmd.ErrOrStderr())
	if ctx.Err() != nil {
		return errors.New("the export was interrupted, and nothing was written")
	} else if err != nil {
		return err
	}
	if err := made.Write(out, replace); err != nil {
		return err
	}
	warn(cmd, made.Warnings)
	unit := "lesson"
	if kind == "worksheets" {
		unit = "worksheet"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Exported %s from %s.\n", num.Counted(made.Count, unit), cmp.Or(source.Dir, "the built-in course"))
	if cmp.Or(source.Lessons, "all") != "all" {
		fmt.Fprintf(cmd.OutOrStdout(), "The lessons are %s, until you give --lessons again.\n", source.Lessons)
	}
	if cmp.Or(source.Solutions, "none") != "none" {
		fmt.Fprintf(cmd.OutOrStdout(), "The solutions are in for %s, until you give --solutions again.\n", source.Solutions)
	}
	if made.Telling {
		fmt.Fprintln(cmd.OutOrStdout(), "It holds the solutions and the teacher's notes. For students, export handouts, and then export this --from them.")
	}
	if kind == "worksheets" {
		fmt.Fprintln(cmd.OutOrStdout(), "Print the files in", out+". Each whose name ends in -key has the answers.")
	} else if kind == "handouts" {
		fmt.Fprintln(cmd.OutOrStdout(), "A student opens a copy of the folder with:", shellquote.Join("invariants", "lab", out))
	} else if kind == "lite" || source.Lite {
		fmt.Fprintln(cmd.OutOrStdout(), "Put it on any static web host. To see it at http://127.0.0.1:8000, run:", shellquote.Join("python3", "-m", "http.server", "--bind", "127.0.0.1", "--directory", out))
		fmt.Fprintln(cmd.OutOrStdout(), "Browsers keep students' work under the site's address. Before you move it, have everyone choose My work, then Download all my work.")
	} else {
		fmt.Fprintln(cmd.OutOrStdout(), "Open", filepath.Join(out, "index.html"), "in a browser.")
	}
	return nil
}

func makeExport(ctx context.Context, kind string, course export.Source, printing export.Printing, progress io.Writer) (*export.Export, error) {
	switch kind {
	case "site":
		return export.Site(ctx, course, progress)
	case "slides":
		return export.Slides(ctx, course, progress)
	case "lite":
		return export.Lite(ctx, course, progress)
	case "worksheets":
		return export.Worksheets(ctx, course, printing, progress)
	case "handouts":
		return export.Handouts(ctx, course)
	}
	return nil, fmt.Errorf("export makes a page, worksheets, site, slides, handouts or lite, not %q", kind)
}

func courseToExport(from string) (export.Source, error) {
	if info, err := os.Stat(cmp.Or(from, ".")); err == nil && info.IsDir() {
		if root, ok := workcopy.Root(from); ok {
			if top, _ := os.Stat(root); from != "" && !os.SameFile(info, top) {
				return export.Source{}, fmt.Errorf("%s is not a course folder, but a folder inside the course %s; give that if you mean all of it", from, root)
			}
			return export.Source{Files: os.DirFS(root), Dir: root}, nil
		}
	}
	if from != "" {
		return export.Source{}, fmt.Errorf("%s is not a course folder, such as `invariants init` writes", from)
	}
	return export.Source{Files: workcopy.Course()}, nil
}
