package main

import (
	"errors"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/spf13/cobra"

	"github.com/invariants/invariants/solvers/grundy"
	"github.com/invariants/invariants/solvers/nim"
	"github.com/invariants/invariants/solvers/num"
)

func init() { commands = append(commands, newNimCommand) }

const misereUsage = "whoever makes the last move loses"

// nimAnswer is what `invariants nim` prints, as JSON or as text.
type nimAnswer struct {
	Heaps     []string  `json:"heaps"`
	Misere    bool      `json:"misere"`
	Take      []string  `json:"take,omitempty"`
	Octal     string    `json:"octal,omitempty"`
	FirstWins bool      `json:"first_wins"`
	Sum       string    `json:"nim_sum,omitempty"`
	Values    []int     `json:"grundy_values,omitempty"`
	Moves     []nimMove `json:"winning_moves"`
	More      bool      `json:"more_winning_moves,omitempty"`
	Reason    string    `json:"reason"`
}

type nimMove struct {
	Heap  string   `json:"heap"`
	Take  string   `json:"take"`
	From  string   `json:"from"`
	To    string   `json:"to"`
	Split []string `json:"split,omitempty"`
	words string
}

func newNimCommand() *cobra.Command {
	var (
		misere, asJSON bool
		take           []string
		octal          string
	)
	cmd := &cobra.Command{
		Use:   "nim HEAP...",
		Short: "Say who wins a position of Nim, and how",
		Long: `Say who wins a position of Nim, why, and list every winning move.

Players take turns to remove counters from one heap, and whoever makes the last
move wins. Heaps may be of any size up to 10^100000, written as 1000, 1e9, 2^30
or 10^100+7.`,
		Example: `  invariants nim 3 4 5
  invariants nim 1 1 1 --misere
  invariants nim 10^100 2^64-1 --take 1,3,4 --json
  invariants nim 11 10^20 --octal 0.77
  invariants nim count 2^30
  invariants nim play`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == "help" {
				return cmd.Help()
			}
			heaps, err := nimHeaps(cmd, args)
			if err != nil {
				return err
			}
			answer := nimAnswer{Heaps: nimStrings(heaps), Misere: misere, Moves: []nimMove{}}
			if cmd.Flags().Changed("take") || cmd.Flags().Changed("octal") {
				err = answer.solveGame(heaps, take, octal)
			} else {
				err = answer.solve(heaps)
			}
			if err != nil {
				return err
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), answer)
			}
			answer.print(cmd.OutOrStdout(), heaps)
			return nil
		},
		SuggestionsMinimumDistance: 2,
	}
	cmd.Flags().BoolVar(&misere, "misere", false, misereUsage)
	cmd.Flags().StringArrayVar(&take, "take", nil, "allow only these `amounts` to be taken, such as 1,3,4")
	cmd.Flags().StringVar(&octal, "octal", "", "play the octal game with this `code`, such as 0.77 for Kayles")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the answer as JSON")
	cmd.AddCommand(newNimCountCommand(), newNimPlayCommand())
	return allowNegatives(cmd)
}

// nimHeaps reads the arguments as heaps, unless they start with a misspelt subcommand.
func nimHeaps(cmd *cobra.Command, args []string) ([]*big.Int, error) {
	heaps, err := num.ParseList(strings.Join(args, " "))
	if err != nil && len(args[0]) > 2 {
		if meant := cmd.SuggestionsFor(args[0]); len(meant) > 0 {
			return nil, fmt.Errorf("%q is not a number: did you mean nim %s?", args[0], meant[0])
		}
	}
	if err == nil && len(heaps) == 0 {
		return nil, errors.New("the heaps are missing: try invariants nim 3 4 5")
	}
	return heaps, err
}

func nimRule(misere bool) nim.Rule {
	if misere {
		return nim.Misere
	}
	return nim.Normal
}

func (n *nimAnswer) solve(heaps []*big.Int) error {
	a, err := nim.Analyze(nimRule(n.Misere), heaps...)
	if err != nil {
		return err
	}
	n.FirstWins, n.Sum, n.Reason = a.FirstWins, a.Sum.String(), a.Reason
	for _, move := range a.Moves {
		n.addMove(move)
	}
	return nil
}

