package main

import (
	"errors"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/internal/textfile"
	"github.com/invariants/invariants/solvers/tiles"
)

func init() { commands = append(commands, newTilesCommand) }

// maxTilesFile leaves room for the longest row in UTF-16, with line breaks. It is in megabytes.
const maxTilesFile = (tiles.MaxDigits*5/2 + 999_999) / 1_000_000

func newTilesCommand() *cobra.Command {
	var file, ruleName string
	var asJSON, full bool
	cmd := &cobra.Command{
		Use:   "tiles [DIGITS]",
		Short: "Say whether a string of digits is a good 2048 row, and why",
		Long: `A string of digits is good if it can be cut into tiles (2, 4, 8, 16, …) and
zeros (empty cells) that merge into one tile.

Spaces and line breaks are ignored, so all the input is one row. It may have up
to 100,000,000 digits. Long answers are shortened unless you give --full.`,
		Example: `  invariants tiles 8224
  invariants tiles 224422 --rule free
  invariants tiles --file row.txt --json
  echo 20482048 | invariants tiles --file -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			rule, err := tiles.ParseRule(ruleName)
			if err != nil {
				return err
			}
			text := strings.Join(args, " ")
			if fromFile := cmd.Flags().Changed("file"); fromFile == (len(args) > 0) {
				return errors.New("give either the digits, as in: invariants tiles 8224, or a --file that holds them")
			} else if fromFile {
				if text, err = readTilesFile(file, cmd.InOrStdin()); err != nil {
					return err
				}
				debug.FreeOSMemory() // reading left two copies behind, which would add to the peak
			}
			verdict, err := tiles.Solve(text, rule)
			if err != nil {
				return err
			}
			answer := tilesAnswer{Verdict: verdict, rule: rule, full: full, joined: strings.ContainsAny(strings.TrimSpace(text), " \t\r\n")}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), answer.forJSON())
			}
			return answer.print(cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&file, "file", "", "read the digits from `FILE`, or from standard input if it is -")
	cmd.Flags().StringVar(&ruleName, "rule", "swipe", "`RULE` is swipe (the real game) or free (merge any one equal pair)")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the answer as JSON")
	cmd.Flags().BoolVar(&full, "full", false, "print the whole cut and every move, however many")
	return allowNegatives(cmd)
}

// readTilesFile returns the text of the named file, or of in if the name is "-".
func readTilesFile(name string, in io.Reader) (string, error) {
	data, err := textfile.Read(name, in, maxTilesFile)
	if err != nil {
		return "", err
	}
	text, err := textfile.Default.Decode(data)
	if err != nil {
		return "", err
	}
	// A spreadsheet may quote its one cell, and save empty ones after it.
	text = strings.TrimRight(text, ",; \t\n")
	if len(text) > 1 && text[0] == '"' && text[len(text)-1] == '"' {
		text = " " + text[1:len(text)-1] // the space keeps positions true in errors
	}
	if strings.TrimSpace(text) == "" {
		return "", errors.New("the file holds no digits")
	}
	return text, nil
}
