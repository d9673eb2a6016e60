package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/jupyter/kernel"
)

func init() { commands = append(commands, newKernelCommand) }

func newKernelCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "kernel CONNECTION_FILE",
		Short: "Be the built-in Go kernel, or register it with Jupyter",
		Long:  "Jupyter runs this command for each open notebook, and names a file that says where to listen.",
		// Some clients add arguments of their own to every kernel's command line.
		Args:               cobra.ArbitraryArgs,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New(`the kernel needs Jupyter's connection file; to open the course, run "invariants lab"`)
			}
			return kernel.Serve(cmd.Context(), args[0])
		},
	}
	cmd.AddCommand(newKernelInstallCommand())
	return cmd
}