// game returns the subtraction game with some amounts, or else the octal game with a code.
func (n *nimAnswer) game(take []string, octal string) (*grundy.Game, error) {
	if n.Octal = strings.TrimSpace(octal); take == nil {
		return grundy.Octal(octal)
	} else if octal != "" {
		return nil, errors.New("give --take or --octal, and not both")
	}
	takes, err := nimListFlag("take", take)
	if n.Take = nimStrings(takes); err != nil {
		return nil, err
	}
	return grundy.Subtraction(takes...)
}

func (n *nimAnswer) solveGame(heaps []*big.Int, take []string, octal string) error {
	game, err := n.game(take, octal)
	if err != nil {
		return err
	}
	// Reduce leaves a huge heap far too large to search, so it cannot mislead SearchMisere.
	reduced, err := game.Reduce(heaps...)
	if err != nil {
		return err
	}
	analyze := game.Analyze
	if n.Misere {
		analyze = game.SearchMisere
	}
	a, err := analyze(reduced...)
	if err != nil {
		return err
	}
	n.More, n.FirstWins, n.Values, n.Reason = a.MoreMoves, a.FirstWins, a.Values, a.Reason
	if !n.Misere {
		n.Sum = fmt.Sprint(a.Sum)
	}
	for _, move := range a.Moves {
		from := heaps[move.Heap]
		n.addMove(nim.Move[*big.Int]{Heap: move.Heap, From: from, To: new(big.Int).Sub(from, big.NewInt(int64(move.Take)))})
		if last := &n.Moves[len(n.Moves)-1]; len(move.Left) == 2 {
			last.Split = []string{fmt.Sprint(move.Left[0]), new(big.Int).Sub(from, big.NewInt(int64(move.Take+move.Left[0]))).String()}
			last.words = fmt.Sprintf("take %d from heap %s, leaving %s and %s", move.Take, last.Heap, last.Split[0], last.Split[1])
		}
	}
	return nil
}

func (n *nimAnswer) addMove(m nim.Move[*big.Int]) {
	take := new(big.Int).Sub(m.From, m.To)
	n.Moves = append(n.Moves, nimMove{nim.HeapName(m.Heap), take.String(), m.From.String(), m.To.String(), nil, m.String()})
}

func (n *nimAnswer) print(w io.Writer, heaps []*big.Int) {
	verdict, rules := "loses", nimRule(n.Misere).String()+" play"
	if n.FirstWins {
		verdict = "wins"
	}
	if n.Take != nil {
		rules += "; a move takes " + strings.Join(n.Take, " or ")
	} else if n.Octal != "" {
		rules += "; the octal game " + n.Octal
	}
	fmt.Fprintf(w, "The first player %s (%s).\n\n", verdict, rules)
	if n.Take == nil && n.Octal == "" {
		drawNimColumns(w, heaps, false)
	} else {
		drawNimValues(w, n.Heaps, n.Values)
	}
	fmt.Fprintf(w, "\n%s\n", wrapNimText(n.Reason))
	if len(n.Moves) > 0 {
		fmt.Fprintln(w, "\nWinning moves:")
	}
	shown := n.Moves
	if n.More { // a long heap can be split in very many winning ways
		shown = shown[:min(len(shown), 20)]
	}
	for _, move := range shown {
		fmt.Fprintln(w, " ", move.words)
	}
	if n.More {
		fmt.Fprintln(w, "  and more")
	}
}

// nimListFlag reads the values of a flag that holds a list and may be repeated.
func nimListFlag(name string, values []string) ([]int, error) {
	var list []int
	for _, value := range values {
		// In "--take 1, 3, 4" the shell hands over only "1," and 3 and 4 would pass for heaps.
		if strings.HasSuffix(value, ",") {
			return nil, fmt.Errorf("--%s ends with a comma: write its list without spaces, as in 1,3,4", name)
		}
		ints, err := num.Ints(value)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", name, err)
		}
		if len(ints) == 0 {
			return nil, fmt.Errorf("--%s is empty: give it a list such as 1,3,4", name)
		}
		list = append(list, ints...)
	}
	return list, nil
}

// nimStrings writes numbers in decimal, as JSON needs for those that can pass 2^53.
func nimStrings[T int | *big.Int](numbers []T) []string {
	texts := make([]string, len(numbers))
	for i, n := range numbers {
		texts[i] = fmt.Sprint(n)
	}
	return texts
}
