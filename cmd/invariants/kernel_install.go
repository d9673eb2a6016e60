package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/jupyter/kernelspec"
)

func newKernelInstallCommand() *cobra.Command {
	var prefix string
	cmd := &cobra.Command{
		Use:   "install",
		Short: "Register the built-in kernel with your own Jupyter, or with a hub",
		Long: `Register the built-in kernel under the name gonb, which the lessons ask for.
A real GoNB is never replaced. "invariants lab" does not need this step.`,
		Example: `  invariants kernel install
  sudo invariants kernel install --prefix /opt/hub`,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			binary, err := os.Executable()
			if err != nil {
				return err
			}
			folder, err := kernelspec.Install(binary, prefix)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), "Registered the built-in kernel in", folder)
			return nil
		},
	}
	cmd.Flags().StringVar(&prefix, "prefix", "", "register for every user of the Python environment in `DIR`")
	cmd.Flags().Bool("user", false, "register for this user alone (the default)")
	cmd.MarkFlagsMutuallyExclusive("prefix", "user")
	cobra.CheckErr(cmd.MarkFlagDirname("prefix"))
	return cmd
}
