package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/solvers/linear"
)

func init() { commands = append(commands, newFindCommand) }

type findOptions struct {
	picture, start, goal       string
	laying                     linear.Laying
	modulus                    int
	solve, monovariant, asJSON bool
}

type findAnswer struct {
	Invariants  []invariantJSON  `json:"invariants"`
	Separated   *bool            `json:"separated,omitempty"`
	By          *int             `json:"by,omitempty"` // an index of Invariants
	Reason      string           `json:"reason,omitempty"`
	Monovariant *monovariantJSON `json:"monovariant,omitempty"`
	Solution    *solutionJSON    `json:"solution,omitempty"`
}

type invariantJSON struct {
	Weights []string `json:"weights"`
	Modulus string   `json:"modulus"`
}

type monovariantJSON struct {
	Proved  bool     `json:"proved"`
	Weights []string `json:"weights,omitempty"`
	Most    string   `json:"most,omitempty"`
	Reason  string   `json:"reason"`
}

type solutionJSON struct {
	Steps  []stepJSON `json:"steps"`
	Fewest bool       `json:"fewest"`
	Reason string     `json:"reason"`
}

type stepJSON struct {
	Move  []string `json:"move"`
	Times string   `json:"times"`
}

func newFindCommand() *cobra.Command {
	var o findOptions
	cmd := &cobra.Command{
		Use:   "find MOVE...",
		Short: "Find every linear invariant of a puzzle",
		Long: `A position is a list of counts, and each MOVE is the list that it adds, such as
2,-1,-1. The answer is a smallest set of weighted totals that no move changes,
exactly or modulo a number, and from which every other one follows.

With --board, each MOVE is a shape, with / between its rows, that may be laid
anywhere, turned or flipped. A board or a position is then a picture: x for a
cell that holds 1, o for an empty one, and a full stop for no cell. A position
may also be the word full or empty.`,
		Example: `  invariants find 2,-1,-1 -1,2,-1 -1,-1,2 --start 13,15,17 --goal 45,0,0
  invariants find --board 10x10 1,1,1/0,1,0
  invariants find --board .xx./xxxx/xxxx -1,-1,1
  invariants find --board .o/oooo/..o 1,1 --start empty --goal full --monovariant
  invariants find --board 5x5 0,1,0/1,1,1/0,1,0 --cut-off --modulus 2 --start full --goal empty --solve`,
		RunE: func(cmd *cobra.Command, args []string) error {
			hasStart, hasGoal := cmd.Flags().Changed("start"), cmd.Flags().Changed("goal")
			switch {
			case len(args) == 0:
				return errors.New("give the moves, as in: invariants find 2,-1,-1 -1,2,-1 -1,-1,2")
			case o.solve && (!hasStart || !hasGoal):
				return errors.New("--solve needs --start and --goal")
			case o.monovariant && !hasStart:
				return errors.New("--monovariant needs --start, and also --goal if it is to rule one out")
			case o.monovariant && o.modulus != 0:
				return errors.New("--monovariant cannot go with --modulus, since remainders are not higher or lower")
			case !o.monovariant && hasStart != hasGoal:
				return errors.New("give both --start and --goal, or neither")
			case o.picture == "" && o.laying != linear.Laying{}:
				return errors.New("--cut-off and --one-sided are for shapes, and need --board")
			}
			board, moves, err := o.readMoves(args)
			if err != nil {
				return err
			}
			var start, goal []*big.Int
			var errGoal error
			if hasStart {
				start, err = readPosition(board, o.start)
			}
			if hasGoal {
				goal, errGoal = readPosition(board, o.goal)
			}
			if hasStart && len(start) == 0 || hasGoal && len(goal) == 0 || err != nil || errGoal != nil {
				return cmp.Or(err, errGoal, errors.New("a position has no counts: write them with commas, as in 13,15,17"))
			}
			answer, err := o.answer(moves, start, goal)
			if err != nil {
				return err
			} else if o.asJSON {
				return writeJSON(cmd.OutOrStdout(), answer)
			}
			if board == nil && len(args) > 1 && !strings.ContainsAny(args[0], ", ") {
				fmt.Fprintf(cmd.OutOrStdout(), "These are %d moves of one count each. For one move, put commas between the numbers.\n", len(args))
			}
			answer.print(cmd.OutOrStdout(), board)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.picture, "board", "", "lay shapes on this `BOARD`: a size such as 8x8, or a picture")
	flags.BoolVar(&o.laying.CutOff, "cut-off", false, "lay a shape's middle on each cell, and drop what is off the board")
	flags.BoolVar(&o.laying.OneSided, "one-sided", false, "turn shapes, but do not flip them")
	flags.IntVar(&o.modulus, "modulus", 0, "take each count modulo `N`, which is 2 for a light")
	flags.StringVar(&o.start, "start", "", "look for an invariant that separates this `POSITION` from the goal")
	flags.StringVar(&o.goal, "goal", "", "the `POSITION` to reach")
	flags.BoolVar(&o.monovariant, "monovariant", false, "find weights that no move raises, to rule out the goal or, with none, to bound the moves")
	flags.BoolVar(&o.solve, "solve", false, "give moves that reach the goal, if moves can always be made and undone")
	flags.BoolVar(&o.asJSON, "json", false, "print the answer as JSON")
	return allowNegatives(cmd)
}

// answer takes nil for a start or a goal that was not given.
func (o findOptions) answer(moves [][]*big.Int, start, goal []*big.Int) (a findAnswer, err error) {
	wrapped, err := linear.Wrapped(moves, o.modulus)
	if err != nil {
		return a, err
	}
	found, err := linear.Find(wrapped)
	if err != nil {
		return a, err
	}
	a.Invariants = []invariantJSON{}
	for _, v := range found {
		a.Invariants = append(a.Invariants, invariantJSON{decimals(v.Weights), v.Modulus.String()})
	}
	if goal != nil {
		verdict, err := linear.Separate(found, start, goal)
		if err != nil {
			return a, err
		}
		if a.Separated, a.Reason = &verdict.Separated, verdict.Reason; verdict.Separated {
			a.By = &verdict.By
		}
	}
	if o.monovariant {
		var m linear.Monovariant
		if goal != nil {
			m, err = linear.Refute(moves, start, goal)
		} else {
			m, err = linear.Bound(moves, start)
		}
		if a.Monovariant = (&monovariantJSON{m.Proved, decimals(m.Weights), "", m.Reason}); m.Most != nil {
			a.Monovariant.Most = m.Most.String()
		}
	}
	if o.solve && a.By == nil && err == nil {
		var s linear.Solution
		s, err = linear.Solve(moves, start, goal, o.modulus)
		a.Solution = &solutionJSON{[]stepJSON{}, s.Fewest, s.Reason}
		for i, times := range s.Times {
			if times.Sign() != 0 {
				a.Solution.Steps = append(a.Solution.Steps, stepJSON{decimals(moves[i]), times.String()})
			}
		}
	}
	return a, err
}
