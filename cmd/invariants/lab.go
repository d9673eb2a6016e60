package main

import (
	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/course/workcopy"
	"github.com/invariants/invariants/internal/jupyter/launcher"
)

func init() { commands = append(commands, newLabCommand) }

func newLabCommand() *cobra.Command {
	var options launcher.Options
	cmd := &cobra.Command{
		Use:   "lab [DIR]",
		Short: "Open the course in JupyterLab",
		Long: `Open the course in JupyterLab, which is installed privately if you have none, or
if yours cannot show boards.

DIR gets a working copy of the course, and a file that you changed there is never
overwritten. With no DIR, this opens the course that you are in, or else
./` + workcopy.DefaultName + `.`,
		Example: `  invariants lab
  invariants lab ~/course --no-browser --port 9000`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			return oneFolder(cmd, args)
		},
		ValidArgsFunction: completeFolder,
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := interruptible(cmd)
			defer stop()
			lab, err := launcher.New(options)
			if err != nil {
				return err
			}
			dir := ""
			if len(args) == 1 {
				dir = args[0]
			}
			root, report, err := workcopy.Open(workcopy.Course(), dir)
			if err != nil {
				return err
			}
			printCopyReport(cmd.OutOrStdout(), root, report)
			if !report.Foreign {
				printMisfits(ctx, cmd.OutOrStdout(), root) // the lessons can still be read
			}
			return lab.Run(ctx, root, cmd.OutOrStdout())
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Kernel, "kernel", "auto", "gonb, builtin, or auto for your own GoNB if you have one")
	flags.BoolVar(&options.NoBrowser, "no-browser", false, "only print the address")
	flags.BoolVar(&options.NoInstall, "no-install", false, "use the JupyterLab on PATH even if it cannot show boards")
	flags.IntVar(&options.Port, "port", launcher.DefaultPort, "the port to try first")
	kernels := cobra.FixedCompletions([]string{"auto", "gonb", "builtin"}, cobra.ShellCompDirectiveNoFileComp)
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("kernel", kernels))
	return cmd
}
