package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/cmd/invariants/internal/beanfile"
	"github.com/invariants/invariants/internal/table"
	"github.com/invariants/invariants/internal/textfile"
	"github.com/invariants/invariants/solvers/beans"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newBeansCommand) }

func newBeansCommand() *cobra.Command {
	var (
		euler, file string
		asJSON      bool
		encoding    textfile.Encoding
	)
	cmd := &cobra.Command{
		Use:   "beans COUNT... | POSITION:COUNT... | --euler BOWLS | --file FILE",
		Short: "Count the moves of a game of spilled beans, and show how it ends",
		Long: `Bowls stand on an endless line. A move takes two beans from a bowl and puts one
in each neighbour, until no bowl has two. The number of moves and the final state
are worked out from the invariants, so they are exact and instant at any size.

Counts without positions stand in bowls 0, 1, 2 and so on. Numbers may be written
as 2^30, 2**30, 1e9 or 1_000, up to 10^100000.

A file holds a row or a column of counts, position:count items, or columns of
positions and counts, as a spreadsheet or an editor saves them.`,
		Example: `  invariants beans 2 3               two piles side by side
  invariants beans 2 0 0 0 2         with empty bowls between
  invariants beans -5:3 1e18:10^100  piles at any positions
  invariants beans --euler 1500      Project Euler 334
  invariants beans --file bowls.csv --json`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			var answer beansAnswer
			var err error
			switch hasEuler, hasFile := cmd.Flags().Changed("euler"), cmd.Flags().Changed("file"); {
			case hasEuler && hasFile, (hasEuler || hasFile) && len(args) > 0:
				err = errors.New("give the piles in one way only: as arguments, with --euler or with --file")
			case hasEuler:
				answer, err = solveEulerBowls(euler)
			case hasFile:
				answer, err = solveBeanFile(cmd, file, encoding)
			default:
				answer, err = solveBeanArgs(args)
			}
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), answer.json())
			}
			_, err = io.WriteString(cmd.OutOrStdout(), answer.text())
			return err
		},
	}
	cmd.Flags().StringVar(&euler, "euler", "", "use the first `BOWLS` counts of Project Euler 334")
	cmd.Flags().StringVar(&file, "file", "", "read the piles from `FILE` (- for standard input)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the answer as JSON")
	cmd.Flags().Var(&encoding, "encoding", "what the file is in, if it is not Unicode")
	return allowNegatives(cmd)
}

func solveBeanArgs(args []string) (beansAnswer, error) {
	piles, err := beanfile.Args(args)
	if err != nil {
		return beansAnswer{}, err
	}
	if len(piles) == 0 {
		return beansAnswer{}, errors.New(`there are no piles: give some counts, as in "invariants beans 2 3", or use --euler or --file`)
	}
	result, err := beans.SolveBig(piles)
	return beansAnswer{Result: result, start: describePiles(piles)}, err
}

func solveEulerBowls(text string) (beansAnswer, error) {
	bowls, err := num.Parse(text)
	if err != nil {
		return beansAnswer{}, fmt.Errorf("--euler: %w", err)
	}
	result, err := beans.SolveEulerBig(bowls)
	return beansAnswer{Result: result, start: fmt.Sprintf("the counts of Project Euler 334, %v of them, from bowl 0 on", bowls)}, err
}

func solveBeanFile(cmd *cobra.Command, path string, encoding textfile.Encoding) (beansAnswer, error) {
	data, err := textfile.Read(path, cmd.InOrStdin(), table.MaxMegabytes)
	if err != nil {
		return beansAnswer{}, err
	}
	text, err := encoding.Decode(data)
	if err != nil {
		return beansAnswer{}, err
	}
	file, err := beanfile.Read(text)
	if err != nil {
		return beansAnswer{}, err
	}
	warn(cmd, file.Warnings)
	result, err := beans.SolveBig(file.Piles)
	return beansAnswer{result, describePiles(file.Piles), fmt.Sprintf("%s, from line %d on", file.Layout, file.FirstLine)}, err
}
