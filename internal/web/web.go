// Package web holds all that runs in a browser, in a folder for each place:
//
//	lab/     JupyterLab
//	pages/   an exported site, and what its slides share with it
//	slides/  exported decks
//	lite/    JupyterLite
//	paper/   worksheets
//	marking/ the page on which a teacher marks proofs
//
// Three more serve several places. A board is drawn everywhere by board/. For pages,
// slides and JupyterLite, machine/ runs Go programs and dom/ makes elements.
package web

import (
	_ "embed"

	"github.com/invariants/invariants/internal/engine/controls"
)

// Board draws a board or a guess from a [State], and sends a [controls.Action] for each click.
// Like Keeper, it is a module in the form that anywidget loads.
var (
	//go:embed board/board.js
	Board string
	//go:embed board/board.css
	BoardStyle string
)

var (
	//go:embed lab/keeper.js
	keeper string
	//go:embed lab/proofs.js
	proofs string

	// KeeperStyle goes with [Keeper].
	//go:embed lab/keeper.css
	KeeperStyle string
)

// Keeper returns the module that keeps the cells of a notebook in JupyterLab in step with their panels.
// A widget can import nothing, so the text of its one import stands in that line's place.
func Keeper() string { return importLine.ReplaceAllLiteralString(keeper, proofs) }

// State is all that board.js draws.
type State struct {
	Kind    string   `json:"kind"`
	Label   string   `json:"label"`
	Value   string   `json:"value"`
	Start   string   `json:"start"`
	Moves   []string `json:"moves"`
	Targets []int    `json:"targets"`

	Picture     string `json:"picture"` // a PNG, in base64
	Width       any    `json:"width"`   // to show it at, which is half its own
	Description string `json:"description"`

	CanUndo    bool `json:"canUndo"`
	HasExample bool `json:"hasExample"`
}

// StateOf returns the state of a board or a guess.
func StateOf(c *controls.Control) State {
	size, _ := c.Static.Metadata["image/png"].(map[string]any)
	return State{
		Kind: c.Kind, Label: c.Label, Value: c.Value, Start: c.Default,
		Moves: append([]string{}, c.Options...), Targets: append([]int{}, c.Targets...),
		Picture: c.Static.Data.Text("image/png"), Width: size["width"], Description: c.Static.Data.Text("text/plain"),
		CanUndo: c.CanUndo(), HasExample: c.Example != "",
	}
}
